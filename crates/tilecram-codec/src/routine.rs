//! A piece of a decoder, as assembly text.

use serde::Serialize;
use tilecram_asm::{Cpu, Error, Module, render};

/// One subroutine and its tables, in the house syntax.
///
/// A routine that unpacks a stream is entered at its first byte, and may change every register that the decoder
/// contract does not reserve:
///
/// | | stream | destination | bytes to write, if it `takes_length` |
/// |---|---|---|---|
/// | Z80, SM83 | HL | DE | BC |
/// | 6502 | `src` | `dest` | `length` |
///
/// On the 6502 those are zero-page words that the caller declares. A routine that takes a length returns with HL or
/// `src` just past the bytes it read, so that a stream can be unpacked a strip at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Routine {
    /// Its label, and the scope of its own labels.
    pub name: String,
    pub text: String,
    /// The stream has no end marker.
    pub takes_length: bool,
}

impl Routine {
    /// Inside its own scope, ready to link.
    pub fn module(&self, cpu: Cpu) -> Result<Module, Error> {
        Ok(Module::parse(cpu, self.text.trim_end())?.scoped(&self.name))
    }

    /// The same as text, for a template that places it.
    pub(crate) fn scoped(&self) -> String {
        format!(".code\n.scope {}\n{}\n.end\n", self.name, self.text.trim_end())
    }
}

/// The same routine written for each CPU.
#[derive(Clone, Copy, Debug)]
pub struct Templates {
    pub z80: &'static str,
    pub mos6502: &'static str,
    pub sm83: &'static str,
}

impl Templates {
    pub fn for_cpu(&self, cpu: Cpu) -> &'static str {
        match cpu {
            Cpu::Z80 => self.z80,
            Cpu::Mos6502 => self.mos6502,
            Cpu::Sm83 => self.sm83,
        }
    }

    /// See [`Cpu::render`].
    pub fn render(&self, cpu: Cpu, parameters: impl Serialize) -> Result<String, Error> {
        cpu.render(self.for_cpu(cpu), parameters)
    }

    /// The CPU's routine, after `about`: a template that describes the format for all three.
    pub fn render_after(
        &self,
        about: &'static str,
        cpu: Cpu,
        parameters: &impl Serialize,
    ) -> Result<String, Error> {
        Ok(render(about, parameters)? + &self.render(cpu, parameters)?)
    }
}

/// The `z80.asm`, `6502.asm` and `sm83.asm` beside the calling file, with an optional prefix such as `"fast-"`. With
/// `shared`, `z80-sm83.asm` serves for two of them.
#[macro_export]
macro_rules! templates {
    (shared $($prefix:literal)?) => {
        $crate::Templates {
            z80: include_str!(concat!($($prefix,)? "z80-sm83.asm")),
            mos6502: include_str!(concat!($($prefix,)? "6502.asm")),
            sm83: include_str!(concat!($($prefix,)? "z80-sm83.asm")),
        }
    };
    ($($prefix:literal)?) => {
        $crate::Templates {
            z80: include_str!(concat!($($prefix,)? "z80.asm")),
            mos6502: include_str!(concat!($($prefix,)? "6502.asm")),
            sm83: include_str!(concat!($($prefix,)? "sm83.asm")),
        }
    };
}

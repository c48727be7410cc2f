//! Makes routines callable from C.
//!
//! A routine keeps its register contract. Where the compiler passes values some other way, C's name for the routine
//! leads to a short adapter.

mod cc65;
pub(super) mod gbdk;
mod header;
mod sdcc;
#[cfg(test)]
mod tests;
mod z88dk;

use tilecram_asm::{Cpu, Dialect, ExportKind, Module, PrintOptions, Program};
use tilecram_codec::Access;
use tilecram_target::{Convention, Place};

/// An exported routine, as C sees it.
#[derive(Clone, Debug)]
pub struct Function {
    label: String,
    about: String,
    parameters: Vec<Parameter>,
    result: Option<(CType, Place)>,
    /// It is no routine, but a variable of two bytes.
    is_word: bool,
}

#[derive(Clone, Debug)]
struct Parameter {
    name: String,
    kind: CType,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CType {
    U8,
    U16,
    I16,
    /// `uint8_t *`
    Pointer,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot make `{0}` callable from C: a value does not fit the place given for it")]
pub struct Unplaceable(String);

impl Function {
    /// `about` is one sentence for the header.
    pub fn new(label: impl Into<String>, about: impl Into<String>) -> Self {
        let (label, about) = (label.into(), about.into());
        Self { label, about, parameters: Vec::new(), result: None, is_word: false }
    }

    /// Declares a variable as a `uint16_t`, where it would be an array of bytes.
    pub fn word(label: &str, about: &str) -> Self {
        Self { is_word: true, ..Self::new(label, about) }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn parameter(mut self, name: &str, kind: CType, place: Place) -> Self {
        self.parameters.push(Parameter { name: name.into(), kind, place });
        self
    }

    /// The small number that most routines take first.
    pub fn number(self, name: &str, convention: &Convention) -> Self {
        let kind = if convention.is_wide { CType::U16 } else { CType::U8 };
        self.parameter(name, kind, convention.number.clone())
    }

    /// An address in video RAM is no pointer.
    pub fn destination(self, access: Access, convention: &Convention) -> Self {
        let kind = if access.port().is_some() { CType::U16 } else { CType::Pointer };
        self.parameter("destination", kind, convention.destination.clone())
    }

    /// A packed block's entry point.
    pub fn unpacker(cpu: Cpu, access: Access) -> Self {
        Self::new("decode", "Unpacks all the bytes.")
            .destination(access, &Convention::unnumbered(cpu))
    }

    pub fn returns(mut self, kind: CType, place: Place) -> Self {
        self.result = Some((kind, place));
        self
    }

    /// The variables that it takes parameters in.
    pub(super) fn variables(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().filter_map(|parameter| match &parameter.place {
            Place::Variable(name) => Some(name.as_str()),
            _ => None,
        })
    }

    fn fits(&self, cpu: Cpu) -> bool {
        let registers = if cpu == Cpu::Mos6502 { "axy" } else { "abcdehl" };
        let fits = |kind: CType, place: &Place| match place {
            Place::Registers(names) => {
                names.len() == kind.size() && names.chars().all(|name| registers.contains(name))
            }
            Place::Variable(_) => cpu == Cpu::Mos6502,
            Place::Carry => false,
        };
        self.parameters.iter().all(|parameter| fits(parameter.kind, &parameter.place))
            && self.result.iter().all(|(kind, place)| {
                fits(*kind, place) || (*kind, place) == (CType::U8, &Place::Carry)
            })
    }

    fn adapter_label(&self) -> String {
        format!("{}_from_c", self.label)
    }
}

impl CType {
    fn size(self) -> usize {
        if self == Self::U8 { 1 } else { 2 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Compiler {
    /// `registers` is `__sdcccall(1)`.
    Sdcc {
        cpu: Cpu,
        registers: bool,
        is_gbdk: bool,
    },
    Cc65,
    /// sccz80, or z88dk's own SDCC.
    Z88dk,
}

impl Compiler {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Sdcc { .. } => Dialect::Sdas,
            Self::Cc65 => Dialect::Ca65,
            Self::Z88dk => Dialect::Z88dk,
        }
    }
}

/// What to do on either side of a call from C.
struct Adapter {
    before: Vec<String>,
    after: Vec<String>,
}

impl Adapter {
    fn is_needed(&self) -> bool {
        !(self.before.is_empty() && self.after.is_empty())
    }
}

pub(super) struct Linkage<'a> {
    compiler: Compiler,
    functions: Vec<(&'a Function, Adapter)>,
}

impl<'a> Linkage<'a> {
    pub fn new(compiler: Compiler, functions: &'a [Function]) -> Result<Self, Unplaceable> {
        let adapt = |function: &'a Function| match compiler {
            Compiler::Sdcc { cpu, registers, .. } if function.fits(cpu) => {
                Ok((function, sdcc::adapter(cpu, registers, function)))
            }
            Compiler::Cc65 if function.fits(Cpu::Mos6502) => {
                Ok((function, cc65::adapter(function)))
            }
            Compiler::Z88dk if function.fits(Cpu::Z80) => Ok((function, z88dk::adapter(function))),
            _ => Err(Unplaceable(function.label.clone())),
        };
        Ok(Self { compiler, functions: functions.iter().map(adapt).collect::<Result<_, _>>()? })
    }

    /// The code to link with the routines.
    pub fn adapters(&self, cpu: Cpu) -> Result<Module, tilecram_asm::Error> {
        let [jump, call, leave] = cpu.jump_call_return();
        let mut lines = vec![".code".to_owned()];
        for (function, adapter) in &self.functions {
            let label = &function.label;
            lines.push(format!(".export {label}"));
            if !adapter.is_needed() {
                continue;
            }
            lines.push(format!("\n; {label}, as C calls it.\n{}:", function.adapter_label()));
            lines.extend(adapter.before.iter().cloned());
            if adapter.after.is_empty() {
                lines.push(format!("{jump} {label}"));
            } else {
                lines.push(format!("{call} {label}\n{}\n{leave}", adapter.after.join("\n")));
            }
        }
        let used = cc65::RUNTIME.iter().filter(|name| lines.contains(&format!("jsr {name}")));
        let imports: String = used.map(|name| format!(".import {name}\n")).collect();
        Module::parse(cpu, &format!("{}\n{imports}", lines.join("\n")))
    }

    /// The names that C refers to, which every compiler starts with an underscore.
    pub fn aliases(&self, program: &Program, options: &PrintOptions) -> Vec<(String, String)> {
        let addresses =
            program.exports().filter(|export| !matches!(export.kind, ExportKind::Constant(_)));
        addresses
            .map(|export| {
                let symbol = match self.function(export.name) {
                    Some((function, adapter)) if adapter.is_needed() => function.adapter_label(),
                    _ => export.name.into(),
                };
                (format!("_{}", options.name(export.name)), symbol)
            })
            .collect()
    }

    /// The source that tells C which bank the program is in, if the toolchain has a way.
    pub fn banks(&self, program: &Program, options: &PrintOptions) -> Option<String> {
        self.is_gbdk().then(|| gbdk::definitions(program, options))
    }

    fn is_gbdk(&self) -> bool {
        matches!(self.compiler, Compiler::Sdcc { is_gbdk: true, .. })
    }

    fn function(&self, label: &str) -> Option<&(&'a Function, Adapter)> {
        self.functions.iter().find(|(function, _)| function.label == label)
    }
}

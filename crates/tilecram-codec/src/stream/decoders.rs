//! Each format's decoders for the consoles.

use serde::Serialize;
use tilecram_asm::Cpu;

use super::{Format, Rle, Unit, aplib, nrv, zx0};
use crate::vram::{self, PortLayout};
use crate::{Routine, Templates};

/// What the formats' templates may refer to.
#[derive(Default, Serialize)]
struct Parameters {
    escape: u8,
    bias: u8,
    /// The destination is video RAM, behind a port.
    port: bool,
    /// As in [`PortLayout`].
    moves: Vec<usize>,
}

impl Format {
    /// This format's decoders, from the smallest to the fastest. Some formats and options have none.
    pub fn routines(self, cpu: Cpu) -> Vec<Routine> {
        let small = self.smallest().map(|(templates, parameters)| ("", templates, parameters));
        let fast = (self == Self::Zx0).then(|| ("_fast", zx0::FAST, Parameters::default()));
        let routine = |(suffix, templates, parameters): (_, Templates, _)| {
            self.routine(suffix, templates, cpu, &parameters)
        };
        small.into_iter().chain(fast).map(routine).collect()
    }

    /// The decoder that writes to video RAM through a port, if there is one.
    pub(crate) fn port_routine(self, PortLayout { port, moves }: PortLayout) -> Option<Routine> {
        let in_order = moves.is_empty();
        let is_rle = matches!(self, Self::Rle(scheme, _) if scheme != Rle::Triple);
        let (templates, parameters) =
            self.smallest().filter(|_| self == Self::Zx0 || (is_rle && in_order))?;
        let (cpu, suffix) = (port.cpu(), if in_order { "" } else { "_planes" });
        let parameters = Parameters { port: true, moves, ..parameters };
        let mut routine = self.routine(suffix, templates, cpu, &parameters);
        if is_rle && cpu == Cpu::Z80 {
            routine.text += include_str!("rle/send-z80.asm");
        }
        // The other ZX0 decoders set the address for every byte.
        Some(vram::with_prologue(port, routine, is_rle || (in_order && cpu == Cpu::Z80)))
    }

    fn smallest(self) -> Option<(Templates, Parameters)> {
        let plain = Parameters::default();
        match self {
            Self::Zx0 => Some((zx0::SMALL, plain)),
            Self::Aplib => Some((aplib::DECODERS, plain)),
            Self::Nrv2b => Some((nrv::DECODERS, plain)),
            Self::Rle(scheme, Unit::Byte) => {
                let (templates, escape, bias) = scheme.decoders()?;
                Some((templates, Parameters { escape, bias: bias as u8, ..plain }))
            }
            _ => None,
        }
    }

    fn routine(
        self,
        suffix: &str,
        templates: Templates,
        cpu: Cpu,
        parameters: &Parameters,
    ) -> Routine {
        let text = templates.render(cpu, parameters).expect("the tests render every decoder");
        // Options are part of the name, so that two variants of a format can share a program.
        let name = format!("unpack_{self}{suffix}").replace(['-', ':', '='], "_");
        Routine { name, text, takes_length: !self.has_end_marker() }
    }
}

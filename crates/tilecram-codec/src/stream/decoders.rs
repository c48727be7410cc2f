//! Each format's decoders for the consoles.

use serde::Serialize;
use tilecram_asm::Cpu;

use super::unpacker::Unpacker;
use super::{Extent, Format, Nrv, Rle, Unit, Zx0, aplib, nrv, zx0};
use crate::vram::{self, Destination, PortLayout};
use crate::{Access, Needs, Routine, Templates, Variant};

/// What the formats' templates may refer to.
#[derive(Serialize)]
struct Parameters<'a> {
    escape: u8,
    bias: u8,
    needs: Needs,
    /// The destination is video RAM, behind a port.
    port: bool,
    /// As in [`PortLayout`].
    moves: &'a [usize],
}

impl Format {
    /// This format's general decoders, from the smallest to the fastest. Some formats and options have none.
    pub fn routines(self, cpu: Cpu) -> Vec<Routine> {
        let variants = self.variants(cpu, Access::Whole, Needs::ALL).into_iter();
        variants.filter_map(|variant| self.routine(cpu, Access::Whole, variant)).collect()
    }

    /// The smallest decoder that unpacks every one of `streams`: through the port if `access` has one, and otherwise
    /// to memory. `None` if this format has no decoder for that. It must be [`settled`](Self::settled).
    pub fn smallest_routine<'a>(
        self,
        cpu: Cpu,
        access: Access,
        streams: impl IntoIterator<Item = &'a [u8]>,
    ) -> Option<Routine> {
        let variant = *self.variants(cpu, access, self.needs(streams)).first()?;
        self.routine(cpu, access, variant)
    }

    /// What `streams` need of a decoder. A damaged one needs everything, as does a format that is never trimmed.
    pub fn needs<'a>(self, streams: impl IntoIterator<Item = &'a [u8]>) -> Needs {
        // This stands for any dictionary.
        let (mut output, mut needs) = (Vec::new(), Needs::NONE);
        for stream in streams {
            output.resize(Needs::ALL.offset, 0);
            let stream =
                &mut Unpacker::new(stream, Extent::AtMost(Needs::ALL.length), Some(&mut output));
            let outcome = match self {
                Self::Zx0 => Zx0::Version2.read(stream, &mut needs),
                Self::Aplib => aplib::read(stream, &mut needs),
                Self::Nrv2b => Nrv::B.read(stream, &mut needs),
                _ => return Needs::ALL,
            };
            if outcome.is_err() || !Needs::ALL.covers(needs) {
                return Needs::ALL;
            }
        }
        needs
    }

    /// The decoders that meet `needs`. The first is the smallest. Each trimmed one is followed by the general one,
    /// which other data could share.
    pub fn variants(self, cpu: Cpu, access: Access, needs: Needs) -> Vec<Variant> {
        let destination = Destination::new(cpu, access);
        let of_rank = |rank| {
            let text = |needs| self.text(&destination, Variant { rank, needs });
            text(Needs::ALL)?;
            let mut both =
                [needs.widened(text), Needs::ALL].map(|needs| Variant { rank, needs }).to_vec();
            both.dedup();
            Some(both)
        };
        (0..).map_while(of_rank).flatten().collect()
    }

    /// One of its [`variants`](Self::variants).
    pub fn routine(self, cpu: Cpu, access: Access, variant: Variant) -> Option<Routine> {
        self.routine_to(&Destination::new(cpu, access), variant)
    }

    pub(crate) fn routine_to(self, destination: &Destination, variant: Variant) -> Option<Routine> {
        let mut text = self.text(destination, variant)?;
        // Options are part of the name, so that two variants of a format can share a program.
        let mut name = format!("unpack_{self}").replace(['-', ':', '='], "_");
        if variant.rank > 0 {
            name += "_fast";
        }
        if !variant.needs.is_all() {
            name += "_trimmed";
            text.insert_str(0, &format!("; Only for streams with {}.\n", variant.needs));
        }
        let takes_length = !self.has_end_marker();
        let Destination::Port(PortLayout { port, moves }) = destination else {
            return Some(Routine { name, text, takes_length });
        };
        let (is_rle, is_z80) = (matches!(self, Self::Rle(..)), port.cpu() == Cpu::Z80);
        if !moves.is_empty() {
            name += "_planes";
        }
        if is_rle && is_z80 {
            text += include_str!("rle/send-z80.asm");
        }
        // The other ZX0 decoders set the address for every byte.
        let sets_address = is_rle || (is_z80 && moves.is_empty());
        Some(vram::with_prologue(*port, Routine { name, text, takes_length }, sets_address))
    }

    fn text(self, destination: &Destination, Variant { rank, needs }: Variant) -> Option<String> {
        let (cpu, port, moves) = match destination {
            Destination::Memory(cpu) => (*cpu, false, &[][..]),
            Destination::Port(layout) => (layout.port.cpu(), true, &layout.moves[..]),
        };
        let lz = |templates: Templates| (templates, 0, 0);
        let (templates, escape, bias) = match (self, rank, port) {
            (Self::Zx0, 0, _) => lz(zx0::SMALL),
            (Self::Zx0, 1, false) => lz(zx0::FAST),
            (Self::Aplib, 0, false) => lz(aplib::DECODERS),
            (Self::Nrv2b, 0, false) => lz(nrv::DECODERS),
            (Self::Rle(Rle::Triple, _), _, true) => return None,
            (Self::Rle(scheme, Unit::Byte), 0, _) if moves.is_empty() => {
                let (templates, escape, bias) = scheme.decoders()?;
                (templates, escape, bias as u8)
            }
            _ => return None,
        };
        let parameters = Parameters { escape, bias, needs, port, moves };
        Some(templates.render(cpu, parameters).expect("the tests render every decoder"))
    }
}

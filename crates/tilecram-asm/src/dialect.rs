//! The assemblers that source is printed for.

use crate::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// What pasmo, sjasmplus, rasm and Glass all take.
    Pasmo,
    Sdas,
    Ca65,
    Rgbds,
    /// WLA DX.
    Wla,
    /// z88dk's z80asm.
    Z88dk,
    /// asm6 and asm6f.
    Asm6,
}

impl Dialect {
    pub const ALL: [Self; 7] =
        [Self::Pasmo, Self::Sdas, Self::Ca65, Self::Rgbds, Self::Wla, Self::Z88dk, Self::Asm6];

    pub fn assembles(self, cpu: Cpu) -> bool {
        match self {
            Self::Pasmo | Self::Z88dk => cpu == Cpu::Z80,
            Self::Sdas => cpu != Cpu::Mos6502,
            Self::Ca65 | Self::Asm6 => cpu == Cpu::Mos6502,
            Self::Rgbds => cpu == Cpu::Sm83,
            Self::Wla => true,
        }
    }

    /// Without sections there is no linker: a game is one file, whose bytes lie in the order that they are written.
    pub fn has_sections(self) -> bool {
        !matches!(self, Self::Pasmo | Self::Asm6)
    }

    /// As `--asm` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pasmo => "pasmo",
            Self::Sdas => "sdas",
            Self::Ca65 => "ca65",
            Self::Rgbds => "rgbds",
            Self::Wla => "wla",
            Self::Z88dk => "z88dk",
            Self::Asm6 => "asm6",
        }
    }
}

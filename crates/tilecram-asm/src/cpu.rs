//! The processors that decoders run on, and the assemblers that their source is printed for.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cpu {
    Z80,
    #[serde(rename = "6502")]
    Mos6502,
    Sm83,
}

impl Cpu {
    pub const ALL: [Self; 3] = [Self::Z80, Self::Mos6502, Self::Sm83];
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Z80 => "Z80",
            Self::Mos6502 => "6502",
            Self::Sm83 => "SM83",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    Pasmo,
    Sdas,
    Ca65,
    Rgbds,
}

impl Dialect {
    pub const ALL: [Self; 4] = [Self::Pasmo, Self::Sdas, Self::Ca65, Self::Rgbds];

    pub fn assembles(self, cpu: Cpu) -> bool {
        matches!(
            (self, cpu),
            (Self::Pasmo | Self::Sdas, Cpu::Z80)
                | (Self::Ca65, Cpu::Mos6502)
                | (Self::Sdas | Self::Rgbds, Cpu::Sm83)
        )
    }

    /// As `--asm` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pasmo => "pasmo",
            Self::Sdas => "sdas",
            Self::Ca65 => "ca65",
            Self::Rgbds => "rgbds",
        }
    }
}

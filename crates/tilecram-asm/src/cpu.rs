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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Pasmo,
    Sdas,
    Ca65,
    Rgbds,
}

//! The processors that decoders run on.

use std::fmt;
use std::ops::RangeInclusive;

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

    /// What the CPU's manual calls its quickly reached memory, and where that is.
    pub fn zero_page(self) -> Option<(&'static str, RangeInclusive<u16>)> {
        match self {
            Self::Z80 => None,
            Self::Mos6502 => Some(("zero page", 0..=0xFF)),
            Self::Sm83 => Some(("HRAM", 0xFF80..=0xFFFE)),
        }
    }

    /// Where zero-page variables start unless the user says.
    pub fn usual_zp(self) -> u16 {
        self.zero_page().map_or(0, |(_, range)| *range.start())
    }

    /// The mnemonics that jump, call and return.
    pub fn jump_call_return(self) -> [&'static str; 3] {
        if self == Self::Mos6502 { ["jmp", "jsr", "rts"] } else { ["jp", "call", "ret"] }
    }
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

//! The machines that `--target` names.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Dialect};
use tilecram_gfx::Machine;

use crate::flags::Usage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Zx,
    Cpc,
    Msx,
    Sms,
    Nes,
    Gb,
    Gbc,
    Z80,
    #[value(name = "6502")]
    #[serde(rename = "6502")]
    Mos6502,
    Sm83,
    Snes,
    Md,
    Gba,
    Ps1,
}

/// What a decoder needs to know of a target.
#[derive(Clone, Copy, Debug)]
pub struct Processor {
    pub cpu: Cpu,
    pub dialect: Dialect,
    /// In the CPU's own cycles. A bare CPU has no frames.
    pub cycles_per_frame: Option<u64>,
}

impl Target {
    /// The video hardware.
    pub fn machine(self) -> Machine {
        match self {
            Self::Zx => Machine::Zx,
            Self::Cpc => Machine::Cpc,
            Self::Msx => Machine::Msx,
            Self::Sms => Machine::Sms,
            Self::Nes => Machine::Nes,
            Self::Gb => Machine::Gb,
            Self::Gbc => Machine::Gbc,
            Self::Snes => Machine::Snes,
            Self::Md => Machine::Md,
            Self::Gba => Machine::Gba,
            Self::Ps1 => Machine::Ps1,
            Self::Z80 | Self::Mos6502 | Self::Sm83 => Machine::Bare,
        }
    }

    pub fn cycles_per_frame(self) -> Option<u64> {
        self.processor().ok()?.cycles_per_frame
    }

    /// Fails for the targets that only pictures are converted for.
    pub fn processor(self) -> Result<Processor, Usage> {
        let (cpu, dialect, cycles_per_frame) = match self {
            Self::Zx => (Cpu::Z80, Dialect::Pasmo, Some(69_888)),
            Self::Cpc => (Cpu::Z80, Dialect::Pasmo, Some(79_872)),
            Self::Msx => (Cpu::Z80, Dialect::Pasmo, Some(59_736)),
            Self::Sms => (Cpu::Z80, Dialect::Sdas, Some(59_736)),
            Self::Nes => (Cpu::Mos6502, Dialect::Ca65, Some(29_781)),
            Self::Gb | Self::Gbc => (Cpu::Sm83, Dialect::Rgbds, Some(17_556)),
            Self::Z80 => (Cpu::Z80, Dialect::Pasmo, None),
            Self::Mos6502 => (Cpu::Mos6502, Dialect::Ca65, None),
            Self::Sm83 => (Cpu::Sm83, Dialect::Rgbds, None),
            Self::Snes | Self::Md | Self::Gba | Self::Ps1 => {
                return Err(Usage(format!(
                    "there are no decoders for {self}, only picture conversion; \
                     the targets with decoders are zx, cpc, msx, sms, nes, gb, gbc, z80, 6502 and sm83"
                )));
            }
        };
        Ok(Processor { cpu, dialect, cycles_per_frame })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("every target has a name").get_name())
    }
}

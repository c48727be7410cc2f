//! What an entry in the table of machines holds.

use std::ops::RangeInclusive;

use tilecram_asm::{Cpu, Dialect};

use crate::Container;
use crate::video::Video;

#[derive(Debug)]
pub struct Machine {
    /// As people write it.
    pub title: &'static str,
    /// None for the machines that only pictures are converted for.
    pub processor: Option<Processor>,
    pub video: Video,
    /// The file that an emulator boots, if demos can be made.
    pub container: Option<Container>,
}

/// What a decoder needs to know of a machine.
#[derive(Debug)]
pub struct Processor {
    pub cpu: Cpu,
    /// The assembler that most of its programmers use.
    pub dialect: Dialect,
    /// In the CPU's own cycles, less an allowance for wait states. A bare CPU has no frames.
    pub cycles_per_frame: Option<u64>,
    /// Where work RAM starts unless the user says. Without it, variables follow the program.
    pub usual_ram: Option<u16>,
    pub memory: Memory,
    pub banks: Banks,
}

#[derive(Debug)]
pub struct Memory {
    /// Where there is RAM, or where a cartridge can add some.
    pub ram: &'static [RangeInclusive<u16>],
    /// The most bytes in a row that it has without a cartridge's.
    pub built_in: usize,
}

/// The banks of its usual mapper.
#[derive(Debug)]
pub struct Banks {
    /// Those that are free for assets, in the order that they are filled.
    pub numbers: &'static [RangeInclusive<u16>],
    /// The bytes in one, on a machine whose programs are in cartridges.
    pub size: Option<usize>,
    /// Where a bank appears in memory.
    pub org: u16,
    /// What its usual SDCC linker set-up calls bank `{bank}`.
    pub sdas_area: &'static str,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "this needs a decoder in assembly, and {name} has none; the targets that have them are {others}"
)]
pub struct NoDecoders {
    pub(crate) name: &'static str,
    pub(crate) others: String,
}

//! What pictures and plain files have in common: one packed block of bytes.

use tilecram_asm::Cpu;
use tilecram_codec::Budget;
use tilecram_codec::block::Found;

use crate::build::encoding::{Encoding, Figures};
use crate::compress;
use crate::flags::Destination;

/// A candidate, with nothing beside it yet.
pub fn encoding(
    found: &Found,
    choice: usize,
    cpu: Cpu,
    to: Destination,
    budget: Budget,
) -> Encoding {
    let one = &found.candidates[choice];
    // A format's small and fast decoders have the same pipeline.
    let rivals = found.candidates.iter().filter(|other| other.pipeline == one.pipeline);
    let rank = rivals.filter(|other| other.bytes.code < one.bytes.code).count();
    let (pipeline, ram) = (one.pipeline.clone(), one.ram + one.zp);
    Encoding {
        plan: format!("{pipeline}, decoder {rank}"),
        figures: Figures { pipeline, bytes: one.bytes, ram, cycles: one.cycles },
        decoder: Some(one.decoder.clone()),
        functions: vec![compress::function("decode", cpu, to)],
        budget: within(budget, to),
        ..Encoding::default()
    }
}

/// Decoders for a video port have a limit of their own.
pub fn within(budget: Budget, to: Destination) -> Budget {
    let most = (to == Destination::Vram).then_some(tilecram_codec::vram::MAX_RAM);
    Budget { ram: budget.ram.into_iter().chain(most).min(), ..budget }
}

/// Bytes as they are.
pub fn unpacked(rest: String, bytes: usize) -> Encoding {
    let bytes = tilecram_asm::Sizes { data: bytes, ..Default::default() };
    let figures = Figures { pipeline: "raw".into(), bytes, ..Figures::default() };
    Encoding { plan: "raw".into(), figures, rest, ..Encoding::default() }
}

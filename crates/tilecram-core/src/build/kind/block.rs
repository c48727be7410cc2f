//! What pictures and plain files have in common: one packed block of bytes.

use tilecram_asm::{Module, Sizes};
use tilecram_codec::block::Found;
use tilecram_codec::{Access, Budget, vram};

use crate::build::encoding::{Encoding, Figures};
use crate::source::Function;

/// A candidate, with nothing beside it yet.
pub fn encoding(found: &Found, choice: usize, access: Access, budget: Budget) -> Encoding {
    let one = &found.candidates[choice];
    let (pipeline, ram) = (one.pipeline.clone(), one.ram + one.zp);
    Encoding {
        plan: format!("{pipeline}, {}", one.variant),
        figures: Figures { pipeline, bytes: one.bytes, ram, cycles: one.cycles },
        decoder: Some(one.decoder.clone()),
        functions: vec![Function::unpacker(one.decoder.cpu, access)],
        budget: vram::budget(access, budget),
        ..Encoding::default()
    }
}

/// Bytes as they are.
pub fn unpacked(rest: Module, bytes: usize) -> Encoding {
    let bytes = Sizes { data: bytes, ..Default::default() };
    let figures = Figures { pipeline: "raw".into(), bytes, ..Figures::default() };
    Encoding { plan: "raw".into(), figures, rest, ..Encoding::default() }
}

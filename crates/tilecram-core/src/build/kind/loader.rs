//! What tilesets and pictures with `--draw` have in common: one routine that loads video memory.

use tilecram_asm::Module;
use tilecram_codec::Budget;

use crate::build::encoding::{Encoding, Figures};
use crate::draw::Loaders;
use crate::source::Function;

/// One for each loader. `function` is its routine.
pub fn encodings(
    loaders: &Loaders,
    function: &Function,
    contract: &Module,
    budget: Budget,
) -> Vec<Encoding> {
    let all = loaders.candidates.iter().enumerate().map(|(choice, loader)| {
        // A format's decoders have the same pipeline.
        let rank = loaders.candidates[..choice]
            .iter()
            .filter(|other| other.pipeline == loader.pipeline)
            .count();
        let (pipeline, ram) = (loader.pipeline.clone(), loader.ram + loader.zp);
        Encoding {
            plan: format!("{pipeline}, decoder {rank}"),
            figures: Figures { pipeline, bytes: loader.bytes, ram, cycles: loader.cycles },
            decoder: Some(loader.decoder(function.label(), contract.clone())),
            functions: vec![function.clone()],
            budget,
            ..Encoding::default()
        }
    });
    all.collect()
}

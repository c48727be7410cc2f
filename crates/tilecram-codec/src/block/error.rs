//! Why a block could not be packed with a decoder.

use crate::stream::{Format, PackError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is nothing to pack")]
    Empty,
    #[error("{length} bytes are more than the {most} that the destination can hold; split them")]
    TooLong { length: usize, most: usize },
    #[error("{length} bytes are not a whole number of {size}-byte tiles")]
    PartTile { length: usize, size: usize },
    #[error(
        "there is no such decoder for {format}; there are for {}",
        Vec::from_iter(usable.iter().map(|format| format.name())).join(", ")
    )]
    NoDecoder { format: Format, usable: Vec<Format> },
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error(
        "nothing fits the budget; the nearest is {pipeline}, which takes {cycles} cycles and {ram} bytes of RAM, \
         in {bytes} bytes; raise --max-cycles or --max-ram"
    )]
    OverBudget { pipeline: String, cycles: u64, ram: usize, bytes: usize },
    #[error("the smallest encoding, {pipeline} at {bytes} bytes, does not fit: {cause}")]
    DoesNotFit { pipeline: String, bytes: usize, cause: tilecram_asm::Error },
    #[error(
        "the {bytes} bytes of {pipeline} leave no room in memory for the {length} that they unpack to; \
         split the input"
    )]
    NoRoom { pipeline: String, bytes: usize, length: usize },
    #[error("the decoder does not assemble, which is a bug in tilecram: {0}")]
    Assembly(#[from] tilecram_asm::Error),
    #[error("the {pipeline} decoder failed, which is a bug in tilecram: {fault}")]
    Proof { pipeline: String, fault: String },
}

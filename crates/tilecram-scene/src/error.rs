//! Why footage did not become a scene.

use crate::flaw::Flaw;
use crate::footage::{MAX_FRAMES, MAX_PICTURES};
use crate::player::LAST_BANK;
use crate::prove::Fault;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}. {}, or pass --lossy to approximate it", .0, .0.limit.remedy())]
    Inexact(Flaw),
    #[error(
        "it lasts more than the limit of {MAX_FRAMES} frames (18 minutes); cut it into several scenes"
    )]
    TooLong,
    #[error("it changes more than the limit of {MAX_PICTURES} times; cut it into several scenes")]
    TooManyPictures,
    #[error(
        "its data would end in bank {0}, and the last that the player can select is {LAST_BANK}; shorten it, or lower --bank"
    )]
    TooManyBanks(usize),
    #[error("the player needs at least {0} bytes of RAM; raise --max-ram")]
    TooLittleRam(usize),
    #[error(
        "frame {frame} takes the player more than the {cycles} cycles allowed; raise --max-cycles"
    )]
    TooFewCycles { frame: usize, cycles: u32 },
    #[error("the player failed its proof in frame {frame}: {fault}. This is a bug in tilecram")]
    Unproved { frame: usize, fault: Fault },
    #[error("the player does not assemble: {0}. This is a bug in tilecram")]
    Assembly(#[from] tilecram_asm::Error),
}

//! Why sprites cannot be given to an engine as asked.

use super::slices::MAX_DISTANCE;
use crate::options::Usage;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error("--tag {name} is frames {first} to {last}, and the frames are numbered from 0 to {}", count - 1)]
    TagFrames { name: String, first: usize, last: usize, count: usize },
    #[error("two tags are called {0:?}; rename one of them")]
    TagTwice(String),
    #[error("--origin pivot: {0}")]
    Pivot(String),
    #[error(
        "{name}: frame {frame} has no pivot in the slice {slice:?}; give it one, or give --origin X,Y"
    )]
    NoPivot { name: String, frame: usize, slice: String },
    #[error(
        "{name}: in frame {frame}, the {what} reaches {distance} pixels from the corner, and the limit is {MAX_DISTANCE}"
    )]
    FarOff { name: String, frame: usize, what: String, distance: i64 },
    #[error("--oam draws at most 256 frames, and there are {0}; split the sheet")]
    TooManyFrames(usize),
    #[error(
        "frame {frame} has a sprite {offset} pixels from its origin, and --oam reaches from -128 to 127; move the origin with --origin"
    )]
    OutOfReach { frame: usize, offset: i32 },
    #[error(
        "the copy of OAM at ${0:04X} overlaps the code or its variables; change --oam, --org or --ram"
    )]
    Overlap(u16),
    #[error(
        "`draw` or `hide` failed its proof, which is a bug in tilecram, and nothing was written: {0}"
    )]
    Proof(String),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
}

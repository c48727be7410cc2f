//! Why footage did not become a scene.

use crate::flaw::Flaw;
use crate::player::LinkError;
use crate::prove::Fault;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}. {}, or pass --lossy to approximate it", .0, .0.limit.remedy())]
    Inexact(Flaw),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("the player needs at least {0} bytes of RAM; raise --max-ram")]
    TooLittleRam(usize),
    #[error(
        "frame {frame} takes the player more than the {cycles} cycles allowed; raise --max-cycles, or lower --interrupt-cycles"
    )]
    TooFewCycles { frame: usize, cycles: u32 },
    #[error("the player failed its proof in frame {frame}: {fault}. This is a bug in tilecram")]
    Unproved { frame: usize, fault: Fault },
}

//! Why a file could not be packed or unpacked.

use std::io;

use tilecram_codec::block;
use tilecram_codec::stream::{Format, PackError, UnpackError};

use crate::options::Usage;
use crate::source;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is over the limit of {limit} bytes; split it")]
    TooLong { name: String, limit: usize },
    #[error("{name}: {cause}")]
    Pack { name: String, cause: PackError },
    #[error("the {0} stream does not unpack, which is a bug in tilecram")]
    Unfaithful(Format),
    #[error("{name}: {cause}{remedy}")]
    Unpack { name: String, cause: UnpackError, remedy: &'static str },
    #[error("{name}: {cause}")]
    Block { name: String, cause: block::Error },
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    Source(#[from] source::Error),
}

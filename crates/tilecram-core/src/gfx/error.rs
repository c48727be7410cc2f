//! Why pictures could not be compiled, or drawn again.

use std::path::Path;

use tilecram_assets::Size;
use tilecram_assets::files::ReadError;
use tilecram_assets::picture::{self, MAX_PIXELS};
use tilecram_codec::block;
use tilecram_gfx::components::VERSION;
use tilecram_gfx::misfit::Misfit;
use tilecram_gfx::native;
use tilecram_gfx::tim::VIDEO_RAM;

use crate::artifacts::Outputs;
use crate::options::Usage;
use crate::{demo, draw, source, sprites};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error(transparent)]
    Picture(#[from] picture::Error),
    #[error("{name}: {cause}")]
    Native { name: String, cause: native::Error },
    #[error("{0}: this makes over {MAX_PIXELS} pixels, the limit for one conversion")]
    TooManyPixels(String),
    #[error(
        "{name} is an animation of {size} frames, so it cannot be cut into {frame}; give --sprites no size"
    )]
    CutAnimation { name: String, size: Size, frame: Size },
    #[error("{misfit}{}", advice.map(|advice| format!("\n  {advice}")).unwrap_or_default())]
    Misfit { misfit: Box<Misfit>, advice: Option<&'static str>, marks: Outputs },
    #[error(transparent)]
    Convert(#[from] tilecram_gfx::Error),
    #[error(transparent)]
    Pack(#[from] block::Error),
    #[error(transparent)]
    Draw(#[from] draw::Error),
    #[error("the decoder's tiles are not those that the maps name, which is a bug in tilecram")]
    WrongOrder,
    #[error("{name}: {size} halfwords at {x},{y} run past video RAM, which is {VIDEO_RAM}")]
    PastVideoRam { name: String, size: Size, x: u16, y: u16 },
    #[error(transparent)]
    Sprites(#[from] sprites::Error),
    #[error(transparent)]
    Clash(#[from] source::Clash),
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    Source(#[from] source::Error),
    #[error(transparent)]
    Demo(#[from] demo::Error),

    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("--reverse takes the prefix that was given to -o: {0}")]
    NoDescription(ReadError),
    #[error("{name}: {cause}")]
    Description { name: String, cause: serde_json::Error },
    #[error(
        "{name} is in format version {version}, and this tilecram reads up to {VERSION}; use a newer one"
    )]
    NewerDescription { name: String, version: u32 },
    #[error("{name} describes {pixels} pixels, and the limits are 1 and {MAX_PIXELS}")]
    DescribedPixels { name: String, pixels: usize },
    #[error("{name}: {cause}")]
    Redraw { name: String, cause: tilecram_gfx::components::ReadError },
}

impl Error {
    pub(super) fn native(path: &Path, cause: native::Error) -> Self {
        match cause {
            native::Error::Format(_) | native::Error::TileSize(_) => {
                Usage(cause.to_string()).into()
            }
            cause => Self::Native { name: path.display().to_string(), cause },
        }
    }
}

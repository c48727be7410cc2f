//! Why a conversion failed.

use tilecram_assets::Size;

use crate::NoSuchFormat;
use crate::layout::LayoutError;
use crate::misfit::Misfit;
use crate::options::BadTileSize;
use crate::sprites::MAX_FRAME_SIDE;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    Format(#[from] NoSuchFormat),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error(transparent)]
    TileSize(#[from] BadTileSize),
    /// Options that make no sense for the format.
    #[error("{0}")]
    Options(String),
    #[error(
        "{name} is {size}, which is not a multiple of {unit}; resize it, or extend it with --pad"
    )]
    NotWholeTiles { name: String, size: Size, unit: Size },
    #[error("{name} is {size}, which is not a whole number of {frame} frames")]
    NotWholeFrames { name: String, size: Size, frame: Size },
    #[error(
        "{name} has frames of {frame}, and the limit is {MAX_FRAME_SIDE} pixels a side; give their size as --sprites WxH"
    )]
    FrameTooLarge { name: String, frame: Size },
    #[error("{name}: the frame at ({}, {}) needs {needed} sprites, and the machine has {most}", corner.0, corner.1)]
    TooManySprites { name: String, corner: (usize, usize), needed: usize, most: usize },
    #[error(
        "every frame is transparent; if a colour was mistaken for transparency, name the right one with --transparent"
    )]
    NoSprites,
    #[error("{0} is not an indexed picture, so it has no indices to keep")]
    NotIndexed(String),
    #[error("{0} and {1} have different palettes, so they cannot both keep their indices")]
    PalettesDiffer(String, String),
    #[error(
        "{name}: pixel ({x}, {y}) has index {index}, but the palette file has {entries} colours"
    )]
    PastPalette { name: String, x: usize, y: usize, index: u8, entries: usize },
    #[error("its {found} tiles are more than the {most} that the machine shows at once")]
    CannotShow { found: usize, most: usize },
    #[error("the palette file has {found} colours, and there is room for {palettes} x {size}")]
    PaletteTooLong { found: usize, palettes: usize, size: usize },
    #[error(
        "the output does not redraw the picture ({0}); this is a bug in tilecram, and nothing was written"
    )]
    Mismatch(String),
}

//! Why a conversion failed.

use tilecram_assets::Size;
use tilecram_assets::picture::Rgba;

use crate::NoSuchFormat;
use crate::layout::LayoutError;
use crate::misfit::Misfit;
use crate::options::BadTileSize;
use crate::sprites::Engine;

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
    #[error(
        "{name} is {size}, which is not a whole number of {frame} frames: the one at ({}, {}) is cut short; resize \
         the sheet, or give the frames' size as --sprites WxH", corner.0, corner.1
    )]
    NotWholeFrames { name: String, size: Size, frame: Size, corner: (usize, usize) },
    #[error(
        "{name} has frames of {frame}, and the limit is {most} pixels a side; give their size as --sprites WxH"
    )]
    FrameTooLarge { name: String, frame: Size, most: usize },
    #[error("{name}: the frame at ({}, {}) needs {needed} sprites, and the machine has {most}; make it smaller, or use a larger --sprite-size", corner.0, corner.1)]
    TooManySprites { name: String, corner: (usize, usize), needed: usize, most: usize },
    #[error(
        "{name}: the frame at ({}, {}) has a sprite {offset} pixels from its origin or from the sprite before, and \
         the limit for {engine} is 127; move the origin with --origin", corner.0, corner.1
    )]
    TooFar { name: String, corner: (usize, usize), offset: i32, engine: Engine },
    #[error(
        "{name} has no transparent pixel, and its background is in doubt: the first pixel is {first}, but most of its \
         frames' corners and edges are {other}, as at ({}, {}); name the colour with --transparent", at.0, at.1
    )]
    AmbiguousTransparency { name: String, first: Rgba, other: Rgba, at: (usize, usize) },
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

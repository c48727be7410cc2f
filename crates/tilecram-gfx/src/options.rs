//! What the user asks of a conversion.

use tilecram_assets::Size;
use tilecram_assets::picture::{Picture, Rgba};

use crate::arrangement::{Arrangement, GRID_WIDTH, MAX_BLOCK_SIDE};
use crate::sprites::SpriteOptions;
use crate::{Code, Format, Mode, NoSuchFormat, Target, TileOrder};

/// A picture or sprite sheet, with the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub picture: Picture,
    /// The size of a sprite sheet's frames. Without it, the sheet is one frame.
    pub frame: Option<Size>,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// Without it, a picture of the screen's size is a screen, and the rest are what the machine usually has.
    pub mode: Option<Mode>,
    /// Without it, bitmaps take the least that holds their colours.
    pub depth: Option<usize>,
    pub palettes: Palettes,
    /// With palettes from a file, the pictures' own indices name their entries.
    pub keep_indices: bool,
    /// The colour of index 0 in every palette.
    pub backdrop: Option<Pick>,
    /// A colour that stands for transparency.
    pub transparent: Option<Pick>,
    pub minimize: Minimize,
    /// Change what does not fit, instead of refusing it.
    pub lossy: Option<Dither>,
    pub max_tiles: Option<usize>,
    pub max_palettes: Option<usize>,
    pub base_tile: usize,
    pub base_palette: usize,
    pub flips: bool,
    /// Extend pictures to a whole number of tiles.
    pub pad: bool,
    /// No tile is merged, dropped or moved.
    pub keep_tiles: bool,
    /// A Game Boy picture may name other tiles below its eighth row than above.
    pub may_split: bool,
    /// Of the blocks of hardware tiles that are numbered together, and merged only as a whole.
    pub tile_size: Option<Size>,
    pub tile_order: TileOrder,
    pub sprites: SpriteOptions,
}

/// Where the palettes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Palettes {
    Found,
    /// One palette after another; or, if as long as the machine's fixed list of colours, how that list looks.
    Given(Vec<Rgba>),
    /// The pictures' own, with their indices.
    Kept,
    /// One palette after another, as the machine holds them. They are written back unchanged.
    Raw(Vec<Code>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Colour(Rgba),
    /// The first picture's first pixel.
    TopLeft,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Minimize {
    #[default]
    Palettes,
    Tiles,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dither {
    #[default]
    None,
    /// A 4x4 pattern, which repeats from tile to tile.
    Ordered,
    /// Floyd and Steinberg's.
    Diffusion,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "--tile-size {size} must be whole {cell} tiles, at most {MAX_BLOCK_SIDE} a side; with --tile-order grid, \
     their number across must divide {GRID_WIDTH}"
)]
pub struct BadTileSize {
    size: Size,
    cell: Size,
}

impl Options {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            mode: None,
            depth: None,
            palettes: Palettes::Found,
            backdrop: None,
            transparent: None,
            minimize: Minimize::Palettes,
            lossy: None,
            max_tiles: None,
            max_palettes: None,
            base_tile: 0,
            base_palette: 0,
            flips: true,
            pad: false,
            keep_indices: false,
            keep_tiles: false,
            may_split: false,
            tile_size: None,
            tile_order: TileOrder::Rows,
            sprites: SpriteOptions::default(),
        }
    }

    pub(crate) fn format(&self, mode: Mode, depth: Option<usize>) -> Result<Format, NoSuchFormat> {
        Format::with_sprite_size(self.target, mode, depth, self.sprites.size)
    }

    pub fn keeps_indices(&self) -> bool {
        self.keep_indices || self.palettes == Palettes::Kept
    }

    /// `cell` is the size of a hardware tile or sprite.
    pub(crate) fn arrangement(&self, cell: Size) -> Result<Arrangement, BadTileSize> {
        let size = self.tile_size.unwrap_or(cell);
        let block = Size::new(size.width / cell.width, size.height / cell.height);
        let arrangement = Arrangement { block, order: self.tile_order };
        if arrangement.is_valid() && arrangement.pixels(cell) == size {
            Ok(arrangement)
        } else {
            Err(BadTileSize { size, cell })
        }
    }

    /// `format` with only the tiles, palettes and flips that the user leaves free.
    pub(crate) fn narrow(&self, format: Format) -> Format {
        let free = |all: usize, base: usize, most: Option<usize>| {
            all.saturating_sub(base).min(most.unwrap_or(all))
        };
        Format {
            tiles: free(format.tiles, self.base_tile, self.max_tiles),
            palettes: free(format.palettes, self.base_palette, self.max_palettes),
            flips: format.flips && self.flips,
            ..format
        }
    }
}

impl Pick {
    pub(crate) fn colour(self, first: &Picture) -> Rgba {
        match self {
            Self::Colour(colour) => colour,
            Self::TopLeft => first.colour(0, 0),
        }
    }
}

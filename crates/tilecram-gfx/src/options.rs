//! What the user asks of a conversion.

use tilecram_assets::Size;
use tilecram_assets::picture::{Picture, Rgba};

use crate::{Format, Mode, Target};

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
}

/// Where the palettes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Palettes {
    Found,
    /// One palette after another; or, if as long as the machine's fixed list of colours, how that list looks.
    Given(Vec<Rgba>),
    /// The pictures' own, with their indices.
    Kept,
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

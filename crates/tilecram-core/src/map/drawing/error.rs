//! Why a map cannot be drawn.

use tilecram_assets::Size;

use crate::draw::{self, MAX_CELL_SIDE, MAX_KINDS};
use crate::gfx;
use crate::options::Usage;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error("{0}: --draw needs the tiles' picture; give it with --tileset")]
    NoTileset(String),
    #[error("{0}; --draw needs that picture")]
    NoPicture(String),
    #[error("{place}: {sheet} has no tile {id}; check the size of its tiles")]
    NoSuchTile { place: String, sheet: String, id: u32 },
    #[error(
        "{sheet} has tiles of {size} pixels, and --draw takes whole numbers of 8x8 tiles, up to {MAX_CELL_SIDE} pixels a side"
    )]
    CellSize { sheet: String, size: Size },
    #[error(
        "{place}: {sheet} has tiles of {size} pixels, and the map has cells of {cell}; --draw needs them to be the same"
    )]
    OtherSize { place: String, sheet: String, size: Size, cell: Size },
    #[error(
        "there are {0} kinds of cell, with their flips, and --draw takes up to {MAX_KINDS}; split the set"
    )]
    TooManyKinds(usize),
    #[error(
        "{0}\n  on the NES each 16x16 pixels have one palette, so cells may have more than one only if they are \
         8x8 or a multiple of 16x16, and --at is even"
    )]
    OnePalette(Box<gfx::Error>),
    #[error(transparent)]
    Art(Box<gfx::Error>),
    #[error(transparent)]
    Draw(#[from] draw::Error),
}

impl Error {
    /// What is wrong with the tiles' picture, if anything is.
    pub fn of_art(&self) -> Option<&gfx::Error> {
        if let Self::Art(error) | Self::OnePalette(error) = self { Some(error) } else { None }
    }
}

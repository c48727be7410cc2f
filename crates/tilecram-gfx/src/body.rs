//! The pixels of a conversion.

use crate::painted::Painted;
use crate::sprites::Sprite;
use crate::tiles::{Tile, Tiling};

#[derive(Clone, Debug)]
pub enum Body {
    Tiles(Tiling),
    Bitmaps(Vec<Painted>),
    Sprites { tiles: Vec<Tile>, frames: Vec<Vec<Sprite>> },
}

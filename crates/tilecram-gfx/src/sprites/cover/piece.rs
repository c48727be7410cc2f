//! One hardware sprite's share of a frame.

use std::sync::Arc;

use tilecram_assets::{Grid, Size};

use crate::sprites::in_frame;
use crate::tiles::Flip;

/// A pixel that shows, from its sprite's corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub x: u8,
    pub y: u8,
    /// Its place in the sprite's palette, from 1.
    pub index: u16,
}

/// What one hardware sprite shows, in any palette.
#[derive(Clone, Debug)]
pub struct Shape {
    pub pixels: Arc<[Pixel]>,
    /// Shapes that can be one tile have the same. A chance match would only make a cover seem cheaper than it is.
    pub hash: u64,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub x: i32,
    pub y: i32,
    pub tile: Shape,
}

impl Pixel {
    pub fn at(self) -> (usize, usize) {
        (self.x.into(), self.y.into())
    }

    fn flipped(self, flip: Flip, cell: Size) -> Self {
        let (x, y) = flip.of_pixel(self.at(), cell);
        Self { x: x as u8, y: y as u8, ..self }
    }

    fn hash(self) -> u64 {
        let bits = u64::from(self.index) << 16 | u64::from(self.y) << 8 | u64::from(self.x);
        fastrand::Rng::with_seed(bits).u64(..)
    }
}

impl Shape {
    pub fn new(pixels: Arc<[Pixel]>, cell: Size, flips: bool) -> Self {
        let hash =
            |flip| pixels.iter().fold(0, |hash, pixel| hash ^ pixel.flipped(flip, cell).hash());
        Self { hash: Flip::all(flips).map(hash).min().unwrap_or(0), pixels }
    }

    pub fn flipped(&self, flip: Flip, cell: Size) -> Self {
        Self {
            pixels: self.pixels.iter().map(|pixel| pixel.flipped(flip, cell)).collect(),
            hash: self.hash,
        }
    }
}

impl Piece {
    /// All of a frame's `indices` but 0 that a sprite at this place would reach.
    pub fn of_window(indices: &Grid<u16>, (x, y): (i32, i32), cell: Size, flips: bool) -> Self {
        let pixel = |at: (usize, usize)| {
            let index = indices[in_frame((x, y), at, indices.size())?];
            (index != 0).then_some(Pixel { x: at.0 as u8, y: at.1 as u8, index })
        };
        Self { x, y, tile: Shape::new(cell.positions().filter_map(pixel).collect(), cell, flips) }
    }

    /// A piece that shows nothing needs no sprite.
    pub fn shows(&self) -> bool {
        !self.tile.pixels.is_empty()
    }

    /// Where one of its pixels is in the frame.
    pub fn place(&self, pixel: &Pixel) -> (usize, usize) {
        ((self.x + i32::from(pixel.x)) as usize, (self.y + i32::from(pixel.y)) as usize)
    }

    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tile.pixels.iter().map(|pixel| self.place(pixel))
    }

    /// The same piece of a flipped frame.
    pub fn flipped(&self, flip: Flip, cell: Size, frame: Size) -> Self {
        let x = if flip.x { frame.width as i32 - cell.width as i32 - self.x } else { self.x };
        let y = if flip.y { frame.height as i32 - cell.height as i32 - self.y } else { self.y };
        Self { x, y, tile: self.tile.flipped(flip, cell) }
    }
}

//! A frame as each palette sees it, and the pieces that could be part of it.

use std::cmp::Reverse;

use tilecram_assets::Grid;

use super::Rules;
use super::piece::{Piece, Shape};
use crate::Code;
use crate::sprites::{corners, in_frame};
use crate::tiles::Flip;

pub struct Figure<'a> {
    pub rules: &'a Rules,
    /// For each palette that has any of its colours, each pixel's index there, or 0.
    pub layers: Vec<Grid<u16>>,
    /// The pixels that are not transparent, in rows.
    pub pixels: Vec<(usize, usize)>,
}

impl<'a> Figure<'a> {
    pub fn new(frame: &Grid<Code>, rules: &'a Rules) -> Self {
        let layers = rules
            .palettes
            .iter()
            .map(|palette| frame.map(|key| palette.get(key).copied().unwrap_or(0)));
        let layers =
            Vec::from_iter(layers.filter(|layer| layer.cells().iter().any(|&index| index != 0)));
        let pixels = frame
            .size()
            .positions()
            .filter(|&at| layers.iter().any(|layer| layer[at] != 0))
            .collect();
        Self { rules, layers, pixels }
    }

    /// What each palette can show of the pixels under a sprite at this place.
    pub fn windows(
        &self,
        corner: (i32, i32),
        has: impl Fn(&Grid<u16>) -> bool,
    ) -> impl Iterator<Item = Piece> {
        let Rules { cell, flips, .. } = *self.rules;
        self.layers
            .iter()
            .filter(move |layer| has(layer))
            .map(move |layer| Piece::of_window(layer, corner, cell, flips))
    }

    /// The cover that artists draw for, and that most often repeats from frame to frame.
    pub fn on_grid(&self) -> Vec<Piece> {
        let Some(size) = self.layers.first().map(Grid::size) else { return Vec::new() };
        let (mut is_shown, mut pieces) = (Grid::filled(size, false), Vec::new());
        for (x, y) in corners(size, self.rules.cell) {
            let windows = Vec::from_iter(self.windows((x as i32, y as i32), |_| true));
            loop {
                let gains = windows
                    .iter()
                    .map(|piece| (piece.places().filter(|&at| !is_shown[at]).count(), piece));
                let Some((1.., best)) = gains.min_by_key(|&(gain, _)| Reverse(gain)) else { break };
                best.places().for_each(|at| is_shown[at] = true);
                pieces.push(best.clone());
            }
        }
        pieces
    }

    /// Every place where one of the `tiles` shows only pixels that the frame has. It need not show all that are there.
    pub fn matches<'t>(&self, tiles: impl Iterator<Item = &'t Shape>) -> Vec<Piece> {
        let (&Rules { cell, flips, .. }, mut pieces) = (self.rules, Vec::new());
        for tile in tiles.flat_map(|tile| Flip::all(flips).map(|flip| tile.flipped(flip, cell))) {
            let first = tile.pixels[0];
            for layer in &self.layers {
                for &(x, y) in self.pixels.iter().filter(|&&at| layer[at] == first.index) {
                    let (x, y) = (x as i32 - i32::from(first.x), y as i32 - i32::from(first.y));
                    // Pixels far from the first are the likeliest to differ.
                    let mut pixels = tile.pixels.iter().rev();
                    if pixels.all(|pixel| {
                        in_frame((x, y), pixel.at(), layer.size())
                            .is_some_and(|at| layer[at] == pixel.index)
                    }) {
                        pieces.push(Piece { x, y, tile: tile.clone() });
                    }
                }
            }
        }
        pieces
    }
}

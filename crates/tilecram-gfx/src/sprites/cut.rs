//! Chooses where each frame's hardware sprites go.
//!
//! Artists keep to a grid, but a figure often straddles it, and fewer sprites would cover it. So each frame is also
//! cut tightly from each of its four corners, which lets a mirrored frame find mirrored pieces.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tilecram_assets::{Grid, Size};

use super::{Cut, Frame, Piece};
use crate::painted::units;
use crate::tiles::Flip;
use crate::{Code, Colouring, Format};

/// `frames` has the size of each sheet's frames, which divides the sheet's.
pub fn cut(keys: Vec<Grid<Code>>, frames: &[Size], clear: Code, format: &Format) -> Cut {
    let mut cutter =
        Cutter { cell: format.cell(), clear, flips: format.flips, known: FxHashSet::default() };
    let mut cut = Vec::new();
    for (sheet, (pixels, &size)) in keys.iter().zip(frames).enumerate() {
        for (across, down) in units(pixels.size(), size).positions() {
            let corner = (across * size.width, down * size.height);
            let frame = pixels.crop(corner.0, corner.1, size);
            let layers = match format.colouring {
                Colouring::Layers => cutter.colours(frame.cells()).into_iter().map(Some).collect(),
                _ => vec![None],
            };
            let pieces = layers.into_iter().flat_map(|only| {
                let layer =
                    frame.map(|&key| if only.is_none_or(|only| only == key) { key } else { clear });
                cutter.cover(&layer).into_iter().map(move |(x, y)| Piece { x, y, only })
            });
            cut.push(Frame { sheet, corner, size, pieces: pieces.collect() });
        }
    }
    Cut { frames: cut, cell: format.cell(), keys, clear }
}

/// Cuts every frame on the grid, blank pieces and all. The frames are whole numbers of pieces.
pub fn cut_whole(keys: Vec<Grid<Code>>, frames: &[Size], clear: Code, cell: Size) -> Cut {
    let mut cut = Vec::new();
    for (sheet, (pixels, &size)) in keys.iter().zip(frames).enumerate() {
        let piece =
            |(x, y)| Piece { x: (cell.width * x) as i32, y: (cell.height * y) as i32, only: None };
        for (across, down) in units(pixels.size(), size).positions() {
            let corner = (across * size.width, down * size.height);
            cut.push(Frame {
                sheet,
                corner,
                size,
                pieces: units(size, cell).positions().map(piece).collect(),
            });
        }
    }
    Cut { frames: cut, cell, keys, clear }
}

type Corner = (i32, i32);

struct Cutter {
    cell: Size,
    clear: Code,
    flips: bool,
    /// The pieces so far, each flipped to its canonical orientation.
    known: FxHashSet<Vec<Code>>,
}

impl Cutter {
    /// The cut with fewest sprites and new tiles together.
    fn cover(&mut self, frame: &Grid<Code>) -> Vec<Corner> {
        let height = self.cell.height as i32;
        let corners = units(frame.size(), self.cell)
            .positions()
            .map(|(x, y)| (8 * x as i32, height * y as i32));
        let grid: Vec<_> =
            corners.filter(|&at| !self.colours(&self.piece(frame, at)).is_empty()).collect();
        // A piece that mixes colours which the artist kept apart might fit no palette.
        let sets: Vec<_> = grid.iter().map(|&at| self.colours(&self.piece(frame, at))).collect();
        let keeps_colours = |cut: &Vec<Corner>| {
            let mut colours = cut.iter().map(|&at| self.colours(&self.piece(frame, at)));
            colours.all(|colours| sets.iter().any(|set| colours.is_subset(set)))
        };
        let tight = Flip::all(true).map(|from| self.tight(frame, from)).filter(keeps_colours);
        let cuts = [grid].into_iter().chain(tight).map(|cut| {
            let pieces = cut.iter().map(|&at| self.canonical(&self.piece(frame, at)));
            let new: FxHashSet<_> = pieces.filter(|piece| !self.known.contains(piece)).collect();
            (cut, new)
        });
        let (cut, new) = cuts.min_by_key(|(cut, new)| cut.len() + new.len()).unwrap_or_default();
        self.known.extend(new);
        cut
    }

    /// Starts each band of sprites at the first row not yet covered, and each sprite at the first such column.
    fn tight(&self, frame: &Grid<Code>, from: Flip) -> Vec<Corner> {
        let (Size { width, height }, tall) = (frame.size(), self.cell.height);
        let mirror = |at: usize, length: usize, side: usize, flipped: bool| {
            if flipped { length as i32 - (at + side) as i32 } else { at as i32 }
        };
        let shows = |x: usize, y: usize| {
            frame[(mirror(x, width, 1, from.x) as usize, mirror(y, height, 1, from.y) as usize)]
                != self.clear
        };
        let (mut corners, mut below) = (Vec::new(), 0);
        while let Some(top) = (below..height).find(|&y| (0..width).any(|x| shows(x, y))) {
            below = height.min(top + tall);
            let mut beyond = 0;
            while let Some(left) = (beyond..width).find(|&x| (top..below).any(|y| shows(x, y))) {
                corners.push((mirror(left, width, 8, from.x), mirror(top, height, tall, from.y)));
                beyond = left + 8;
            }
        }
        corners.sort_by_key(|&(x, y)| (y, x));
        corners
    }

    fn piece(&self, frame: &Grid<Code>, (left, top): Corner) -> Vec<Code> {
        let pixel = |(x, y): (usize, usize)| {
            frame
                .get(x.checked_add_signed(left as isize)?, y.checked_add_signed(top as isize)?)
                .copied()
        };
        self.cell.positions().map(|at| pixel(at).unwrap_or(self.clear)).collect()
    }

    fn colours(&self, pixels: &[Code]) -> BTreeSet<Code> {
        let runs = pixels.chunk_by(|a, b| a == b).map(|run| run[0]);
        runs.filter(|&key| key != self.clear).collect()
    }

    fn canonical(&self, piece: &[Code]) -> Vec<Code> {
        Flip::all(self.flips).map(|flip| flip.apply(piece)).min().unwrap_or_default()
    }
}

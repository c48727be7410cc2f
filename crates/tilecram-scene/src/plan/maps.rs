//! Finds the bytes of the two maps that must change. A cell that is off screen may hold anything.

use super::vram::{Slot, reference};
use super::{Change, Write};
use crate::console::{CELLS, Console};
use crate::recover::Cell;
use crate::tile::{FLIP_X, FLIP_Y, Tile};

/// When more bytes than this, in each bank, must change on screen at once, the other map is filled beforehand.
const MOST_IN_VIEW: usize = 160;

pub struct Maps {
    console: Console,
    /// Tile numbers, then attributes. The player starts by clearing both.
    bytes: Vec<u8>,
    /// For each cell, the frame after the last that showed it.
    free_from: Vec<Option<usize>>,
    /// 1 while the two maps have changed places.
    pub swap: usize,
}

/// A cell, with its tile and where that is.
pub struct Shown {
    pub cell: Cell,
    pub tile: Tile,
    pub slot: Slot,
}

impl Maps {
    pub fn new(console: Console) -> Self {
        Self { console, bytes: vec![0; 2 * CELLS], free_from: vec![None; CELLS], swap: 0 }
    }

    pub fn advance(
        &mut self,
        cells: &[Shown],
        frames: &std::ops::Range<usize>,
        writes: &mut Vec<Write>,
    ) {
        let in_view = |writes: &[Write]| {
            writes.iter().filter(|write| write.free_from == Some(frames.start)).count()
        };
        let mut changes = self.changes(cells, frames.start, self.swap);
        if in_view(&changes) > MOST_IN_VIEW * self.console.banks() {
            let swapped = self.changes(cells, frames.start, self.swap ^ 1);
            if 2 * in_view(&swapped) < in_view(&changes) {
                (changes, self.swap) = (swapped, self.swap ^ 1);
            }
        }
        for write in &changes {
            if let Change::Cell(at, value) = write.change {
                self.bytes[at] = value;
            }
        }
        cells
            .iter()
            .for_each(|shown| self.free_from[place(shown.cell, self.swap)] = Some(frames.end));
        writes.extend(changes);
    }

    fn changes(&self, cells: &[Shown], frame: usize, swap: usize) -> Vec<Write> {
        let mut writes = Vec::new();
        for &Shown { cell, tile, slot } in cells {
            let at = place(cell, swap);
            let (number, bank) = reference(slot);
            let old_flip = self.bytes[CELLS + at] & (FLIP_X | FLIP_Y);
            let flip = if tile.flipped(old_flip) == tile.flipped(cell.flip) {
                old_flip
            } else {
                cell.flip
            };
            for (place, value) in [(at, number), (CELLS + at, cell.palette | bank | flip)] {
                if self.bytes[place] != value {
                    writes.push(Write {
                        change: Change::Cell(place, value),
                        free_from: self.free_from[at],
                        frame,
                        line: cell.line,
                    });
                }
            }
        }
        writes
    }
}

fn place(cell: Cell, swap: usize) -> usize {
    usize::from(cell.number) ^ (swap * CELLS / 2)
}

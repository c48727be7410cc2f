//! Finds the bytes of the two maps that must change. A cell that is off screen may hold anything.

use std::ops::Range;

use super::vram::{Slot, reference};
use super::{Change, Write};
use crate::console::{CELLS, Console};
use crate::recover::{Band, Cell, WINDOW_MAP};
use crate::tile::{FLIP_X, FLIP_Y, Tile};

/// When more bytes than this, in each bank, must change on screen at once, they are written out of sight beforehand.
const MOST_IN_VIEW: usize = 160;

/// What has changed places, so that a picture could be written behind the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Nothing,
    Maps,
    /// The opposite quarters of the first map. The second has the game's box, which cannot move.
    Quarters,
}

impl Swap {
    fn cell(self, cell: Cell) -> usize {
        let number = usize::from(cell.number);
        match self {
            Self::Maps => number ^ (CELLS / 2),
            Self::Quarters if number < CELLS / 2 => number ^ (16 * 32 + 16),
            _ => number,
        }
    }

    pub fn band(self, band: Band) -> Band {
        match self {
            Self::Maps => Band { map: band.map ^ 1, ..band },
            Self::Quarters if band.map == 0 => Band { x: band.x ^ 128, y: band.y ^ 128, ..band },
            _ => band,
        }
    }

    pub fn window_map(self) -> usize {
        WINDOW_MAP ^ usize::from(self == Self::Maps)
    }
}

pub struct Maps {
    console: Console,
    /// Tile numbers, then attributes, for the cells that have been written.
    bytes: Vec<Option<u8>>,
    /// For each cell, the frame after the last that showed it.
    pub free_from: Vec<Option<usize>>,
    pub swap: Swap,
}

/// A cell, with its tile and where that is.
pub struct Shown {
    pub cell: Cell,
    pub tile: Tile,
    pub slot: Slot,
}

impl Maps {
    pub fn new(console: Console) -> Self {
        let (bytes, free_from) = (vec![None; 2 * CELLS], vec![None; CELLS]);
        Self { console, bytes, free_from, swap: Swap::Nothing }
    }

    pub fn other_swap(&self) -> Swap {
        match (self.swap, self.console.game_box) {
            (Swap::Nothing, None) => Swap::Maps,
            (Swap::Nothing, Some(_)) => Swap::Quarters,
            _ => Swap::Nothing,
        }
    }

    /// With no `swap` given, it takes the one that changes less on screen.
    pub fn advance(
        &mut self,
        cells: &[Shown],
        frames: &Range<usize>,
        swap: Option<Swap>,
        writes: &mut Vec<Write>,
    ) {
        let in_view = |writes: &[Write]| {
            writes.iter().filter(|write| write.free_from == Some(frames.start)).count()
        };
        self.swap = swap.unwrap_or(self.swap);
        let mut changes = self.changes(cells, frames.start, self.swap);
        if swap.is_none() && in_view(&changes) > MOST_IN_VIEW * self.console.banks() {
            let swapped = self.changes(cells, frames.start, self.other_swap());
            if 2 * in_view(&swapped) < in_view(&changes) {
                (changes, self.swap) = (swapped, self.other_swap());
            }
        }
        for write in &changes {
            if let Change::Cell(at, value) = write.change {
                self.bytes[at] = Some(value);
            }
        }
        for shown in cells {
            self.free_from[self.swap.cell(shown.cell)] = Some(frames.end);
        }
        writes.extend(changes);
    }

    fn changes(&self, cells: &[Shown], frame: usize, swap: Swap) -> Vec<Write> {
        let mut writes = Vec::new();
        for &Shown { cell, tile, slot } in cells {
            let (at, (number, bank)) = (swap.cell(cell), reference(slot));
            // A symmetrical tile can keep the cell's flips.
            let old_flip = self.bytes[CELLS + at].unwrap_or(0) & (FLIP_X | FLIP_Y);
            let keeps_flip = tile.flipped(old_flip) == tile.flipped(cell.flip);
            let flip = if keeps_flip { old_flip } else { cell.flip };
            let bytes = [(at, number), (CELLS + at, cell.palette | bank | flip)];
            for (place, value) in bytes.into_iter().take(self.console.banks()) {
                if self.bytes[place] != Some(value) {
                    let (change, free_from) = (Change::Cell(place, value), self.free_from[at]);
                    writes.push(Write { change, free_from, frame, line: cell.line });
                }
            }
        }
        writes
    }
}

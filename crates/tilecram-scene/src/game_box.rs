//! A rectangle of the screen that the game draws in.
//!
//! It is the top left of the window, which is turned off again below it. The rest of those lines shows the scene.

use crate::console::CELLS;
use crate::screen::{HEIGHT, Screen, UNSEEN, WIDTH};

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameBox {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum BoxError {
    #[error("it must be at least 8x8, and lie inside the screen's {WIDTH}x{HEIGHT}")]
    Outside,
    #[error("its width must be a multiple of 8, unless it reaches the right edge")]
    PartOfCell,
}

impl GameBox {
    /// Of its first cell, which is the first of the second map.
    pub(crate) const ADDRESS: u16 = 0x9C00;

    pub fn new(x: usize, y: usize, width: usize, height: usize) -> Result<Self, BoxError> {
        let fits =
            |start: usize, length: usize, end| length >= 8 && start.saturating_add(length) <= end;
        if !fits(x, width, WIDTH) || !fits(y, height, HEIGHT) {
            Err(BoxError::Outside)
        } else if !width.is_multiple_of(8) && x + width < WIDTH {
            Err(BoxError::PartOfCell)
        } else {
            Ok(Self { x, y, width, height })
        }
    }

    pub(crate) fn rows(self) -> usize {
        self.height.div_ceil(8)
    }

    /// `cell` counts through both maps.
    pub(crate) fn has_cell(self, cell: usize) -> bool {
        let Some(cell) = cell.checked_sub(CELLS / 2) else { return false };
        cell / 32 < self.rows() && cell % 32 < self.width.div_ceil(8)
    }

    pub(crate) fn hide(self, screen: &mut Screen) {
        for y in self.y..self.y + self.height {
            screen.cells_mut()[y * WIDTH + self.x..][..self.width].fill(UNSEEN);
        }
    }
}

//! The values that a rule can test or guess, all worked out from the cells so far.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_assets::Size;

use crate::Access;
use crate::map::stage::Spec;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Predictor {
    /// The cell so many before this one.
    Back(usize),
    Special(Special),
}

/// A predictor that needs code of its own, so a decoder has only those that pay for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Special {
    /// An earlier cell plus a constant, for pictures cut into tiles in order.
    Plus { back: usize, step: u8 },
    /// An earlier cell's usual neighbour.
    Usual { back: usize, table: Vec<u8> },
    /// In the right half of a row, the cell opposite.
    Mirror,
    /// The number of cells so far, up to 255.
    Cell { mask: u8 },
    /// The number of cells left in the row.
    Column { mask: u8 },
    /// The number of rows left or, by rows, minus the number done.
    Row { mask: u8 },
}

impl Special {
    pub fn reach(&self) -> usize {
        match *self {
            Self::Plus { back, .. } | Self::Usual { back, .. } => back,
            _ => 1,
        }
    }

    pub fn is_position(&self) -> bool {
        matches!(self, Self::Cell { .. } | Self::Column { .. } | Self::Row { .. })
    }

    /// Whether the decoder must count columns and rows for it, and not just cells.
    pub fn needs_columns(&self, size: Size) -> bool {
        match self {
            Self::Column { .. } | Self::Row { .. } => true,
            Self::Mirror => !(size.width.is_power_of_two() && size.area() <= 256),
            _ => false,
        }
    }

    pub fn works_at(&self, spec: Spec) -> bool {
        if spec.access == Access::Rows {
            !matches!(self, Self::Mirror | Self::Cell { .. })
        } else {
            !self.needs_columns(spec.size) || spec.size.width.max(spec.size.height) <= 256
        }
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, mask) = match *self {
            Self::Plus { back, step } => return write!(f, "{back} back {:+}", step as i8),
            Self::Usual { back, .. } => return write!(f, "the usual neighbour of {back} back"),
            Self::Mirror => ("the mirrored cell", 255),
            Self::Cell { mask } => ("cells done", mask),
            Self::Column { mask } => ("columns left", mask),
            Self::Row { mask } => ("rows left", mask),
        };
        if mask == 255 { f.write_str(name) } else { write!(f, "{name} & {mask}") }
    }
}

/// What a decoder knows when it comes to a cell.
#[derive(Debug)]
pub struct History {
    /// By rows, these include the zeros to the right of a narrow screen.
    cells: Vec<u8>,
    width: usize,
    stride: usize,
    columns_left: usize,
    rows_left: u8,
}

impl History {
    pub fn new(size: Size, spec: Spec) -> Self {
        Self {
            cells: Vec::with_capacity(size.area()),
            width: size.width,
            stride: if spec.access == Access::Rows { spec.size.width } else { size.width },
            columns_left: size.width,
            rows_left: if spec.access == Access::Rows { 0 } else { size.height as u8 },
        }
    }

    pub fn push(&mut self, tile: u8) {
        self.cells.push(tile);
        self.columns_left -= 1;
        if self.columns_left == 0 {
            self.cells.resize(self.cells.len() + self.stride - self.width, 0);
            (self.columns_left, self.rows_left) = (self.width, self.rows_left.wrapping_sub(1));
        }
    }

    /// A decoder counts only 255 cells, so it cannot tell that one further back exists.
    pub fn back(&self, distance: usize) -> u8 {
        let at = self.cells.len().checked_sub(distance).filter(|_| (1..256).contains(&distance));
        at.map_or(0, |at| self.cells[at])
    }

    /// `None` if it would read past the end of a table.
    pub fn special(&self, special: &Special) -> Option<u8> {
        Some(match *special {
            Special::Plus { back, step } => self.back(back).wrapping_add(step),
            Special::Usual { back, ref table } => *table.get(usize::from(self.back(back)))?,
            Special::Mirror => {
                self.back((self.width + 1).wrapping_sub(2 * self.columns_left) % 256)
            }
            Special::Cell { mask } => self.cells.len().min(255) as u8 & mask,
            Special::Column { mask } => self.columns_left as u8 & mask,
            Special::Row { mask } => self.rows_left & mask,
        })
    }

    pub fn value(&self, predictor: &Predictor) -> Option<u8> {
        match predictor {
            Predictor::Back(distance) => Some(self.back(*distance)),
            Predictor::Special(special) => self.special(special),
        }
    }
}

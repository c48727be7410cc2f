//! The kinds of run, and the symbols that name tokens.

use serde::{Deserialize, Serialize};

/// Runs are 1 to 255 cells long, in classes of one power of two each.
pub const CLASSES: usize = 8;
pub const MAX_RUN: usize = 255;
/// Each takes up to [`CLASSES`] of the 256 values that the decoder's symbols share with tiles.
pub const MAX_OPS: usize = 16;
pub const SYMBOLS: usize = 256 + MAX_OPS * CLASSES;

/// How each cell of a run is made. `back` counts cells in rows, so the screen's width leads to the cell above.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    /// What the base screen has there.
    Keep,
    /// The tile that usually follows the one `back` cells earlier. The table starts at tile `first`.
    Follow {
        back: usize,
        first: u8,
        table: Vec<u8>,
    },
    Fill {
        tile: u8,
    },
    /// An earlier tile's number plus `by`.
    Step {
        back: usize,
        by: u8,
    },
    /// A byte from the stream for each cell.
    Verbatim,
    /// A copy from up to `reach` cells back. A byte from the stream gives 256 less the distance.
    Far {
        reach: usize,
    },
    Copy {
        back: usize,
    },
}

impl Op {
    /// The farthest back that it reads.
    pub fn reach(&self) -> usize {
        match *self {
            Self::Keep | Self::Fill { .. } | Self::Verbatim => 0,
            Self::Follow { back, .. } | Self::Step { back, .. } | Self::Copy { back } => back,
            Self::Far { reach } => reach,
        }
    }

    /// The tile for cell `at`, unless that takes a byte from the stream or lies out of bounds.
    #[inline(always)]
    pub fn predict(&self, cells: &[u8], at: usize, base: &[u8]) -> Option<u8> {
        let earlier = |back: usize| cells.get(at.wrapping_sub(back)).copied();
        match self {
            Self::Keep => base.get(at).copied(),
            Self::Follow { back, first, table } => {
                table.get(usize::from(earlier(*back)?.checked_sub(*first)?)).copied()
            }
            Self::Fill { tile } => Some(*tile),
            Self::Step { back, by } => Some(earlier(*back)?.wrapping_add(*by)),
            Self::Copy { back } => earlier(*back),
            Self::Verbatim | Self::Far { .. } => None,
        }
    }

    /// The whole bytes that a run of `length` takes from the stream.
    pub fn bytes(&self, length: usize) -> usize {
        match self {
            Self::Verbatim => length,
            Self::Far { .. } => 1,
            _ => 0,
        }
    }
}

/// What a code word names: a tile, or from 256 up an op and a class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Symbol(pub u16);

impl Symbol {
    pub fn literal(tile: u8) -> Self {
        Self(tile.into())
    }

    pub fn run(op: usize, class: usize) -> Self {
        Self((256 + op * CLASSES + class) as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The op and the class, unless it is a literal.
    pub fn as_run(self) -> Option<(usize, usize)> {
        self.index().checked_sub(256).map(|run| (run / CLASSES, run % CLASSES))
    }

    pub fn op(self) -> Option<usize> {
        self.as_run().map(|(op, _)| op)
    }

    /// The same symbol once the ops have moved to `places`.
    pub fn moved(self, places: &[Option<usize>]) -> Option<Self> {
        self.as_run().map_or(Some(self), |(op, class)| Some(Self::run(places[op]?, class)))
    }

    /// Whether the stream spells its tiles out.
    pub fn is_literal(self, ops: &[Op]) -> bool {
        self.op().is_none_or(|op| matches!(ops[op], Op::Verbatim))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its first cell on the canvas.
    pub at: usize,
    pub length: usize,
    pub symbol: Symbol,
}

impl Token {
    pub fn end(self) -> usize {
        self.at + self.length
    }
}

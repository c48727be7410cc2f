//! What the search decides about a set of levels. Their tables follow from it.

use serde::{Deserialize, Serialize};
use tilecram_assets::Size;

use super::cache::Cache;

/// The most cells on a side of a block of the last tier. A lookup uses only the low byte of each coordinate.
pub const MAX_EXTENT: usize = 128;
/// What a position can be stored in. Sixteen bits are an address.
pub const BITS: [u32; 5] = [8, 9, 10, 12, 16];

/// A value along x and one along y.
pub type Pair<T = usize> = [T; 2];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The first is made of cells, and each other of positions in the one before.
    pub tiers: Vec<Tier>,
    pub cache: Option<Cache>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tier {
    pub cut: Cut,
    /// A block's elements are stored a column at a time.
    pub by_columns: bool,
    pub stride: usize,
    /// Of a position in this tier's table, as the grid above holds it.
    pub bits: u32,
}

/// How a grid is divided into blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    /// Powers of two.
    pub shape: Pair,
    /// How far the first block sticks out beyond the grid's left and top.
    pub overhang: Pair,
}

impl Cut {
    pub fn area(self) -> usize {
        self.shape[0] * self.shape[1]
    }

    pub fn reduced(self, size: Size) -> Size {
        let blocks =
            |axis: usize| (sides(size)[axis] + self.overhang[axis]).div_ceil(self.shape[axis]);
        Size::new(blocks(0), blocks(1))
    }

    /// The block that holds an element.
    pub fn block_of(self, (x, y): (usize, usize)) -> (usize, usize) {
        ((x + self.overhang[0]) / self.shape[0], (y + self.overhang[1]) / self.shape[1])
    }
}

impl Layout {
    /// The cells that one element of a table spans. Table 0 is the first tier's, and the top grid comes last.
    pub fn extent(&self, table: usize) -> Pair {
        [0, 1].map(|axis| self.tiers[..table].iter().map(|tier| tier.cut.shape[axis]).product())
    }

    pub fn top_extent(&self) -> Pair {
        self.extent(self.tiers.len())
    }

    /// The bits in one element of a table.
    pub fn bits(&self, table: usize) -> u32 {
        table.checked_sub(1).map_or(8, |below| self.tiers[below].bits)
    }

    /// In cells, of all the tiers together.
    pub fn overhang(&self) -> Pair {
        let cells = |axis: usize, (table, tier): (usize, &Tier)| {
            tier.cut.overhang[axis] * self.extent(table)[axis]
        };
        [0, 1].map(|axis| self.tiers.iter().enumerate().map(|tier| cells(axis, tier)).sum())
    }

    /// The size of a level's top grid.
    pub fn reduced(&self, level: Size) -> Size {
        self.tiers.iter().fold(level, |size, tier| tier.cut.reduced(size))
    }

    /// Whether the routines can read it. One from a lock file may have been edited.
    pub fn is_valid(&self) -> bool {
        let is_valid = |tier: &Tier| {
            let Cut { shape, overhang } = tier.cut;
            (0..2).all(|axis| {
                shape[axis].is_power_of_two() && shape[axis] <= 8 && overhang[axis] < shape[axis]
            }) && tier.stride.is_power_of_two()
                && tier.stride <= tier.cut.area()
                && BITS.contains(&tier.bits)
        };
        self.tiers.len() <= crate::map::meta::MAX_NESTING
            && self.tiers.iter().all(is_valid)
            && self.top_extent().iter().all(|&cells| cells <= MAX_EXTENT)
            && self.cache.is_none_or(|cache| cache.is_valid(self))
    }

    /// Of each tier, as `--codec` spells it.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.tiers.iter().map(|tier| format!("meta:{}x{}", tier.cut.shape[0], tier.cut.shape[1]))
    }
}

pub fn sides(size: Size) -> Pair {
    [size.width, size.height]
}

/// Whether elements of so many bits have their high bits in a second table.
pub fn is_split(bits: u32) -> bool {
    !bits.is_multiple_of(8)
}

/// The bytes from one element to the next, in the table that has their low bytes.
pub fn unit(bits: u32) -> usize {
    if bits == 16 { 2 } else { 1 }
}

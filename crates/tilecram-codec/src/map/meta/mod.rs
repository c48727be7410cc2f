//! `meta`: distinct blocks of cells in a table, and each screen as block numbers.
//!
//! The grid of blocks starts `offset` cells left of and above the screen. A block that overhangs an edge is drawn only
//! in part, so any block whose visible cells match will do. The table holds the top row of every block, then the next
//! row of every block, and so on. With 2x2 blocks and no offset:
//!
//! ```text
//! screen   1 2 0 0     numbers  0 1     table  1 2  0 0     top rows of blocks 0 and 1
//!          3 4 0 0              1 0            3 4  0 0     bottom rows
//!          0 0 1 2
//! ```

mod discover;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tilecram_asm::{byte_lines, render};
use tilecram_assets::{Grid, Size};

pub use self::discover::{Shape, can_cut, discover};
use super::portable::{Stage, numbers};
use super::stage::{Spec, Transform};
use crate::{Access, Routine, templates};

pub const MAX_SIDE: usize = 8;
pub const MAX_NESTING: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meta {
    block: Size,
    offset: (usize, usize),
    /// Each block's cells, in rows.
    blocks: Vec<Vec<u8>>,
}

/// A block's cells, with `None` for those off the screen.
type Visible = Vec<Option<u8>>;

impl Meta {
    pub fn table_bytes(&self) -> usize {
        self.blocks.len() * self.block.area()
    }

    /// The decoder in C for the stage at `depth`, of so many `transforms`.
    pub fn in_c(&self, depth: usize, transforms: usize) -> Result<Stage, tilecram_asm::Error> {
        #[derive(Serialize)]
        struct Parameters {
            block: Size,
            offset: (usize, usize),
            depth: usize,
            is_last: bool,
            table: String,
        }
        let (&Self { block, offset, .. }, table) = (self, numbers(self.blocks.concat()));
        let parameters =
            Parameters { block, offset, depth, is_last: depth + 1 == transforms, table };
        let text = render(include_str!("decoder.c"), parameters)?;
        Ok(Stage { text, table_bytes: self.table_bytes(), code_bytes: 150 })
    }

    /// Reads the block at `(column, row)` of the grid into `cells`.
    fn read(&self, screen: &Grid, (column, row): (usize, usize), cells: &mut Visible) {
        let left = (column * self.block.width).wrapping_sub(self.offset.0);
        let top = (row * self.block.height).wrapping_sub(self.offset.1);
        cells.clear();
        for y in 0..self.block.height {
            cells.extend(
                (0..self.block.width)
                    .map(|x| screen.get(left.wrapping_add(x), top.wrapping_add(y)).copied()),
            );
        }
    }

    /// The block that holds a cell, and the cell's place in it.
    fn locate(&self, x: usize, y: usize) -> ((usize, usize), usize) {
        let (x, y, Size { width, height }) = (x + self.offset.0, y + self.offset.1, self.block);
        ((x / width, y / height), y % height * width + x % width)
    }

    fn find(&self, visible: &Visible) -> Option<usize> {
        self.blocks.iter().position(|block| {
            block.iter().zip(visible).all(|(&cell, seen)| seen.is_none_or(|s| s == cell))
        })
    }
}

impl Transform for Meta {
    fn name(&self) -> String {
        Shape(Some(self.block)).to_string()
    }

    fn reduced(&self, size: Size) -> Size {
        let Size { width, height } = self.block;
        Size::new(
            (size.width + self.offset.0).div_ceil(width),
            (size.height + self.offset.1).div_ceil(height),
        )
    }

    fn apply(&self, screens: &[Grid]) -> Option<Vec<Grid>> {
        let mut known = FxHashMap::<Visible, u8>::default();
        let mut visible = Visible::new();
        let mut number = |screen, place| {
            self.read(screen, place, &mut visible);
            known.get(&visible).copied().or_else(|| {
                let number = u8::try_from(self.find(&visible)?).ok()?;
                known.insert(visible.clone(), number);
                Some(number)
            })
        };
        let mut reduced = Vec::new();
        for screen in screens {
            let size = self.reduced(screen.size());
            reduced.push(Grid::new(
                size,
                size.positions().map(|place| number(screen, place)).collect::<Option<_>>()?,
            ));
        }
        Some(reduced)
    }

    fn restore(&self, reduced: &Grid, size: Size) -> Option<Grid> {
        let cells = size.positions().map(|(x, y)| {
            let (place, cell) = self.locate(x, y);
            self.blocks.get(usize::from(reduced[place]))?.get(cell).copied()
        });
        Some(Grid::new(size, cells.collect::<Option<_>>()?))
    }

    fn distribute_costs(&self, costs: &Grid<u32>, size: Size) -> Grid<u32> {
        let mut sharers = costs.map(|_| 0);
        size.positions().for_each(|(x, y)| sharers[self.locate(x, y).0] += 1);
        Grid::from_fn(size, |x, y| costs[self.locate(x, y).0] / sharers[self.locate(x, y).0])
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        #[derive(Serialize)]
        struct Parameters {
            #[serde(flatten)]
            spec: Spec,
            block: Size,
            offset: (usize, usize),
            across: usize,
            clipped: bool,
            /// The bytes from one row of a block to its next.
            plane: usize,
            table: String,
        }
        let width = self.block.width;
        let rows = (0..self.block.height)
            .flat_map(|y| self.blocks.iter().flat_map(move |cells| &cells[y * width..][..width]));
        let parameters = Parameters {
            spec,
            block: self.block,
            offset: self.offset,
            across: self.reduced(spec.size).width,
            clipped: width > 1
                && (spec.access == Access::Rows
                    || self.offset.0 > 0
                    || !spec.size.width.is_multiple_of(width)),
            plane: self.blocks.len() * width,
            table: byte_lines(&rows.copied().collect::<Vec<_>>()),
        };
        Ok(Routine {
            name: "meta".into(),
            text: templates!().render(spec.cpu, parameters)?,
            takes_length: false,
        })
    }
}

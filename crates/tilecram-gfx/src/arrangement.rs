//! How the hardware tiles of a sheet are numbered, where the sheet's own tiles are blocks of several.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use crate::painted::{Painted, units};

/// Tiles in a row of video memory, as editors show it and the Super NES reads it.
pub const GRID_WIDTH: usize = 16;
/// The most tiles on a side of a block.
pub const MAX_BLOCK_SIDE: usize = 32;

/// The order of the hardware tiles in one block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TileOrder {
    /// Left to right, and then down.
    #[default]
    Rows,
    /// Down, and then left to right.
    Columns,
    /// Blocks lie side by side in rows of 16 tiles, so the tile below tile n is n + 16.
    Grid,
}

/// Blocks are counted left to right and then down, through one picture after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    /// In hardware tiles.
    pub block: Size,
    pub order: TileOrder,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { block: Size::new(1, 1), order: TileOrder::Rows }
    }
}

impl Arrangement {
    pub fn is_valid(self) -> bool {
        let Size { width, height } = self.block;
        [width, height].iter().all(|side| (1..=MAX_BLOCK_SIDE).contains(side))
            && (self.order != TileOrder::Grid || GRID_WIDTH.is_multiple_of(width))
    }

    pub fn has_blocks(self) -> bool {
        self.block.area() > 1
    }

    /// The size of a block, given that of a hardware tile.
    pub fn pixels(self, cell: Size) -> Size {
        Size::new(self.block.width * cell.width, self.block.height * cell.height)
    }

    /// Of the tile at `(x, y)` in a picture, if that lies in block number `block`.
    pub fn number(self, block: usize, (x, y): (usize, usize)) -> u32 {
        let Size { width, height } = self.block;
        let (x, y) = (x % width, y % height);
        (match self.order {
            TileOrder::Rows => block * width * height + y * width + x,
            TileOrder::Columns => block * width * height + x * height + y,
            TileOrder::Grid => {
                let across = GRID_WIDTH / width;
                (block / across * height + y) * GRID_WIDTH + block % across * width + x
            }
        }) as u32
    }

    /// The numbers for a picture of `size` tiles, every block of which is kept. `blocks` counts them.
    pub fn by_place(self, size: Size, blocks: &mut usize) -> Grid<u32> {
        let (count, first) = (units(size, self.block), *blocks);
        *blocks += count.area();
        Grid::from_fn(size, |x, y| {
            self.number(first + y / self.block.height * count.width + x / self.block.width, (x, y))
        })
    }

    /// The numbers for pictures of whole blocks, of which equal ones are kept once.
    pub fn by_content(self, pictures: &[Painted], cell: Size) -> Vec<Grid<u32>> {
        let (mut known, size) = (FxHashMap::default(), self.pixels(cell));
        let numbers = |Painted { pixels, .. }: &Painted| {
            let blocks = Grid::from_fn(units(pixels.size(), size), |x, y| {
                let (block, next) =
                    (pixels.crop(x * size.width, y * size.height, size), known.len());
                *known.entry(block.into_cells()).or_insert(next)
            });
            Grid::from_fn(units(pixels.size(), cell), |x, y| {
                self.number(blocks[(x / self.block.width, y / self.block.height)], (x, y))
            })
        };
        pictures.iter().map(numbers).collect()
    }
}

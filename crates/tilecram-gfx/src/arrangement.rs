//! How the hardware tiles of a sheet are numbered, where the sheet's own tiles are blocks of several.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use crate::layout::TILE;
use crate::painted::{Painted, units};
use crate::{Chip, Format};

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
    /// How the chip numbers the 8x8 tiles of one map cell or hardware sprite.
    pub fn of_cell(format: &Format) -> Self {
        let order = match format.chip {
            Chip::Snes if format.cell() != TILE => TileOrder::Grid,
            Chip::Gba => TileOrder::Rows,
            _ => TileOrder::Columns,
        };
        Self { block: units(format.cell(), TILE), order }
    }

    /// How many blocks lie side by side, which is one unless they are in a grid.
    fn across(self) -> usize {
        if self.order == TileOrder::Grid { GRID_WIDTH / self.block.width } else { 1 }
    }

    /// The hardware tiles that so many blocks take, with any that fill the last row of a grid.
    pub fn tiles_in(self, blocks: usize) -> usize {
        blocks.next_multiple_of(self.across()) * self.block.area()
    }

    /// The blocks that so many hardware tiles have room for.
    pub fn blocks_in(self, tiles: usize) -> usize {
        tiles / self.tiles_in(1) * self.across()
    }

    /// The block that starts with this hardware tile.
    pub fn block_at(self, tile: usize) -> usize {
        self.blocks_in(tile) + tile % GRID_WIDTH / self.block.width % self.across()
    }

    /// Where a block's pixel is, among all the hardware tiles' pixels one after another.
    pub fn pixel(self, block: usize, (x, y): (usize, usize)) -> usize {
        self.number(block, (x / 8, y / 8)) as usize * TILE.area() + y % 8 * 8 + x % 8
    }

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

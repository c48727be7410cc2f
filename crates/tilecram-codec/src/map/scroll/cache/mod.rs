//! Chunks of the top grid, packed by a coder, and the RAM that holds those around the view.
//!
//! The cache is a grid of slots that wraps both ways: a chunk's slot is its column and row, modulo the grid's. Each row of
//! slots holds a run of chunks that depends only on the view's x, and each column of slots a run that depends only on its y.
//! If they all moved on together, one step would unpack a whole line of chunks. So each line *lags* one cell behind the one
//! before, which shares that work among as many steps as the cache has cells to spare.
//!
//! What the cache holds is thus a function of the view's position alone. No path, however it turns, builds up a backlog, and
//! the slowest step can be found by trying each position and direction.

mod bound;
mod search;

use serde::{Deserialize, Serialize};
use tilecram_asm::{Cpu, Error, Module};
use tilecram_assets::{Grid, Size};

pub use self::bound::slowest_step;
pub use self::search::candidates;
use super::layout::{Layout, Pair, sides};
use super::strips::Parameters;
use crate::map::{Candidate, Job};
use crate::{Access, Decoder, templates};

/// Along one side of a level. A chunk's column and row are bytes, and so are their sums with the slots'.
const MAX_CHUNKS: usize = 192;
pub const MAX_SLOTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cache {
    /// In elements of the top grid. They are powers of two.
    pub chunk: Pair,
    pub slots: Pair,
}

/// Every level's chunks, in rows, as the screens of a decoder.
pub struct Chunks {
    cache: Cache,
    pub packed: Candidate,
}

impl Cache {
    pub fn is_valid(self, layout: &Layout) -> bool {
        self.chunk.iter().all(|&side| side.is_power_of_two() && (2..=128).contains(&side))
            && self.chunk[0] * self.chunk[1] <= 256
            && self.extent(layout).iter().all(|&cells| cells <= 256)
            && self.slots.iter().all(|slots| (1..=MAX_SLOTS).contains(slots))
            && self.slots[0] * self.slots[1] <= 256
            && layout.bits(layout.tiers.len()) == 8
    }

    /// Of a chunk, in cells.
    pub fn extent(self, layout: &Layout) -> Pair {
        [0, 1].map(|axis| self.chunk[axis] * layout.top_extent()[axis])
    }

    pub fn bytes(self) -> usize {
        self.chunk.iter().chain(&self.slots).product()
    }

    /// How many chunks a top grid is.
    pub fn chunks(self, grid: Size) -> Size {
        Size::new(grid.width.div_ceil(self.chunk[0]), grid.height.div_ceil(self.chunk[1]))
    }

    /// The cells along an axis that the cache has beyond the view, wherever that lies in its first chunk.
    fn spare(self, layout: &Layout, view: Size, axis: usize) -> Option<usize> {
        ((self.slots[axis] - 1) * self.extent(layout)[axis] + 1).checked_sub(sides(view)[axis])
    }

    /// How many different lags there are along each axis.
    pub fn lags(self, layout: &Layout, view: Size) -> Pair {
        [0, 1].map(|axis| {
            let most = self.extent(layout)[axis].min(self.slots[1 - axis]);
            (self.spare(layout, view, axis).unwrap_or(0) + 1).min(most)
        })
    }

    /// Whether the cache never moves along an axis, since it is as long as any of these top grids.
    fn spans(self, top: &[Grid<u32>], axis: usize) -> bool {
        top.iter().all(|grid| sides(self.chunks(grid.size()))[axis] <= self.slots[axis])
    }

    /// Whether it can always hold the view.
    pub fn covers(self, layout: &Layout, view: Size, top: &[Grid<u32>]) -> bool {
        let longest = |grid: &Grid<u32>| sides(self.chunks(grid.size())).into_iter().max();
        top.iter().filter_map(longest).all(|chunks| chunks <= MAX_CHUNKS)
            && (0..2).all(|axis| self.spans(top, axis) || self.spare(layout, view, axis).is_some())
    }

    /// The most chunks that one step unpacks.
    pub fn loads(self, layout: &Layout, view: Size, top: &[Grid<u32>]) -> usize {
        let lags = self.lags(layout, view);
        let moving = (0..2).filter(|&axis| !self.spans(top, axis));
        moving.map(|axis| self.slots[1 - axis].div_ceil(lags[axis])).sum()
    }

    /// The first chunk that each line of slots holds, when the view's coordinate is `at` in a level of so many chunks.
    pub fn firsts(
        self,
        layout: &Layout,
        view: Size,
        axis: usize,
        at: usize,
        chunks: Size,
    ) -> Vec<usize> {
        let (lags, extent) = (self.lags(layout, view)[axis], self.extent(layout)[axis]);
        let last = sides(chunks)[axis].saturating_sub(self.slots[axis]);
        let first = |line| (at + layout.overhang()[axis]).saturating_sub(line % lags) / extent;
        (0..self.slots[1 - axis]).map(|line| first(line).min(last)).collect()
    }

    /// Chunks that overhang a level repeat its edge.
    pub fn cut(self, top: &[Grid<u32>]) -> Vec<Grid> {
        let [width, height] = self.chunk;
        let chunk = |grid: &Grid<u32>, (column, row): (usize, usize)| {
            Grid::from_fn(Size::new(width, height), |x, y| {
                let (x, y) = (column * width + x, row * height + y);
                grid[(x.min(grid.width() - 1), y.min(grid.height() - 1))] as u8
            })
        };
        let chunks =
            |grid| self.chunks(Grid::size(grid)).positions().map(move |at| chunk(grid, at));
        top.iter().flat_map(chunks).collect()
    }
}

/// The job of packing chunks.
pub fn job<'a>(levels: Job<'_>, chunks: &'a [Grid]) -> Job<'a> {
    Job {
        screens: chunks,
        cpu: levels.cpu,
        access: Access::Whole,
        placement: None,
        effort: levels.effort,
    }
}

impl Chunks {
    pub fn new(cache: Cache, packed: Candidate) -> Self {
        Self { cache, packed }
    }

    /// `move`, the cache, and the chunks with their decoder.
    pub fn module(&self, cpu: Cpu, parameters: &Parameters) -> Result<Module, Error> {
        #[derive(Serialize)]
        struct WithCount<'a> {
            #[serde(flatten)]
            parameters: &'a Parameters,
            chunks: usize,
        }
        let parameters = WithCount { parameters, chunks: self.packed.screens.len() };
        let (contract, arguments) = Default::default();
        let decoder = Decoder { contract, arguments, ..self.packed.decoder.clone() }.module()?;
        Ok(Module::from_iter([
            &Module::parse(cpu, &templates!(shared).render(cpu, parameters)?)?,
            &decoder.without_exports().scoped("unpack"),
        ]))
    }

    /// What each element of the top grids costs. Those of a chunk that repeats an earlier one are free.
    pub fn costs(&self, top: &[Grid<u32>]) -> Vec<Grid<u32>> {
        let ([width, height], mut first) = (self.cache.chunk, 0);
        let costs = |grid: &Grid<u32>| {
            let chunks = self.cache.chunks(grid.size());
            let own = &self.packed.screens[first..];
            first += chunks.area();
            Grid::from_fn(grid.size(), |x, y| {
                let chunk = &own[y / height * chunks.width + x / width];
                if chunk.bytes == 0 { 0 } else { chunk.cells[(x % width, y % height)] }
            })
        };
        top.iter().map(costs).collect()
    }
}

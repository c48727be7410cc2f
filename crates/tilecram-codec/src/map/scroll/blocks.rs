//! Finds the distinct blocks of some grids, and overlaps them in one table.

use rustc_hash::FxHashMap;
use tilecram_assets::Grid;

use super::layout::Cut;

/// Stands for an element beyond a grid's edge, which may be anything.
const OUTSIDE: u32 = u32::MAX;
/// How many of the earliest blocks one at an edge is compared with. It keeps the work linear.
const MOST_COMPARED: usize = 2048;

#[derive(Clone, Debug)]
pub struct Blocks {
    pub cut: Cut,
    /// Each one's elements, in rows.
    pub distinct: Vec<Vec<u32>>,
    /// Which of those is at each place.
    pub grids: Vec<Grid<u32>>,
}

/// A table, and where each block starts in it.
pub struct Overlapped {
    pub elements: Vec<u32>,
    pub starts: Vec<usize>,
}

impl Blocks {
    pub fn new(grids: &[Grid<u32>], cut: Cut) -> Self {
        let (mut numbers, mut distinct) = (FxHashMap::<Vec<u32>, u32>::default(), Vec::new());
        let mut reduced =
            Vec::from_iter(grids.iter().map(|it| Grid::filled(cut.reduced(it.size()), 0)));
        let (mut block, mut at_edges) = (Vec::new(), Vec::new());
        for (level, grid) in grids.iter().enumerate() {
            for at in reduced[level].size().positions() {
                read(grid, cut, at, &mut block);
                if block.contains(&OUTSIDE) {
                    at_edges.push((level, at, block.clone()));
                    continue;
                }
                reduced[level][at] = numbers.get(&block).copied().unwrap_or_else(|| {
                    distinct.push(block.clone());
                    *numbers.entry(block.clone()).or_insert(distinct.len() as u32 - 1)
                });
            }
        }
        for (level, at, block) in at_edges {
            reduced[level][at] = *numbers.entry(block).or_insert_with_key(|block| {
                let agrees = |other: &Vec<u32>| {
                    block.iter().zip(other).all(|(&own, &other)| own == OUTSIDE || own == other)
                };
                distinct.iter().take(MOST_COMPARED).position(agrees).unwrap_or_else(|| {
                    distinct.push(completed(block));
                    distinct.len() - 1
                }) as u32
            });
        }
        Self { cut, distinct, grids: reduced }
    }

    pub fn places(&self) -> usize {
        self.grids.iter().map(|grid| grid.cells().len()).sum()
    }

    /// Joins the end of one block to the start of another, longest overlaps first. Each starts at a multiple of `stride`.
    pub fn overlap(&self, by_columns: bool, stride: usize) -> Overlapped {
        let ([width, height], area, count) = (self.cut.shape, self.cut.area(), self.distinct.len());
        let stored = |block: &Vec<u32>| match by_columns {
            true => (0..area).map(|at| block[at % height * width + at / height]).collect(),
            false => block.clone(),
        };
        let blocks: Vec<Vec<u32>> = self.distinct.iter().map(stored).collect();
        // The block that follows each, with their overlap. Each end of a run of blocks knows the other.
        let (mut next, mut follows) = (vec![None; count], vec![false; count]);
        let mut other_end = Vec::from_iter(0..count);
        for shared in (stride..area).step_by(stride).rev() {
            let mut starting = FxHashMap::<&[u32], Vec<usize>>::default();
            for block in (0..count).filter(|&block| !follows[block]) {
                starting.entry(&blocks[block][..shared]).or_default().push(block);
            }
            for block in 0..count {
                let first = other_end[block];
                let choices = starting.get_mut(&blocks[block][area - shared..]);
                let Some(choices) = choices.filter(|_| next[block].is_none()) else { continue };
                // A run must not close into a ring.
                let Some(choice) = choices.iter().rposition(|&it| it != first) else { continue };
                let follower = choices.swap_remove(choice);
                (next[block], follows[follower]) = (Some((follower, shared)), true);
                let last = other_end[follower];
                (other_end[first], other_end[last]) = (last, first);
            }
        }
        let mut table = Overlapped { elements: Vec::new(), starts: vec![0; count] };
        for first in (0..count).filter(|&block| !follows[block]) {
            for (block, shared) in std::iter::successors(Some((first, 0)), |&(it, _)| next[it]) {
                table.starts[block] = table.elements.len() - shared;
                table.elements.extend(&blocks[block][shared..]);
            }
        }
        table
    }
}

fn read(grid: &Grid<u32>, cut: Cut, (column, row): (usize, usize), block: &mut Vec<u32>) {
    let ([width, height], [left, top]) = (cut.shape, cut.overhang);
    block.clear();
    for y in (0..height).map(|y| (row * height + y).wrapping_sub(top)) {
        let element = |x: usize| grid.get((column * width + x).wrapping_sub(left), y);
        block.extend((0..width).map(|x: usize| element(x).copied().unwrap_or(OUTSIDE)));
    }
}

/// With each element that is outside the grid a copy of a neighbour, since runs overlap well.
fn completed(block: &[u32]) -> Vec<u32> {
    let mut last = block.iter().copied().find(|&element| element != OUTSIDE).unwrap_or(0);
    let known = |&element: &u32| {
        last = if element == OUTSIDE { last } else { element };
        last
    };
    block.iter().map(known).collect()
}

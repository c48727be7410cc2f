//! Finds layouts that promise to be small or quick. Nothing that is reported comes from these estimates.

use std::sync::Arc;

use rayon::prelude::*;
use tilecram_assets::{Grid, Size};

use super::blocks::Blocks;
use super::layout::{BITS, Cut, Layout, MAX_EXTENT, Pair, Tier, is_split, sides, unit};
use super::tables::{fits, widened};
use crate::Effort;
use crate::map::Pipeline;
use crate::map::meta::MAX_NESTING;

const SIDES: [usize; 4] = [1, 2, 4, 8];
/// Larger blocks are all but never repeated.
const MOST_AREA: usize = 16;

/// Some tiers' cuts, and what they leave for another.
pub struct Chain {
    /// Each tier's choices, with the elements in its table: the shortest for each number of bits.
    tiers: Vec<Vec<(Tier, usize)>>,
    grids: Arc<[Grid<u32>]>,
}

#[derive(Clone, Debug)]
pub struct Estimate {
    pub layout: Layout,
    /// Of the tiers' tables and code, and of the top grid.
    pub tables: usize,
    pub top: usize,
    /// A row's and a column's, in about the Z80's terms.
    pub cycles: usize,
}

impl Estimate {
    pub fn bytes(&self) -> usize {
        self.tables + self.top
    }
}

/// Every layout of the chains that were tried, smallest first.
pub fn estimates(
    levels: &[Grid],
    view: Size,
    pipeline: Option<&Pipeline>,
    effort: Effort,
) -> Vec<Estimate> {
    let mut chains = vec![Chain { tiers: Vec::new(), grids: widened(levels).into() }];
    let mut all = chains[0].estimates(view);
    for depth in 0..pipeline.map_or(MAX_NESTING, |pipeline| pipeline.metas.len()) {
        let forced = pipeline.and_then(|pipeline| pipeline.metas[depth].0);
        let shapes =
            Vec::from_iter(SIDES.into_iter().flat_map(|width| SIDES.map(|height| [width, height])));
        let shapes = Vec::from_iter(shapes.into_iter().filter(|&[width, height]| {
            forced.map_or((2..=MOST_AREA).contains(&(width * height)), |size| {
                sides(size) == [width, height]
            })
        }));
        let trials = Vec::from_iter(
            chains.iter().flat_map(|chain| shapes.iter().map(move |&shape| (chain, shape))),
        );
        let longer = trials.into_par_iter().filter_map(|(chain, shape)| {
            let chain = chain.then(shape, effort)?;
            Some((chain.estimates(view), chain))
        });
        let mut longer = Vec::from_par_iter(longer);
        longer.sort_by_key(|(estimates, _)| estimates.iter().map(Estimate::bytes).min());
        all.retain(|_| pipeline.is_none());
        all.extend(longer.iter().flat_map(|(estimates, _)| estimates).cloned());
        chains = longer
            .into_iter()
            .take(effort.pick([4, 12, 24, 48, 96]))
            .map(|(_, chain)| chain)
            .collect();
    }
    all.sort_by_key(|estimate| (estimate.bytes(), estimate.cycles));
    all
}

impl Chain {
    fn then(&self, shape: Pair, effort: Effort) -> Option<Self> {
        let extent = |axis: usize| {
            self.tiers.iter().map(|tier| tier[0].0.cut.shape[axis]).product::<usize>() * shape[axis]
        };
        if (0..2).any(|axis| extent(axis) > MAX_EXTENT) || shape == [1, 1] {
            return None;
        }
        let mut blocks = Blocks::new(&self.grids, Cut { shape, overhang: [0, 0] });
        let weight = |blocks: &Blocks| blocks.distinct.len() * blocks.cut.area() + blocks.places();
        for axis in (0..2).filter(|_| self.tiers.len() < effort.pick([1, 1, 2, 3, 3])) {
            for overhang in 1..shape[axis] {
                let mut cut = blocks.cut;
                cut.overhang[axis] = overhang;
                let shifted = Blocks::new(&self.grids, cut);
                // An overhang costs a few bytes of code.
                if weight(&shifted) + 8 < weight(&blocks) {
                    blocks = shifted;
                }
            }
        }
        let choices = choices(&blocks);
        let tiers = self.tiers.iter().cloned().chain([choices]).collect::<Vec<_>>();
        tiers
            .iter()
            .all(|choices| !choices.is_empty())
            .then(|| Self { tiers, grids: blocks.grids.into() })
    }

    fn estimates(&self, view: Size) -> Vec<Estimate> {
        let mut layouts = vec![Vec::new()];
        for choices in &self.tiers {
            let longer = |layout: &Vec<_>| {
                Vec::from_iter(choices.iter().map(|&choice| [&layout[..], &[choice]].concat()))
            };
            layouts = layouts.iter().flat_map(longer).collect();
        }
        let places = self.grids.iter().map(|grid| grid.cells().len()).sum();
        layouts.iter().map(|tiers| estimate(tiers, places, view)).collect()
    }
}

/// A longer stride overlaps less, but needs fewer bits for a position.
fn choices(blocks: &Blocks) -> Vec<(Tier, usize)> {
    let (cut, mut tables) = (blocks.cut, Vec::new());
    if blocks.distinct.len() > usize::from(u16::MAX) {
        return Vec::new();
    }
    for by_columns in [false, true].into_iter().take(if cut.shape.contains(&1) { 1 } else { 2 }) {
        for stride in (0..=cut.area().ilog2()).map(|power| 1 << power) {
            tables.push((blocks.overlap(by_columns, stride).elements.len(), stride, by_columns));
        }
    }
    tables.sort_unstable();
    let mut choices: Vec<(Tier, usize)> = Vec::new();
    for bits in BITS {
        let Some(&(length, stride, by_columns)) =
            tables.iter().find(|table| fits(table.0, cut, table.1, bits))
        else {
            continue;
        };
        // An address is quicker than split bits, but otherwise more bits must buy a shorter table.
        let is_better =
            |(last, its): &(Tier, usize)| length < *its || (bits == 16 && is_split(last.bits));
        if choices.last().is_none_or(is_better) {
            choices.push((Tier { cut, by_columns, stride, bits }, length));
        }
    }
    choices
}

fn estimate(tiers: &[(Tier, usize)], places: usize, view: Size) -> Estimate {
    let layout = Layout { tiers: tiers.iter().map(|&(tier, _)| tier).collect(), cache: None };
    let (mut tables, mut cycles) = (0, 0);
    for (table, &(tier, length)) in tiers.iter().enumerate() {
        let (bits, is_square) = (layout.bits(table), !tier.cut.shape.contains(&1));
        let (code, lookup) = match tier.bits {
            16 => (24, 45),
            8 if length * unit(bits) <= 256 && tier.stride * unit(bits) <= 4 => (24, 40),
            8 => (40, 80),
            split => (70, 260 + 30 * (12 - split as usize)),
        };
        tables += length * bits as usize / 8 + code + if is_square { 44 } else { 22 };
        for axis in 0..2 {
            let reads = |table| (sides(view)[axis] - 1).div_ceil(layout.extent(table)[axis]) + 1;
            cycles += reads(table + 1) * (lookup + if is_square { 40 } else { 20 });
            cycles += if tier.cut.shape[axis] > 1 {
                reads(table) * if table == 0 { 35 } else { 60 }
            } else {
                0
            };
            cycles += if table + 1 == tiers.len() { reads(table + 1) * 55 } else { 0 };
        }
    }
    Estimate { tables, top: places * layout.bits(tiers.len()) as usize / 8, cycles, layout }
}

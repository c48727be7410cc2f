//! The tables that a layout makes of some levels.

use std::fmt::Write;

use tilecram_asm::{Cpu, Error, Module, Section};
use tilecram_assets::Grid;

use super::blocks::Blocks;
use super::layout::{Cut, Layout, is_split, unit};
use crate::map::BIT;

const WORDS_PER_LINE: usize = 6;

#[derive(Clone, Debug)]
pub struct Tables {
    /// Each tier's elements: cells, or positions in the tier before.
    tiers: Vec<Vec<u32>>,
    /// For each tier, which distinct block is at each place of each level.
    blocks: Vec<Vec<Grid<u32>>>,
    /// Each level's.
    pub top: Vec<Grid<u32>>,
}

impl Tables {
    /// `None` if a position does not fit its bits.
    pub fn new(levels: &[Grid], layout: &Layout) -> Option<Self> {
        let mut grids = widened(levels);
        let (mut tiers, mut numbers) = (Vec::new(), Vec::new());
        for tier in &layout.tiers {
            let blocks = Blocks::new(&grids, tier.cut);
            let table = blocks.overlap(tier.by_columns, tier.stride);
            if !fits(table.elements.len(), tier.cut, tier.stride, tier.bits) {
                return None;
            }
            let position = |&block: &u32| (table.starts[block as usize] / tier.stride) as u32;
            grids = blocks.grids.iter().map(|grid| grid.map(position)).collect();
            tiers.push(table.elements);
            numbers.push(blocks.grids);
        }
        Some(Self { tiers, blocks: numbers, top: grids })
    }

    /// The elements in a tier's table.
    pub fn length(&self, tier: usize) -> usize {
        self.tiers[tier].len()
    }

    /// Where each level's top grid starts, in elements. Levels that are alike share one.
    pub fn origins(&self) -> Vec<usize> {
        let (mut origins, mut end) = (Vec::new(), 0);
        for (level, grid) in self.top.iter().enumerate() {
            let twin = self.top[..level].iter().position(|other| other == grid);
            origins.push(twin.map_or(end, |twin| origins[twin]));
            end += if twin.is_none() { grid.cells().len() } else { 0 };
        }
        origins
    }

    /// Table `n` is `table_n`, and its high bits are `high_n`. With a cache, the top grid is left out.
    pub fn module(&self, cpu: Cpu, layout: &Layout) -> Result<Module, Error> {
        let mut top = Vec::new();
        for (grid, origin) in self.top.iter().zip(self.origins()) {
            top.extend(if origin == top.len() { grid.cells() } else { &[] });
        }
        let mut module = Module::default();
        let all = self.tiers.iter().chain(layout.cache.is_none().then_some(&top));
        for (table, elements) in all.enumerate() {
            let (bits, is_top) = (layout.bits(table), table == self.tiers.len());
            module.section(if is_top { Section::Data } else { Section::Tables });
            module.label(&format!("table_{table}"));
            if bits == 16 {
                module
                    .append(&Module::parse(cpu, &addresses(elements, table - 1, layout, is_top))?);
                continue;
            }
            module.bytes(&Vec::from_iter(elements.iter().map(|&element| element as u8)));
            if is_split(bits) {
                module.label(&format!("high_{table}")).bytes(&high_bits(elements, bits - 8));
            }
        }
        Ok(module)
    }

    /// What each element of the top grids costs, in [`BIT`]s, when they lie in ROM as they are.
    pub fn top_costs(&self, layout: &Layout) -> Vec<Grid<u32>> {
        let cost = layout.bits(self.tiers.len()) * BIT;
        self.top.iter().map(|grid| Grid::filled(grid.size(), cost)).collect()
    }

    /// Shares those out among the cells, with each table's bytes. A block that is rare is dear.
    pub fn cell_costs(
        &self,
        layout: &Layout,
        top: Vec<Grid<u32>>,
        levels: &[Grid],
    ) -> Vec<Grid<u32>> {
        let mut costs = top;
        for (tier, grids) in self.blocks.iter().enumerate().rev() {
            let all = || grids.iter().flat_map(Grid::cells).map(|&block| block as usize);
            let mut uses = vec![0; all().max().map_or(0, |last| last + 1)];
            all().for_each(|block| uses[block] += 1);
            let each = (self.length(tier) * (layout.bits(tier) * BIT) as usize / uses.len()) as u32;
            let cut = layout.tiers[tier].cut;
            for (level, costs) in costs.iter_mut().enumerate() {
                let below = tier.checked_sub(1).map(|below| self.blocks[below][level].size());
                *costs = Grid::from_fn(below.unwrap_or(levels[level].size()), |x, y| {
                    let at = cut.block_of((x, y));
                    (costs[at] + each / uses[grids[level][at] as usize]) / cut.area() as u32
                });
            }
        }
        costs
    }
}

pub fn widened(levels: &[Grid]) -> Vec<Grid<u32>> {
    levels.iter().map(|level| level.map(|&cell| cell.into())).collect()
}

/// Whether so many bits can name the last block in a table of this length.
pub fn fits(length: usize, cut: Cut, stride: usize, bits: u32) -> bool {
    (length - cut.area()) / stride < 1 << bits
}

/// The first element's are the lowest of a byte.
fn high_bits(elements: &[u32], bits: u32) -> Vec<u8> {
    let byte =
        |group: &[u32]| group.iter().rev().fold(0, |byte, element| byte << bits | element >> 8);
    elements.chunks(8 / bits as usize).map(|group| byte(group) as u8).collect()
}

/// A table whose bits are split has no one address for an element, so it is pointed into by the element's number.
fn addresses(positions: &[u32], tier: usize, layout: &Layout, is_top: bool) -> String {
    let bits = layout.bits(tier);
    let base = if is_split(bits) { String::new() } else { format!("table_{tier}+") };
    let address = |&position: &u32| {
        format!("{base}{}", position as usize * layout.tiers[tier].stride * unit(bits))
    };
    let mut text = String::from(if is_top { ".data\n" } else { ".tables\n" });
    for line in positions.chunks(WORDS_PER_LINE) {
        _ = writeln!(text, ".word {}", Vec::from_iter(line.iter().map(address)).join(","));
    }
    text
}

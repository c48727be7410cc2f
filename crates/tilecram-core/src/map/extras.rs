//! What goes beside the decoder: constants, lookup tables and entities.

use std::collections::HashSet;

use tilecram_asm::{Cpu, Module};
use tilecram_codec::Budget;

use super::entities::{Cost, Walker};
use super::neighbours::{Neighbours, SIDES};
use super::set::Set;
use super::tables::{self, Constant, Table};
use super::{Error, TableOptions, tile_table, values};
use crate::source::Symbols;

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// To follow the decoder's.
    pub module: Module,
    pub entities: Option<Cost>,
    /// Work RAM and zero page together.
    pub ram: usize,
    pub stack: usize,
    pub warnings: Vec<String>,
}

impl Extras {
    pub fn new(set: &Set, options: &TableOptions, cpu: Cpu) -> Result<Self, Error> {
        let (mut constants, mut tables) = (layer_constants(set), Vec::new());
        for property in &options.tile_table {
            let (table, words) = tile_table::build(
                property,
                &set.grids,
                &set.legend,
                &set.tilesets,
                &options.number,
            )?;
            tables.push(table);
            constants.extend(words);
        }
        if let Some(neighbours) = &set.neighbours {
            let (none, sides) = neighbour_tables(neighbours);
            constants.push(none);
            tables.extend(sides);
        }
        constants.extend(set.entities.iter().flat_map(|entities| entities.constants()));

        values::check_given(&options.number, &constants)?;

        let mut extras = Self::default();
        let mut symbols = Symbols::default();
        extras.module = tables::define(&constants, &mut symbols)?;
        // Nobody asked for these, so a clash among them must not stop the run.
        match tables::define(&level_constants(set), &mut symbols) {
            Ok(module) => _ = extras.module.append(&module),
            Err(clash) => extras.warnings.push(format!("the maps get no constants: {clash}")),
        }
        for table in tables {
            extras.module.append(&table.module(&mut symbols)?);
        }
        if let Some(entities) = &set.entities {
            let walker = Walker::new(entities, cpu)?;
            extras.module.append(&walker.module);
            (extras.entities, extras.ram, extras.stack) =
                (Some(walker.cost), walker.ram, walker.stack);
        }
        Ok(extras)
    }

    /// What these leave of a budget for the decoder.
    pub fn leave(&self, budget: Budget) -> Result<Budget, Error> {
        let left = |most: usize| most.checked_sub(self.ram).ok_or(Error::NoRam(self.ram));
        Ok(Budget { ram: budget.ram.map(left).transpose()?, ..budget })
    }
}

/// What to add to a screen's number to decode each layer.
fn layer_constants(set: &Set) -> Vec<Constant> {
    let (layers, screens) = (&set.layers, set.screens.len() as i32);
    let firsts =
        layers.iter().zip(0..).map(|(name, depth)| Constant::new("layer", name, depth * screens));
    let count = Constant::new("screens", "per layer", screens);
    if layers.len() > 1 { firsts.chain([count]).collect() } else { Vec::new() }
}

/// Each map's first screen, where maps have names of their own.
fn level_constants(set: &Set) -> Vec<Constant> {
    let mut firsts: Vec<_> = set.screens.iter().map(|screen| screen.level).zip(0..).collect();
    firsts.dedup_by_key(|(level, _)| *level);
    firsts.retain(|_| set.levels.len() > 1 && set.has_named_levels);
    // A world may place one map twice, and its name then stands for the first.
    let mut seen = HashSet::new();
    firsts.retain(|&(level, _)| seen.insert(&set.levels[level]));
    firsts
        .into_iter()
        .map(|(level, first)| Constant::new("map", &set.levels[level], first))
        .collect()
}

/// `NO_SCREEN`, and a table for each side.
fn neighbour_tables(neighbours: &[Neighbours]) -> (Constant, Vec<Table>) {
    let last = neighbours.iter().flatten().flatten().max().copied().unwrap_or(0);
    let none = if last < 0xFF { 0xFF } else { 0xFFFF };
    let table = |(side, name): (usize, &&str)| {
        let entries =
            neighbours.iter().map(|sides| sides[side].map_or(none, |screen| screen as i32));
        Table::new("neighbours", name, entries.collect())
    };
    (Constant::new("no", "SCREEN", none), SIDES.iter().enumerate().map(table).collect())
}

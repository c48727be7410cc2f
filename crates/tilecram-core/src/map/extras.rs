//! What goes beside the decoder: constants, lookup tables and entities.

use std::borrow::Cow;
use std::collections::HashSet;

use tilecram_asm::{Cpu, Module};
use tilecram_assets::{Grid, Size};
use tilecram_codec::{Access, Budget};

use super::drawing::{self, Drawn, Routines};
use super::entities::{Cost, Walker};
use super::neighbours::{Neighbours, SIDES};
use super::scroll::Camera;
use super::set::Set;
use super::tables::{self, Constant, Table};
use super::{Error, TableOptions, map_table, tile_table, values};
use crate::source::Symbols;

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// To follow the decoder's.
    pub module: Module,
    /// Modules that need no other, and that maps may share, each with its name.
    pub libraries: Vec<(&'static str, Module)>,
    /// The lookup tables, which those modules hold too.
    pub tables: Vec<Table>,
    pub entities: Option<Cost>,
    pub drawing: Option<Routines>,
    /// With `--scroll` and `--draw`, on a console that scrolls.
    pub camera: Option<Camera>,
    /// Work RAM and zero page together.
    pub ram: usize,
    pub stack: usize,
    pub warnings: Vec<String>,
}

impl Extras {
    pub fn new(set: &Set, options: &TableOptions, cpu: Cpu, access: Access) -> Result<Self, Error> {
        let (mut constants, mut tables) = (layer_constants(set), Vec::new());
        // With `--draw`, a game may use any kind of cell.
        let all = set
            .tileset()
            .map(|tileset| vec![Grid::filled(Size::new(1, 1), tileset.kinds() as u16 - 1)]);
        let cells = all.map_or(Cow::from(&set.cells), Cow::from);
        for property in &options.tile_table {
            let (table, words) =
                tile_table::build(property, &cells, &set.legend, &set.tilesets, &options.number)?;
            tables.push(table);
            constants.extend(words);
        }
        let tile_tables = tables.len();
        for property in &options.map_table {
            let (table, words) = map_table::build(property, set, &options.number)?;
            tables.push(table);
            constants.extend(words);
        }
        if let Some(neighbours) = &set.neighbours {
            let (none, sides) = neighbour_tables(neighbours);
            constants.push(none);
            tables.extend(sides);
        }
        constants.extend(set.entities.iter().flat_map(|entities| entities.constants()));
        if let Some(regions) = &set.regions {
            constants.extend(regions.constants());
            tables.extend(regions.tables());
        }

        values::check_given(&options.number, &constants)?;

        let mut extras = Self::default();
        let mut symbols = Symbols::default();
        extras.module = tables::define(&constants, &mut symbols)?;
        // Nobody asked for these, so a clash among them must not stop the run.
        match tables::define(&level_constants(set), &mut symbols) {
            Ok(module) => _ = extras.module.append(&module),
            Err(clash) => extras.warnings.push(format!("the maps get no constants: {clash}")),
        }
        let mut shared = Module::default();
        for (index, table) in tables.iter().enumerate() {
            let is_shared = index < tile_tables && set.drawn.is_some();
            if is_shared { &mut shared } else { &mut extras.module }
                .append(&table.module(&mut symbols)?);
        }
        extras.libraries.extend((!shared.is_empty()).then_some(("tile_tables", shared)));
        extras.tables = tables;
        if let Some(entities) = &set.entities {
            let walker = Walker::new(entities, cpu)?;
            extras.module.append(&walker.module);
            (extras.entities, extras.ram, extras.stack) =
                (Some(walker.cost), walker.ram, walker.stack);
        }
        if let Some(drawn) = &set.drawn {
            extras.add_drawing(set, drawn, access)?;
        }
        Ok(extras)
    }

    fn add_drawing(&mut self, set: &Set, drawn: &Drawn, access: Access) -> Result<(), Error> {
        let tileset = &drawn.tileset;
        let routines = Routines::new(tileset, &set.screens, &set.cells, access.is_strips())?;
        if let Some(&number) = drawn.numbering.numbers.get(&None) {
            self.module
                .constant("EMPTY_CELL", number.into())
                .remark("where the editor has no tile");
        }
        self.module.blank().append(&routines.draw);
        self.libraries.insert(0, ("cells", tileset.library.clone()));
        self.ram += tileset.cost.ram;
        self.stack = self.stack.max(tileset.cost.stack).max(tileset.loaders.best().stack);
        self.drawing = Some(routines);
        if let Some(view) =
            access.view().filter(|_| Camera::suits(tileset.position.background.target))
        {
            let sizes = Vec::from_iter(set.cells.iter().map(Grid::size));
            match Camera::new(tileset, view, &sizes).map_err(drawing::Error::from)? {
                Ok(camera) => {
                    self.module.blank().append(&camera.module);
                    self.ram += camera.cost.ram;
                    self.camera = Some(camera);
                }
                Err(obstacle) => self.warnings.push(format!("there is no camera: {obstacle}")),
            }
        }
        Ok(())
    }

    /// The most that `draw` takes besides decoding.
    pub fn cycles(&self) -> u64 {
        self.drawing.iter().flat_map(|routines| &routines.cycles).copied().max().unwrap_or(0)
    }

    /// What these leave of a budget for the decoder.
    pub fn leave(&self, budget: Budget) -> Result<Budget, Error> {
        let left = |most: usize| most.checked_sub(self.ram).ok_or(Error::NoRam(self.ram));
        let time =
            |most: u64| most.checked_sub(self.cycles()).ok_or(Error::NoCycles(self.cycles()));
        Ok(Budget {
            ram: budget.ram.map(left).transpose()?,
            cycles: budget.cycles.map(time).transpose()?,
        })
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

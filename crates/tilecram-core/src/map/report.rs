//! What `map` tells the report.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_codec::map::Candidate;

use super::set::Set;
use super::summary::heading;
use super::{Compiled, edits};
use crate::report::{self, Asset, EditorTile, Figure, Look, World};

/// Kinds of cell in a row of the figure that shows what `--lossy` changed.
const COLUMNS: usize = 16;

impl Compiled<'_> {
    /// Its bytes are those of the screens and their decoder. Tiles are flat colours until the set's art is read.
    /// Files are named from `folder`.
    pub fn report(&self, choice: usize, name: &str, folder: &Path) -> Asset {
        let Self { set, found, extras, .. } = self;
        let chosen = &found.candidates[choice];
        let candidate = |(index, candidate): (usize, &Candidate)| report::Candidate {
            pipeline: candidate.plan.to_string(),
            bytes: candidate.bytes,
            ram: candidate.ram + candidate.zp,
            cycles: candidate.cycles.worst,
            chosen: index == choice,
            flag: report::candidate_flag(index),
        };
        let entities = extras
            .entities
            .map(|cost| (cost.count.to_string(), format!("entities, in {} bytes", cost.total)));
        let sheet = set.tileset().map(|tileset| tileset.report().figures);
        Asset {
            name: name.into(),
            about: heading(&set.cells, set.layer_count()),
            bytes: chosen.bytes,
            plain_bytes: Some(set.grids.iter().map(|grid| grid.cells().len()).sum()),
            facts: entities.into_iter().chain(drawing_facts(set)).collect(),
            candidates: found.candidates.iter().enumerate().map(candidate).collect(),
            choosing: report::CHOOSING_BY_FLAG.into(),
            figures: sheet.into_iter().flatten().chain(lossy_changes(set)).collect(),
            growth: Some(self.growth(chosen)),
            world: Some(World {
                edits: edits::suggest(self, chosen, folder),
                ..world(set, chosen, folder)
            }),
            ..Asset::default()
        }
    }
}

fn world(set: &Set, chosen: &Candidate, folder: &Path) -> World {
    let (mut world, names_tilesets) = (World::default(), set.has_several_tilesets());
    let (mut areas, mut tilesets) = (BTreeMap::new(), BTreeMap::new());
    let used: BTreeSet<u16> = set.cells.iter().flat_map(|grid| grid.cells()).copied().collect();
    for (number, (cells, cost)) in set.cells.iter().zip(&chosen.screens).enumerate() {
        let (layer, screen) =
            (number / set.screens.len(), &set.screens[number % set.screens.len()]);
        let area = *areas.entry((layer, screen.place.plane)).or_insert_with(|| {
            world.areas.push(caption(set, number));
            world.areas.len() - 1
        });
        let tileset = *tilesets.entry(set.legend.tileset(number)).or_insert_with(|| {
            let look = |&byte: &u16| {
                let tile = set.editor_tile(number, byte);
                let pixels = match set.tileset() {
                    Some(tileset) => tileset.look(byte).cloned(),
                    None => art(set, number, byte),
                };
                let name = EditorTile::name(tile.as_ref(), names_tilesets);
                (byte, Look { name, id: tile.map(|tile| tile.id), pixels })
            };
            world.tilesets.push(used.iter().map(look).collect());
            world.tilesets.len() - 1
        });
        let (place, (width, height)) = (screen.place, screen.pixels());
        world.screens.push(report::Screen {
            area,
            across: place.x..place.x + width,
            down: place.y..place.y + height,
            corner: set.corner(number, folder),
            tileset,
            cells: cells.clone(),
            costs: by_cell(&cost.cells, cells.size()),
            bytes: cost.bytes,
        });
    }
    world
}

/// As the artist drew it.
fn art(set: &Set, grid: usize, number: u16) -> Option<Grid<Rgba>> {
    set.art.as_ref()?.tile(set.legend.tile(grid, number)?)
}

/// What was changed to make a tileset fit, laid out as its own figure is.
fn lossy_changes(set: &Set) -> Option<Figure> {
    let tileset = set.tileset().filter(|tileset| tileset.conversion.notes.error.is_some())?;
    let looks = &tileset.conversion.looks;
    let artists: BTreeMap<_, _> =
        looks.drawn.iter().map(|(&code, &look)| (looks.format.decode(code), look)).collect();
    let fitted =
        |kind| Some(tileset.look(kind)?.map(|colour| *artists.get(colour).unwrap_or(colour)));
    let (cell, columns) = (tileset.in_tiles(Size::new(8, 8)), tileset.kinds().min(COLUMNS));
    let size = Size::new(columns * cell.width, tileset.kinds().div_ceil(columns) * cell.height);
    let sheet = |look: &dyn Fn(u16) -> Option<Grid<Rgba>>| {
        let kinds = Vec::from_iter((0..tileset.kinds() as u16).map(look));
        Grid::from_fn(size, |x, y| {
            let kind =
                kinds.get(y / cell.height * columns + x / cell.width).and_then(Option::as_ref);
            kind.and_then(|it| it.get(x % cell.width, y % cell.height))
                .map_or(Rgba::CLEAR, |&it| it)
        })
    };
    Figure::of_changes("The tileset", &sheet(&|kind| art(set, 0, kind)), &sheet(&fitted))
}

/// A cell that is a word has two costs, one after the other in its row or column.
fn by_cell(costs: &Arc<Grid<u32>>, size: Size) -> Arc<Grid<u32>> {
    let (across, down) = (costs.width() / size.width, costs.height() / size.height);
    let cost = |x, y| {
        Size::new(across, down)
            .positions()
            .map(|at| costs[(x * across + at.0, y * down + at.1)])
            .sum()
    };
    if costs.size() == size { costs.clone() } else { Grid::from_fn(size, cost).into() }
}

fn drawing_facts(set: &Set) -> Vec<(String, String)> {
    let Some(tileset) = set.tileset() else { return Vec::new() };
    let (load, cells) = (tileset.loaders.best().bytes.total(), tileset.cost.bytes.total());
    vec![
        (tileset.tiles.to_string(), format!("tiles, which load in {load} bytes")),
        (
            tileset.kinds().to_string(),
            format!("kinds of cell, whose tables and routines take {cells} bytes"),
        ),
    ]
}

/// For the area that starts with this grid: its layer, and its map unless it lies among others.
fn caption(set: &Set, grid: usize) -> String {
    let (layer, first) = (grid / set.screens.len(), grid % set.screens.len());
    let screen = &set.screens[first];
    let next = set.screens[first..].iter().find(|other| other.level != screen.level);
    let is_alone = next.is_none_or(|next| next.place.plane != screen.place.plane);
    let map = (is_alone && set.levels.len() > 1).then(|| set.levels[screen.level].as_str());
    let layer = set.layers.get(layer).filter(|_| set.layers.len() > 1).map(String::as_str);
    map.into_iter().chain(layer).collect::<Vec<_>>().join(", ")
}

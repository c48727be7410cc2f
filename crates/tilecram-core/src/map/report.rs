//! What `map` tells the report.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_codec::map::Candidate;

use super::Compiled;
use super::set::Set;
use super::summary::heading;
use crate::report::{self, Asset, World};

impl Compiled<'_> {
    /// Its bytes are those of the screens and their decoder. Tiles are flat colours until the set's art is read.
    pub fn report(&self, choice: usize, name: &str) -> Asset {
        let Self { set, found, extras, .. } = self;
        let chosen = &found.candidates[choice];
        let candidate = |(index, candidate): (usize, &Candidate)| report::Candidate {
            pipeline: candidate.plan.to_string(),
            bytes: candidate.bytes,
            ram: candidate.ram + candidate.zp,
            cycles: candidate.cycles.worst,
            chosen: index == choice,
        };
        let entities = extras
            .entities
            .map(|cost| (cost.count.to_string(), format!("entities, in {} bytes", cost.total)));
        Asset {
            name: name.into(),
            about: heading(&set.grids, set.layer_count()),
            bytes: chosen.bytes,
            plain_bytes: Some(set.grids.iter().map(|grid| grid.cells().len()).sum()),
            facts: entities.into_iter().collect(),
            candidates: found.candidates.iter().enumerate().map(candidate).collect(),
            world: Some(world(set, chosen)),
            ..Asset::default()
        }
    }
}

fn world(set: &Set, chosen: &Candidate) -> World {
    let mut world = World { screens: Vec::new(), areas: Vec::new(), tilesets: Vec::new() };
    let (mut areas, mut tilesets) = (BTreeMap::new(), BTreeMap::new());
    let used: BTreeSet<u8> = set.grids.iter().flat_map(|grid| grid.cells()).copied().collect();
    for (number, (cells, cost)) in set.grids.iter().zip(&chosen.screens).enumerate() {
        let (layer, screen) =
            (number / set.screens.len(), &set.screens[number % set.screens.len()]);
        let area = *areas.entry((layer, screen.place.plane)).or_insert_with(|| {
            world.areas.push(caption(set, number));
            world.areas.len() - 1
        });
        let tileset = *tilesets.entry(set.legend.tileset(number)).or_insert_with(|| {
            let look =
                |&byte| Some((byte, set.art.as_ref()?.tile(set.legend.tile(number, byte)?)?));
            world.tilesets.push(used.iter().filter_map(look).collect());
            world.tilesets.len() - 1
        });
        let (place, (width, height)) = (screen.place, screen.pixels());
        world.screens.push(report::Screen {
            area,
            across: place.x..place.x + width,
            down: place.y..place.y + height,
            tileset,
            cells: cells.clone(),
            costs: cost.cells.clone(),
            bytes: cost.bytes,
        });
    }
    world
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

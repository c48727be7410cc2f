//! LDtk projects, with their levels inside or in files of their own.

mod document;
mod layers;

use std::path::Path;

use rustc_hash::FxHashMap;

use self::document::Layout;
use super::reader::beside;
use super::{Level, Place, Problem, Reader, Sheet, Tileset, Value};
use crate::Size;

/// The world's index for each of the project's tilesets, by its uid.
type Tilesets = FxHashMap<i64, u16>;

pub(super) fn read(reader: &mut Reader, path: &Path) -> Result<(), Problem> {
    let document::Project { defs, world_layout, levels, mut worlds } = reader.json(path)?;
    worlds.insert(0, document::World { world_layout, levels });
    if worlds.iter().all(|world| world.levels.is_empty()) {
        return Err(Problem::NoMaps);
    }
    let mut tilesets = Tilesets::default();
    for source in defs.tilesets {
        tilesets.insert(source.uid, reader.add_tileset(tileset(path, source))?);
    }
    for world in worlds {
        let plane = reader.new_plane();
        // In a linear world the levels follow one another, and their stored positions are -1.
        let (mut next_x, mut next_y) = (0, 0);
        for source in world.levels {
            let (x, y) = match world.world_layout {
                Some(Layout::LinearHorizontal) => (next_x, 0),
                Some(Layout::LinearVertical) => (0, next_y),
                Some(Layout::Placed) | None => (source.world_x.into(), source.world_y.into()),
            };
            next_x += i64::from(source.px_wid);
            next_y += i64::from(source.px_hei);
            let place = Place { x, y, plane: (plane, source.world_depth) };
            let level = level(reader, path, source, &tilesets)?;
            reader.add_level(Level { place: Some(place), ..level })?;
        }
    }
    Ok(())
}

/// A tile's enum tags become properties that are 1, and its custom text the property `data`.
fn tileset(project: &Path, source: document::Tileset) -> Tileset {
    let side = source.tile_grid_size as usize;
    let sheet = source.rel_path.map(|image| Sheet {
        path: beside(project, &image),
        tile_size: Size::new(side, side),
        margin: source.padding as usize,
        spacing: source.spacing as usize,
    });
    let mut tileset = Tileset { name: source.identifier, sheet, ..Tileset::default() };
    let mut set = |id, name: &str, value| {
        tileset.properties.entry(id).or_default().insert(name.into(), value);
    };
    for tag in &source.enum_tags {
        tag.tile_ids.iter().for_each(|&id| set(id, &tag.enum_value_id, Value::Number(1.0)));
    }
    for custom in &source.custom_data {
        set(custom.tile_id, "data", Value::from_text(&custom.data));
    }
    tileset
}

fn level(
    reader: &mut Reader,
    project: &Path,
    source: document::Level,
    tilesets: &Tilesets,
) -> Result<Level, Problem> {
    let layers = match (source.layer_instances, source.external_rel_path) {
        (None, Some(name)) => {
            let path = beside(project, &name);
            let level = reader.json::<document::Level>(&path);
            level.map_err(|problem| problem.in_other_file(&path))?.layer_instances
        }
        (layers, _) => layers,
    };
    let layers = layers.ok_or_else(|| Problem::NoLayerData(source.identifier.clone()))?;
    let mut level = Level { name: source.identifier, ..Level::named_after(project) };
    for layer in layers.iter().rev() {
        let tileset = layer.tileset.and_then(|uid| tilesets.get(&uid).copied());
        layers::add(reader, &mut level, layer, tileset)
            .map_err(|problem| problem.in_layer(&format!("{} in {}", layer.name, level.name)))?;
    }
    Ok(level)
}

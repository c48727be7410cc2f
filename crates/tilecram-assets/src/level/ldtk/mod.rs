//! LDtk projects, with their levels inside or in files of their own.

mod document;
mod layers;

use std::path::Path;

use self::document::Layout;
use self::layers::Definitions;
use super::reader::beside;
use super::tally::Tally;
use super::{Level, Place, Problem, Reader, Sheet, Tileset, Value};
use crate::Size;

pub(super) fn read(reader: &mut Reader, path: &Path) -> Result<(), Problem> {
    let document::Project { defs, world_layout, levels, mut worlds } = reader.json(path)?;
    worlds.insert(0, document::World { world_layout, levels });
    if worlds.iter().all(|world| world.levels.is_empty()) {
        return Err(Problem::NoMaps);
    }
    let mut definitions = Definitions::default();
    let with_parallax = defs
        .layers
        .iter()
        .filter(|layer| (layer.parallax_factor_x, layer.parallax_factor_y) != (0.0, 0.0));
    definitions.with_parallax.extend(with_parallax.map(|layer| layer.uid));
    for source in defs.tilesets {
        let (uid, tileset) = (source.uid, tileset(path, source, &mut reader.tally)?);
        definitions.tilesets.insert(uid, reader.add_tileset(tileset)?);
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
            let level = level(reader, path, source, &definitions)?;
            reader.add_level(Level { place: Some(place), ..level })?;
        }
    }
    Ok(())
}

/// A tile's enum tags become properties that are 1, and its custom text the property `data`.
fn tileset(
    project: &Path,
    source: document::Tileset,
    tally: &mut Tally,
) -> Result<Tileset, Problem> {
    let side = source.tile_grid_size as usize;
    let sheet = source.rel_path.map(|image| Sheet {
        margin: source.padding as usize,
        spacing: source.spacing as usize,
        has_partial_tiles: true,
        saved_columns: source.columns,
        ..Sheet::new(&beside(project, &image), Size::new(side, side))
    });
    let mut tileset = Tileset { name: source.identifier, sheet, ..Tileset::default() };
    for tag in &source.enum_tags {
        for &id in &tag.tile_ids {
            tally.add(tag.enum_value_id.len())?;
            tileset.set(id, &tag.enum_value_id, Value::Number(1.0));
        }
    }
    for custom in &source.custom_data {
        tileset.set(custom.tile_id, "data", Value::from_text(&custom.data));
    }
    Ok(tileset)
}

fn level(
    reader: &mut Reader,
    project: &Path,
    mut source: document::Level,
    definitions: &Definitions,
) -> Result<Level, Problem> {
    let name = source.identifier;
    if let (None, Some(file)) = (&source.layer_instances, &source.external_rel_path) {
        let path = beside(project, file);
        source = reader.json(&path).map_err(|problem| problem.in_other_file(&path))?;
    }
    let layers = source.layer_instances.ok_or_else(|| Problem::NoLayerData(name.clone()))?;
    if source.bg_rel_path.is_some() {
        reader.warn(project, format_args!("the background image of level {name:?} is left out"));
    }
    let mut properties = layers::fields(&source.field_instances);
    if let Some(iid) = source.iid {
        properties.entry("iid".into()).or_insert(Value::Text(iid));
    }
    reader.tally.add_properties(&properties)?;
    let mut level = Level { name, properties, ..Level::named_after(project) };
    for layer in layers.iter().rev() {
        layers::add(reader, &mut level, layer, definitions)
            .map_err(|problem| problem.in_layer(&format!("{} in {}", layer.name, level.name)))?;
    }
    Ok(level)
}

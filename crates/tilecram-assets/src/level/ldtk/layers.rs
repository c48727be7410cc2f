//! LDtk's four kinds of layer.

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{self, LayerKind};
use crate::level::{Entity, Flips, Layer, Level, Problem, Properties, Reader, Tile, Value};
use crate::text::counted;
use crate::{Grid, Size};

/// What layers take from the project, by the uids that it gives.
#[derive(Default)]
pub struct Definitions {
    /// The world's index for each.
    pub tilesets: FxHashMap<i64, u16>,
    pub with_parallax: FxHashSet<i64>,
}

/// An integer grid gives its values. The tiles that its rules draw are a second layer, `NAME/tiles`.
pub fn add(
    reader: &mut Reader,
    level: &mut Level,
    source: &document::Layer,
    definitions: &Definitions,
) -> Result<(), Problem> {
    let tileset = source.tileset.and_then(|uid| definitions.tilesets.get(&uid).copied());
    let first = level.layers.len();
    match source.kind {
        LayerKind::Entities if source.visible == Some(false) => return Ok(()),
        LayerKind::Entities => {
            for entity in source.entity_instances.iter().map(|instance| entity(source, instance)) {
                reader.tally.add_entity(&entity)?;
                reader.tally.add_properties(&entity.properties)?;
                level.entities.push(entity);
            }
        }
        LayerKind::Tiles | LayerKind::AutoLayer => {
            level.layers.push(tiles(reader, source, tileset)?);
        }
        LayerKind::IntGrid => {
            level.layers.push(values(reader, source)?);
            if tileset.is_some() {
                let name = format!("{}/tiles", source.name);
                level.layers.push(Layer { name, ..tiles(reader, source, tileset)? });
            }
        }
    }
    if source.layer_def_uid.is_some_and(|uid| definitions.with_parallax.contains(&uid)) {
        level.layers[first..].iter_mut().for_each(|layer| layer.note_effect("parallax"));
        if !source.entity_instances.is_empty() {
            let name = &source.name;
            reader.warn(
                &level.file,
                format_args!("the parallax of layer {name:?} is not applied to its entities"),
            );
        }
    }
    Ok(())
}

fn empty(reader: &mut Reader, source: &document::Layer) -> Result<Layer, Problem> {
    let size = Size::new(source.width as usize, source.height as usize);
    reader.reserve(size)?;
    let side = source.grid_size.max(1) as usize;
    Ok(Layer {
        visible: source.visible != Some(false),
        offset: (source.offset_x.into(), source.offset_y.into()),
        ..Layer::bare(&source.name, Grid::filled(size, None), Size::new(side, side))
    })
}

fn values(reader: &mut Reader, source: &document::Layer) -> Result<Layer, Problem> {
    let mut layer = empty(reader, source)?;
    let (found, size, cells) =
        (source.int_grid_csv.len(), layer.cells.size(), layer.cells.cells_mut());
    let tile = |value: u16| (value != 0).then(|| Tile::bare(value));
    match &source.int_grid {
        _ if found == size.area() => {
            cells
                .iter_mut()
                .zip(&source.int_grid_csv)
                .for_each(|(cell, &value)| *cell = tile(value));
        }
        Some(listed) if found == 0 => {
            for old in listed {
                let cell = cells.get_mut(old.coord_id).ok_or(Problem::SurplusCells(size))?;
                *cell = tile(old.value.saturating_add(1).try_into().map_err(Problem::damaged)?);
            }
        }
        _ => return Err(Problem::CellCount { found, size }),
    }
    Ok(layer)
}

fn tiles(
    reader: &mut Reader,
    source: &document::Layer,
    tileset: Option<u16>,
) -> Result<Layer, Problem> {
    let mut layer = empty(reader, source)?;
    let side = layer.cell_size.width as i64;
    let (mut covered, mut moved, mut outside, mut translucent) =
        (Vec::new(), Vec::new(), Vec::new(), false);
    // Tiles come in the order of drawing. A rule may nudge one off the grid, or out of the level.
    for tile in source.grid_tiles.iter().chain(&source.auto_layer_tiles) {
        let nearest = |pixel| usize::try_from((i64::from(pixel) + side / 2).div_euclid(side));
        let at = match tile.px.map(nearest) {
            [Ok(x), Ok(y)] if layer.cells.get(x, y).is_some() => (x, y),
            _ => {
                outside.push(tile.px);
                continue;
            }
        };
        if tile.px.iter().any(|&pixel| i64::from(pixel) % side != 0) {
            moved.push(tile.px);
        }
        translucent |= tile.opacity.is_some_and(|opacity| opacity < 1.0);
        if layer.cells[at]
            .replace(Tile::new(tileset, tile.id, Flips::from_bits(tile.flips))?)
            .is_some()
        {
            covered.push(tile.px);
        }
    }
    for (verb, pixels, place) in [
        ("left out", covered, "under another in the same cell"),
        ("moved", moved, "from between cells to the nearest"),
        ("left out", outside, "outside the level"),
    ] {
        if let Some([x, y]) = pixels.first() {
            layer.lost.push(format!(
                "{verb} {} {place}, such as at pixel {x},{y}",
                counted(pixels.len(), "tile")
            ));
        }
    }
    if translucent || source.opacity.is_some_and(|opacity| opacity < 1.0) {
        layer.note_effect("opacity, or that of some tiles,");
    }
    if let Some(tileset) = tileset.map(|index| reader.tileset(index))
        && let Some(sheet) = &tileset.sheet
    {
        layer.note_tile_size(&tileset.name, sheet.tile_size);
    }
    Ok(layer)
}

pub fn fields(fields: &[document::Field]) -> Properties {
    let mut properties = Properties::new();
    fields.iter().for_each(|field| Value::add_json(&mut properties, &field.name, &field.value));
    properties
}

fn entity(layer: &document::Layer, source: &document::Entity) -> Entity {
    let edge = |axis: usize, offset: i32, side: u32| {
        let before = (source.pivot[axis] * f64::from(side)).round() as i32;
        i64::from(source.px[axis]) + i64::from(offset) - i64::from(before)
    };
    let tags = source.tags.iter().map(|tag| (format!("tags.{tag}"), Value::Number(1.0)));
    Entity {
        kind: source.kind.clone(),
        layer: layer.name.clone(),
        x: edge(0, layer.offset_x, source.width),
        y: edge(1, layer.offset_y, source.height),
        width: source.width.into(),
        height: source.height.into(),
        properties: fields(&source.fields),
        attributes: tags
            .chain(source.iid.clone().map(|iid| ("iid".into(), Value::Text(iid))))
            .collect(),
    }
}

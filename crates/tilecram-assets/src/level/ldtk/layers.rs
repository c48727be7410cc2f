//! LDtk's four kinds of layer.

use super::document::{self, LayerKind};
use crate::level::{Entity, Flips, Layer, Level, Problem, Properties, Reader, Tile, Value};
use crate::{Grid, Size};

/// An integer grid gives its values. The tiles that its rules draw are a second layer, `NAME/tiles`.
pub fn add(
    reader: &mut Reader,
    level: &mut Level,
    source: &document::Layer,
    tileset: Option<u16>,
) -> Result<(), Problem> {
    match source.kind {
        LayerKind::Entities if source.visible == Some(false) => {}
        LayerKind::Entities => {
            for instance in &source.entity_instances {
                level.entities.push(reader.admit(entity(source, instance))?);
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
    Ok(())
}

fn empty(reader: &mut Reader, source: &document::Layer) -> Result<Layer, Problem> {
    let size = Size::new(source.width as usize, source.height as usize);
    reader.reserve(size)?;
    let side = source.grid_size.max(1) as usize;
    Ok(Layer {
        visible: source.visible != Some(false),
        ..Layer::bare(&source.name, Grid::filled(size, None), Size::new(side, side))
    })
}

fn values(reader: &mut Reader, source: &document::Layer) -> Result<Layer, Problem> {
    let mut layer = empty(reader, source)?;
    let (found, size) = (source.int_grid_csv.len(), layer.cells.size());
    if found != size.area() {
        return Err(Problem::CellCount { found, size });
    }
    for (cell, &value) in layer.cells.cells_mut().iter_mut().zip(&source.int_grid_csv) {
        *cell = (value != 0).then(|| Tile::bare(value));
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
    // Tiles come in the order of drawing. A rule may nudge one off the grid, or out of the level.
    for tile in source.grid_tiles.iter().chain(&source.auto_layer_tiles) {
        let nearest = |pixel| usize::try_from((i64::from(pixel) + side / 2).div_euclid(side));
        if let [Ok(x), Ok(y)] = tile.px.map(nearest)
            && layer.cells.get(x, y).is_some()
        {
            let tile = Tile::new(tileset, tile.id, Flips::from_bits(tile.flips))?;
            layer.covered += usize::from(layer.cells[(x, y)].replace(tile).is_some());
        }
    }
    Ok(layer)
}

fn entity(layer: &document::Layer, source: &document::Entity) -> Entity {
    let mut properties = Properties::new();
    for field in &source.fields {
        Value::add_json(&mut properties, &field.name, &field.value);
    }
    let edge = |axis: usize, offset: i32, side: u32| {
        let before = (source.pivot[axis] * f64::from(side)).round() as i32;
        i64::from(source.px[axis]) + i64::from(offset) - i64::from(before)
    };
    Entity {
        kind: source.kind.clone(),
        layer: layer.name.clone(),
        x: edge(0, layer.offset_x, source.width),
        y: edge(1, layer.offset_y, source.height),
        width: source.width.into(),
        height: source.height.into(),
        properties,
    }
}

//! Entities that are painted in a tile layer.

use std::collections::BTreeMap;

use super::tally::Tally;
use super::tileset::CLASS;
use super::{
    Entity, Error, Layer, Level, Problem, Properties, Tile, Tileset, Value, World, may_mean,
};

impl World {
    /// Makes an entity of each tile in the tile layers that these names mean, and hides those layers.
    ///
    /// A name that means a layer with entities of its own, in any level, means no tile layer.
    pub fn add_painted_entities(&mut self, names: &[String]) -> Result<(), Error> {
        let has_entities = |name: &str| {
            self.levels
                .iter()
                .flat_map(|level| &level.entities)
                .any(|entity| may_mean(name, &entity.layer))
        };
        let names = Vec::from_iter(names.iter().filter(|name| !has_entities(name)));
        let (mut tally, mut types) = (Tally::default(), Types::new());
        for level in &mut self.levels {
            let source = level.to_string();
            let Level { file, layers, entities, .. } = level;
            for layer in layers
                .iter_mut()
                .filter(|layer| names.iter().any(|name| may_mean(name, &layer.name)))
            {
                let painted = painted(layer, &self.tilesets, &mut tally, &mut types);
                entities.extend(
                    painted.map_err(|problem| problem.in_layer(&layer.name).in_file(file))?,
                );
                let located = |warning| format!("{source}, layer {:?}: {warning}", layer.name);
                self.warnings.extend(layer.lost.iter().map(located));
                layer.visible = false;
            }
        }
        Ok(())
    }
}

/// The tileset of each id that is a type.
type Types = BTreeMap<u32, Option<u16>>;

fn painted(
    layer: &Layer,
    tilesets: &[Tileset],
    tally: &mut Tally,
    types: &mut Types,
) -> Result<Vec<Entity>, Problem> {
    let (width, height) = (layer.cell_size.width as i64, layer.cell_size.height as i64);
    let mut entities = Vec::new();
    for (x, y) in layer.cells.size().positions() {
        let Some(tile @ Tile { tileset, id, .. }) = layer.cells[(x, y)] else { continue };
        let mut properties = tile.as_properties();
        let own = tileset.and_then(|index| tilesets[usize::from(index)].properties.get(&id));
        properties.extend(own.cloned().unwrap_or_default());
        tally.add_properties(&properties)?;
        let class = properties
            .remove(CLASS)
            .map(|class| class.to_string())
            .filter(|class| !class.is_empty());
        let mut attributes = Properties::new();
        if class.is_none() {
            if *types.entry(id).or_insert(tileset) != tileset {
                return Err(Problem::SameType { cell: (x, y), id });
            }
            attributes.insert("type".into(), Value::Number(id.into()));
        }
        let (x, y) = (layer.offset.0 + x as i64 * width, layer.offset.1 + y as i64 * height);
        let kind = class.unwrap_or_else(|| id.to_string());
        let entity =
            Entity { kind, layer: layer.name.clone(), x, y, width, height, properties, attributes };
        tally.add_entity(&entity)?;
        entities.push(entity);
    }
    Ok(entities)
}

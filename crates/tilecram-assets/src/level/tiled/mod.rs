//! Tiled's maps and worlds. XML and JSON both become a `document`, which becomes a level.

mod cells;
mod data;
mod document;
mod gids;
mod json;
mod objects;
mod tilesets;
mod world;
mod xml;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use self::cells::Extent;
use self::objects::Shown;
use self::tilesets::Tilesets;
pub(super) use self::world::read as read_world;
use super::limits::MAX_CELLS;
use super::reader::{from_json, within};
use super::{Entity, Layer, Level, Place, Problem, Reader};
use crate::Size;

/// Files that several maps may name, as they were read.
#[derive(Default)]
pub(super) struct Shared {
    tilesets: FxHashMap<PathBuf, tilesets::Known>,
    templates: FxHashMap<PathBuf, Shown>,
}

/// `place` is where a world puts the map's cell (0, 0).
pub(super) fn read_map(
    reader: &mut Reader,
    shared: &mut Shared,
    path: &Path,
    place: Option<Place>,
) -> Result<(), Problem> {
    let map: document::Map = load(reader, path)?;
    let tilesets = Tilesets::read(reader, shared, path, map.tilesets)?;
    let cell_size = Size::new(map.tilewidth.max(1) as usize, map.tileheight.max(1) as usize);
    let leaves = Leaf::all(&map.layers, None);
    let extent = map.infinite.then(|| painted_extent(&leaves)).transpose()?;

    let origin = extent.map_or((0, 0), |extent| extent.from);
    let corner =
        (origin.0 as f64 * cell_size.width as f64, origin.1 as f64 * cell_size.height as f64);
    let place = place.map(|place| Place {
        x: place.x + i64::from(corner.0 as i32),
        y: place.y + i64::from(corner.1 as i32),
        ..place
    });
    let mut level = Level { place, origin, ..Level::named_after(path) };
    for leaf in leaves {
        let in_layer = |problem: Problem| problem.in_layer(&leaf.name);
        level
            .entities
            .extend(leaf.entities(reader, shared, path, &tilesets, corner).map_err(in_layer)?);
        if leaf.layer.data.is_some() || leaf.layer.chunks.is_some() {
            let cells = match extent {
                Some(extent) => extent.cells(reader, leaf.layer, &tilesets),
                None => cells::whole(reader, leaf.layer, &tilesets),
            }
            .map_err(in_layer)?;
            let Leaf { name, visible, .. } = leaf;
            level.layers.push(Layer { name, visible, cell_size, cells, covered: 0 });
        }
    }
    reader.add_level(level)
}

/// Tiled saves every kind of file as XML or as JSON, under more than one extension.
fn load<T: DeserializeOwned + xml::Root>(reader: &mut Reader, path: &Path) -> Result<T, Problem> {
    let text = reader.text(path)?;
    match text.trim_start() {
        xml if xml.starts_with('<') => xml::parse(xml),
        _ => from_json(&text),
    }
}

fn painted_extent(leaves: &[Leaf]) -> Result<Extent, Problem> {
    let claimed = leaves.iter().map(|leaf| cells::in_chunks(leaf.layer));
    within(claimed.fold(0, usize::saturating_add), MAX_CELLS, "cells")?;
    let mut extent = None;
    for leaf in leaves {
        Extent::cover(&mut extent, leaf.layer).map_err(|problem| problem.in_layer(&leaf.name))?;
    }
    extent.ok_or(Problem::NoCells)
}

/// A layer, with what it takes from the groups that hold it.
struct Leaf<'a> {
    layer: &'a document::Layer,
    name: String,
    visible: bool,
    offset: (f64, f64),
}

impl<'a> Leaf<'a> {
    fn all(layers: &'a [document::Layer], group: Option<&Self>) -> Vec<Self> {
        let mut leaves = Vec::new();
        for layer in layers {
            let (x, y) = group.map_or((0.0, 0.0), |group| group.offset);
            let leaf = Self {
                layer,
                name: group.map_or_else(String::new, |group| group.name.clone() + "/")
                    + &layer.name,
                visible: layer.visible != Some(false) && group.is_none_or(|group| group.visible),
                offset: (x + layer.offsetx, y + layer.offsety),
            };
            match layer.layers.as_slice() {
                [] => leaves.push(leaf),
                members => leaves.extend(Self::all(members, Some(&leaf))),
            }
        }
        leaves
    }

    /// `corner` is the level's top-left pixel, in the map's coordinates.
    fn entities(
        &self,
        reader: &mut Reader,
        shared: &mut Shared,
        file: &Path,
        tilesets: &Tilesets,
        corner: (f64, f64),
    ) -> Result<Vec<Entity>, Problem> {
        let objects = if self.visible { self.layer.objects.as_slice() } else { &[] };
        let offset = (self.offset.0 - corner.0, self.offset.1 - corner.1);
        let mut entities = Vec::new();
        for object in objects {
            let shown = Shown::read(reader, shared, file, object, tilesets)?;
            if shown.is_visible() {
                let entity = shown.entity(reader, &self.name, offset);
                entities.push(reader.admit(entity)?);
            }
        }
        Ok(entities)
    }
}

//! Tiled's maps and worlds. XML and JSON both become a `document`, which becomes a level.

mod cells;
mod data;
mod document;
mod element;
mod gids;
mod layers;
mod members;
mod objects;
mod project;
mod tilesets;
mod world;
mod xml;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use self::cells::Extent;
use self::document::Owner;
use self::layers::{PARALLAX, Placed};
use self::objects::Shown;
use self::tilesets::Tilesets;
pub(super) use self::world::read as read_world;
use super::limits::MAX_CELLS;
use super::reader::from_json;
use super::tally::within;
use super::{Layer, Level, Place, Problem, Reader};
use crate::Size;

/// Files that several maps may name, as they were read.
#[derive(Default)]
pub(super) struct Shared {
    tilesets: FxHashMap<PathBuf, Rc<tilesets::Known>>,
    templates: FxHashMap<PathBuf, Shown>,
    pub projects: project::Projects,
}

/// What all the layers of a map are read with.
struct Map<'a> {
    path: &'a Path,
    tilesets: Tilesets,
    cell_size: Size,
    /// Of an infinite map.
    extent: Option<Extent>,
    /// The level's top-left pixel, in the map's coordinates.
    corner: (f64, f64),
}

/// `place` is where a world puts the map's cell (0, 0).
pub(super) fn read_map(
    reader: &mut Reader,
    shared: &mut Shared,
    path: &Path,
    place: Option<Place>,
) -> Result<(), Problem> {
    let source: document::Map = load(reader, path)?;
    if let Some(orientation) = source.orientation.filter(|orientation| orientation != "orthogonal")
    {
        reader.warn(path, format_args!(
            "the map is {orientation}, but is taken as a plain grid: cells are in the file's rows, \
             and objects have the file's coordinates"
        ));
    }
    let tilesets = Tilesets::read(reader, shared, path, source.tilesets)?;
    let cell_size = Size::new(source.tilewidth.max(1) as usize, source.tileheight.max(1) as usize);
    let layers = layers::all(&source.layers, None, &mut reader.tally)?;
    let extent = source.infinite.then(|| painted_extent(&layers)).transpose()?;

    let origin = extent.map_or((0, 0), |extent| extent.from);
    let corner =
        (origin.0 as f64 * cell_size.width as f64, origin.1 as f64 * cell_size.height as f64);
    let place = place.map(|place| Place {
        x: place.x + whole(corner.0),
        y: place.y + whole(corner.1),
        ..place
    });
    let class = (Owner::Map, source.class.as_deref());
    let properties = shared.projects.resolve(reader, path, class, &source.properties)?;
    let mut level = Level { place, origin, properties, ..Level::named_after(path) };
    let map = Map { path, tilesets, cell_size, extent, corner };
    for placed in &layers {
        map.add(reader, shared, &mut level, placed)
            .map_err(|problem| problem.in_layer(&placed.name))?;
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

/// Through i32, which saturates, so that no sum of these can overflow.
fn whole(pixels: f64) -> i64 {
    i64::from(pixels.round() as i32)
}

fn painted_extent(layers: &[Placed]) -> Result<Extent, Problem> {
    let claimed = layers.iter().map(|placed| cells::in_chunks(placed.layer));
    within(claimed.fold(0, usize::saturating_add), MAX_CELLS, "cells")?;
    let mut extent = None;
    for placed in layers {
        Extent::cover(&mut extent, placed.layer)
            .map_err(|problem| problem.in_layer(&placed.name))?;
    }
    extent.ok_or(Problem::NoCells)
}

impl Map<'_> {
    fn add(
        &self,
        reader: &mut Reader,
        shared: &mut Shared,
        level: &mut Level,
        placed: &Placed,
    ) -> Result<(), Problem> {
        let Placed { layer, name, .. } = placed;
        let class = (Owner::Layer, layer.class.as_deref());
        for (property, value) in
            shared.projects.resolve(reader, self.path, class, &layer.properties)?
        {
            reader.tally.add(name.len())?;
            level.properties.entry(format!("{name}.{property}")).or_insert(value);
        }
        if layer.data.is_some() || layer.chunks.is_some() {
            level.layers.push(self.tile_layer(reader, placed)?);
        }
        if !placed.visible {
            return Ok(());
        }
        if layer.image.as_ref().is_some_and(|image| !image.is_empty()) {
            reader.warn(
                self.path,
                format_args!("the image layer {name:?} is left out; hide it if it is only a guide"),
            );
        }
        if !layer.objects.is_empty() && placed.effects.contains(PARALLAX) {
            reader.warn(
                self.path,
                format_args!("the parallax of layer {name:?} is not applied to its objects"),
            );
        }
        let offset = (placed.offset.0 - self.corner.0, placed.offset.1 - self.corner.1);
        for object in &layer.objects {
            let shown = Shown::read(reader, shared, self.path, object, &self.tilesets)?;
            if shown.is_visible() {
                level.entities.push(shown.entity(reader, shared, self.path, name, offset)?);
            }
        }
        Ok(())
    }

    fn tile_layer(&self, reader: &mut Reader, placed: &Placed) -> Result<Layer, Problem> {
        let cells = match self.extent {
            Some(extent) => extent.cells(reader, placed.layer, &self.tilesets),
            None => cells::whole(reader, placed.layer, &self.tilesets),
        }?;
        // Early versions could move a layer by whole cells.
        let moved = |pixels: f64, cells: Option<f64>, side: usize| {
            whole(pixels + cells.unwrap_or(0.0) * side as f64)
        };
        let mut layer = Layer {
            visible: placed.visible,
            offset: (
                moved(placed.offset.0, placed.layer.x, self.cell_size.width),
                moved(placed.offset.1, placed.layer.y, self.cell_size.height),
            ),
            ..Layer::bare(&placed.name, cells, self.cell_size)
        };
        placed.effects.iter().for_each(|effect| layer.note_effect(effect));
        self.tilesets.note_unshown(reader, &mut layer);
        Ok(layer)
    }
}

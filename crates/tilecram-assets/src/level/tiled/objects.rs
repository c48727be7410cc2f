//! Objects, with what they take from their templates and tiles, as entities.

use std::path::Path;

use super::document::{self, Object};
use super::tilesets::{CLASS, Known, Tilesets};
use super::{Shared, load};
use crate::level::reader::beside;
use crate::level::{Entity, Problem, Properties, Reader, Tile, Value};

/// An object, and the tile that it shows.
#[derive(Clone, Default)]
pub struct Shown {
    object: Object,
    tile: Option<(Tile, Known)>,
}

impl Shown {
    /// An object of `file`, with its template filled in.
    pub fn read(
        reader: &mut Reader,
        shared: &mut Shared,
        file: &Path,
        object: &Object,
        tilesets: &Tilesets,
    ) -> Result<Self, Problem> {
        let Self { object: base, tile } = match &object.template {
            Some(name) => {
                let path = beside(file, name);
                template(reader, shared, &path).map_err(|problem| problem.in_other_file(&path))?
            }
            None => Self::default(),
        };
        let own = object.clone();
        let tile = own.gid.map_or(Ok(tile), |gid| tilesets.find(gid))?;
        let classes = [own.class, own.kind, base.class, base.kind];
        let object = Object {
            name: own.name.or(base.name),
            class: classes.into_iter().flatten().find(|class| !class.is_empty()),
            kind: None,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            visible: own.visible.or(base.visible),
            properties: base.properties.into_iter().chain(own.properties).collect(),
            ..own
        };
        Ok(Self { object, tile })
    }

    pub fn is_visible(&self) -> bool {
        self.object.visible != Some(false)
    }

    /// `offset` is where the layer's corner lies in the level, in pixels.
    pub fn entity(self, reader: &Reader, layer: &str, offset: (f64, f64)) -> Entity {
        let [left, top, right, bottom] = self.bounds();
        let mut properties = self.tile_properties(reader);
        let tile_class = properties.remove(CLASS).map(|class| class.to_string());
        let names = [self.object.class, tile_class, self.object.name];
        let kind = names.into_iter().flatten().find(|name| !name.is_empty());
        properties.extend(self.object.properties);
        // Through i32, which saturates, so that no sum of these can overflow.
        let whole = |pixels: f64| i64::from(pixels.round() as i32);
        Entity {
            kind: kind.unwrap_or_else(|| layer.into()),
            layer: layer.into(),
            x: whole(offset.0 + self.object.x + left),
            y: whole(offset.1 + self.object.y + top),
            width: whole(right - left),
            height: whole(bottom - top),
            properties,
        }
    }

    /// The tile's own properties, with its id as `tile` and its flips as `flips`.
    fn tile_properties(&self, reader: &Reader) -> Properties {
        let mut properties = Properties::new();
        if let Some((tile, known)) = self.tile {
            properties.insert("tile".into(), Value::Number(tile.id.into()));
            properties.insert("flips".into(), Value::Number(tile.flips.bits().into()));
            let own = reader.tileset(known.index).properties.get(&tile.id);
            properties.extend(own.cloned().unwrap_or_default());
        }
        properties
    }

    /// The left, top, right and bottom edges, from the object's position, about which it turns.
    fn bounds(&self) -> [f64; 4] {
        let known = self.tile.map(|(_, known)| known);
        // Old files give a tile object no size, or a size of 0.
        let side = |own: Option<f64>, tile: Option<usize>| {
            own.filter(|&own| own != 0.0).unwrap_or(tile.unwrap_or(0) as f64)
        };
        let width = side(self.object.width, known.map(|known| known.tile_size.width));
        let height = side(self.object.height, known.map(|known| known.tile_size.height));
        let anchor = known.map_or((0.0, 0.0), |known| known.anchor);
        let (sin, cos) = self.object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| ((x - anchor.0) * width, (y - anchor.1) * height))
            .map(|(x, y)| (x * cos - y * sin, x * sin + y * cos));
        let none = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
        corners.into_iter().fold(none, |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        })
    }
}

fn template(reader: &mut Reader, shared: &mut Shared, path: &Path) -> Result<Shown, Problem> {
    if let Some(known) = shared.templates.get(path) {
        return Ok(known.clone());
    }
    let document::Template { tileset, object } = load(reader, path)?;
    let tile = Tilesets::read(reader, shared, path, tileset)?.find(object.gid.unwrap_or(0))?;
    let shown = Shown { object, tile };
    shared.templates.insert(path.into(), shown.clone());
    Ok(shown)
}

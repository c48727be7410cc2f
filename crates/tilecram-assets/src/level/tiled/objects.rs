//! Objects, with what they take from their templates, tiles and classes, as entities.

use std::path::Path;
use std::rc::Rc;

use super::document::{self, Object, Owner, Point};
use super::tilesets::{Known, Tilesets};
use super::{Shared, load, whole};
use crate::level::reader::beside;
use crate::level::tileset::CLASS;
use crate::level::{Entity, Problem, Properties, Reader, Tile, Value};

/// How many of a polygon's points become attributes: as many as a record has room for.
const MOST_POINTS: usize = 32;

/// An object, and the tile that it shows.
#[derive(Clone, Default)]
pub struct Shown {
    object: Object,
    tile: Option<(Tile, Rc<Known>)>,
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
        let tile = own.gid.map_or(Ok(tile), |gid| tile_of(tilesets, gid))?;
        let classes = [own.class, own.kind, base.class, base.kind];
        let object = Object {
            name: own.name.or(base.name),
            class: classes.into_iter().flatten().find(|class| !class.is_empty()),
            kind: None,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            visible: own.visible.or(base.visible),
            polygon: [own.polygon, own.polyline, base.polygon, base.polyline]
                .into_iter()
                .flatten()
                .next(),
            polyline: None,
            text: own.text.or(base.text),
            properties: base.properties.into_iter().chain(own.properties).collect(),
            ..own
        };
        // Each copy of a template's outline counts, so that a long one cannot be copied without end.
        reader.tally.add(object.polygon.as_deref().map_or(0, size_of_val))?;
        Ok(Self { object, tile })
    }

    pub fn is_visible(&self) -> bool {
        self.object.visible != Some(false)
    }

    /// `offset` is where the layer's corner lies in the level, in pixels.
    pub fn entity(
        self,
        reader: &mut Reader,
        shared: &mut Shared,
        file: &Path,
        layer: &str,
        offset: (f64, f64),
    ) -> Result<Entity, Problem> {
        let outline = self.outline();
        let none = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
        let [left, top, right, bottom] =
            outline.iter().fold(none, |[left, top, right, bottom], &Point { x, y }| {
                [left.min(x), top.min(y), right.max(x), bottom.max(y)]
            });
        let mut attributes = self.attributes();
        if self.object.polygon.is_some() {
            for (point, at) in outline.iter().zip(0..MOST_POINTS) {
                attributes
                    .insert(format!("points.{at}.x"), Value::Number(whole(point.x - left) as f64));
                attributes
                    .insert(format!("points.{at}.y"), Value::Number(whole(point.y - top) as f64));
            }
        }

        let Self { object, tile } = self;
        let described = tile.as_ref().and_then(|(tile, known)| known.tiles.get(&tile.id));
        let class = object.class.or_else(|| described?.class().map(String::from));
        let mut members = described.map(|tile| tile.properties.clone()).unwrap_or_default();
        members.extend(object.properties);
        let mut properties =
            tile.as_ref().map(|(tile, _)| tile.as_properties()).unwrap_or_default();
        properties.extend(shared.projects.resolve(
            reader,
            file,
            (Owner::Object, class.as_deref()),
            &members,
        )?);
        // Before tiles had classes, a property of that name stood in.
        let is_the_tiles = described.is_some_and(|tile| tile.properties.contains_key(CLASS));
        let stand_in =
            is_the_tiles.then(|| properties.remove(CLASS)).flatten().map(|class| class.to_string());
        let kind =
            [class, stand_in, object.name].into_iter().flatten().find(|name| !name.is_empty());
        let entity = Entity {
            kind: kind.unwrap_or_else(|| layer.into()),
            layer: layer.into(),
            x: whole(offset.0 + object.x + left),
            y: whole(offset.1 + object.y + top),
            width: whole(right - left),
            height: whole(bottom - top),
            properties,
            attributes,
        };
        reader.tally.add_entity(&entity).map(|()| entity)
    }

    fn attributes(&self) -> Properties {
        let Object { id, name, rotation, text, .. } = &self.object;
        let word = |word: &String| (!word.is_empty()).then(|| Value::from_text(word));
        let attributes = [
            ("id", id.map(|id| Value::Number(id.into()))),
            ("name", name.as_ref().and_then(word)),
            (
                "rotation",
                rotation
                    .filter(|&degrees| degrees != 0.0)
                    .map(|degrees| Value::Number(degrees.round())),
            ),
            ("text", text.as_ref().and_then(|text| word(&text.text))),
        ];
        attributes.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
    }

    /// Its points or corners, from the object's position, about which it turns.
    fn outline(&self) -> Vec<Point> {
        let (sin, cos) = self.object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let turned = |&Point { x, y }: &Point| Point { x: x * cos - y * sin, y: x * sin + y * cos };
        match self.object.polygon.as_deref() {
            Some(points @ [_, ..]) => points.iter().map(turned).collect(),
            _ => self.corners().iter().map(turned).collect(),
        }
    }

    fn corners(&self) -> [Point; 4] {
        let (mut tile, mut anchor, mut shift) = ((0.0, 0.0), (0.0, 0.0), Point::default());
        if let Some((Tile { id, .. }, known)) = &self.tile {
            let size = known.size_of(*id);
            (tile, anchor, shift) =
                ((size.width as f64, size.height as f64), known.anchor, known.offset);
        }
        let edges = |own: Option<f64>, tile: f64, anchor: f64, shift: f64| {
            // Old files give a tile object no size, or a size of 0.
            let side = own.filter(|&own| own != 0.0).unwrap_or(tile);
            // The tileset's offset is stretched with the tile.
            let start = shift * if tile > 0.0 { side / tile } else { 1.0 } - anchor * side;
            (start, start + side)
        };
        let (left, right) = edges(self.object.width, tile.0, anchor.0, shift.x);
        let (top, bottom) = edges(self.object.height, tile.1, anchor.1, shift.y);
        [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| Point { x, y })
    }
}

fn tile_of(tilesets: &Tilesets, gid: u32) -> Result<Option<(Tile, Rc<Known>)>, Problem> {
    Ok(tilesets.find(gid)?.map(|(tile, known)| (tile, known.clone())))
}

fn template(reader: &mut Reader, shared: &mut Shared, path: &Path) -> Result<Shown, Problem> {
    if let Some(known) = shared.templates.get(path) {
        return Ok(known.clone());
    }
    let document::Template { tileset, object } = load(reader, path)?;
    let tile = tile_of(&Tilesets::read(reader, shared, path, tileset)?, object.gid.unwrap_or(0))?;
    let shown = Shown { object, tile };
    shared.templates.insert(path.into(), shown.clone());
    Ok(shown)
}

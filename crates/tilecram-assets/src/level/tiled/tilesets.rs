//! A map's tilesets, which turn its global ids into tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use super::document::{self, Owner, Point};
use super::{Shared, gids, load};
use crate::Size;
use crate::level::reader::beside;
use crate::level::tileset::CLASS;
use crate::level::{Flips, Layer, Pixels, Problem, Reader, Sheet, Tile, Tileset, Value};
use crate::picture::Rgba;

/// A tileset of the world, and what only Tiled knows of it.
pub struct Known {
    index: u16,
    tile_size: Size,
    /// The point of an object that its position gives, as a share of its width and height.
    pub anchor: (f64, f64),
    /// How far its tiles are drawn from where they are placed.
    pub offset: Point,
    pub tiles: BTreeMap<u32, document::Tile>,
}

impl Known {
    /// In a collection of pictures, each tile has its own.
    pub fn size_of(&self, id: u32) -> Size {
        let own = self
            .tiles
            .get(&id)
            .and_then(|tile| tile.width.or(tile.imagewidth).zip(tile.height.or(tile.imageheight)));
        own.map_or(self.tile_size, |(width, height)| Size::new(width as usize, height as usize))
    }
}

/// Each with its first global id, in order of that.
pub struct Tilesets(Vec<(u32, Rc<Known>)>);

impl Tilesets {
    pub fn read(
        reader: &mut Reader,
        shared: &mut Shared,
        file: &Path,
        entries: impl IntoIterator<Item = document::Tileset>,
    ) -> Result<Self, Problem> {
        let mut tilesets = Vec::new();
        for entry in entries {
            tilesets.push(match &entry.source {
                Some(source) => {
                    (entry.firstgid, external(reader, shared, file, &beside(file, source))?)
                }
                None => (entry.firstgid, add(reader, shared, file, file, entry)?),
            });
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Self(tilesets))
    }

    /// None for an empty cell.
    pub fn find(&self, flagged: u32) -> Result<Option<(Tile, &Rc<Known>)>, Problem> {
        let (gid, flips) = Flips::split(flagged);
        if gid == 0 {
            return Ok(None);
        }
        let begun = &self.0[..self.0.partition_point(|&(first, _)| first <= gid)];
        let (first, known) = begun.last().ok_or(Problem::NoTileset(gid))?;
        Ok(Some((Tile::new(Some(known.index), gid - first, flips)?, known)))
    }

    /// Warns of what the tiles in a layer have besides their pictures and properties.
    pub fn note_unshown(&self, reader: &Reader, layer: &mut Layer) {
        let mut used = BTreeMap::<_, BTreeSet<_>>::new();
        for tile in layer.cells.cells().iter().flatten() {
            used.entry(tile.tileset).or_default().insert(tile.id);
        }
        for (index, ids) in used {
            let Some((_, known)) = self.0.iter().find(|(_, known)| Some(known.index) == index)
            else {
                continue;
            };
            let name = &reader.tileset(known.index).name;
            let cell = layer.cell_size;
            layer.note_tile_size(
                name,
                ids.iter().map(|&id| known.size_of(id)).find(|&size| size != cell).unwrap_or(cell),
            );
            let Point { x, y } = known.offset;
            if (x, y) != (0.0, 0.0) {
                layer.unshown.push(format!(
                    "the drawing offset of {name:?}, {x},{y}, is not applied to cells"
                ));
            }
            let first = |has: fn(&document::Tile) -> bool| {
                ids.iter().find(|id| known.tiles.get(id).is_some_and(has))
            };
            if let Some(id) = first(|tile| !tile.animation.is_empty()) {
                layer.unshown.push(format!(
                    "animations, such as that of tile {id} of {name:?}, are left out"
                ));
            }
            if let Some(id) = first(|tile| {
                tile.objectgroup.as_ref().is_some_and(|group| !group.objects.is_empty())
            }) {
                layer.unshown.push(format!(
                    "collision shapes, such as those of tile {id} of {name:?}, are left out; --tile-table stores a property"
                ));
            }
        }
    }
}

/// The tileset at `path`, which `user` names.
fn external(
    reader: &mut Reader,
    shared: &mut Shared,
    user: &Path,
    path: &Path,
) -> Result<Rc<Known>, Problem> {
    if let Some(known) = shared.tilesets.get(path) {
        return Ok(known.clone());
    }
    let tileset = match load(reader, path) {
        // The map itself says where each tileset's ids begin, so its cells can still be read.
        Err(Problem::Unreadable(cause)) if cause.kind() == ErrorKind::NotFound => {
            reader.warn(path, "this tileset is missing, so its tiles have no properties");
            document::Tileset { name: path.display().to_string(), ..Default::default() }
        }
        other => other.map_err(|problem| problem.in_other_file(path))?,
    };
    let known =
        add(reader, shared, user, path, tileset).map_err(|problem| problem.in_other_file(path))?;
    shared.tilesets.insert(path.into(), known.clone());
    Ok(known)
}

/// A tileset that is in `file`. Its classes are those of the project that `user` is in.
fn add(
    reader: &mut Reader,
    shared: &mut Shared,
    user: &Path,
    file: &Path,
    source: document::Tileset,
) -> Result<Rc<Known>, Problem> {
    let tile_size = Size::new(source.tilewidth as usize, source.tileheight as usize);
    let sheet = sheet(file, &source, tile_size)?;
    let mut tileset = Tileset { name: source.name, sheet, ..Tileset::default() };
    let mut tiles = BTreeMap::from_iter(source.tiles.into_iter().map(|tile| (tile.id, tile)));
    for old in source.tileproperties {
        tiles.entry(old.id).or_default().properties.extend(old.properties);
    }
    for (&id, tile) in &tiles {
        let mut properties =
            shared.projects.resolve(reader, user, (Owner::Tile, tile.class()), &tile.properties)?;
        if let Some(class) = tile.class() {
            properties.entry(CLASS.into()).or_insert(Value::Text(class.into()));
        }
        tileset.properties.insert(id, properties);
    }
    let (anchor, offset) = (anchor(&source.objectalignment), source.tileoffset.unwrap_or_default());
    Ok(Rc::new(Known { index: reader.add_tileset(tileset)?, tile_size, anchor, offset, tiles }))
}

fn sheet(
    file: &Path,
    source: &document::Tileset,
    tile_size: Size,
) -> Result<Option<Sheet>, Problem> {
    let Some(image) = &source.image else { return Ok(None) };
    let (path, pixels) =
        match image.strip_prefix("data:").and_then(|url| url.split_once(";base64,")) {
            Some((_, text)) => (file.into(), Pixels::Embedded(gids::from_base64(text)?)),
            None => (beside(file, image), Pixels::InFile),
        };
    // An alpha may come before the colour, and does not count.
    let colour = |text: &str| Rgba::from_hex(text.get(text.len().checked_sub(6)?..)?);
    Ok(Some(Sheet {
        pixels,
        margin: source.margin as usize,
        spacing: source.spacing as usize,
        saved_columns: source
            .columns
            .filter(|&columns| columns > 0)
            .map(|columns| columns as usize),
        transparent: source.transparentcolor.as_deref().and_then(colour),
        ..Sheet::new(&path, tile_size)
    }))
}

fn anchor(alignment: &str) -> (f64, f64) {
    match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}

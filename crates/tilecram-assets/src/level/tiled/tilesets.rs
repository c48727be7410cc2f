//! A map's tilesets, which turn its global ids into tiles.

use std::io::ErrorKind;
use std::path::Path;

use super::{Shared, document, load};
use crate::Size;
use crate::level::reader::beside;
use crate::level::{Flips, Problem, Reader, Sheet, Tile, Tileset, Value};

/// The property that a tile's class is kept as.
pub const CLASS: &str = "class";

/// A tileset of the world, and how it places tile objects.
#[derive(Clone, Copy)]
pub struct Known {
    pub index: u16,
    pub tile_size: Size,
    /// The point of an object that its position gives, as a share of its width and height.
    pub anchor: (f64, f64),
}

/// Each with its first global id, in order of that.
pub struct Tilesets(Vec<(u32, Known)>);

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
                Some(source) => (entry.firstgid, external(reader, shared, &beside(file, source))?),
                None => (entry.firstgid, add(reader, file, entry)?),
            });
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Self(tilesets))
    }

    /// None for an empty cell.
    pub fn find(&self, flagged: u32) -> Result<Option<(Tile, Known)>, Problem> {
        let (gid, flips) = Flips::split(flagged);
        if gid == 0 {
            return Ok(None);
        }
        let begun = &self.0[..self.0.partition_point(|&(first, _)| first <= gid)];
        let &(first, known) = begun.last().ok_or(Problem::NoTileset(gid))?;
        Ok(Some((Tile::new(Some(known.index), gid - first, flips)?, known)))
    }
}

fn external(reader: &mut Reader, shared: &mut Shared, path: &Path) -> Result<Known, Problem> {
    if let Some(&known) = shared.tilesets.get(path) {
        return Ok(known);
    }
    let tileset = match load(reader, path) {
        // The map itself says where each tileset's ids begin, so its cells can still be read.
        Err(Problem::Unreadable(cause)) if cause.kind() == ErrorKind::NotFound => {
            reader.warn(path, "this tileset is missing, so its tiles have no properties");
            document::Tileset { name: path.display().to_string(), ..Default::default() }
        }
        other => other.map_err(|problem| problem.in_other_file(path))?,
    };
    let known = add(reader, path, tileset)?;
    shared.tilesets.insert(path.into(), known);
    Ok(known)
}

fn add(reader: &mut Reader, file: &Path, source: document::Tileset) -> Result<Known, Problem> {
    let tile_size = Size::new(source.tilewidth as usize, source.tileheight as usize);
    let sheet = source.image.map(|image| Sheet {
        path: beside(file, &image),
        tile_size,
        margin: source.margin as usize,
        spacing: source.spacing as usize,
    });
    let mut tileset = Tileset { name: source.name, sheet, ..Tileset::default() };
    for tile in source.tiles.into_iter().chain(source.tileproperties) {
        let properties = tileset.properties.entry(tile.id).or_default();
        if let Some(class) = tile.class.or(tile.kind) {
            properties.insert(CLASS.into(), Value::Text(class));
        }
        properties.extend(tile.properties);
    }
    let anchor = anchor(&source.objectalignment);
    Ok(Known { index: reader.add_tileset(tileset)?, tile_size, anchor })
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

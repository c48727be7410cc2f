//! The world that files are read into, and the limits that it is held to.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use serde::de::DeserializeOwned;

use super::limits::{
    MAX_CELLS, MAX_ENTITIES, MAX_ENTITY_BYTES, MAX_FILE_BYTES, MAX_JSON_OBJECTS, MAX_LEVELS,
    MAX_TILESETS,
};
use super::{Entity, Level, Problem, Tileset, Value, World};
use crate::{FileSource, Size};

/// About what a property takes in memory, besides its text.
const PROPERTY_BYTES: usize = 128;

pub(super) struct Reader<'a> {
    pub files: &'a dyn FileSource,
    /// Pixels in a cell, for files that do not say.
    pub cell: Size,
    world: World,
    cells: usize,
    entities: usize,
    entity_bytes: usize,
    planes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn FileSource, cell: Size) -> Self {
        let world = World::default();
        Self { cell, world, files, cells: 0, entities: 0, entity_bytes: 0, planes: 0 }
    }

    pub fn finish(self) -> World {
        self.world
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Problem> {
        match self.files.read(path, MAX_FILE_BYTES) {
            Ok(bytes) if bytes.is_empty() => Err(Problem::Empty),
            Err(cause) if cause.kind() == ErrorKind::FileTooLarge => Err(Problem::FileTooLarge),
            bytes => bytes.map_err(Problem::Unreadable),
        }
    }

    /// UTF-8, or whatever a byte-order mark says.
    pub fn text(&mut self, path: &Path) -> Result<String, Problem> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes(path)?).0.into_owned())
    }

    pub fn json<T: DeserializeOwned>(&mut self, path: &Path) -> Result<T, Problem> {
        from_json(&self.text(path)?)
    }

    /// Counts a layer against the limit. Call it before making room for the cells.
    pub fn reserve(&mut self, size: Size) -> Result<(), Problem> {
        if size.area() == 0 {
            return Err(Problem::NoCells);
        }
        self.cells = self.cells.saturating_add(size.area());
        if self.cells > MAX_CELLS { Err(Problem::TooManyCells(size)) } else { Ok(()) }
    }

    /// Counts an entity against the limits. Each has its own copy of what it inherits, so a small file can need much.
    pub fn admit(&mut self, entity: Entity) -> Result<Entity, Problem> {
        let held = |(name, value): (&String, &Value)| {
            let text = if let Value::Text(text) = value { text.len() } else { 0 };
            PROPERTY_BYTES + name.len() + text
        };
        self.entities += 1;
        self.entity_bytes += entity.kind.len() + entity.layer.len();
        self.entity_bytes += entity.properties.iter().map(held).sum::<usize>();
        within(self.entities, MAX_ENTITIES, "entities")?;
        within(self.entity_bytes >> 20, MAX_ENTITY_BYTES >> 20, "MB of entity properties")?;
        Ok(entity)
    }

    pub fn add_level(&mut self, level: Level) -> Result<(), Problem> {
        self.world.levels.push(level);
        within(self.world.levels.len(), MAX_LEVELS, "levels")
    }

    /// The tileset's index. Maps that each embed the same tileset get the same one.
    pub fn add_tileset(&mut self, tileset: Tileset) -> Result<u16, Problem> {
        let tilesets = &mut self.world.tilesets;
        let index = tilesets.iter().position(|known| *known == tileset).unwrap_or_else(|| {
            tilesets.push(tileset);
            tilesets.len() - 1
        });
        within(tilesets.len(), MAX_TILESETS, "tilesets").map(|()| index as u16)
    }

    /// Makes the picture at `path` the tileset of every tile that has none.
    pub fn illustrate(&mut self, path: &Path) -> Result<(), Problem> {
        let tileset = self.add_tileset(Tileset::of_picture(path, self.cell))?;
        let layers = self.world.levels.iter_mut().flat_map(|level| &mut level.layers);
        let tiles = layers.flat_map(|layer| layer.cells.cells_mut()).flatten();
        let mut bare = tiles.filter(|tile| tile.tileset.is_none()).peekable();
        bare.peek().ok_or(Problem::NothingBare)?;
        bare.for_each(|tile| tile.tileset = Some(tileset));
        Ok(())
    }

    pub fn tileset(&self, index: u16) -> &Tileset {
        &self.world.tilesets[usize::from(index)]
    }

    /// A number that no other world has.
    pub fn new_plane(&mut self) -> usize {
        self.planes += 1;
        self.planes
    }

    pub fn warn(&mut self, file: &Path, warning: impl std::fmt::Display) {
        self.world.warnings.push(format!("{}: {warning}", file.display()));
    }
}

/// An object of two characters may become a struct of hundreds of bytes, so they are counted first.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let objects = text.bytes().filter(|&byte| byte == b'{').count();
    within(objects, MAX_JSON_OBJECTS, "JSON objects in one file")?;
    serde_json::from_str(text).map_err(Problem::Json)
}

pub(super) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), Problem> {
    if count > limit { Err(Problem::TooMany { what, limit }) } else { Ok(()) }
}

/// The file that `file` names as `relative`, whichever system's slashes that has.
///
/// As in the editors, `..` is resolved by name, so that two ways to one tileset compare equal.
pub(super) fn beside(file: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.with_file_name(relative.replace('\\', "/")).components() {
        match (part, path.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}

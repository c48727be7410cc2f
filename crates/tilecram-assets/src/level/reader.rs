//! The world that files are read into, and the limits that it is held to.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;

use super::limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_JSON_OBJECTS, MAX_LEVELS, MAX_TILESETS};
use super::tally::{Tally, within};
use super::{Level, Problem, Tileset, World};
use crate::{FileSource, Size};

pub(super) struct Reader<'a> {
    pub files: &'a dyn FileSource,
    /// Pixels in a cell, for files that do not say.
    pub cell: Size,
    pub tally: Tally,
    world: World,
    cells: usize,
    planes: usize,
    warned: FxHashSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn FileSource, cell: Size) -> Self {
        let (world, tally, warned) = Default::default();
        Self { files, cell, tally, world, cells: 0, planes: 0, warned }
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

    pub fn text(&mut self, path: &Path) -> Result<String, Problem> {
        Ok(text(&self.bytes(path)?).into_owned())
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

    pub fn tileset(&self, index: u16) -> &Tileset {
        &self.world.tilesets[usize::from(index)]
    }

    /// Makes this the tileset of every tile that has none, in the levels from `first`.
    pub fn illustrate(&mut self, tileset: Tileset, first: usize) -> Result<(), Problem> {
        let index = self.add_tileset(tileset)?;
        let bare = self.world.levels[first..].iter_mut().flat_map(Level::bare_tiles);
        bare.for_each(|tile| tile.tileset = Some(index));
        Ok(())
    }

    /// For warnings that name their own files.
    pub fn warnings(&mut self) -> &mut Vec<String> {
        &mut self.world.warnings
    }

    pub fn levels(&mut self) -> &mut [Level] {
        &mut self.world.levels
    }

    /// A number that no other world has.
    pub fn new_plane(&mut self) -> usize {
        self.planes += 1;
        self.planes
    }

    pub fn warn(&mut self, file: &Path, warning: impl std::fmt::Display) {
        let warning = format!("{}: {warning}", file.display());
        if self.warned.insert(warning.clone()) {
            self.world.warnings.push(warning);
        }
    }
}

/// UTF-8, or whatever a byte-order mark says.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of a file from any system, with their numbers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // DOS editors end a file with control-Z.
    let lines = text.trim_end_matches('\x1A').lines();
    (1..).zip(lines.flat_map(|line| line.split('\r')))
}

/// An object of two characters may become a struct of hundreds of bytes, so they are counted first.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let objects = text.bytes().filter(|&byte| byte == b'{').count();
    within(objects, MAX_JSON_OBJECTS, "JSON objects in one file")?;
    serde_json::from_str(text).map_err(Problem::Json)
}

/// The file that `file` names as `relative`, whichever system's slashes that has.
///
/// As in the editors, `..` is resolved by name, so that two ways to one tileset compare equal.
pub(super) fn beside(file: &Path, relative: &str) -> PathBuf {
    crate::files::normal(&file.with_file_name(relative.replace('\\', "/")))
}

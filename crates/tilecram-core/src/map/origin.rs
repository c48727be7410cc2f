//! Where a set's cells are in the user's files, and what the editor calls them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use tilecram_assets::level::{Layer, Level, Tile};

use super::Set;
use crate::report::{self, EditorTile, Location};

/// What a format that has no layers calls its only one.
const BARE_LAYER: &str = "cells";

/// Of one level.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: PathBuf,
    /// Where the file has several.
    name: Option<String>,
    /// Those that are packed. None, if the format has no layers.
    layers: Vec<String>,
    /// The editor's coordinates of its cells.
    across: Range<i64>,
    down: Range<i64>,
}

impl Origin {
    pub fn new(level: &Level, layers: &[&Layer]) -> Self {
        let is_alone = level.file.file_stem().is_some_and(|stem| *stem == *level.name);
        let is_bare = matches!(&level.layers[..], [only] if only.name == BARE_LAYER);
        let ((left, top), size) = (level.origin, layers[0].cells.size());
        Self {
            file: level.file.clone(),
            name: (!is_alone).then(|| level.name.clone()),
            layers: layers.iter().filter(|_| !is_bare).map(|layer| layer.name.clone()).collect(),
            across: left..left + size.width as i64,
            down: top..top + size.height as i64,
        }
    }
}

/// A `grid` is a position in [`Set::cells`].
impl Set {
    pub(super) fn origin(&self, grid: usize) -> &Origin {
        &self.origins[self.screens[grid % self.screens.len()].level]
    }

    /// Of its top-left cell. The file is named from `folder`.
    pub(super) fn corner(&self, grid: usize, folder: &Path) -> Location {
        let (origin, (x, y)) = (self.origin(grid), self.screens[grid % self.screens.len()].corner);
        Location {
            file: report::file_name(&origin.file, folder),
            map: origin.name.clone(),
            layer: origin.layers.get(grid / self.screens.len()).cloned(),
            x,
            y,
        }
    }

    /// Whether a cell is the level's own, and not padding.
    pub(super) fn is_in_level(&self, grid: usize, (x, y): (usize, usize)) -> bool {
        let (origin, corner) = (self.origin(grid), self.screens[grid % self.screens.len()].corner);
        origin.across.contains(&(corner.0 + x as i64))
            && origin.down.contains(&(corner.1 + y as i64))
    }

    /// None for an empty cell.
    pub(super) fn tile(&self, grid: usize, number: u16) -> Option<Tile> {
        self.legend.tile(grid, number).filter(|_| self.empty != Some(number))
    }

    pub(super) fn editor_tile(&self, grid: usize, number: u16) -> Option<EditorTile> {
        let Tile { tileset, id, flips, .. } = self.tile(grid, number)?;
        let tileset = tileset.map(|index| self.tilesets[usize::from(index)].name.clone());
        Some(EditorTile { tileset, id, flips: flips.bits() })
    }

    /// Whether an id alone would not say which tile is meant.
    pub(super) fn has_several_tilesets(&self) -> bool {
        let mut tilesets = self.legend.meanings().into_iter().filter_map(|(_, tile)| tile.tileset);
        tilesets.next().is_some_and(|first| tilesets.any(|other| other != first))
    }
}

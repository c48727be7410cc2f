//! Warns when a map and a picture give the tiles of one sheet different numbers.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilecram_assets::files::normal;

use super::project::{Content, Entry, Project};
use crate::asset::Asset;

/// A sheet that a map's cells name, or that a picture's tiles come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SheetUse {
    path: PathBuf,
    /// Its tile n has the number n.
    keeps_numbers: bool,
}

impl SheetUse {
    pub fn new(path: &Path, keeps_numbers: bool) -> Self {
        Self { path: path.into(), keeps_numbers }
    }

    pub fn relative_to(&self, project: &Project) -> Self {
        let (path, folder) = (normal(&self.path), normal(&project.folder));
        Self::new(path.strip_prefix(folder).unwrap_or(&path), self.keeps_numbers)
    }
}

/// Each with the name of its map. A map is content if any one picture agrees with it.
pub fn warnings<'a>(
    assets: impl Iterator<Item = (&'a Entry, &'a [SheetUse])>,
) -> Vec<(String, String)> {
    let uses = assets.flat_map(|(entry, sheets)| sheets.iter().map(move |sheet| (entry, sheet)));
    let (maps, pictures): (Vec<_>, Vec<_>) = uses.partition(|(entry, _)| {
        matches!(&entry.content, Content::Compiled(asset) if matches!(**asset, Asset::Map(_)))
    });
    let warning = |(map, sheet): (&Entry, &SheetUse)| {
        let same = pictures.iter().filter(|(_, other)| other.path == sheet.path);
        let (picture, other) = same.max_by_key(|(_, other)| other.keeps_numbers)?;
        let (picture, path) = (&picture.name, sheet.path.display());
        let text = match (sheet.keeps_numbers, other.keeps_numbers) {
            (true, true) => return None,
            (true, false) => format!(
                "its cells are the editor's ids in {path}, but `{picture}` merges or moves those tiles; \
                 give `{picture}` keep-tiles = true, or this map draw = true"
            ),
            (false, _) => format!(
                "its cells are renumbered, so they are not the numbers that `{picture}` gives the tiles of {path}; \
                 give this map draw = true, or convert its .tiles.png with keep-tiles = true"
            ),
        };
        Some((map.name.clone(), text))
    };
    maps.into_iter().filter_map(warning).collect()
}

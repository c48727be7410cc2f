//! A change to the user's files, with its price. The JSON holds these as they are.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tilecram_assets::level::Flips;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// In bytes, if it is the only change.
    pub saving: isize,
    /// If not, the edit leads to other numbers for tiles, and the saving was measured with today's.
    pub exact: bool,
    pub text: String,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Change {
    /// None is an empty cell.
    Cell {
        #[serde(flatten)]
        at: Location,
        from: Option<EditorTile>,
        to: Option<EditorTile>,
    },
    /// It makes two tiles the same.
    Merge { pixels: Vec<Repaint> },
    /// It leaves a palette with no use.
    Palette { pixels: Vec<Repaint> },
}

/// A cell, as the editor shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    /// Where the file has several.
    pub map: Option<String>,
    /// Where the format has layers.
    pub layer: Option<String>,
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditorTile {
    pub tileset: Option<String>,
    pub id: u32,
    /// As [`Flips::bits`].
    pub flips: u8,
}

/// One pixel. Its colours are `#RRGGBB` or `transparent`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repaint {
    pub file: String,
    pub x: usize,
    pub y: usize,
    pub from: String,
    pub to: String,
}

/// A file's name from `folder`, so that a build's report is the same wherever the project lies.
pub fn file_name(path: &Path, folder: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}

impl Location {
    /// The cell that is so many right of it and below it.
    pub fn plus(&self, (x, y): (usize, usize)) -> Self {
        Self { x: self.x + x as i64, y: self.y + y as i64, ..self.clone() }
    }
}

/// As in `cave.tmx, layer Walls, x 17, y 3`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.map.iter().try_for_each(|map| write!(f, ", level {map}"))?;
        self.layer.iter().try_for_each(|layer| write!(f, ", layer {layer}"))?;
        write!(f, ", x {}, y {}", self.x, self.y)
    }
}

impl EditorTile {
    /// As in `tile 17 of caves (flipped across)`, or `empty`.
    pub fn name(tile: Option<&Self>, with_tileset: bool) -> String {
        let Some(Self { tileset, id, flips }) = tile else { return "empty".into() };
        let mut name = format!("tile {id}");
        name.extend(tileset.iter().filter(|_| with_tileset).map(|name| format!(" of {name}")));
        let ways = [
            (Flips::DIAGONAL, "diagonally"),
            (Flips::HORIZONTAL, "across"),
            (Flips::VERTICAL, "down"),
        ];
        let ways = ways.iter().filter(|(flip, _)| Flips::from_bits(*flips).contains(*flip));
        match &Vec::from_iter(ways.map(|&(_, way)| way))[..] {
            [] => name,
            ways => format!("{name} (flipped {})", ways.join(" and ")),
        }
    }
}

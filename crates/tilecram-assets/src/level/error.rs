//! Why a level could not be read.

use std::io;
use std::path::{Path, PathBuf};

use super::limits::{MAX_CELLS, MAX_FILE_BYTES};
use crate::Size;

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", file.display())]
pub struct Error {
    pub file: PathBuf,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("this file holds no level; {0}")]
    NotALevel(&'static str),
    /// A problem in a file that this one names.
    #[error("{0}")]
    Elsewhere(Box<Error>),
    #[error("layer {layer:?}: {problem}")]
    InLayer { layer: String, problem: Box<Self> },

    #[error("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("its {0} cells take the input past the limit of {MAX_CELLS} cells in all")]
    TooManyCells(Size),
    #[error(
        "the painted cells run from {from:?} to {to:?}, which takes the input past the limit of \
         {MAX_CELLS} cells in all; look for stray tiles far from the rest"
    )]
    ChunksFarApart { from: (i64, i64), to: (i64, i64) },
    #[error("the input has more than the limit of {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("tile id {0} is over the limit of 65535")]
    TileId(u32),

    #[error("not valid XML: {0}")]
    Xml(roxmltree::Error),
    #[error("its DOCTYPE defines entities, which Tiled never writes; save it again in Tiled")]
    XmlEntities,
    #[error("{0}")]
    Json(serde_json::Error),
    #[error("expected a Tiled <{expected}>, but found <{found}>")]
    WrongElement { expected: &'static str, found: String },
    #[error("line {line}: <{element}> needs a number for `{attribute}`, but has {found:?}")]
    Attribute { line: u32, element: String, attribute: &'static str, found: String },
    #[error("{0:?} is not a tile number")]
    NotAGid(String),
    #[error("the tile data's {0} {1:?} is not one that Tiled writes; save the map with CSV layers")]
    UnknownEncoding(&'static str, String),
    #[error("the tile data is damaged: {0}")]
    Damaged(String),
    #[error("the tile data holds {found} cells, but {size} needs {}", size.area())]
    CellCount { found: usize, size: Size },
    #[error("the tile data holds more cells than {0} needs")]
    SurplusCells(Size),
    #[error("tile {0} belongs to no tileset")]
    NoTileset(u32),
    #[error("the pattern {pattern:?} is not valid: {cause}")]
    Pattern { pattern: String, cause: regex_lite::Error },
    #[error("there are no maps in it")]
    NoMaps,
    #[error("there are no cells in it")]
    NoCells,
    #[error("level {0:?} has no layers, and names no file that holds them")]
    NoLayerData(String),

    #[error(
        "line {line}, value {column}: {found:?} is not a tile id; write 26, 0x1A or $1A, or -1 for an empty cell"
    )]
    NotACell { line: usize, column: usize, found: String },
    #[error("line {line} has {found} cells, but line {other_line} has {expected}")]
    RaggedRow { line: usize, found: usize, other_line: usize, expected: usize },

    #[error(
        "if its {0} bytes are bare cells, give the size of one map with --size WxH; \
         other files are known by their extension: .tmx, .tmj, .json, .world, .ldtk, .csv, .nam and those of pictures"
    )]
    NeedsSize(usize),
    #[error(
        "its {bytes} bytes are not a whole number of {size} maps, which take {} each; check --size",
        size.area()
    )]
    PartialMap { bytes: usize, size: Size },

    #[error("{0}")]
    Picture(crate::picture::Problem),
    #[error(
        "its {picture} pixels are not a whole number of {cell} cells; crop it, or check --cell"
    )]
    PartialCell { picture: Size, cell: Size },
    #[error("--tileset is for maps that name no tileset, such as CSV, and there is none of those")]
    NothingBare,
}

impl Problem {
    pub(super) fn in_file(self, file: &Path) -> Error {
        Error { file: file.into(), problem: self }
    }

    /// This problem of `file`, as a problem of the file that names it.
    pub(super) fn in_other_file(self, file: &Path) -> Self {
        Self::Elsewhere(Box::new(self.in_file(file)))
    }

    pub(super) fn in_layer(self, layer: &str) -> Self {
        Self::InLayer { layer: layer.into(), problem: Box::new(self) }
    }

    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

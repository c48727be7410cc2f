//! Why a level could not be read.

use std::io;
use std::path::{Path, PathBuf};

use super::limits::{MAX_CELLS, MAX_FILE_BYTES};
use crate::text::counted;
use crate::{Size, gbo};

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
    #[error("this is {name}; {remedy}")]
    OtherFile { name: String, remedy: &'static str },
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
    #[error("line {line}: {found:?} is not a point such as 8,-16")]
    NotAPoint { line: u32, found: String },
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
    #[error(
        "cell {},{}: tile {id} has no class, so its id is its type, but another tileset's tile {id} has that type; \
         give one of them a class", cell.0, cell.1
    )]
    SameType { cell: (usize, usize), id: u32 },
    #[error("there are no maps in it")]
    NoMaps,
    #[error(
        "line {line}, column {column}: {found:?} cannot be a cell; --letters takes spaces and printable ASCII"
    )]
    NotALetter { line: usize, column: usize, found: char },
    #[error("there are no cells in it; if each character is one, give --letters")]
    NoNumbers,
    #[error("there are no cells in it")]
    NoCells,
    #[error("level {0:?} has no layers, and names no file that holds them")]
    NoLayerData(String),

    #[error(
        "line {line}, value {column}: {found:?} is not a tile id; write 26, 0x1A or $1A, or -1 for an empty cell. \
         If each character is a cell, give --letters"
    )]
    NotACell { line: usize, column: usize, found: String },
    #[error("line {line} has {found} cells, but line {other_line} has {expected}")]
    RaggedRow { line: usize, found: usize, other_line: usize, expected: usize },

    #[error(
        "if its {0} bytes are bare cells, give the size of one map with --size WxH; \
         other files are known by their extension: .tmx, .tmj, .json, .world, .ldtk, .gbm, .nss, .csv, .nam and those of pictures"
    )]
    NeedsSize(usize),
    #[error(
        "its {bytes} bytes are not a whole number of {size} maps, which take {} each; check --size",
        size.area()
    )]
    PartialMap { bytes: usize, size: Size },

    #[error("the Game Boy Map Builder data is damaged: {0}")]
    MapBuilder(gbo::Error),
    #[error(
        "this map is in a format that only Map Builder 0.9 wrote; export it as binary, and give that with --size"
    )]
    EarlyMapBuilder,
    #[error("the session has no line that starts {0}=; save it again in NEXXT")]
    NoSetting(&'static str),
    #[error("line {line}: {key} needs {expected}, but has {found:?}")]
    Setting { line: usize, key: &'static str, expected: &'static str, found: String },
    #[error("line {line}: {key} holds {found} values, but {needed} are needed")]
    SettingLength { line: usize, key: &'static str, found: usize, needed: usize },

    #[error("{0}")]
    Picture(crate::picture::Problem),
    #[error(
        "its {picture} pixels are not a whole number of {cell} cells; crop it, or check --cell"
    )]
    PartialCell { picture: Size, cell: Size },
    #[error(
        "cell {},{} (from pixel {},{}) is not in {}, flipped or not{}; {}",
        .0.cell.0, .0.cell.1, .0.corner.0, .0.corner.1, .0.sheet.display(), .0.others(), .0.remedy()
    )]
    NotInTileset(Box<Stray>),
    #[error(
        "--tileset is for pictures, and for maps that name no tileset, such as CSV; there is none of those"
    )]
    NothingBare,
    #[error("its tiles are {tile}, but --cell is {cell}; leave --cell out")]
    TileSize { tile: Size, cell: Size },
    #[error(
        "a session can be the tileset of bare cells, but not of a picture; export its CHR as a picture"
    )]
    SessionForPicture,
}

/// The first cell of a picture that its tileset lacks.
#[derive(Debug)]
pub struct Stray {
    pub cell: (usize, usize),
    pub corner: (usize, usize),
    pub sheet: PathBuf,
    /// With this one.
    pub count: usize,
    /// The tile that is most like it, how many pixels differ, and the first of those in the picture.
    pub nearest: (u32, usize, (usize, usize)),
}

impl Stray {
    fn others(&self) -> String {
        match self.count - 1 {
            0 => String::new(),
            1 => ", and nor is 1 other cell".into(),
            others => format!(", and nor are {others} other cells"),
        }
    }

    fn remedy(&self) -> String {
        let (id, differing, (x, y)) = self.nearest;
        let pixels = counted(differing, "pixel");
        format!(
            "tile {id} is nearest, and differs in {pixels}, from {x},{y}; redraw the cell, or add it to the tileset"
        )
    }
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

//! Levels: tile layers and entities, from Tiled, LDtk, CSV, headerless files and pictures.

mod csv;
mod error;
mod headerless;
mod ldtk;
pub mod limits;
mod model;
mod picture;
mod reader;
mod tiled;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use error::{Error, Problem};
pub use model::{
    Entity, Flips, Layer, Level, Place, Properties, Sheet, Tile, Tileset, Value, World,
};
use reader::Reader;

use crate::{FileSource, Size};

/// What some kinds of file do not say for themselves.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Cells in each map of a headerless file.
    pub size: Option<Size>,
    /// Pixels in a cell, for pictures and bare cells.
    pub cell: Option<Size>,
    /// The picture of the tiles that bare cells stand for.
    pub tileset: Option<PathBuf>,
}

/// Reads several files as one set of levels, in order. A file that several others name is read once.
pub fn read(
    files: &dyn FileSource,
    paths: &[impl AsRef<Path>],
    hints: &Hints,
) -> Result<World, Error> {
    let mut reader = Reader::new(files, hints.cell.unwrap_or(Size::new(8, 8)));
    let mut shared = Shared::default();
    for path in paths {
        let path = path.as_ref();
        read_file(&mut reader, &mut shared, path, hints.size)
            .map_err(|problem| problem.in_file(path))?;
    }
    if let Some(path) = &hints.tileset {
        reader.illustrate(path).map_err(|problem| problem.in_file(path))?;
    }
    Ok(reader.finish())
}

/// Whether `path` is a picture, whose tiles are known only by where each first appears.
pub fn is_picture(path: &Path) -> bool {
    matches!(Format::of(path), Format::Picture)
}

/// Whether `path` is a file of bare cells, which `size` applies to.
pub fn is_headerless(path: &Path) -> bool {
    matches!(Format::of(path), Format::Headerless | Format::NameTable)
}

#[derive(Clone, Copy)]
enum Format {
    TiledMap,
    TiledWorld,
    Ldtk,
    /// Any of the three above.
    Json,
    Csv,
    NameTable,
    Headerless,
    Picture,
    /// A file that is found beside levels, and what to give in its place.
    NotALevel(&'static str),
}

impl Format {
    fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "tmx" | "tmj" | "xml" => Self::TiledMap,
            "world" => Self::TiledWorld,
            "ldtk" => Self::Ldtk,
            "json" => Self::Json,
            "csv" | "tsv" | "txt" => Self::Csv,
            "nam" => Self::NameTable,
            "png" | "bmp" | "gif" | "ase" | "aseprite" | "jpg" | "jpeg" => Self::Picture,
            "tsx" | "tsj" | "tx" | "tj" | "tiled-project" => {
                Self::NotALevel("give a Tiled map (.tmx, .tmj) or world (.world)")
            }
            "ldtkl" => Self::NotALevel("give the .ldtk project that this level belongs to"),
            "fmp" => Self::NotALevel("in Mappy, save it as .map, and give that with --size"),
            "nss" => Self::NotALevel("in NEXXT, save the screen as .nam, and give that"),
            _ => Self::Headerless,
        }
    }

    fn of_json(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Keys {
            levels: Option<IgnoredAny>,
            maps: Option<IgnoredAny>,
            patterns: Option<IgnoredAny>,
        }
        Ok(match reader::from_json(text)? {
            Keys { levels: Some(_), .. } => Self::Ldtk,
            Keys { maps: None, patterns: None, .. } => Self::TiledMap,
            Keys { .. } => Self::TiledWorld,
        })
    }
}

/// What the readers keep from one file to the next.
#[derive(Default)]
struct Shared {
    tiled: tiled::Shared,
    pictures: picture::Seen,
}

fn read_file(
    reader: &mut Reader,
    shared: &mut Shared,
    path: &Path,
    size: Option<Size>,
) -> Result<(), Problem> {
    let mut format = Format::of(path);
    if let Format::Json = format {
        format = Format::of_json(&reader.text(path)?)?;
    }
    match format {
        Format::TiledMap | Format::Json => tiled::read_map(reader, &mut shared.tiled, path, None),
        Format::TiledWorld => tiled::read_world(reader, &mut shared.tiled, path),
        Format::Ldtk => ldtk::read(reader, path),
        Format::Csv => csv::read(reader, path),
        Format::NameTable => headerless::read_name_table(reader, path, size),
        Format::Headerless => headerless::read(reader, path, size),
        Format::Picture => picture::read(reader, &mut shared.pictures, path),
        Format::NotALevel(remedy) => Err(Problem::NotALevel(remedy)),
    }
}

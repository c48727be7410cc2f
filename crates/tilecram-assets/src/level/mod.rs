//! Levels: tile layers and entities, from Tiled, LDtk, CSV and headerless files.

mod csv;
mod error;
mod headerless;
mod ldtk;
pub mod limits;
mod model;
mod reader;
mod tiled;

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use error::{Error, Problem};
pub use model::{
    Entity, Flips, Layer, Level, Place, Properties, Sheet, Tile, Tileset, Value, World,
};
use reader::Reader;

use crate::Size;

/// Reads several files as one set of levels, in order.
///
/// `size` is the size of each map in a headerless file. A file that several others name is read once.
pub fn read(paths: &[impl AsRef<Path>], size: Option<Size>) -> Result<World, Error> {
    let mut reader = Reader::default();
    for path in paths {
        let path = path.as_ref();
        read_file(&mut reader, path, size).map_err(|problem| problem.in_file(path))?;
    }
    Ok(reader.finish())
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
        Ok(match serde_json::from_str(text)? {
            Keys { levels: Some(_), .. } => Self::Ldtk,
            Keys { maps: None, patterns: None, .. } => Self::TiledMap,
            Keys { .. } => Self::TiledWorld,
        })
    }
}

fn read_file(reader: &mut Reader, path: &Path, size: Option<Size>) -> Result<(), Problem> {
    let mut format = Format::of(path);
    if let Format::Json = format {
        format = Format::of_json(&reader.text(path)?)?;
    }
    match format {
        Format::TiledMap | Format::Json => tiled::read_map(reader, path, None),
        Format::TiledWorld => tiled::read_world(reader, path),
        Format::Ldtk => ldtk::read(reader, path),
        Format::Csv => csv::read(reader, path),
        Format::NameTable => headerless::read_name_table(reader, path, size),
        Format::Headerless => headerless::read(reader, path, size),
        Format::NotALevel(remedy) => Err(Problem::NotALevel(remedy)),
    }
}

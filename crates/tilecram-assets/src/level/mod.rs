//! Levels: tile layers and entities, from Tiled, LDtk, Map Builder, NEXXT, CSV, typed text, headerless files and pictures.

mod csv;
mod error;
mod format;
mod gbm;
mod given;
mod headerless;
mod ldtk;
mod letters;
pub mod limits;
mod model;
mod nexxt;
mod painted;
mod picture;
mod properties;
mod reader;
mod tally;
mod tiled;
mod tileset;

use std::path::{Path, PathBuf};

pub use error::{Error, Problem, Stray};
use format::{Contents, Format};
use given::Given;
pub use model::{Entity, Flips, Layer, Level, Place, Tile, World, may_mean};
pub use properties::{Properties, Value};
use reader::Reader;
pub use tileset::{Pixels, Sheet, Tileset};

use crate::{FileSource, Size};

/// What some kinds of file do not say for themselves.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Cells in each map of a headerless file.
    pub size: Option<Size>,
    /// Pixels in a cell, for pictures and bare cells.
    pub cell: Option<Size>,
    /// The tiles that bare cells stand for, and that a picture's cells are numbered by: a picture, or a NEXXT session.
    pub tileset: Option<PathBuf>,
    /// Each character of a file that is no editor's is a cell.
    pub letters: bool,
}

/// Reads several files as one set of levels, in order. A file that several others name is read once.
pub fn read(
    files: &dyn FileSource,
    paths: &[impl AsRef<Path>],
    hints: &Hints,
) -> Result<World, Error> {
    let mut reader = Reader::new(files, hints.cell.unwrap_or(Size::new(8, 8)));
    let mut shared = Shared::default();
    if let Some(path) = &hints.tileset {
        let given = Given::open(&mut reader, path, hints.cell);
        shared.given = Some(given.map_err(|problem| problem.in_file(path))?);
    }
    // A project is no level, but says what the classes of every map are.
    let mut paths = Vec::from_iter(paths.iter().map(AsRef::as_ref));
    paths.sort_by_key(|path| Format::of(path) != Format::TiledProject);
    for &path in &paths {
        read_file(&mut reader, &mut shared, path, hints)
            .map_err(|problem| problem.in_file(path))?;
    }
    if let ([project, ..], []) = (&paths[..], &*reader.levels()) {
        return Err(Problem::NotALevel(format::GIVE_A_TILED_MAP).in_file(project));
    }
    if let Some((given, path)) = shared.given.zip(hints.tileset.as_ref()) {
        let is_used = paths.iter().any(|path| is_picture(path));
        given.illustrate(&mut reader, is_used).map_err(|problem| problem.in_file(path))?;
    }
    Ok(reader.finish())
}

/// Whether `path` is a picture. Without a tileset, its tiles are known only by where each first appears.
pub fn is_picture(path: &Path) -> bool {
    Format::of(path) == Format::Picture
}

/// Whether `path` is a file of bare cells, which `size` applies to.
pub fn is_headerless(path: &Path) -> bool {
    matches!(Format::of(path), Format::Headerless | Format::NameTable)
}

/// Whether `letters` applies to `path`.
pub fn may_be_letters(path: &Path) -> bool {
    matches!(Format::of(path), Format::Csv | Format::Headerless)
}

/// What the readers keep from one file to the next.
#[derive(Default)]
struct Shared {
    given: Option<Given>,
    tiled: tiled::Shared,
    pictures: picture::Seen,
}

fn read_file(
    reader: &mut Reader,
    shared: &mut Shared,
    path: &Path,
    hints: &Hints,
) -> Result<(), Problem> {
    let named = Format::of(path);
    let format = match named {
        Format::TiledMap
        | Format::TiledWorld
        | Format::Ldtk
        | Format::Json
        | Format::MapBuilder
        | Format::Nexxt => Contents::of(&reader.bytes(path)?).settle(named)?,
        _ => named,
    };
    match format {
        Format::TiledMap | Format::Json => tiled::read_map(reader, &mut shared.tiled, path, None),
        Format::TiledWorld => tiled::read_world(reader, &mut shared.tiled, path),
        Format::TiledProject => shared.tiled.projects.choose(reader, path),
        Format::Ldtk => ldtk::read(reader, path),
        Format::MapBuilder => gbm::read(reader, path, hints.tileset.is_none()),
        Format::Nexxt => nexxt::read(reader, path),
        Format::Csv | Format::NameTable | Format::Headerless => {
            read_bare(reader, path, format, hints)
        }
        Format::Picture => {
            let tileset = shared.given.as_ref().map(Given::for_pictures).transpose()?;
            picture::read(reader, &mut shared.pictures, path, tileset)
        }
        Format::NotALevel(remedy) => Err(Problem::NotALevel(remedy)),
    }
}

/// Almost any file can pass for bare cells, so one that looks like something else is tried before it is refused.
fn read_bare(
    reader: &mut Reader,
    path: &Path,
    format: Format,
    hints: &Hints,
) -> Result<(), Problem> {
    let bytes = reader.bytes(path)?;
    let is_letters = hints.letters && may_be_letters(path);
    let result = match format {
        _ if is_letters => letters::read(reader, path, &bytes),
        Format::Csv => csv::read(reader, path, &bytes),
        Format::NameTable => headerless::read_name_table(reader, path, &bytes, hints.size),
        _ => headerless::read(reader, path, &bytes, hints.size),
    };
    let contents = Contents::of(&bytes);
    let is_not_text = format == Format::Csv && contents.format == Some(Format::Headerless);
    match result {
        // The flag says that it is text, whatever its name.
        _ if contents.format == Some(if is_letters { Format::Csv } else { format }) => result,
        Err(_) if contents.is_certain || is_not_text => Err(contents.into_problem()),
        Ok(()) if contents.is_certain => {
            reader.warn(
                path,
                format_args!("it is read as bare cells, but {}", contents.into_problem()),
            );
            Ok(())
        }
        _ => result,
    }
}

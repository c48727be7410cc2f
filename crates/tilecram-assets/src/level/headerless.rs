//! Files of one byte for each cell, such as Mappy's .map and NEXXT's .nam.

use std::path::Path;

use super::{Layer, Level, Problem, Reader, Tile};
use crate::{Grid, Size};

const NAME_TABLE: Size = Size::new(32, 30);
const ATTRIBUTES: Size = Size::new(8, 8);

/// Maps of `size`, back to back.
pub(super) fn read(reader: &mut Reader, path: &Path, size: Option<Size>) -> Result<(), Problem> {
    let bytes = reader.bytes(path)?;
    let size = size.ok_or(Problem::NeedsSize(bytes.len()))?;
    add_maps(reader, path, &bytes, size)
}

/// An NES screen. Its attribute bytes, if it has them, become a hidden layer.
pub(super) fn read_name_table(
    reader: &mut Reader,
    path: &Path,
    size: Option<Size>,
) -> Result<(), Problem> {
    let bytes = reader.bytes(path)?;
    let size = size.unwrap_or(NAME_TABLE);
    if size != NAME_TABLE || bytes.len() != NAME_TABLE.area() + ATTRIBUTES.area() {
        return add_maps(reader, path, &bytes, size);
    }
    let (names, attributes) = bytes.split_at(NAME_TABLE.area());
    let mut level = Level::bare(path, cells(reader, names, NAME_TABLE)?, reader.cell);
    let attributes =
        Layer::bare("attributes", cells(reader, attributes, ATTRIBUTES)?, Size::new(32, 32));
    level.layers.push(Layer { visible: false, ..attributes });
    reader.add_level(level)
}

fn add_maps(reader: &mut Reader, path: &Path, bytes: &[u8], size: Size) -> Result<(), Problem> {
    if !bytes.len().is_multiple_of(size.area()) {
        return Err(Problem::PartialMap { bytes: bytes.len(), size });
    }
    for (number, map) in bytes.chunks(size.area()).enumerate() {
        let mut level = Level::bare(path, cells(reader, map, size)?, reader.cell);
        if bytes.len() > map.len() {
            level.name = format!("{} {number}", level.name);
        }
        reader.add_level(level)?;
    }
    Ok(())
}

fn cells(reader: &mut Reader, bytes: &[u8], size: Size) -> Result<Grid<Option<Tile>>, Problem> {
    reader.reserve(size)?;
    Ok(Grid::new(size, bytes.iter().map(|&id| Some(Tile::bare(id.into()))).collect()))
}

//! Files of one byte for each cell, such as Mappy's .map, and NEXXT's .nam and .map.

use std::path::Path;

use super::{Layer, Level, Problem, Reader, Tile};
use crate::{Grid, Size};

pub(super) const NAME_TABLE: Size = Size::new(32, 30);
/// The name of the hidden layer that holds an NES screen's attribute bytes.
pub(super) const ATTRIBUTES: &str = "attributes";

/// Each attribute byte is for 4x4 cells.
pub(super) fn attributes_for(cells: Size) -> Size {
    Size::new(cells.width.div_ceil(4), cells.height.div_ceil(4))
}

/// Maps of `size`, back to back; or one of NEXXT's, which ends with its own size.
pub(super) fn read(
    reader: &mut Reader,
    path: &Path,
    bytes: &[u8],
    size: Option<Size>,
) -> Result<(), Problem> {
    match (size, nexxt_map(bytes)) {
        (None, Some((own, bytes))) => add_screen(reader, path, bytes, own),
        (Some(size), Some((own, bytes))) if size == own => add_screen(reader, path, bytes, own),
        (Some(size), _) => add_maps(reader, path, bytes, size),
        (None, None) => Err(Problem::NeedsSize(bytes.len())),
    }
}

/// The size in the last four bytes and what comes before them, if that is such a map, with attributes or without.
fn nexxt_map(bytes: &[u8]) -> Option<(Size, &[u8])> {
    let (rest, &[a, b, c, d]) = bytes.split_last_chunk()?;
    let size = Size::new(u16::from_le_bytes([a, b]).into(), u16::from_le_bytes([c, d]).into());
    let attributes = rest.len().checked_sub(size.area())?;
    // NEXXT makes nothing smaller, and smaller numbers are likely to be the last cells of some other map.
    let is_likely = size.width.min(size.height) >= 4;
    (is_likely && [0, attributes_for(size).area()].contains(&attributes)).then_some((size, rest))
}

pub(super) fn read_name_table(
    reader: &mut Reader,
    path: &Path,
    bytes: &[u8],
    size: Option<Size>,
) -> Result<(), Problem> {
    let size = size.unwrap_or(NAME_TABLE);
    if size == NAME_TABLE && bytes.len() == size.area() + attributes_for(size).area() {
        add_screen(reader, path, bytes, size)
    } else {
        add_maps(reader, path, bytes, size)
    }
}

/// An NES screen of any size. Its attribute bytes, if they follow its cells, become a hidden layer.
pub(super) fn add_screen(
    reader: &mut Reader,
    path: &Path,
    bytes: &[u8],
    size: Size,
) -> Result<(), Problem> {
    let (names, attributes) = bytes.split_at(size.area());
    let mut level = Level::bare(path, cells(reader, names, size)?, reader.cell);
    if !attributes.is_empty() {
        let attributes = cells(reader, attributes, attributes_for(size))?;
        level.layers.push(Layer::of_values(ATTRIBUTES, attributes, Size::new(32, 32)));
    }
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

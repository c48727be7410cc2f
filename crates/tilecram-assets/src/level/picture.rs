//! A picture of a whole map. It is its own tileset: each cell is the first tile that looks the same.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Flips, Level, Problem, Reader, Tile, Tileset};
use crate::picture::{Picture, Rgba};
use crate::{Grid, Size};

/// The tiles of all the pictures so far, by their pixels.
pub(super) type Seen = FxHashMap<Grid<Rgba>, Tile>;

pub(super) fn read(reader: &mut Reader, seen: &mut Seen, path: &Path) -> Result<(), Problem> {
    let picture =
        Picture::read(reader.files, path).map_err(|error| Problem::Picture(error.problem))?;
    let (pixels, cell) = (picture.size(), reader.cell);
    if (pixels.width % cell.width, pixels.height % cell.height) != (0, 0) {
        return Err(Problem::PartialCell { picture: pixels, cell });
    }
    let size = Size::new(pixels.width / cell.width, pixels.height / cell.height);
    reader.reserve(size)?;
    let tileset = Some(reader.add_tileset(Tileset::of_picture(path, cell))?);
    let cells = Grid::from_fn(size, |column, row| {
        let look = Grid::from_fn(cell, |x, y| {
            let colour = picture.colour(column * cell.width + x, row * cell.height + y);
            // Editors leave any colour under a clear pixel.
            if colour.is_clear() { Rgba::CLEAR } else { colour }
        });
        let id = (row * size.width + column) as u32;
        Some(*seen.entry(look).or_insert(Tile { tileset, id, flips: Flips::NONE }))
    });
    reader.add_level(Level::bare(path, cells, cell))
}

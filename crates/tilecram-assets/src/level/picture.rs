//! A picture of a whole map. Each cell is the first tile that looks the same: in the tileset, if one is given, and
//! otherwise in the pictures themselves.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::tileset::still;
use super::{Flips, Level, Pixels, Problem, Reader, Sheet, Stray, Tile, Tileset};
use crate::picture::{Picture, Rgba};
use crate::{Grid, Size};

/// The tiles so far, by their pixels.
pub(super) type Seen = FxHashMap<Grid<Rgba>, Tile>;

pub(super) fn read(
    reader: &mut Reader,
    seen: &mut Seen,
    path: &Path,
    given: Option<&Tileset>,
) -> Result<(), Problem> {
    let cut = Cut::read(reader, &Sheet::new(path, reader.cell))?;
    reader.reserve(cut.size)?;
    let cells = match given.and_then(|tileset| Some((tileset, tileset.sheet.as_ref()?))) {
        Some((tileset, sheet)) => {
            if seen.is_empty() {
                learn(reader, seen, tileset, sheet)
                    .map_err(|problem| problem.in_other_file(&sheet.path))?;
            }
            number_by(seen, &cut, &sheet.path)?
        }
        None => {
            let tileset = reader.add_tileset(Tileset::of_sheet(Sheet::new(path, cut.cell)))?;
            cut.add_to(seen, tileset)
        }
    };
    reader.add_level(Level::bare(path, cells, cut.cell))
}

fn learn(
    reader: &mut Reader,
    seen: &mut Seen,
    tileset: &Tileset,
    sheet: &Sheet,
) -> Result<(), Problem> {
    let cut = Cut::read(reader, sheet)?;
    if cut.size.area() > 0x10000 {
        return Err(Problem::TileId(cut.size.area() as u32 - 1));
    }
    cut.add_to(seen, reader.add_tileset(tileset.clone())?);
    Ok(())
}

/// A tile as it stands is preferred to any that must be flipped.
fn number_by(tiles: &Seen, cut: &Cut, sheet: &Path) -> Result<Grid<Option<Tile>>, Problem> {
    let cells = Grid::from_fn(cut.size, |column, row| {
        (0..4).map(Flips::from_bits).find_map(|flips| {
            tiles.get(&cut.look((column, row), flips)).map(|&tile| Tile { flips, ..tile })
        })
    });
    let mut strays = cut.size.positions().filter(|&at| cells[at].is_none());
    let Some(cell) = strays.next() else { return Ok(cells) };
    let (look, corner) = (cut.look(cell, Flips::NONE), cut.corner(cell));
    let compared = tiles.iter().filter_map(|(pixels, tile)| {
        let mut differing = cut.cell.positions().filter(|&at| pixels[at] != look[at]);
        let (x, y) = differing.next()?;
        Some((tile.id, 1 + differing.count(), (corner.0 + x, corner.1 + y)))
    });
    let nearest = compared.min_by_key(|&(id, differing, _)| (differing, id)).unwrap_or_default();
    let stray = Stray { cell, corner, sheet: sheet.into(), count: 1 + strays.count(), nearest };
    Err(Problem::NotInTileset(Box::new(stray)))
}

/// A picture that is a whole number of cells.
struct Cut {
    picture: Picture,
    cell: Size,
    /// In cells.
    size: Size,
}

impl Cut {
    fn read(reader: &mut Reader, sheet: &Sheet) -> Result<Self, Problem> {
        let picture = match &sheet.pixels {
            Pixels::Palettes(picture) => picture.clone(),
            _ => still(reader.files, &sheet.path, reader.warnings())
                .map_err(|error| Problem::Picture(error.problem))?,
        };
        let (pixels, cell) = (picture.size(), sheet.tile_size);
        if (pixels.width % cell.width, pixels.height % cell.height) != (0, 0) {
            return Err(Problem::PartialCell { picture: pixels, cell });
        }
        Ok(Self { picture, cell, size: sheet.tiles_in(pixels) })
    }

    fn corner(&self, (column, row): (usize, usize)) -> (usize, usize) {
        (column * self.cell.width, row * self.cell.height)
    }

    fn look(&self, cell: (usize, usize), flips: Flips) -> Grid<Rgba> {
        let (left, top) = self.corner(cell);
        Grid::from_fn(self.cell, |x, y| {
            let (x, y) = flips.undo((x, y), self.cell).unwrap_or_default();
            let colour = self.picture.colour(left + x, top + y);
            // Editors leave any colour under a clear pixel.
            if colour.is_clear() { Rgba::CLEAR } else { colour }
        })
    }

    /// Makes each cell that is new a tile of `tileset`, and gives every cell's tile.
    fn add_to(&self, seen: &mut Seen, tileset: u16) -> Grid<Option<Tile>> {
        Grid::from_fn(self.size, |column, row| {
            let id = (row * self.size.width + column) as u32;
            let tile = Tile { tileset: Some(tileset), id, ..Tile::bare(0) };
            Some(*seen.entry(self.look((column, row), Flips::NONE)).or_insert(tile))
        })
    }
}

//! The cells that some maps use.

use std::collections::BTreeSet;

use tilecram_assets::level::{Sheet, Tile, Tileset};
use tilecram_assets::{Grid, Size};

use super::Error;
use crate::map::numbering::Cut;

/// A tile, whose tileset is a position among [`Inventory::sheets`]. None is an empty cell.
pub type Cell = Option<Tile>;
/// The 2x2 cells of 8x8 pixels that share a palette on the NES, in rows.
pub type Area = [Cell; 4];

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The first one's tiles keep their ids.
    pub sheets: Vec<Sheet>,
    pub cells: BTreeSet<Cell>,
    /// Empty, unless cells share palettes.
    pub areas: BTreeSet<Area>,
}

/// A set's screens in the terms of its inventory.
pub struct Screens<'a> {
    cuts: &'a [Cut<'a>],
    /// For each of the inventory's sheets, the set's number for its tileset.
    pub tilesets: Vec<u16>,
    pub grids: Vec<Grid<Cell>>,
}

impl<'a> Screens<'a> {
    pub fn new(cuts: &'a [Cut<'a>]) -> Self {
        let used =
            cuts.iter().flat_map(|cut| cut.cells.cells()).filter_map(|cell| cell.as_ref()?.tileset);
        let tilesets = Vec::from_iter(BTreeSet::from_iter(used));
        let position =
            |tileset| tilesets.binary_search(&tileset).ok().map(|position| position as u16);
        let cell = |cell: &Cell| {
            cell.map(|tile| Tile { tileset: tile.tileset.and_then(position), ..tile })
        };
        Self { cuts, grids: cuts.iter().map(|cut| cut.cells.map(cell)).collect(), tilesets }
    }

    pub fn inventory(&self, tilesets: &[Tileset], has_areas: bool) -> Result<Inventory, Error> {
        let is_bare = |grid: &Grid<Cell>, at| grid[at].is_some_and(|tile| tile.tileset.is_none());
        if let Some(place) =
            self.find(is_bare).or_else(|| self.tilesets.is_empty().then(|| self.place(0, (0, 0))))
        {
            return Err(Error::NoTileset(place));
        }
        let sheet = |&number: &u16| {
            let Tileset { name, sheet, .. } = &tilesets[usize::from(number)];
            sheet.clone().ok_or_else(|| {
                Error::NoPicture(format!("the tileset {name:?} has no single picture"))
            })
        };
        let areas = self.grids.iter().filter(|_| has_areas).flat_map(|grid| {
            let size = Size::new(grid.width().div_ceil(2), grid.height().div_ceil(2));
            size.positions().map(|(x, y)| area(grid, (2 * x, 2 * y)))
        });
        let inventory = Inventory {
            sheets: self.tilesets.iter().map(sheet).collect::<Result<_, _>>()?,
            cells: self.grids.iter().flat_map(Grid::cells).copied().collect(),
            areas: areas.collect(),
        };
        self.check_sizes(&inventory.sheets)?;
        Ok(inventory)
    }

    fn check_sizes(&self, sheets: &[Sheet]) -> Result<(), Error> {
        for Sheet { path, tile_size: size, .. } in sheets {
            if let Some(index) = self.cuts.iter().position(|cut| cut.screen.cell_size != *size) {
                let (place, cell) =
                    (self.cuts[index].screen.source.clone(), self.cuts[index].screen.cell_size);
                return Err(Error::OtherSize {
                    place,
                    sheet: path.display().to_string(),
                    size: *size,
                    cell,
                });
            }
        }
        Ok(())
    }

    /// The first place that `is_wanted`, as a message names it.
    pub fn find(&self, is_wanted: impl Fn(&Grid<Cell>, (usize, usize)) -> bool) -> Option<String> {
        self.grids.iter().enumerate().find_map(|(index, grid)| {
            Some(self.place(index, grid.size().positions().find(|&at| is_wanted(grid, at))?))
        })
    }

    fn place(&self, grid: usize, (x, y): (usize, usize)) -> String {
        let screen = self.cuts[grid].screen;
        format!(
            "{}, cell {},{}",
            screen.source,
            screen.corner.0 + x as i64,
            screen.corner.1 + y as i64
        )
    }
}

/// The area that holds a cell. Where the screen ends inside it, its last cells repeat.
pub fn area(grid: &Grid<Cell>, (x, y): (usize, usize)) -> Area {
    let cell = |right: usize, down: usize| {
        grid[((x & !1 | right).min(grid.width() - 1), (y & !1 | down).min(grid.height() - 1))]
    };
    [cell(0, 0), cell(1, 0), cell(0, 1), cell(1, 1)]
}

//! What tiles look like, from their tilesets' pictures.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_assets::level::{Flips, Sheet, Tile, Tileset};
use tilecram_assets::picture::{MAX_PIXELS, Picture, Rgba};
use tilecram_assets::{FileSource, Grid, Size};

use super::numbering::Legend;

/// Tiles in a row of a [`sheet`](Art::sheet).
pub const SHEET_COLUMNS: usize = 16;

/// The pictures of the tilesets that are in use. One that is missing stops nothing: its tiles are blank.
#[derive(Clone, Debug, Default)]
pub struct Art {
    sheets: BTreeMap<u16, (Sheet, Picture)>,
}

impl Art {
    pub fn read(
        files: &dyn FileSource,
        tilesets: &[Tileset],
        legend: &Legend,
        warnings: &mut Vec<String>,
    ) -> Self {
        let used: BTreeSet<u16> =
            legend.meanings().iter().filter_map(|(_, tile)| tile.tileset).collect();
        let mut sheets = BTreeMap::new();
        for index in used {
            let Tileset { name, sheet, .. } = &tilesets[usize::from(index)];
            let mut warn = |cause| warnings.push(format!("{name:?} cannot be drawn: {cause}"));
            match sheet.as_ref().map(|sheet| (sheet, Picture::read(files, &sheet.path))) {
                Some((sheet, Ok(picture))) => drop(sheets.insert(index, (sheet.clone(), picture))),
                Some((_, Err(error))) => warn(error.to_string()),
                None => warn("the tileset has no single picture".into()),
            }
        }
        Self { sheets }
    }

    /// The size of the largest tile. None if there is no picture.
    pub fn tile_size(&self) -> Option<Size> {
        let drawn = self
            .sheets
            .values()
            .filter(|(sheet, picture)| sheet.corner(0, picture.size()).is_some());
        drawn.map(|(sheet, _)| sheet.tile_size).max().filter(|size| size.area() > 0)
    }

    /// A picture of cells. It keeps the palette, if there is just one.
    pub fn draw(&self, cells: &Grid<Option<Tile>>) -> Option<Picture> {
        let tile = self.tile_size()?;
        let size = Size::new(cells.width() * tile.width, cells.height() * tile.height);
        if size.area() > MAX_PIXELS {
            return None;
        }
        let source = |x: usize, y: usize| {
            self.source(cells[(x / tile.width, y / tile.height)]?, x % tile.width, y % tile.height)
        };
        Some(match self.sheets.values().collect::<Vec<_>>()[..] {
            [(_, Picture::Indexed { pixels, palette })] => Picture::Indexed {
                pixels: Grid::from_fn(size, |x, y| source(x, y).map_or(0, |(_, at)| pixels[at])),
                palette: palette.clone(),
            },
            _ => Picture::Direct(Grid::from_fn(size, |x, y| {
                source(x, y).map_or(Rgba::CLEAR, |(picture, (x, y))| picture.colour(x, y))
            })),
        })
    }

    /// One tile at its own size, if its tileset's picture holds it.
    pub fn tile(&self, tile: Tile) -> Option<Grid<Rgba>> {
        let (sheet, picture) = self.sheets.get(&tile.tileset?)?;
        sheet.corner(tile.id, picture.size()).filter(|_| sheet.tile_size.area() > 0)?;
        Some(Grid::from_fn(sheet.tile_size, |x, y| {
            self.source(tile, x, y).map_or(Rgba::CLEAR, |(picture, (x, y))| picture.colour(x, y))
        }))
    }

    /// The tile for each byte up to `last`, in rows of [`SHEET_COLUMNS`].
    pub fn sheet(&self, last: u8, tile: impl Fn(u8) -> Option<Tile>) -> Option<Picture> {
        let size = Size::new(SHEET_COLUMNS, usize::from(last) / SHEET_COLUMNS + 1);
        self.draw(&Grid::from_fn(size, |x, y| tile((y * SHEET_COLUMNS + x) as u8)))
    }

    /// Where a pixel of a tile comes from, with its flips undone.
    fn source(&self, tile: Tile, x: usize, y: usize) -> Option<(&Picture, (usize, usize))> {
        let (sheet, picture) = self.sheets.get(&tile.tileset?)?;
        let (left, top) = sheet.corner(tile.id, picture.size())?;
        let Size { width, height } = sheet.tile_size;
        let mirrored = |flip, at: usize, side: usize| {
            if tile.flips.contains(flip) { side.checked_sub(at + 1) } else { Some(at) }
        };
        let (x, y) =
            (mirrored(Flips::HORIZONTAL, x, width)?, mirrored(Flips::VERTICAL, y, height)?);
        let (x, y) = if tile.flips.contains(Flips::DIAGONAL) { (y, x) } else { (x, y) };
        (x < width && y < height).then_some((picture, (left + x, top + y)))
    }
}

//! What tiles look like, from their tilesets' pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tilecram_assets::level::{Sheet, Tile, Tileset};
use tilecram_assets::picture::{MAX_PIXELS, Picture, Rgba};
use tilecram_assets::{FileSource, Grid, Size};
use tilecram_target::video::ColourFormat;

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
            let nes_colour = |number: u8| ColourFormat::Nes.decode(number.into());
            let read = sheet.as_ref().map(|sheet| (sheet, sheet.read(files, nes_colour, warnings)));
            let mut warn = |cause| warnings.push(format!("{name:?} cannot be drawn: {cause}"));
            match read {
                Some((sheet, Ok(picture))) => drop(sheets.insert(index, (sheet.clone(), picture))),
                Some((_, Err(error))) => warn(error.to_string()),
                None => warn("the tileset has no single picture".into()),
            }
        }
        Self { sheets }
    }

    pub fn picture(&self, tileset: u16) -> Option<&Picture> {
        self.sheets.get(&tileset).map(|(_, picture)| picture)
    }

    /// Each picture, with its file.
    pub fn files(&self) -> Vec<(&Path, &Picture)> {
        self.sheets.values().map(|(sheet, picture)| (sheet.path.as_path(), picture)).collect()
    }

    /// With other pictures, in the order of [`files`](Self::files).
    pub fn with_pictures(&self, pictures: &[Picture]) -> Self {
        let sheets = self.sheets.iter().zip(pictures);
        Self {
            sheets: sheets.map(|((&at, old), new)| (at, (old.0.clone(), new.clone()))).collect(),
        }
    }

    /// Which of those a pixel of a cell comes from, and where. None if the cell has a palette of its own.
    pub fn locate(&self, tile: Tile, at: (usize, usize)) -> Option<(usize, (usize, usize))> {
        let tileset = tile.tileset.filter(|_| tile.palette.is_none())?;
        let (sheet, picture) = self.sheets.get(&tileset)?;
        let ((left, top), (x, y)) =
            (sheet.corner(tile.id, picture.size())?, tile.flips.undo(at, sheet.tile_size)?);
        Some((self.sheets.range(..tileset).count(), (left + x, top + y)))
    }

    /// The size of the largest tile. None if there is no picture.
    pub fn tile_size(&self) -> Option<Size> {
        let drawn = self
            .sheets
            .values()
            .filter(|(sheet, picture)| sheet.corner(0, picture.size()).is_some());
        drawn
            .map(|(sheet, _)| sheet.tile_size)
            .max()
            .filter(|size| (1..=MAX_PIXELS).contains(&size.area()))
    }

    /// A picture of cells. It keeps the palette, if there is just one.
    pub fn draw(&self, cells: &Grid<Option<Tile>>) -> Option<Picture> {
        let tile = self.tile_size()?;
        let size = Size::new(cells.width() * tile.width, cells.height() * tile.height);
        if size.area() > MAX_PIXELS {
            return None;
        }
        let cell = |x: usize, y: usize| cells[(x / tile.width, y / tile.height)];
        let within = |x: usize, y: usize| (x % tile.width, y % tile.height);
        Some(match self.sheets.values().collect::<Vec<_>>()[..] {
            [(_, Picture::Indexed { palette, .. })] => {
                let blank = palette.iter().position(|colour| colour.is_clear()).unwrap_or(0) as u8;
                let index = |x, y| self.pixel(cell(x, y)?, within(x, y))?.0;
                Picture::Indexed {
                    pixels: Grid::from_fn(size, |x, y| index(x, y).unwrap_or(blank)),
                    palette: palette.clone(),
                }
            }
            _ => Picture::Direct(Grid::from_fn(size, |x, y| {
                cell(x, y).map_or(Rgba::CLEAR, |cell| self.colour(cell, within(x, y)))
            })),
        })
    }

    /// One tile at its own size, if its tileset's picture holds it.
    pub fn tile(&self, tile: Tile) -> Option<Grid<Rgba>> {
        let (sheet, picture) = self.sheets.get(&tile.tileset?)?;
        sheet
            .corner(tile.id, picture.size())
            .filter(|_| (1..=MAX_PIXELS).contains(&sheet.tile_size.area()))?;
        Some(Grid::from_fn(sheet.tile_size, |x, y| self.colour(tile, (x, y))))
    }

    /// The tile for each number up to `last`, in rows of [`SHEET_COLUMNS`].
    pub fn sheet(&self, last: u16, tile: impl Fn(u16) -> Option<Tile>) -> Option<Picture> {
        let size = Size::new(SHEET_COLUMNS, usize::from(last) / SHEET_COLUMNS + 1);
        self.draw(&Grid::from_fn(size, |x, y| tile((y * SHEET_COLUMNS + x) as u16)))
    }

    fn colour(&self, tile: Tile, at: (usize, usize)) -> Rgba {
        self.pixel(tile, at).map_or(Rgba::CLEAR, |(_, colour)| colour)
    }

    /// A pixel of a tile as its cell shows it: its index, if the picture has those, and its colour.
    fn pixel(&self, tile: Tile, at: (usize, usize)) -> Option<(Option<u8>, Rgba)> {
        let (sheet, picture) = self.sheets.get(&tile.tileset?)?;
        let ((left, top), (x, y)) =
            (sheet.corner(tile.id, picture.size())?, tile.flips.undo(at, sheet.tile_size)?);
        Some(match picture {
            Picture::Indexed { pixels, palette } => {
                let index = sheet.recoloured(*pixels.get(left + x, top + y)?, tile.palette);
                (Some(index), palette[usize::from(index)])
            }
            Picture::Direct(pixels) => (None, *pixels.get(left + x, top + y)?),
        })
    }
}

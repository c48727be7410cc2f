//! A slot's tile map, through which its tiles show as a screen.

use std::array;
use std::ops::Range;

use tilecram_assets::{Grid, Size};
use tilecram_target::video::{Cell, Record};

use super::PictureError;
use super::palette::Palette;
use super::retile::{Place, Screen, Tile};
use crate::stream::Stream;

#[derive(Clone, Debug)]
pub struct TileMap {
    pub stream: Stream,
    /// Where they are in the unpacked bytes.
    pub entries: Range<usize>,
    /// Of the picture.
    pub(super) cells: Size,
    /// The entries from one row to the next.
    pub(super) width: usize,
    pub(super) record: Record,
    pub(super) has_flips: bool,
    /// How many an entry can choose among.
    pub(super) palettes: usize,
    /// How many tiles an entry can tell apart.
    pub(super) numbers: usize,
    /// The number of the stream's first tile.
    pub(super) base_tile: usize,
    pub(super) max_tiles: Option<usize>,
    /// The slot states no length, so a stream that has none holds the tiles up to the highest that the map names.
    pub counts_tiles: bool,
}

impl TileMap {
    fn entry(&self, x: usize, y: usize) -> Range<usize> {
        let start = self.entries.start + (y * self.width + x) * self.record.bytes;
        start..start + self.record.bytes
    }

    fn cell(&self, data: &[u8], x: usize, y: usize) -> Cell {
        self.record.read(&data[self.entry(x, y)]).0
    }

    /// A cell's tile in the stream. Numbers wrap round, as a Game Boy's do from $8800.
    fn index(&self, cell: Cell) -> usize {
        (cell.tile as usize).wrapping_sub(self.base_tile) % self.numbers
    }

    /// Up to the highest that it names. A word that is below the base names another picture's tile.
    pub fn tiles_named(&self, data: &[u8]) -> usize {
        let cells = self.cells.positions().map(|(x, y)| self.cell(data, x, y));
        let own = cells.filter(|cell| cell.tile as usize >= self.base_tile % self.numbers);
        own.map(|cell| self.index(cell) + 1).max().unwrap_or(1)
    }

    /// A cell whose tile is not in the stream is blank.
    pub(super) fn draw(
        &self,
        data: &[u8],
        tiles: &[Tile],
        palettes: usize,
        bits: usize,
    ) -> Grid<u16> {
        Grid::from_fn(Size::new(8 * self.cells.width, 8 * self.cells.height), |x, y| {
            let cell = self.cell(data, x / 8, y / 8);
            let place = (y % 8 * 8 + x % 8) ^ cell.flip.mask(64);
            let pixel = tiles.get(self.index(cell)).map_or(0, |tile| tile[place]);
            ((usize::from(cell.palette) % palettes) << bits) as u16 | u16::from(pixel)
        })
    }

    /// What each cell showed and is to show, from the indices of the `old` and the `new` picture.
    pub(super) fn screen(
        &self,
        data: &[u8],
        old: &Grid<u16>,
        new: &Grid<u16>,
        palette: &Palette,
        bits: usize,
    ) -> Result<Screen, PictureError> {
        let palettes = palette.entries.len() >> bits;
        let place = |(x, y)| {
            let indices = |picture: &Grid<u16>| -> [usize; 64] {
                array::from_fn(|at| picture[(8 * x + at % 8, 8 * y + at / 8)].into())
            };
            let (cell, wanted) = (self.cell(data, x, y), indices(new));
            let shown = usize::from(cell.palette) % palettes;
            // A picture that was matched by colour may have taken a shared colour from any palette.
            let as_drawn =
                Some(wanted[0] >> bits).filter(|&row| wanted.iter().all(|it| it >> bits == row));
            let mut choices = as_drawn.into_iter().chain([shown]).chain(0..palettes);
            let fitting =
                choices.find_map(|row| Some((row, in_palette(&wanted, palette, row, bits)?)));
            let (row, pixels) = fitting.ok_or(PictureError::MixedCell { x: 8 * x, y: 8 * y })?;
            Ok(Place {
                tile: self.index(cell),
                flip: cell.flip,
                palette: if row == shown { cell.palette } else { row as u8 },
                is_changed: pixels != indices(old).map(|index| (index % (1 << bits)) as u8),
                pixels,
            })
        };
        Ok(Screen {
            places: self.cells.positions().map(place).collect::<Result<_, PictureError>>()?,
            has_flips: self.has_flips,
            max_tiles: self.max_tiles,
            numbers: self.numbers
                - if self.record.bytes > 1 { self.base_tile % self.numbers } else { 0 },
        })
    }

    /// Bits that a picture does not show, such as priority, stay.
    pub fn write(&self, screen: &Screen, data: &mut [u8]) {
        for ((x, y), place) in self.cells.positions().zip(&screen.places) {
            let tile = (place.tile.wrapping_add(self.base_tile) % self.numbers) as u32;
            let mut both = Vec::new();
            for cell in
                [self.cell(data, x, y), Cell { tile, palette: place.palette, flip: place.flip }]
            {
                self.record.write(cell, (0, 0), &mut both);
            }
            for (at, byte) in data[self.entry(x, y)].iter_mut().enumerate() {
                *byte ^= both[at] ^ both[at + self.record.bytes];
            }
        }
    }
}

/// The pixels as indices into one of the palettes, if that has all their colours.
fn in_palette(indices: &[usize; 64], palette: &Palette, row: usize, bits: usize) -> Option<Tile> {
    let (entries, mut tile) = (&palette.entries[row << bits..][..1 << bits], [0; 64]);
    for (pixel, &index) in tile.iter_mut().zip(indices) {
        let is_same = |&entry: &_| palette.key(entry) == palette.key(palette.entries[index]);
        let kept = Some(index % entries.len()).filter(|&within| is_same(&entries[within]));
        *pixel = kept.or_else(|| entries.iter().position(is_same))? as u8;
    }
    Some(tile)
}

//! Shows video memory as the machine would.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

use super::background::{COLOURS, SECOND_BANK};
use super::layout::TILE;
use super::{Background, Cell, Chip, Code, Mode, VideoMemory};

impl Background {
    /// The pixels of so many tiles, from `corner` on.
    pub fn render(&self, memory: &VideoMemory, corner: (usize, usize), size: Size) -> Grid<Rgba> {
        let (bytes, colours) = (memory.bytes(), self.target.video.colours);
        let palettes = colours.read(&bytes[COLOURS..]);
        let tile = |(x, y)| self.codes(bytes, &palettes, (corner.0 + x, corner.1 + y));
        let tiles = Vec::from_iter(size.positions().map(tile));
        Grid::from_fn(Size::new(8 * size.width, 8 * size.height), |x, y| {
            colours.decode(tiles[y / 8 * size.width + x / 8][y % 8 * 8 + x % 8])
        })
    }

    /// The 64 pixels at a tile's place.
    fn codes(&self, bytes: &[u8], palettes: &[Code], at: (usize, usize)) -> Vec<Code> {
        let (cell, entry) = (self.cell(bytes, at), bytes[self.entry(at)]);
        let number =
            cell.tile as usize + if self.chip == Chip::Tms9918 { at.1 / 8 * 256 } else { 0 };
        let pixels = match self.chip.holds_tiles() {
            true => bytes[self.tile(number)..][..self.layout.tile_bytes()].to_vec(),
            false => (0..8)
                .flat_map(|line| &bytes[self.line(at, line)..][..self.run()])
                .copied()
                .collect(),
        };
        let layouts = self.chip.layouts(Mode::Tiles).iter();
        let layout =
            layouts.rev().find(|layout| layout.bits == self.layout.bits).unwrap_or(&self.layout);
        let indices = layout.decode(&pixels, TILE).expect("these are one tile's bytes");
        let code = |(pixel, &index): (usize, &u16)| match self.chip {
            Chip::Spectrum => Code::from(entry >> (3 - 3 * index) & 7 | entry >> 3 & 8),
            Chip::Tms9918 => {
                Code::from(bytes[self.tile_colours(number) + pixel / 8] >> (4 * index) & 15)
            }
            Chip::Nes if index == 0 => palettes[0],
            _ => palettes[(usize::from(cell.palette) << self.layout.bits) + usize::from(index)],
        };
        cell.flip.apply(&Vec::from_iter(indices.cells().iter().enumerate().map(code)))
    }

    fn cell(&self, bytes: &[u8], at: (usize, usize)) -> Cell {
        let (entry, record) = (self.entry(at), self.chip.row(Mode::Tiles).map(|row| row.record));
        let read =
            |bytes: &[u8]| record.expect("every chip with a background has tiles").read(bytes).0;
        match self.chip {
            Chip::Spectrum | Chip::Cpc => Cell::default(),
            Chip::Gbc => read(&[bytes[entry], bytes[entry + SECOND_BANK]]),
            Chip::Nes => {
                let (byte, shift) = self.attribute(at);
                Cell { palette: bytes[byte] >> shift & 3, ..read(&bytes[entry..=entry]) }
            }
            _ => read(&bytes[entry..][..self.run()]),
        }
    }
}

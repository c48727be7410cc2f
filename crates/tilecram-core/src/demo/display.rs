//! Where each 8x8 tile of the display is in video memory.

use tilecram_assets::{Grid, Size};
use tilecram_gfx::Format;
use tilecram_target::Chip;

use super::loads::Load;

const NES_ATTRIBUTES: usize = 0x23C0;
/// What the Game Boy's driver adds to an address to mean the second bank.
pub const SECOND_BANK: usize = 0x2000;
pub const SPECTRUM_ATTRIBUTE_LINE: usize = 8;

/// A row of tiles is some *lines* of bytes, in each of which a tile has a *run*.
#[derive(Clone, Copy, Debug)]
pub struct Display {
    pub chip: Chip,
    /// In tiles.
    pub size: Size,
    /// Where it starts in the name table.
    pub corner: (usize, usize),
    pub lines: usize,
    pub run: usize,
}

impl Display {
    pub fn new(format: &Format) -> Self {
        let (chip, bits, screen) = (format.chip, format.layout.bits, format.target.video.screen);
        let (width, height) = (screen.width / 8, screen.height / 8);
        let (width, lines, run) = match chip {
            Chip::Spectrum => (width, 9, 1),
            Chip::Cpc => (width / bits, 8, bits),
            Chip::Sms => (width, 1, 2),
            Chip::Gbc => (width, 2, 1),
            _ => (width, 1, 1),
        };
        Self {
            chip,
            size: Size::new(width, height),
            corner: format.target.video.corner,
            lines,
            run,
        }
    }

    /// A tile of the display, as the name table and the sprites count.
    pub fn place(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.corner.0 + x, self.corner.1 + y)
    }

    pub fn address(&self, tile: (usize, usize), line: usize) -> usize {
        let (x, y) = self.place(tile);
        let row = match self.chip {
            Chip::Spectrum if line == SPECTRUM_ATTRIBUTE_LINE => 0x5800 + y * 32,
            Chip::Spectrum => 0x4000 + y / 8 * 0x800 + line * 0x100 + y % 8 * 32,
            Chip::Cpc => 0xC000 + line * 0x800 + y * 80,
            Chip::Sms => 0x3800 + y * 64,
            Chip::Nes => 0x2000 + y * 32,
            Chip::Tms9918 => 0x1800 + y * 32,
            _ => 0x9800 + line * SECOND_BANK + y * 32,
        };
        row + x * self.run
    }

    /// What a corner must be a multiple of, in tiles, for palettes to fall in place.
    pub fn grain(&self) -> Size {
        if self.chip == Chip::Nes { Size::new(2, 2) } else { Size::new(1, 1) }
    }

    /// The tile at which something of this many tiles starts, to be in the middle.
    pub fn centre(&self, size: Size, grain: Size) -> (usize, usize) {
        let margin =
            |all: usize, used: usize, grain: usize| all.saturating_sub(used) / 2 / grain * grain;
        (
            margin(self.size.width, size.width, grain.width),
            margin(self.size.height, size.height, grain.height),
        )
    }

    /// Makes every tile `blank`, on the machines that name tiles, and all zeros on the rest.
    pub fn clear(&self, blank: usize) -> Vec<Load> {
        let name = (blank as u16).to_le_bytes();
        let row = |(y, line): (usize, usize)| {
            let run = if line == 0 && blank != 0 { &name[..self.run] } else { &[0; 4][..self.run] };
            Load::bytes(self.address((0, y), line), run.repeat(self.size.width))
        };
        Size::new(self.size.height, self.lines).positions().map(row).collect()
    }

    /// The NES's attribute table, for tiles with these palettes from `corner` on. Other machines have none.
    pub fn attributes(&self, corner: (usize, usize), palettes: &Grid) -> Option<Load> {
        (self.chip == Chip::Nes).then(|| {
            let mut table = vec![0; 64];
            for (at, palette) in palettes.size().positions().zip(palettes.cells()) {
                let (x, y) = (corner.0 + at.0, corner.1 + at.1);
                table[y / 4 * 8 + x / 4] |= palette << ((y & 2) * 2 + (x & 2));
            }
            Load::bytes(NES_ATTRIBUTES, table)
        })
    }
}

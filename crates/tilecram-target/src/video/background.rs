//! Where a game keeps its background in video memory.
//!
//! An address here is the chip's own, or the CPU's where video memory is ordinary memory. What neither can reach with
//! 16 bits lies at [`SECOND_BANK`] and [`COLOURS`].

use tilecram_assets::Size;
use tilecram_assets::text::listed_with;

use super::{Chip, PixelLayout};
use crate::Target;

/// Added to an address in the Game Boy Color's video memory.
pub const SECOND_BANK: usize = 0x1_0000;
/// The background's palettes, one after another.
pub const COLOURS: usize = 0x2_0000;
/// Where among those a Game Boy or a Game Boy Color has the palettes of its sprites.
pub const GAME_BOY_SPRITE_COLOURS: usize = 64;
/// Bytes of tiles, or of their colours, for each third of a TMS9918's screen.
pub const THIRD: usize = 0x800;
/// Where a Game Boy has its tiles when bit 4 of LCDC is clear. Tile 0 is then at $9000.
pub const SIGNED_TILES: usize = 0x8800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Background {
    pub target: Target,
    pub chip: Chip,
    pub layout: PixelLayout,
    pub tiles: usize,
    /// The name table or, on a machine without tiles, the screen.
    pub map: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misplaced {
    #[error("--draw is for {}", Target::names_of(|machine| machine.container.is_some()))]
    NoBackground,
    #[error("{0} has no memory for tiles, so --tiles-at does not apply")]
    NoTiles(Target),
    #[error("on {target}, {flag} can be {}", listed_with("or", places.iter().map(|at| format!("${at:04X}"))))]
    Address { target: Target, flag: &'static str, places: &'static [usize] },
}

impl Chip {
    /// Where its tiles can be, and its map. The usual place is first.
    fn places(self) -> [&'static [usize]; 2] {
        match self {
            Self::Spectrum => [&[], &[0x4000, 0xC000]],
            Self::Cpc => [&[], &[0xC000, 0x8000, 0x4000, 0]],
            Self::Tms9918 => [&[0, 0x2000], &[0x1800, 0x1C00, 0x3800, 0x3C00]],
            Self::Sms => [&[0], &[0x3800, 0x3000, 0x2800, 0x2000, 0x1800, 0x1000, 0x800]],
            Self::Nes => [&[0, 0x1000], &[0x2000, 0x2400, 0x2800, 0x2C00]],
            Self::Gb | Self::Gbc => [&[0x8000, SIGNED_TILES], &[0x9800, 0x9C00]],
            _ => [&[], &[]],
        }
    }

    /// The screen is made of tiles that the chip holds, and not of pixels.
    pub fn holds_tiles(self) -> bool {
        !self.places()[0].is_empty()
    }
}

impl Background {
    pub fn new(
        target: Target,
        layout: PixelLayout,
        tiles: Option<u16>,
        map: Option<u16>,
    ) -> Result<Self, Misplaced> {
        let chip = target.video.chip;
        let [tile_places, map_places] = chip.places();
        if map_places.is_empty() {
            return Err(Misplaced::NoBackground);
        } else if tiles.is_some() && !chip.holds_tiles() {
            return Err(Misplaced::NoTiles(target));
        }
        let choose = |flag, given: Option<u16>, places: &'static [usize]| match given {
            Some(given) if places.contains(&given.into()) => Ok(given.into()),
            Some(_) => Err(Misplaced::Address { target, flag, places }),
            None => Ok(places.first().copied().unwrap_or(0)),
        };
        let (tiles, map) =
            (choose("--tiles-at", tiles, tile_places)?, choose("--map-at", map, map_places)?);
        Ok(Self { target, chip, layout, tiles, map })
    }

    /// In tiles. A display may show less.
    pub fn size(&self) -> Size {
        let rows = match self.chip {
            Chip::Cpc => 25,
            Chip::Sms => 28,
            Chip::Nes => 30,
            Chip::Gb | Chip::Gbc => 32,
            _ => 24,
        };
        Size::new(self.pitch() / self.run(), rows)
    }

    /// The tiles that the display shows.
    pub fn visible(&self) -> Size {
        let screen = self.target.video.screen;
        Size::new(self.size().width.min(screen.width / 8), screen.height / 8)
    }

    /// Bytes from a tile's [`entry`](Self::entry) to that of the tile on its right.
    pub fn run(&self) -> usize {
        match self.chip {
            Chip::Cpc => self.layout.bits,
            Chip::Sms => 2,
            _ => 1,
        }
    }

    /// And to that of the tile below.
    pub fn pitch(&self) -> usize {
        if self.chip == Chip::Cpc { 80 } else { 32 * self.run() }
    }

    /// A tile's place in the name table. On the Spectrum it is its attribute, and on the CPC its top line.
    pub fn entry(&self, (x, y): (usize, usize)) -> usize {
        let start = if self.chip == Chip::Spectrum { self.map + 0x1800 } else { self.map };
        start + y * self.pitch() + x * self.run()
    }

    /// One of a tile's eight lines, on a screen of pixels.
    pub fn line(&self, (x, y): (usize, usize), line: usize) -> usize {
        match self.chip {
            Chip::Spectrum => self.map + y / 8 * 0x800 + line * 0x100 + y % 8 * 32 + x,
            _ => self.entry((x, y)) + line * 0x800,
        }
    }

    /// The byte that gives a tile its palette on the NES, and the shift of its two bits.
    pub fn attribute(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.map + 0x3C0 + y / 4 * 8 + x / 4, (y & 2) * 2 + (x & 2))
    }

    /// Every byte that says what is at a tile's place.
    pub fn bytes_of(&self, at: (usize, usize)) -> Vec<usize> {
        let (entry, lines) = (self.entry(at), (0..8).map(|line| self.line(at, line)));
        match self.chip {
            Chip::Spectrum => lines.chain([entry]).collect(),
            Chip::Cpc => lines.flat_map(|line| line..line + self.run()).collect(),
            Chip::Nes => vec![entry, self.attribute(at).0],
            Chip::Gbc => vec![entry, entry + SECOND_BANK],
            _ => (entry..entry + self.run()).collect(),
        }
    }

    /// Where a tile's pixels are. The TMS9918 numbers on from one third of the screen to the next.
    pub fn tile(&self, number: usize) -> usize {
        let (bank, number) =
            if self.chip == Chip::Gbc { (number / 256, number % 256) } else { (0, number) };
        let offset = number * self.layout.tile_bytes();
        let offset = if self.tiles == SIGNED_TILES { offset ^ 0x800 } else { offset };
        bank * SECOND_BANK + self.tiles + offset
    }

    /// Where the TMS9918 has the colours of a tile's rows.
    pub fn tile_colours(&self, number: usize) -> usize {
        self.tile(number) ^ 0x2000
    }

    /// How many tiles the whole map can name, and that keep clear of it.
    pub fn most_tiles(&self) -> usize {
        match self.chip {
            Chip::Sms => self.map / self.layout.tile_bytes(),
            Chip::Gbc => 512,
            _ => 256,
        }
    }

    /// The CPU's addresses that video memory or its registers take.
    pub fn in_memory(&self) -> std::ops::Range<usize> {
        match self.chip {
            Chip::Spectrum => self.map..self.map + 0x1B00,
            Chip::Cpc => self.map..self.map + 0x4000,
            Chip::Nes => 0x2000..0x4000,
            Chip::Gb | Chip::Gbc => 0x8000..0xA000,
            _ => 0..0,
        }
    }
}

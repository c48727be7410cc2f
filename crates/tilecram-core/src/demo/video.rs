//! Puts a conversion's tiles and palettes where the hardware looks for them, and finds each tile's bytes.

use tilecram_assets::{Grid, Size};
use tilecram_gfx::{Body, Code, Component, Components, Conversion, Mode};
use tilecram_target::Chip;

use super::display::{Display, SECOND_BANK, SPECTRUM_ATTRIBUTE_LINE};
use super::loads::Load;

/// Bytes of tiles, or of their colours, in each third of an MSX screen.
const MSX_THIRD: usize = 0x800;
const MSX_COLOURS: usize = 0x2000;
const MSX_SPRITE_TILES: usize = 0x3800;
const GAME_BOY_TILES: usize = 0x8000;
/// Where the Game Boy's driver looks for the value of LCDC.
const GAME_BOY_CONTROL: usize = 0xFFFE;

#[derive(Clone, Copy)]
pub struct Video<'a> {
    pub conversion: &'a Conversion,
    pub files: &'a Components,
    pub display: Display,
}

/// One picture of a conversion.
pub struct Sheet<'a> {
    video: Video<'a>,
    number: usize,
    /// In pixels, with any padding.
    pixels: Size,
    /// Where its share of `.tiles`, `.map` and `.attr` starts.
    starts: [usize; 3],
}

impl<'a> Video<'a> {
    pub fn new(conversion: &'a Conversion, files: &'a Components) -> Self {
        Self { conversion, files, display: Display::new(&conversion.format) }
    }

    pub fn sheets(self) -> Vec<Sheet<'a>> {
        let sizes: Vec<_> = match &self.conversion.body {
            Body::Tiles(tiling) => {
                tiling.maps.iter().map(|map| Size::new(map.width() * 8, map.height() * 8)).collect()
            }
            Body::Bitmaps(bitmaps) => bitmaps.iter().map(|bitmap| bitmap.pixels.size()).collect(),
            Body::Sprites { .. } => Vec::new(),
        };
        let shares = [Component::Tiles, Component::Map, Component::Attr]
            .map(|component| self.files.shares(component));
        let mut next = [0; 3];
        let sheet = |(number, pixels)| {
            let starts = next;
            for (next, shares) in next.iter_mut().zip(&shares) {
                *next += shares.get(number).map_or(0, |share: &&[u8]| share.len());
            }
            Sheet { video: self, number, pixels, starts }
        };
        sizes.into_iter().enumerate().map(sheet).collect()
    }

    /// What the corner of a view must be a multiple of, in tiles.
    pub fn grain(&self) -> Size {
        match self.display.chip {
            Chip::Tms9918 if self.has_banks() => Size::new(1, self.display.size.height),
            _ => self.display.grain(),
        }
    }

    fn has_banks(&self) -> bool {
        self.conversion.description.pictures.iter().any(|outline| !outline.windows.is_empty())
    }

    /// Fills the display with a tile that nothing was loaded into, if there is one.
    pub fn clear(&self) -> Vec<Load> {
        let (first, count) = (self.conversion.description.base_tile, self.conversion.tile_count());
        let nameable = match self.display.chip {
            Chip::Spectrum | Chip::Cpc => 0,
            Chip::Sms => 448,
            _ => 256,
        };
        self.display.clear(if first == 0 && count < nameable { count } else { 0 })
    }

    /// Empties video memory, hides the sprites and loads the tiles.
    pub fn setup(&self) -> Vec<Load> {
        [self.emptied(), self.tiles()].concat()
    }

    /// The setup for routines that load their own tiles and palettes.
    pub fn blank(&self) -> Vec<Load> {
        let blank = [self.conversion.format.colours.blank(); 32];
        [self.emptied(), self.colours(&blank, &blank)].concat()
    }

    fn emptied(&self) -> Vec<Load> {
        let mut loads = match self.display.chip {
            Chip::Tms9918 => vec![Load::zeros(0, 0x4000), Load::bytes(0x1B00, vec![0xD0])],
            Chip::Sms => vec![Load::zeros(0, 0x4000), Load::bytes(0x3F00, vec![0xD0])],
            Chip::Nes => vec![Load::zeros(0, 0x2400)],
            Chip::Gb => vec![Load::zeros(GAME_BOY_TILES, 0x2000)],
            Chip::Gbc => vec![Load::zeros(GAME_BOY_TILES, 2 * SECOND_BANK)],
            _ => Vec::new(),
        };
        loads.extend(self.clear());
        loads.extend(self.control(0));
        loads
    }

    fn tiles(&self) -> Vec<Load> {
        let Conversion { format, description, .. } = self.conversion;
        let (start, length) = (
            description.base_tile * format.layout.tile_bytes(),
            self.files.get(Component::Tiles).len(),
        );
        let whole = |address, component| Load::component(address + start, component, 0, length);
        match format.chip {
            Chip::Spectrum | Chip::Cpc => Vec::new(),
            Chip::Tms9918 if format.mode.is_sprites() => {
                vec![whole(MSX_SPRITE_TILES, Component::Tiles)]
            }
            Chip::Tms9918 => {
                let times = if self.has_banks() { 1 } else { 3 };
                let tables = [whole(0, Component::Tiles), whole(MSX_COLOURS, Component::Attr)];
                tables.map(|table| Load { times, steps: (MSX_THIRD, 0), ..table }).into()
            }
            Chip::Gb => vec![whole(GAME_BOY_TILES, Component::Tiles)],
            Chip::Gbc => {
                let tile = |offset: usize| {
                    let (bank, within) = ((start + offset) / 0x1000, (start + offset) % 0x1000);
                    Load::component(
                        GAME_BOY_TILES + bank * SECOND_BANK + within,
                        Component::Tiles,
                        offset,
                        16,
                    )
                };
                (0..length).step_by(16).map(tile).collect()
            }
            _ => vec![whole(0, Component::Tiles)],
        }
    }

    /// On the Game Boy, chooses the tiles that a picture names, and the size of sprites.
    pub fn control(&self, picture: usize) -> Option<Load> {
        self.control_for(
            self.conversion.description.pictures[picture].windows.iter().any(|&lowest| lowest > 0),
        )
    }

    pub fn control_for(&self, is_upper: bool) -> Option<Load> {
        let control = match self.conversion.format.mode {
            Mode::Sprites => 0b1001_0011,
            Mode::TallSprites => 0b1001_0111,
            _ if is_upper => 0b1000_0001,
            _ => 0b1001_0001,
        };
        matches!(self.display.chip, Chip::Gb | Chip::Gbc)
            .then(|| Load::bytes(GAME_BOY_CONTROL, vec![control]))
    }

    /// The colours of `count` palettes. Those that the conversion leaves free repeat its first.
    pub fn palettes(&self, count: usize) -> Vec<Code> {
        let (own, base) =
            (&self.conversion.palettes.colours, self.conversion.description.base_palette);
        let palette = |number: usize| {
            number.checked_sub(base).and_then(|number| own.get(number)).unwrap_or(&own[0])
        };
        (0..count).flat_map(palette).copied().collect()
    }

    /// Sets the palettes, on the machines that keep them in memory. Each list has a colour for every entry.
    pub fn colours(&self, background: &[Code], sprites: &[Code]) -> Vec<Load> {
        let bytes = |codes: &[Code]| self.conversion.format.colours.write(codes);
        match self.display.chip {
            Chip::Gb => {
                vec![Load::bytes(0xFF47, bytes(&[&background[..4], &sprites[..8]].concat()))]
            }
            Chip::Gbc => [(0xFF68, background), (0xFF6A, sprites)]
                .into_iter()
                .flat_map(|(index, codes)| {
                    [Load::bytes(index, vec![0x80]), Load::port(index + 1, bytes(&codes[..32]))]
                })
                .collect(),
            // The sprites' first entry is the background's too, so theirs go first.
            Chip::Nes => vec![
                Load::bytes(0x3F10, bytes(&sprites[..16])),
                Load::bytes(0x3F00, bytes(&background[..16])),
            ],
            Chip::Sms => {
                vec![Load::bytes(0xC000, bytes(&[&background[..16], &sprites[16..32]].concat()))]
            }
            _ => Vec::new(),
        }
    }

    /// The setup for a conversion that is not of sprites.
    pub fn background_setup(&self) -> Vec<Load> {
        let palettes = self.palettes(8);
        [self.setup(), self.colours(&palettes, &palettes)].concat()
    }
}

impl Sheet<'_> {
    /// In tiles.
    pub fn size(&self) -> Size {
        Size::new(self.pixels.width.div_ceil(8), self.pixels.height.div_ceil(8))
    }

    /// Loads one line of a tile at `address`. A CPC bitmap may end within the tile, and then the load is short.
    pub fn line(&self, (x, y): (usize, usize), line: usize, address: usize) -> Load {
        let Video { conversion, display, .. } = self.video;
        let ([tiles, map, attr], cell) = (self.starts, y * self.size().width + x);
        let load = |component, offset| Load::component(address, component, offset, display.run);
        match (display.chip, &conversion.body) {
            (Chip::Spectrum, _) if line == SPECTRUM_ATTRIBUTE_LINE => {
                load(Component::Attr, attr + cell)
            }
            (Chip::Spectrum | Chip::Cpc, Body::Tiles(tiling)) => {
                let tile = tiling.maps[self.number][(x, y)].tile as usize;
                load(Component::Tiles, (tile * 8 + line) * display.run)
            }
            _ if conversion.format.mode == Mode::Screen => load(
                Component::Tiles,
                tiles + display.address((x, y), line) - display.address((0, 0), 0),
            ),
            (_, Body::Bitmaps(_)) => {
                let (row, pitch) = (y * 8 + line, (self.pixels.width * display.run).div_ceil(8));
                let left = if row < self.pixels.height { pitch - x * display.run } else { 0 };
                Load::component(
                    address,
                    Component::Tiles,
                    tiles + row * pitch + x * display.run,
                    left.min(display.run),
                )
            }
            _ if line == 0 => load(Component::Map, map + cell * display.run),
            _ => load(Component::Attr, attr + cell),
        }
    }

    /// Each tile's palette, if the conversion has tiles and those do not all have the first.
    pub fn palettes(&self) -> Option<Grid> {
        let Conversion { body: Body::Tiles(tiling), description, palettes, .. } =
            self.video.conversion
        else {
            return None;
        };
        let base = description.base_palette as u8;
        (base > 0 || palettes.colours.len() > 1)
            .then(|| tiling.maps[self.number].map(|cell| cell.palette + base))
    }
}

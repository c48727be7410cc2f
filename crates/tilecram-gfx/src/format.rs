//! What each machine can show, as rows of data.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_assets::Size;

use crate::layout::TILE;
use crate::{ColourFormat, PixelLayout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Machine {
    Gb,
    Gbc,
    Nes,
    Sms,
    Msx,
    Zx,
    Cpc,
    Snes,
    Md,
    Gba,
    Ps1,
    /// A CPU with no particular video chip.
    Bare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Tiles,
    /// Whole rows of pixels.
    Bitmap,
    /// The Spectrum's or the CPC's screen memory.
    Screen,
    Sprites,
    /// 8x16.
    TallSprites,
}

/// How a pixel gets its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    /// From the palette that its area names.
    Palettes,
    /// The Spectrum's ink and paper.
    Attributes,
    /// The MSX's two colours for each row of a tile.
    Rows,
    /// The MSX's one colour for each sprite.
    Layers,
    /// It is a colour.
    Direct,
}

/// One way that one machine holds pictures, with its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub machine: Machine,
    pub mode: Mode,
    pub layout: PixelLayout,
    pub colours: ColourFormat,
    pub colouring: Colouring,
    pub palettes: usize,
    /// Index 0 shows the same colour in every palette.
    pub backdrop: bool,
    /// The pixels that must share a palette.
    pub area: Size,
    pub flips: bool,
    /// The 8x8 tiles that one map can name.
    pub tiles: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSuchFormat {
    #[error("{machine} has no {mode}")]
    Mode { machine: Machine, mode: Mode },
    #[error("on {machine}, the depth of {mode} can be {depths:?} but not {depth}")]
    Depth { machine: Machine, mode: Mode, depth: usize, depths: Vec<usize> },
}

/// Larger than any picture.
const WHOLE_PICTURE: Size = Size::new(1 << 30, 1 << 30);

impl Machine {
    pub fn colours(self) -> ColourFormat {
        match self {
            Self::Gb => ColourFormat::Shades,
            Self::Nes => ColourFormat::Nes,
            Self::Sms => ColourFormat::Sms,
            Self::Msx => ColourFormat::Msx,
            Self::Zx => ColourFormat::Spectrum,
            Self::Cpc => ColourFormat::Cpc,
            Self::Md => ColourFormat::MegaDrive,
            Self::Ps1 => ColourFormat::PlayStation,
            Self::Gbc | Self::Snes | Self::Gba | Self::Bare => ColourFormat::Rgb555,
        }
    }

    /// The layouts that a mode can have. Of tiles and sprites the usual one is first; of the rest, the shallowest.
    pub fn layouts(self, mode: Mode) -> &'static [PixelLayout] {
        use Mode::{Bitmap, Screen, Sprites, TallSprites, Tiles};
        use PixelLayout as L;
        match (self, mode) {
            (Self::Zx, Tiles) => &[L::ZX],
            (Self::Zx, Bitmap) => &[L::LINEAR_1],
            (Self::Zx, Screen) => &[L::ZX_SCREEN],
            (Self::Cpc, Tiles | Bitmap) => &[L::CPC_1, L::CPC_2, L::CPC_4],
            (Self::Cpc, Screen) => &[L::CPC_SCREEN_1, L::CPC_SCREEN_2, L::CPC_SCREEN_4],
            (Self::Ps1, Bitmap) => &[L::PS1_4, L::PS1_8, L::PS1_15],
            (Self::Gba, Bitmap) => {
                &[L::LINEAR_1_LOW, L::LINEAR_2_LOW, L::LINEAR_4_LOW, L::LINEAR_8, L::LINEAR_15]
            }
            (Self::Gbc | Self::Snes | Self::Bare, Bitmap) => {
                &[L::LINEAR_1, L::LINEAR_2, L::LINEAR_4, L::LINEAR_8, L::LINEAR_15]
            }
            (Self::Gb, Bitmap) => &[L::LINEAR_1, L::LINEAR_2],
            (_, Bitmap) => &[L::LINEAR_1, L::LINEAR_2, L::LINEAR_4, L::LINEAR_8],
            (_, Screen) | (Self::Zx | Self::Cpc | Self::Ps1 | Self::Bare, _) => &[],
            (Self::Msx | Self::Snes, TallSprites) => &[],
            (Self::Gb, _) => &[L::GB],
            (Self::Gbc, _) => &[L::GBC],
            (Self::Nes, _) => &[L::NES],
            (Self::Sms, _) => &[L::SMS],
            (Self::Msx, _) => &[L::MSX],
            (Self::Md, _) => &[L::MD],
            (Self::Snes, Sprites) => &[L::SNES_4],
            (Self::Snes, Tiles) => &[L::SNES_4, L::SNES_2, L::SNES_8],
            (Self::Gba, Sprites | TallSprites) => &[L::GBA_4],
            (Self::Gba, Tiles) => &[L::GBA_4, L::GBA_8],
        }
    }

    /// Palettes, whether they share a backdrop, whether tiles flip, and tiles.
    fn limits(self, mode: Mode) -> (usize, bool, bool, usize) {
        match (self, mode.is_sprites()) {
            (Self::Gb, false) => (1, false, false, 256),
            (Self::Gb, true) => (2, true, true, 256),
            (Self::Gbc, sprites) => (8, sprites, true, 512),
            (Self::Nes, _) if mode == Mode::TallSprites => (4, true, true, 512),
            (Self::Nes, sprites) => (4, true, sprites, 256),
            (Self::Sms, false) => (2, false, true, 448),
            (Self::Sms, true) => (1, true, false, 256),
            (Self::Snes, sprites) => (8, true, true, if sprites { 512 } else { 1024 }),
            (Self::Md, _) => (4, true, true, 2048),
            (Self::Gba, _) => (16, true, true, 1024),
            (Self::Msx | Self::Zx | Self::Cpc | Self::Ps1 | Self::Bare, _) => {
                (1, false, false, 256)
            }
        }
    }
}

impl Mode {
    pub fn is_sprites(self) -> bool {
        matches!(self, Self::Sprites | Self::TallSprites)
    }

    pub fn has_tiles(self) -> bool {
        !matches!(self, Self::Bitmap | Self::Screen)
    }
}

impl Format {
    /// `depth` is 1, 2, 4, 8 or 15. Without it, the layout is the first of [`Machine::layouts`].
    pub fn new(machine: Machine, mode: Mode, depth: Option<usize>) -> Result<Self, NoSuchFormat> {
        let layouts = machine.layouts(mode);
        let usual = layouts.first().ok_or(NoSuchFormat::Mode { machine, mode })?;
        let depth = depth.unwrap_or(usual.depth());
        let layout = *layouts.iter().find(|layout| layout.depth() == depth).ok_or_else(|| {
            let depths = layouts.iter().map(|layout| layout.depth()).collect();
            NoSuchFormat::Depth { machine, mode, depth, depths }
        })?;
        let colouring = match (machine, mode) {
            (Machine::Zx, _) => Colouring::Attributes,
            (Machine::Msx, Mode::Tiles) => Colouring::Rows,
            (Machine::Msx, Mode::Sprites) => Colouring::Layers,
            _ if layout.is_direct() => Colouring::Direct,
            _ => Colouring::Palettes,
        };
        let area = match (machine, mode) {
            (Machine::Zx, _) => TILE,
            (_, Mode::Bitmap | Mode::Screen) => WHOLE_PICTURE,
            (_, Mode::TallSprites) => Size::new(8, 16),
            (Machine::Nes, Mode::Tiles) => Size::new(16, 16),
            _ => TILE,
        };
        let (palettes, backdrop, flips, tiles) = machine.limits(mode);
        let palettes = if mode.has_tiles() && depth < 8 { palettes } else { 1 };
        let (colours, backdrop) = (machine.colours(), backdrop && mode.has_tiles());
        Ok(Self {
            machine,
            mode,
            layout,
            colours,
            colouring,
            palettes,
            backdrop,
            area,
            flips,
            tiles,
        })
    }

    /// Entries in one palette.
    pub fn palette_size(&self) -> usize {
        1 << self.layout.bits
    }

    /// The pixels that one map cell or hardware sprite shows.
    pub fn cell(&self) -> Size {
        if self.mode == Mode::TallSprites { self.area } else { TILE }
    }

    /// What a picture's size must be a multiple of.
    pub fn grain(&self) -> Size {
        match self.machine {
            Machine::Ps1 => Size::new(16 / self.layout.bits, 1),
            Machine::Zx => TILE,
            _ if self.mode.has_tiles() => self.cell(),
            _ => Size::new(1, 1),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bare => f.write_str("a bare CPU"),
            named => f.write_str(&format!("{named:?}").to_lowercase()),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tiles => "tiles",
            Self::Bitmap => "bitmaps",
            Self::Screen => "screens",
            Self::Sprites => "8x8 sprites",
            Self::TallSprites => "8x16 sprites",
        })
    }
}

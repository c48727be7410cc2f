//! The kinds of picture that a chip may show.

use std::fmt;

use serde::{Deserialize, Serialize};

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
    /// Any other size that the chip has.
    LargeSprites,
    /// Bitmaps that the CPU draws, on a machine that has no sprites.
    SoftwareSprites,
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

impl Mode {
    pub fn is_sprites(self) -> bool {
        self.is_hardware_sprites() || self == Self::SoftwareSprites
    }

    pub fn is_hardware_sprites(self) -> bool {
        matches!(self, Self::Sprites | Self::TallSprites | Self::LargeSprites)
    }

    pub fn has_tiles(self) -> bool {
        !matches!(self, Self::Bitmap | Self::Screen | Self::SoftwareSprites)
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
            Self::LargeSprites => "large sprites",
            Self::SoftwareSprites => "software sprites",
        })
    }
}

//! The sizes and numbers of each chip's sprites.

use tilecram_assets::Size;

use super::layout::TILE;
use super::{Chip, Mode};

/// By shape (square, wide, tall), and then by the number that gives the size.
#[rustfmt::skip]
const GBA_SIZES: [(usize, usize); 12] = [
    (8, 8), (16, 16), (32, 32), (64, 64),
    (16, 8), (32, 8), (32, 16), (64, 32),
    (8, 16), (8, 32), (16, 32), (32, 64),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteLimits {
    pub on_a_line: usize,
    pub in_all: usize,
}

impl Chip {
    /// Empty if it has no sprites.
    pub fn sprite_sizes(self) -> Vec<Size> {
        let sizes: &[_] = match self {
            Self::Tms9918 => &[(8, 8), (16, 16)],
            Self::Sms | Self::Nes | Self::Gb | Self::Gbc => &[(8, 8), (8, 16)],
            Self::Snes => &[(8, 8), (16, 16), (32, 32), (64, 64), (16, 32), (32, 64)],
            Self::Md => &std::array::from_fn::<_, 16, _>(|n| (8 + n / 4 * 8, 8 + n % 4 * 8)),
            Self::Gba => &GBA_SIZES,
            Self::Spectrum | Self::Cpc | Self::Ps1 | Self::None => &[],
        };
        sizes.iter().map(|&(width, height)| Size::new(width, height)).collect()
    }

    /// The mode in which it has sprites of this size.
    pub fn sprite_mode(self, size: Size) -> Mode {
        match (self, size) {
            (Self::Spectrum | Self::Cpc, _) => Mode::SoftwareSprites,
            (_, TILE) => Mode::Sprites,
            (_, Size { width: 8, height: 16 }) => Mode::TallSprites,
            _ => Mode::LargeSprites,
        }
    }

    /// What an entry of its sprite table holds for the size at this place in [`Self::sprite_sizes`].
    pub(crate) fn sprite_size_bits(self, place: usize) -> u64 {
        let place = place as u64;
        match self {
            Self::Md => place << 40,
            Self::Gba => (place / 4) << 14 | (place % 4) << 30,
            _ => 0,
        }
    }

    /// The later chips also limit the pixels of sprites on a line.
    pub fn sprite_limits(self, size: Size) -> SpriteLimits {
        let (on_a_line, in_all) = match self {
            Self::Gb | Self::Gbc => (10, 40),
            Self::Nes | Self::Sms => (8, 64),
            Self::Tms9918 => (4, 32),
            Self::Snes => (32.min(272 / size.width), 128),
            Self::Md => (20.min(320 / size.width), 80),
            _ => (128.min(1210 / size.width), 128),
        };
        SpriteLimits { on_a_line, in_all }
    }
}

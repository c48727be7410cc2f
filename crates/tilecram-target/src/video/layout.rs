//! Where each bit of each pixel lies in a machine's memory.

use tilecram_assets::picture::MAX_PIXELS;
use tilecram_assets::{Grid, Size};

use super::ColourFormat;

pub const TILE: Size = Size::new(8, 8);
pub const SPECTRUM_SCREEN: Size = Size::new(256, 192);
const CPC_ROW_BYTES: usize = 80;
const CPC_ROWS: usize = 200;
const CPC_SCREEN_BYTES: usize = 0x4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelLayout {
    /// As `--pixels` spells it.
    pub name: &'static str,
    /// 1, 2, 4 or 8 for an index; 16 for a colour.
    pub bits: usize,
    /// Of its palette, or of the pixels themselves.
    pub colours: ColourFormat,
    order: Order,
    packing: Packing,
}

/// How rows of pixels follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// 8x8 tiles, left to right and then down.
    Tiles,
    /// Whole rows, each starting on a byte.
    Rows,
    SpectrumScreen,
    CpcScreen,
}

/// How the pixels of a row share bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Packing {
    /// A byte for each plane of a tile's row. This many planes alternate row by row, then the next as many.
    Planes(usize),
    LeftHigh,
    /// Also little-endian words.
    LeftLow,
    Cpc,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error("{name} is made of 8x8 tiles, so {size} cannot be its size")]
    NotWholeTiles { name: &'static str, size: Size },
    #[error("{name} is a whole screen, so its size is {screen} and not {size}")]
    NotTheScreen { name: &'static str, size: Size, screen: Size },
    #[error("a picture has 1 to {MAX_PIXELS} pixels, so it cannot be {0}")]
    OutOfRange(Size),
    #[error("{size} pixels of {name} take {needed} bytes, but there are only {found}")]
    TooShort { name: &'static str, size: Size, needed: usize, found: usize },
    #[error("pixel ({x}, {y}) has index {value}, which does not fit {bits} bits")]
    TooDeep { x: usize, y: usize, value: u16, bits: usize },
}

macro_rules! layouts {
    ($($constant:ident: $name:literal, $bits:literal, $colours:ident, $order:ident, $packing:expr;)*) => {
        impl PixelLayout {
            $(pub const $constant: Self = {
                use Packing::*;
                let (colours, order) = (ColourFormat::$colours, Order::$order);
                Self { name: $name, bits: $bits, colours, order, packing: $packing }
            };)*
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

layouts! {
    GB: "gb", 2, Shades, Tiles, Planes(2);
    GBC: "gbc", 2, Rgb555, Tiles, Planes(2);
    NES: "nes", 2, Nes, Tiles, Planes(1);
    SMS: "sms", 4, Sms, Tiles, Planes(4);
    MSX: "msx", 1, Msx, Tiles, Planes(1);
    ZX: "zx", 1, Spectrum, Tiles, Planes(1);
    ZX_SCREEN: "zx-screen", 1, Spectrum, SpectrumScreen, LeftHigh;
    CPC_1: "cpc-1", 1, Cpc, Rows, Cpc;
    CPC_2: "cpc-2", 2, Cpc, Rows, Cpc;
    CPC_4: "cpc-4", 4, Cpc, Rows, Cpc;
    CPC_SCREEN_1: "cpc-screen-1", 1, Cpc, CpcScreen, Cpc;
    CPC_SCREEN_2: "cpc-screen-2", 2, Cpc, CpcScreen, Cpc;
    CPC_SCREEN_4: "cpc-screen-4", 4, Cpc, CpcScreen, Cpc;
    SNES_2: "snes-2", 2, Rgb555, Tiles, Planes(2);
    SNES_4: "snes-4", 4, Rgb555, Tiles, Planes(2);
    SNES_8: "snes-8", 8, Rgb555, Tiles, Planes(2);
    MD: "md", 4, MegaDrive, Tiles, LeftHigh;
    GBA_4: "gba-4", 4, Rgb555, Tiles, LeftLow;
    GBA_8: "gba-8", 8, Rgb555, Tiles, LeftLow;
    PS1_4: "ps1-4", 4, PlayStation, Rows, LeftLow;
    PS1_8: "ps1-8", 8, PlayStation, Rows, LeftLow;
    PS1_15: "ps1-15", 16, PlayStation, Rows, LeftLow;
    LINEAR_1: "linear-1", 1, Rgb555, Rows, LeftHigh;
    LINEAR_2: "linear-2", 2, Rgb555, Rows, LeftHigh;
    LINEAR_4: "linear-4", 4, Rgb555, Rows, LeftHigh;
    LINEAR_1_LOW: "linear-1-low", 1, Rgb555, Rows, LeftLow;
    LINEAR_2_LOW: "linear-2-low", 2, Rgb555, Rows, LeftLow;
    LINEAR_4_LOW: "linear-4-low", 4, Rgb555, Rows, LeftLow;
    LINEAR_8: "linear-8", 8, Rgb555, Rows, LeftLow;
    LINEAR_15: "linear-15", 16, Rgb555, Rows, LeftLow;
}

impl PixelLayout {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|layout| layout.name.eq_ignore_ascii_case(name))
    }

    /// Its pixels are colours, not indices.
    pub fn is_direct(self) -> bool {
        self.bits == 16
    }

    /// The bits of a pixel that carry its index or colour.
    pub fn depth(self) -> usize {
        self.bits.min(15)
    }

    pub fn is_tiled(self) -> bool {
        self.order == Order::Tiles
    }

    /// How many planes of a tile alternate row by row, if it is planar.
    pub fn interleaved_planes(self) -> Option<usize> {
        if let Packing::Planes(planes) = self.packing { Some(planes) } else { None }
    }

    pub fn tile_bytes(self) -> usize {
        8 * self.bits
    }

    /// The only size that it can have, if it is a whole screen.
    pub fn screen(self) -> Option<Size> {
        match self.order {
            Order::Tiles | Order::Rows => None,
            Order::SpectrumScreen => Some(SPECTRUM_SCREEN),
            Order::CpcScreen => Some(Size::new(CPC_ROW_BYTES * 8 / self.bits, CPC_ROWS)),
        }
    }

    pub fn byte_length(self, size: Size) -> Result<usize, LayoutError> {
        let name = self.name;
        if !(1..=MAX_PIXELS).contains(&size.area()) {
            return Err(LayoutError::OutOfRange(size));
        }
        if let Some(screen) = self.screen().filter(|&screen| screen != size) {
            return Err(LayoutError::NotTheScreen { name, size, screen });
        }
        match self.order {
            Order::Tiles if !(size.width | size.height).is_multiple_of(8) => {
                Err(LayoutError::NotWholeTiles { name, size })
            }
            Order::CpcScreen => Ok(CPC_SCREEN_BYTES),
            _ => Ok((size.width * self.bits).div_ceil(8) * size.height),
        }
    }

    /// The indices or colour codes in the first [`Self::byte_length`] bytes.
    pub fn decode(self, bytes: &[u8], size: Size) -> Result<Grid<u16>, LayoutError> {
        self.check_room(bytes, size)?;
        // Every eight pixels of a row lie alike, from the byte that holds the first one's lowest bit.
        let pattern: [Vec<Field>; 8] = std::array::from_fn(|x| self.fields(8, x, 0).collect());
        let mut values = Vec::with_capacity(size.area());
        for (group, y) in Size::new(size.width.div_ceil(8), size.height).positions() {
            let first = self.fields(size.width, 8 * group, y).next().map_or(0, |field| field.byte);
            let (bytes, pixels) = (&bytes[first..], (size.width - 8 * group).min(8));
            values.extend(pattern[..pixels].iter().map(|fields| {
                fields.iter().fold(0, |value, field| {
                    value | u16::from(bytes[field.byte] >> field.shift & field.mask) << field.lowest
                })
            }));
        }
        Ok(Grid::new(size, values))
    }

    pub fn encode<T: Copy + Into<u16>>(self, pixels: &Grid<T>) -> Result<Vec<u8>, LayoutError> {
        let mut bytes = vec![0; self.byte_length(pixels.size())?];
        self.encode_over(pixels, &mut bytes)?;
        Ok(bytes)
    }

    /// Leaves alone the bits that belong to no pixel: the ends of rows, and the gaps in a CPC screen.
    pub fn encode_over<T: Copy + Into<u16>>(
        self,
        pixels: &Grid<T>,
        bytes: &mut [u8],
    ) -> Result<(), LayoutError> {
        self.check_room(bytes, pixels.size())?;
        for (x, y) in pixels.size().positions() {
            let value: u16 = pixels[(x, y)].into();
            if u32::from(value) >> self.bits != 0 {
                return Err(LayoutError::TooDeep { x, y, value, bits: self.bits });
            }
            for Field { byte, shift, mask, lowest } in self.fields(pixels.width(), x, y) {
                bytes[byte] =
                    bytes[byte] & !(mask << shift) | ((value >> lowest) as u8 & mask) << shift;
            }
        }
        Ok(())
    }

    fn check_room(self, bytes: &[u8], size: Size) -> Result<(), LayoutError> {
        let (needed, found) = (self.byte_length(size)?, bytes.len());
        if found < needed {
            return Err(LayoutError::TooShort { name: self.name, size, needed, found });
        }
        Ok(())
    }

    fn fields(self, width: usize, x: usize, y: usize) -> impl Iterator<Item = Field> {
        let bits = self.bits;
        let row_bytes = self.interleaved_planes().unwrap_or(bits);
        let (row, x) = match self.order {
            Order::Tiles => ((y / 8 * (width / 8) + x / 8) * 8 * bits + y % 8 * row_bytes, x % 8),
            Order::Rows => (y * (width * bits).div_ceil(8), x),
            Order::SpectrumScreen => ((y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2, x),
            Order::CpcScreen => (y / 8 * CPC_ROW_BYTES + y % 8 * 2048, x),
        };
        let (byte, offset) = (row + x * bits / 8, x * bits % 8);
        let length = match self.packing {
            Packing::Planes(_) | Packing::Cpc => 1,
            Packing::LeftHigh | Packing::LeftLow => bits.min(8),
        };
        (0..bits).step_by(length).map(move |lowest| {
            let (byte, shift) = match self.packing {
                Packing::Planes(group) => {
                    (row + lowest / group * 8 * group + lowest % group, 7 - x)
                }
                Packing::LeftHigh => (byte, 8 - length - offset),
                Packing::LeftLow => (byte + lowest / 8, offset),
                Packing::Cpc => (byte, [7, 3, 5, 1][lowest] - offset / bits),
            };
            Field { byte, shift, mask: u8::MAX >> (8 - length), lowest }
        })
    }
}

/// Neighbouring bits of one byte, which hold a pixel's bits from `lowest` up.
struct Field {
    byte: usize,
    shift: usize,
    mask: u8,
    lowest: usize,
}

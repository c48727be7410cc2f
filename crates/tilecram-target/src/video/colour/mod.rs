//! How machines write a colour.

mod difference;
mod master;
mod published;
mod tables;

use tilecram_assets::picture::Rgba;

pub use master::MasterPalette;

/// A colour as a machine's own number.
pub type Code = u16;

/// The alpha that stands for the PlayStation's semi-transparency bit in a picture.
pub const SEMI_TRANSPARENT: u8 = 0xC0;
pub const SPECTRUM_BRIGHT: Code = 8;
const BIT_15: Code = 0x8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourFormat {
    /// The Game Boy's 0 (white) to 3 (black), four to a byte from the low bits up.
    Shades,
    /// Little-endian `0bbbbbgggggrrrrr`.
    Rgb555,
    /// As `Rgb555`, but 0 is transparent, and bit 15 makes black opaque and the rest semi-transparent.
    PlayStation,
    /// Big-endian `0000bbb0ggg0rrr0`.
    MegaDrive,
    /// `00bbggrr`.
    Sms,
    /// Little-endian `0000bbbbggggrrrr`.
    GameGear,
    Nes,
    Msx,
    /// `0000Bgrb`, where B is bright.
    Spectrum,
    /// The Gate Array's byte, $40 to $5F.
    Cpc,
}

/// Red, green and blue fields of one width.
struct Channels {
    bits: u32,
    shifts: [u32; 3],
}

impl Channels {
    /// Repeats the bits, so that the highest level is 255.
    fn expand(&self, level: u16) -> u8 {
        let top = u32::from(level) << (8 - self.bits);
        (0..8).step_by(self.bits as usize).fold(0, |value, shift| value | top >> shift) as u8
    }

    fn join(&self, colour: Rgba, level: impl Fn(u8) -> u16) -> Code {
        colour.rgb().into_iter().zip(self.shifts).map(|(value, shift)| level(value) << shift).sum()
    }
}

impl ColourFormat {
    fn channels(self) -> Option<Channels> {
        match self {
            Self::Rgb555 | Self::PlayStation => Some(Channels { bits: 5, shifts: [0, 5, 10] }),
            Self::MegaDrive => Some(Channels { bits: 3, shifts: [1, 5, 9] }),
            Self::Sms => Some(Channels { bits: 2, shifts: [0, 2, 4] }),
            Self::GameGear => Some(Channels { bits: 4, shifts: [0, 4, 8] }),
            _ => None,
        }
    }

    /// Every different colour of a machine that has a fixed list; nothing for those with RGB fields.
    pub fn listed(self) -> impl Iterator<Item = Code> {
        let codes = match self {
            Self::Shades => 0..4,
            Self::Nes => 0..64,
            Self::Msx | Self::Spectrum => 0..16,
            Self::Cpc => 0x40..0x60,
            _ => 0..0,
        };
        codes.filter(move |&code| match self {
            Self::Nes => !tables::NES_REPEATS.contains(&code),
            Self::Msx => code != 0,
            Self::Spectrum => code != SPECTRUM_BRIGHT,
            Self::Cpc => tables::CPC_GATE_ARRAY.contains(&(code as u8)),
            _ => true,
        })
    }

    /// Keeps each channel's top bits, which undoes every usual way of widening them. Of a fixed list, it is the
    /// colour that has this value in some master palette, or else the nearest that keeps its hue.
    pub fn encode(self, colour: Rgba) -> Code {
        match self.channels() {
            Some(channels) => self.with_alpha(
                channels.join(colour, |value| u16::from(value) >> (8 - channels.bits)),
                colour,
            ),
            None => match self.master_palettes().first() {
                Some(own) => self.recognise(colour).unwrap_or_else(|| own.nearest(colour).1),
                None => self.nearest(colour),
            },
        }
    }

    /// The code that [`Self::encode`] gives the same colour: without unused bits, and not one that repeats another.
    pub fn usual(self, code: Code) -> Code {
        match (self, code & 63) {
            (Self::Nes, 0x20) => tables::NES_WHITE,
            (Self::Nes, code) if tables::NES_REPEATS.contains(&code) => tables::NES_BLACK,
            (Self::Nes, code) => code,
            _ => self.encode(self.decode(code)),
        }
    }

    /// The code whose [`Self::decode`] is nearest.
    pub fn nearest(self, colour: Rgba) -> Code {
        match (self, self.channels()) {
            (_, Some(channels)) => {
                let top = (1 << channels.bits) - 1;
                self.with_alpha(
                    channels.join(colour, |value| (u16::from(value) * top + 127) / 255),
                    colour,
                )
            }
            (Self::Shades, _) => 3 - (Code::from(luma(colour)) + 42) / 85,
            _ => self.listed().min_by_key(|&code| distance(self.decode(code), colour)).unwrap_or(0),
        }
    }

    fn with_alpha(self, code: Code, colour: Rgba) -> Code {
        match self {
            Self::PlayStation if colour.is_clear() => 0,
            Self::PlayStation if code == 0 || colour.a < 255 => code | BIT_15,
            _ => code,
        }
    }

    /// Unused bits are ignored. [`Self::encode`] gives every PlayStation code back.
    pub fn decode(self, code: Code) -> Rgba {
        let [r, g, b] = match (self, self.channels()) {
            (_, Some(channels)) => channels
                .shifts
                .map(|shift| channels.expand(code >> shift & ((1 << channels.bits) - 1))),
            (Self::Shades, _) => [255 - 85 * (code & 3) as u8; 3],
            (Self::Nes, _) => Rgba::hex(tables::NES[usize::from(code & 63)]).rgb(),
            (Self::Msx, _) => Rgba::hex(tables::MSX[usize::from(code & 15)]).rgb(),
            (Self::Spectrum, _) => spectrum_rgb(code, 0xD7),
            _ => cpc_levels(code).map(|level| [0, 0x80, 0xFF][level]),
        };
        let alpha = match (self, code) {
            (Self::PlayStation, 0) => 0,
            (Self::PlayStation, 0x8001..) => SEMI_TRANSPARENT,
            _ => 255,
        };
        Rgba::new(r, g, b, alpha)
    }

    /// The code that stands for a transparent pixel.
    pub fn clear(self) -> Code {
        match self {
            Self::PlayStation | Self::Msx => 0,
            _ => BIT_15,
        }
    }

    /// The code for a palette entry that nothing uses.
    pub fn blank(self) -> Code {
        match self {
            Self::PlayStation | Self::Shades => 0,
            _ => self.encode(Rgba::BLACK),
        }
    }

    /// The bytes that `count` colours take.
    pub fn palette_bytes(self, count: usize) -> usize {
        match self {
            Self::Shades => count.div_ceil(4),
            Self::Rgb555 | Self::PlayStation | Self::GameGear | Self::MegaDrive => 2 * count,
            _ => count,
        }
    }

    pub fn write(self, codes: &[Code]) -> Vec<u8> {
        match self {
            Self::Shades => {
                let byte = |four: &[Code]| {
                    four.iter().rev().fold(0, |byte, &shade| byte << 2 | shade as u8 & 3)
                };
                codes.chunks(4).map(byte).collect()
            }
            Self::Rgb555 | Self::PlayStation | Self::GameGear => {
                codes.iter().flat_map(|code| code.to_le_bytes()).collect()
            }
            Self::MegaDrive => codes.iter().flat_map(|code| code.to_be_bytes()).collect(),
            _ => codes.iter().map(|&code| code as u8).collect(),
        }
    }

    pub fn read(self, bytes: &[u8]) -> Vec<Code> {
        let words = bytes.as_chunks().0.iter().copied();
        match self {
            Self::Shades => bytes
                .iter()
                .flat_map(|byte| [0, 2, 4, 6].map(|shift| Code::from(byte >> shift & 3)))
                .collect(),
            Self::Rgb555 | Self::PlayStation | Self::GameGear => {
                words.map(Code::from_le_bytes).collect()
            }
            Self::MegaDrive => words.map(Code::from_be_bytes).collect(),
            _ => bytes.iter().map(|&byte| byte.into()).collect(),
        }
    }
}

/// `dim` is the level of a channel that is on, in a colour that is not bright.
fn spectrum_rgb(code: Code, dim: u8) -> [u8; 3] {
    let level = if code & SPECTRUM_BRIGHT == 0 { dim } else { 0xFF };
    [2, 4, 1].map(|bit| if code & bit == 0 { 0 } else { level })
}

/// The Gate Array's byte for one of the 27 colours that the CPC's BASIC and firmware number.
pub fn cpc_firmware_colour(number: u8) -> Option<Code> {
    tables::CPC_GATE_ARRAY.get(usize::from(number)).copied().map(Code::from)
}

/// Red, green and blue, each 0 to 2.
fn cpc_levels(code: Code) -> [usize; 3] {
    let byte = 0x40 | code as u8 & 0x1F;
    let mut known = tables::CPC_GATE_ARRAY.into_iter().zip(0..).chain(tables::CPC_REPEATS);
    let firmware = known.find(|entry| entry.0 == byte).map_or(0, |entry| entry.1);
    [firmware / 3 % 3, firmware / 9, firmware % 3]
}

/// Brightness, by the weights of ITU-R BT.601.
pub fn luma(colour: Rgba) -> u8 {
    ((299 * u32::from(colour.r) + 587 * u32::from(colour.g) + 114 * u32::from(colour.b) + 500)
        / 1000) as u8
}

/// The square of the distance in RGB.
pub fn distance(one: Rgba, other: Rgba) -> u32 {
    one.rgb().into_iter().zip(other.rgb()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

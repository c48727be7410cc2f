//! A colour as pictures hold it.

use std::fmt;

/// Eight bits a channel, with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgba {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Rgba {
    pub const CLEAR: Self = Self::new(0, 0, 0, 0);
    pub const BLACK: Self = Self::opaque(0, 0, 0);
    pub const WHITE: Self = Self::opaque(255, 255, 255);

    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    pub const fn opaque(r: u8, g: u8, b: u8) -> Self {
        Self::new(r, g, b, 255)
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::opaque((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// An opaque colour from six hexadecimal digits, with or without `#`, `$` or `0x`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits =
            ["#", "$", "0x", "0X"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
        let valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| valid).map(Self::hex)
    }

    pub const fn rgb(self) -> [u8; 3] {
        [self.r, self.g, self.b]
    }

    /// Consoles have no partial transparency, so a pixel is clear when it is less than half opaque.
    pub const fn is_clear(self) -> bool {
        self.a < 128
    }

    /// This colour painted over `below`.
    pub fn over(self, below: Self) -> Self {
        match self.a {
            255 => self,
            0 => below,
            alpha => {
                let top = u32::from(alpha) * 255;
                let bottom = u32::from(below.a) * u32::from(255 - alpha);
                let total = top + bottom;
                let mix = |upper: u8, lower: u8| {
                    ((u32::from(upper) * top + u32::from(lower) * bottom + total / 2) / total) as u8
                };
                let alpha = ((total + 127) / 255) as u8;
                Self::new(mix(self.r, below.r), mix(self.g, below.g), mix(self.b, below.b), alpha)
            }
        }
    }
}

/// `#RRGGBB`, or `transparent`.
impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_clear() {
            return f.write_str("transparent");
        }
        write!(f, "#{:02X}{:02X}{:02X}", self.r, self.g, self.b)
    }
}

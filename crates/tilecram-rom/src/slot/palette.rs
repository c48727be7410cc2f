//! A slot's colours: how they are written, and where its palette comes from.

use std::ops::Range;

use tilecram_assets::picture::Rgba;
use tilecram_gfx::{Code, ColourFormat};

use crate::binary::{self, PastEnd};

#[derive(Clone, Copy, Debug)]
pub struct Colours {
    pub format: ColourFormat,
    pub swapped: bool,
}

impl Colours {
    pub fn decode(self, code: Code) -> Rgba {
        self.swap(self.format.decode(code))
    }

    pub fn encode(self, colour: Rgba) -> Code {
        self.format.encode(self.swap(colour))
    }

    /// The code for `colour` where `old` stood. It keeps the bits that a picture cannot show.
    pub fn replace(self, old: Code, colour: Rgba) -> Code {
        let new = self.encode(colour);
        match self.format {
            _ if self.decode(old) == self.decode(new) => old,
            ColourFormat::Rgb555 => new | old & 0x8000,
            _ => new,
        }
    }

    pub fn swap(self, colour: Rgba) -> Rgba {
        if self.swapped { Rgba { r: colour.b, b: colour.r, ..colour } } else { colour }
    }
}

#[derive(Clone, Debug)]
pub enum Source {
    Grey,
    File(Vec<Rgba>),
    /// `at` counts in the file, or in the slot's unpacked bytes.
    Binary {
        at: usize,
        count: usize,
        writable: bool,
        is_in_stream: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Palette {
    /// One for every index. Those past `count` are grey.
    pub entries: Vec<Rgba>,
    pub count: usize,
    /// How the binary writes it, if it is from there.
    pub stored: Option<Colours>,
    pub writable: bool,
}

impl Source {
    pub fn in_file(&self, colours: Colours, file: &[u8]) -> Result<Option<Range<usize>>, PastEnd> {
        let &Self::Binary { at, count, is_in_stream: false, .. } = self else { return Ok(None) };
        binary::range(file, at, colours.format.palette_bytes(count), "a palette").map(Some)
    }

    pub fn in_stream(&self, colours: Colours) -> Option<Range<usize>> {
        let &Self::Binary { at, count, is_in_stream: true, .. } = self else { return None };
        Some(at..at.saturating_add(colours.format.palette_bytes(count)))
    }

    pub fn is_writable(&self) -> bool {
        matches!(self, Self::Binary { writable: true, .. })
    }

    /// How many it gives.
    pub fn colours(&self) -> usize {
        match self {
            Self::Grey => 0,
            Self::File(known) => known.len(),
            Self::Binary { count, .. } => *count,
        }
    }

    /// That many `palettes` as one. `stored` is their bytes, if they are from the binary.
    pub fn read(&self, bits: usize, palettes: usize, colours: Colours, stored: &[u8]) -> Palette {
        let mut entries = greys(bits, colours.format).repeat(palettes);
        let known = match self {
            Self::Grey => entries.clone(),
            Self::File(known) => known.clone(),
            Self::Binary { count, .. } => colours.format.read(stored)[..*count]
                .iter()
                .map(|&code| colours.decode(code))
                .collect(),
        };
        let count = known.len().min(entries.len());
        entries[..count].copy_from_slice(&known[..count]);
        let stored = matches!(self, Self::Binary { .. }).then_some(colours);
        Palette { entries, count, stored, writable: self.is_writable() }
    }
}

pub fn greys(bits: usize, format: ColourFormat) -> Vec<Rgba> {
    let last = (1 << bits) - 1;
    let grey = |index: usize| {
        // The Game Boy counts from white.
        let step = if format == ColourFormat::Shades { last - index } else { index };
        Rgba::hex(0x01_0101 * (255 * step / last) as u32)
    };
    (0..=last).map(grey).collect()
}

impl Palette {
    /// Equal for colours that are the same to this palette.
    pub fn key(&self, colour: Rgba) -> Rgba {
        match self.stored {
            _ if colour.is_clear() => Rgba::CLEAR,
            Some(colours) => colours.decode(colours.encode(colour)),
            None => Rgba { a: 255, ..colour },
        }
    }

    /// The bytes that replace `old` in the binary.
    pub fn to_bytes(&self, colours: Colours, old: &[u8]) -> Vec<u8> {
        let mut codes = colours.format.read(old);
        for (code, &entry) in codes.iter_mut().zip(&self.entries[..self.count]) {
            if colours.decode(*code) != entry {
                *code = colours.replace(*code, entry);
            }
        }
        colours.format.write(&codes)
    }
}

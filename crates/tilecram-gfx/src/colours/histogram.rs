//! How many pixels have each colour.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tilecram_assets::picture::{Picture, Rgba};

use crate::ColourFormat;
use crate::colour::SEMI_TRANSPARENT;

/// Up to one pixel in this many may be a stray.
const PIXELS_PER_STRAY: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Histogram {
    pub pixels: FxHashMap<Rgba, usize>,
    /// Pixels that were neither opaque nor transparent, on a machine that has nothing between.
    pub translucent: usize,
}

impl Histogram {
    pub fn of<'a>(pictures: impl IntoIterator<Item = &'a Picture>, format: ColourFormat) -> Self {
        let mut histogram = Self::default();
        for picture in pictures {
            match picture {
                Picture::Indexed { pixels, palette } => {
                    let mut counts = [0; 256];
                    pixels.cells().iter().for_each(|&index| counts[usize::from(index)] += 1);
                    let used = palette.iter().zip(counts).filter(|&(_, count)| count > 0);
                    used.for_each(|(&colour, count)| histogram.add(colour, count, format));
                }
                Picture::Direct(pixels) => (pixels.cells().chunk_by(|a, b| a == b))
                    .for_each(|run| histogram.add(run[0], run.len(), format)),
            }
        }
        histogram
    }

    pub fn add(&mut self, colour: Rgba, count: usize, format: ColourFormat) {
        let rounded = round_alpha(colour, format);
        *self.pixels.entry(rounded).or_default() += count;
        if (1..255).contains(&colour.a) && rounded.a != SEMI_TRANSPARENT {
            self.translucent += count;
        }
    }

    pub fn has_clear(&self) -> bool {
        self.pixels.get(&Rgba::CLEAR).is_some_and(|&count| count > 0)
    }

    /// Whether all but a few stray pixels, of those that show, have one of `colours`.
    pub fn is_mostly(&self, colours: &[Rgba]) -> bool {
        let visible = self.pixels.iter().filter(|(colour, _)| !colour.is_clear());
        let all: usize = visible.map(|(_, count)| count).sum();
        let strays = all - colours.iter().map(|colour| self.pixels[colour]).sum::<usize>();
        strays * PIXELS_PER_STRAY <= all
    }

    /// The colours that are not transparent, commonest first.
    pub fn ranked(&self) -> Vec<Rgba> {
        let visible = self.pixels.iter().filter(|(colour, _)| !colour.is_clear());
        let mut ranked: Vec<_> =
            visible.map(|(&colour, &count)| (Reverse(count), colour)).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, colour)| colour).collect()
    }
}

/// With only the alphas that the machine has.
pub fn round_alpha(colour: Rgba, format: ColourFormat) -> Rgba {
    match colour.a {
        0..128 => Rgba::CLEAR,
        128..=254 if format == ColourFormat::PlayStation => Rgba { a: SEMI_TRANSPARENT, ..colour },
        _ => Rgba { a: 255, ..colour },
    }
}

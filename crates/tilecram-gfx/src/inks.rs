//! Gives each of the artist's colours one of the machine's.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use crate::colour::{SEMI_TRANSPARENT, distance, luma};
use crate::{Code, ColourFormat};

/// Colours nearer than this, squared, were meant to be the same.
const ALIKE: u32 = 3 * 12 * 12;

/// Up to one pixel in this many may be a stray.
const STRAYS: usize = 10;

/// How many pixels have each colour.
#[derive(Clone, Debug, Default)]
pub struct Census {
    pub pixels: FxHashMap<Rgba, usize>,
    /// Pixels that were neither opaque nor transparent, on a machine that has nothing between.
    pub translucent: usize,
}

impl Census {
    pub fn of<'a>(pictures: impl IntoIterator<Item = &'a Picture>, format: ColourFormat) -> Self {
        let mut census = Self::default();
        for picture in pictures {
            match picture {
                Picture::Indexed { pixels, palette } => {
                    let mut counts = [0; 256];
                    pixels.cells().iter().for_each(|&index| counts[usize::from(index)] += 1);
                    let used = palette.iter().zip(counts).filter(|&(_, count)| count > 0);
                    used.for_each(|(&colour, count)| census.add(colour, count, format));
                }
                Picture::Direct(pixels) => (pixels.cells().chunk_by(|a, b| a == b))
                    .for_each(|run| census.add(run[0], run.len(), format)),
            }
        }
        census
    }

    pub fn add(&mut self, colour: Rgba, count: usize, format: ColourFormat) {
        let plain = plain(colour, format);
        *self.pixels.entry(plain).or_default() += count;
        if (1..255).contains(&colour.a) && plain.a != SEMI_TRANSPARENT {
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
        strays * STRAYS <= all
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
pub fn plain(colour: Rgba, format: ColourFormat) -> Rgba {
    match colour.a {
        0..128 => Rgba::CLEAR,
        128..=254 if format == ColourFormat::PlayStation => Rgba { a: SEMI_TRANSPARENT, ..colour },
        _ => Rgba { a: 255, ..colour },
    }
}

/// How the machine's colours look: as the artist drew them, where that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Looks {
    pub format: ColourFormat,
    /// Only those that differ from the format's own.
    pub drawn: BTreeMap<Code, Rgba>,
}

impl Looks {
    pub fn new(format: ColourFormat) -> Self {
        Self { format, drawn: BTreeMap::new() }
    }

    pub fn of(&self, code: Code) -> Rgba {
        if code == self.format.clear() {
            return Rgba::CLEAR;
        }
        self.drawn.get(&code).copied().unwrap_or_else(|| self.format.decode(code))
    }

    /// The machine's fixed list of colours, if it has one.
    pub fn list(&self) -> Vec<(Code, Rgba)> {
        self.format.listed().map(|code| (code, self.of(code))).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Inks {
    codes: FxHashMap<Rgba, Code>,
    pub looks: Looks,
    /// Each colour that became the same as a commoner one, and that one.
    pub merged: Vec<(Rgba, Rgba)>,
}

impl Inks {
    pub fn new(census: &Census, mut looks: Looks) -> Self {
        let (format, ranked, list) = (looks.format, census.ranked(), looks.list());
        let codes: Vec<Code> = match format {
            ColourFormat::Shades if census.is_mostly(&ranked[..ranked.len().min(4)]) => {
                let main = &ranked[..ranked.len().min(4)];
                let list: Vec<_> = shades(main).into_iter().zip(main.iter().copied()).collect();
                ranked.iter().map(|&colour| nearest(colour, &list).1).collect()
            }
            _ if list.is_empty() => ranked.iter().map(|&colour| format.encode(colour)).collect(),
            _ if ranked.len() <= list.len() => kept_apart(&ranked, &list),
            _ => ranked.iter().map(|&colour| nearest(colour, &list).1).collect(),
        };
        let (mut owners, mut merged) = (FxHashMap::default(), Vec::new());
        for (&colour, &code) in ranked.iter().zip(&codes) {
            let owner = *owners.entry(code).or_insert(colour);
            if owner != colour && census.pixels[&colour] > 0 {
                merged.push((colour, owner));
            }
        }
        looks.drawn.extend(owners);
        looks.drawn.retain(|&code, colour| format.decode(code) != *colour);
        let clear = if format == ColourFormat::Spectrum { 0 } else { format.clear() };
        let codes = ranked.into_iter().zip(codes).chain([(Rgba::CLEAR, clear)]).collect();
        Self { codes, looks, merged }
    }

    /// Of a colour in the census; any other gets the machine's nearest.
    pub fn code(&self, colour: Rgba) -> Code {
        let format = self.looks.format;
        self.codes.get(&plain(colour, format)).copied().unwrap_or_else(|| format.encode(colour))
    }

    pub fn codes(&self, picture: &Picture) -> Grid<Code> {
        match picture {
            Picture::Indexed { pixels, palette } => {
                let codes: Vec<_> = palette.iter().map(|&colour| self.code(colour)).collect();
                pixels.map(|&index| codes[usize::from(index)])
            }
            Picture::Direct(pixels) => {
                let mut last = (Rgba::CLEAR, self.code(Rgba::CLEAR));
                pixels.map(|&colour| {
                    if colour != last.0 {
                        last = (colour, self.code(colour));
                    }
                    last.1
                })
            }
        }
    }
}

fn nearest(colour: Rgba, list: &[(Code, Rgba)]) -> (u32, Code) {
    list.iter().map(|&(code, look)| (distance(colour, look), code)).min().unwrap_or((u32::MAX, 0))
}

/// A different shade for each colour, in order of brightness, however dim or tinted the artist's four are.
fn shades(colours: &[Rgba]) -> Vec<Code> {
    let key = |colour: Rgba| (luma(colour), colour);
    let brighter = |colour| colours.iter().filter(|&&other| key(other) > key(colour)).count();
    let choices = (0..16u32).filter(|used| used.count_ones() as usize == colours.len());
    let assigned = choices.map(|used| {
        let shades: Vec<Code> = (0..4).filter(|shade| used >> shade & 1 != 0).collect();
        colours.iter().map(|&colour| shades[brighter(colour)]).collect::<Vec<_>>()
    });
    let error = |shades: &Vec<Code>| -> u32 {
        let looks = shades.iter().map(|&shade| ColourFormat::Shades.decode(shade));
        looks
            .zip(colours)
            .map(|(look, &colour)| u32::from(luma(colour).abs_diff(look.r)).pow(2))
            .sum()
    };
    assigned.min_by_key(error).unwrap_or_default()
}

/// Every emulator renders a fixed list differently, so two of the artist's colours may be nearest to the same one
/// of ours. The worse match then takes a free colour, if that is nearly as good.
fn kept_apart(colours: &[Rgba], list: &[(Code, Rgba)]) -> Vec<Code> {
    let mut order: Vec<_> = (0..colours.len()).collect();
    order.sort_by_key(|&at| nearest(colours[at], list));
    let (mut free, mut codes) = (list.to_vec(), vec![0; colours.len()]);
    for (done, &at) in order.iter().enumerate() {
        let twin =
            order[..done].iter().find(|&&other| distance(colours[other], colours[at]) < ALIKE);
        let (best, spare) = (nearest(colours[at], list), nearest(colours[at], &free));
        codes[at] = match twin {
            Some(&twin) if best.0 > 0 => codes[twin],
            _ if spare.0 <= 3 * best.0 => spare.1,
            _ => best.1,
        };
        free.retain(|&(code, _)| code != codes[at]);
    }
    codes
}

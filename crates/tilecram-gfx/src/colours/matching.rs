//! Gives each of the artist's colours one of the machine's.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::{Histogram, Looks, round_alpha};
use crate::colour::{MasterPalette, distance, luma};
use crate::{Code, ColourFormat};

/// Colours nearer than this, squared, were meant to be the same.
const ALIKE: u32 = 3 * 12 * 12;
/// How many of the commonest colours are compared with every master palette.
const COMPARED: usize = 256;

#[derive(Clone, Debug)]
pub struct ColourMap {
    codes: FxHashMap<Rgba, Code>,
    pub looks: Looks,
    /// Each colour that became the same as a commoner one, and that one.
    pub merged: Vec<(Rgba, Rgba)>,
}

impl ColourMap {
    pub fn new(histogram: &Histogram, mut looks: Looks) -> Self {
        let (format, ranked) = (looks.format, histogram.ranked());
        let codes: Vec<Code> = match format {
            ColourFormat::Shades if histogram.is_mostly(&ranked[..ranked.len().min(4)]) => {
                let main = &ranked[..ranked.len().min(4)];
                let list: Vec<_> = shades(main).into_iter().zip(main.iter().copied()).collect();
                ranked.iter().map(|&colour| nearest(colour, &list).1).collect()
            }
            ColourFormat::Shades => {
                let list = looks.list();
                ranked.iter().map(|&colour| nearest(colour, &list).1).collect()
            }
            _ if format.master_palettes().is_empty() => {
                ranked.iter().map(|&colour| format.encode(colour)).collect()
            }
            _ => from_list(&ranked, &looks),
        };
        let (mut owners, mut merged) = (FxHashMap::default(), Vec::new());
        for (&colour, &code) in ranked.iter().zip(&codes) {
            let owner = *owners.entry(code).or_insert(colour);
            if owner != colour && histogram.pixels[&colour] > 0 {
                merged.push((colour, owner));
            }
        }
        looks.drawn.extend(owners);
        looks.drawn.retain(|&code, colour| format.decode(code) != *colour);
        let clear = if format == ColourFormat::Spectrum { 0 } else { format.clear() };
        let codes = ranked.into_iter().zip(codes).chain([(Rgba::CLEAR, clear)]).collect();
        Self { codes, looks, merged }
    }

    /// The colours that `other` knows get its codes.
    pub fn agreeing_with(mut self, other: &Self) -> Self {
        self.codes.extend(&other.codes);
        self
    }

    /// Of a colour in the histogram; any other gets the machine's nearest.
    pub fn code(&self, colour: Rgba) -> Code {
        let format = self.looks.format;
        self.codes
            .get(&round_alpha(colour, format))
            .copied()
            .unwrap_or_else(|| format.encode(colour))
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

/// Matches by the master palette that the user gave, or else by the one that the colours seem to be from.
fn from_list(ranked: &[Rgba], looks: &Looks) -> Vec<Code> {
    let format = looks.format;
    let commonest = &ranked[..ranked.len().min(COMPARED)];
    let likeliest =
        looks.drawn.is_empty().then(|| format.likeliest_master_palette(commonest)).flatten();
    let master = likeliest.cloned().unwrap_or_else(|| looks.list().into_iter().collect());
    // One picture may mix colours from several master palettes.
    let best = |&colour: &Rgba| {
        let exact = master.exact(colour).or_else(|| likeliest.and(format.recognise(colour)));
        exact.map_or_else(|| master.nearest(colour), |code| (0, code))
    };
    let best: Vec<_> = commonest.iter().map(best).collect();
    if ranked.len() <= format.listed().count() {
        return keep_distinct(ranked, &best, master);
    }
    let rest = ranked[best.len()..].par_iter().map(|&colour| master.nearest(colour));
    best.into_par_iter().chain(rest).map(|(_, code)| code).collect()
}

/// Two of the artist's colours may have the same `best` match. The worse then takes a `free` colour, if that is nearly
/// as good.
fn keep_distinct(colours: &[Rgba], best: &[(u32, Code)], mut free: MasterPalette) -> Vec<Code> {
    let mut order: Vec<_> = (0..colours.len()).collect();
    order.sort_by_key(|&at| best[at]);
    let mut codes = vec![0; colours.len()];
    for (done, &at) in order.iter().enumerate() {
        let alike =
            order[..done].iter().find(|&&other| distance(colours[other], colours[at]) < ALIKE);
        let ((error, code), spare) = (best[at], free.nearest(colours[at]));
        codes[at] = match alike {
            _ if error == 0 => code,
            Some(&alike) => codes[alike],
            None if spare.0 <= 2 * error => spare.1,
            None => code,
        };
        free.remove(codes[at]);
    }
    codes
}

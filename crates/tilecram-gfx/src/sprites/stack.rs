//! Palettes for art that may have more colours in one place than a sprite holds, so that sprites must be stacked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::areas::Areas;
use crate::colour::luma;
use crate::misfit::{Misfit, Problem};
use crate::pack::{Goal, Set, pack};
use crate::{Code, Format, Looks};

/// Comparisons of a set of colours with a palette that the search may spend.
const WORK: usize = 4_000_000;
const MAX_STEPS: usize = 20_000;
/// One more sprite costs as much as this many colours that an area's first sprite lacks. Counting those too gives the
/// search a slope to follow.
const SPRITE_COST: usize = 16;

/// In ascending order, without the transparent one.
pub fn colours(areas: &Areas, clear: Code) -> Vec<Code> {
    let mut colours =
        Vec::from_iter(areas.distinct.iter().flat_map(|area| area.without(Some(clear))));
    colours.sort_unstable();
    colours.dedup();
    colours
}

/// The fewest palettes with which no area needs stacked sprites; or, failing that, those with which fewest do. The
/// format's palettes have room for all the colours.
pub fn palettes(areas: &Areas, clear: Code, format: &Format, looks: &Looks) -> Vec<Vec<Code>> {
    let (size, most) = (format.palette_size() - 1, format.palettes);
    let sets = Vec::from_iter(areas.distinct.iter().map(|area| area.without(Some(clear))));
    let packed = pack(&sets, Goal::new(size, most)).map(|packing| packing.palettes);
    let mut palettes = packed.filter(|palettes| palettes.len() <= most).unwrap_or_else(|| {
        let colours = colours(areas, clear);
        let mut counts = BTreeMap::<Set, usize>::new();
        for (set, area) in sets.iter().zip(&areas.distinct) {
            let numbers = set.iter().map(|colour| colours.partition_point(|other| other < colour));
            *counts.entry(numbers.collect()).or_default() += area.count;
        }
        let named = |palette: Set| palette.iter().map(|number| colours[number]).collect();
        search(&counts, colours.len(), size, most).into_iter().map(named).collect()
    });
    // One order in every palette shows which pieces differ only in colour.
    palettes.iter_mut().for_each(|palette| palette.sort_by_key(|&code| luma(looks.of(code))));
    palettes
}

/// Changes one colour of a palette, or exchanges two between palettes, and keeps whatever is no worse.
fn search(counts: &BTreeMap<Set, usize>, colours: usize, size: usize, most: usize) -> Vec<Set> {
    let sets = |slots: &[usize]| {
        Vec::from_iter(slots.chunks(size).map(|palette| palette.iter().copied().collect()))
    };
    let mut slots = Vec::from_iter((0..size * most).map(|slot| slot % colours));
    let (mut rng, mut least) = (fastrand::Rng::with_seed(1), cost(counts, &sets(&slots)));
    let count = slots.len() as u32;
    for _ in 0..(WORK / (counts.len() * most)).min(MAX_STEPS) {
        let (mut changed, slot) = (slots.clone(), rng.u32(..count) as usize);
        if rng.bool() {
            changed.swap(slot, rng.u32(..count) as usize);
        } else {
            changed[slot] = rng.u32(..colours as u32) as usize;
        }
        let cost = cost(counts, &sets(&changed));
        if cost <= least {
            (slots, least) = (changed, cost);
        }
    }
    let mut palettes = sets(&slots);
    for spare in (0..most).rev() {
        let fewer = [&palettes[..spare], &palettes[spare + 1..]].concat();
        if cost(counts, &fewer) <= least {
            palettes = fewer;
        }
    }
    palettes
}

/// The most that there can be, if a colour is in no palette.
fn cost(counts: &BTreeMap<Set, usize>, palettes: &[Set]) -> usize {
    let mut total = 0;
    for (&set, count) in counts {
        let mut left = set;
        while !left.is_empty() {
            let rest = palettes.iter().map(|&palette| left - palette).min_by_key(|rest| rest.len());
            let Some(rest) = rest.filter(|&rest| rest != left) else { return usize::MAX };
            total += count * (SPRITE_COST + if left == set { rest.len() } else { 0 });
            left = rest;
        }
    }
    total
}

/// Points at the rarest colours, as many as are more than all the palettes hold.
pub fn too_many_colours(areas: &Areas, clear: Code, format: &Format, looks: &Looks) -> Misfit {
    let mut pixels = BTreeMap::<Code, usize>::new();
    for area in &areas.distinct {
        let opaque = area.pixels.cells().iter().filter(|&&colour| colour != clear);
        opaque.for_each(|&colour| *pixels.entry(colour).or_default() += area.count);
    }
    let (mut ranked, most) =
        (Vec::from_iter(pixels.keys().copied()), format.palettes * (format.palette_size() - 1));
    ranked.sort_by_key(|colour| Reverse(pixels[colour]));
    let (found, mut rare) = (ranked.len(), ranked.split_off(most));
    rare.sort_unstable();
    let rare_in = |number: usize| {
        areas.distinct[number]
            .colours
            .iter()
            .copied()
            .find(|colour| rare.binary_search(colour).is_ok())
    };
    let describe = |number| {
        let colour = rare_in(number).unwrap_or(clear);
        (colour, format!("{} is among the rarest", looks.of(colour)))
    };
    let problem = Problem::Colours { found, most, backdrop: Some("transparency".into()) };
    Misfit::in_areas(problem, areas, |number| rare_in(number).is_some(), describe)
}

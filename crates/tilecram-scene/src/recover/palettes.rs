//! The background's palettes over time. They change only when a cell needs it, and then with an eye on what follows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cell_history::Span;
use crate::console::Console;
use crate::palette::Palette;
use crate::screen::{SHADES, census};

/// Stills whose colours are packed together, if they fit.
const LOOKAHEAD: usize = 300;
/// Footage that no Game Boy made can have thousands of sets of colours.
const MOST_COLOUR_SETS: usize = 400;

/// Sets of colours, each with the number of cells that need it.
type ColourSets = BTreeMap<Palette, usize>;

/// The palettes of each of `stills`.
pub fn recover(spans: &[Span], stills: usize, console: Console) -> Vec<Vec<Palette>> {
    if !console.has_colour() {
        return vec![vec![Palette(SHADES)]; stills];
    }
    let mut needs = vec![ColourSets::new(); stills];
    for span in spans {
        let counts = census(span.block);
        let colours = Palette::of(counts.iter().map(|&(colour, _)| colour));
        // A cell with more colours has a sprite on it, so its commonest four are only a guess.
        let weight = if counts.len() > 4 { 1 } else { 8 };
        needs[span.stills.clone()]
            .iter_mut()
            .for_each(|needs| *needs.entry(colours).or_default() += weight);
    }
    let mut palettes = vec![Palette::EMPTY; console.background_palettes()];
    let next = |still: usize| {
        let is_new = |colours: &Palette| still == 0 || !needs[still - 1].contains_key(colours);
        let mut fresh = needs[still].keys().filter(|colours| is_new(colours));
        if fresh.any(|&colours| !is_served(&palettes, colours)) {
            palettes = revise(&palettes, &needs[still..]);
        }
        palettes.clone()
    };
    (0..stills).map(next).collect()
}

fn is_served(palettes: &[Palette], colours: Palette) -> bool {
    palettes.iter().any(|palette| palette.covers(colours))
}

fn unserved(palettes: &[Palette], needs: &ColourSets) -> usize {
    needs
        .iter()
        .filter(|&(&colours, _)| !is_served(palettes, colours))
        .map(|(_, cells)| cells)
        .sum()
}

/// Palettes for the first of `needs`. Those in use are kept if that serves as many cells.
fn revise(old: &[Palette], needs: &[ColourSets]) -> Vec<Palette> {
    let now = &needs[0];
    let mut soon = ColourSets::new();
    for (&colours, &cells) in
        needs.iter().take(LOOKAHEAD).take_while(|needs| !needs.is_empty()).flatten()
    {
        *soon.entry(colours).or_default() += cells;
    }
    let is_needed = |slot: usize| {
        let others = [&old[..slot], &old[slot + 1..]].concat();
        now.keys().any(|&colours| {
            old[slot].covers(colours) && (colours.len() > 2 || !is_served(&others, colours))
        })
    };
    let kept: Vec<_> = (0..old.len())
        .map(|slot| if is_needed(slot) { old[slot] } else { Palette::EMPTY })
        .collect();
    let empty = vec![Palette::EMPTY; old.len()];
    let mut trials = Vec::new();
    for start in [&kept, &empty] {
        for order in [largest_first, commonest_first] {
            let (now, soon) = (order(now), order(&soon));
            trials.push(pack(start, soon.iter().chain(&now)));
            trials.push(pack(start, now.iter().chain(&soon)));
        }
    }
    let best =
        trials.into_iter().min_by_key(|palettes| unserved(palettes, now)).expect("some trials");
    // Starting again rewrites the screen, which a cell or two under a sprite is not worth.
    let is_worthwhile = unserved(&best, now) < unserved(old, now);
    if is_worthwhile { assign_slots(old, best) } else { old.to_vec() }
}

fn largest_first(needs: &ColourSets) -> Vec<Palette> {
    let mut sets = commonest_first(needs);
    sets.sort_by_key(|colours| Reverse(colours.len()));
    sets
}

/// A set is credited with the cells of the sets inside it, so that whole palettes come before their parts.
fn commonest_first(needs: &ColourSets) -> Vec<Palette> {
    let mut sets = Vec::from_iter(needs);
    sets.sort_by_key(|&(_, &cells)| Reverse(cells));
    sets.truncate(MOST_COLOUR_SETS);
    let mut order = Vec::new();
    for &(&colours, &cells) in &sets {
        let wholes = sets.iter().filter(|(whole, _)| whole.covers(colours));
        let plausible = wholes
            .filter(|&&(_, &others)| others * 16 >= cells)
            .max_by_key(|(whole, cells)| (whole.len(), **cells));
        order.push(plausible.map_or(colours, |(whole, _)| **whole));
    }
    order
}

/// Puts each set into the palette that it adds least to, or leaves it out.
fn pack<'a>(start: &[Palette], sets: impl Iterator<Item = &'a Palette>) -> Vec<Palette> {
    let mut palettes = start.to_vec();
    for &colours in sets {
        let joined = palettes
            .iter()
            .enumerate()
            .filter_map(|(slot, palette)| Some((slot, palette.joined(colours, 4)?)));
        let best = joined
            .min_by_key(|&(slot, joined)| (joined.len() - palettes[slot].len(), joined.len()));
        if let Some((slot, joined)) = best {
            palettes[slot] = joined;
        }
    }
    let is_new = start.iter().map(|&palette| palette == Palette::EMPTY);
    palettes
        .into_iter()
        .zip(is_new)
        .map(|(palette, is_new)| if is_new { palette.sorted() } else { palette })
        .collect()
}

/// Gives each new palette the slot of the old one most like it, and keeps old ones in the slots left over.
fn assign_slots(old: &[Palette], new: Vec<Palette>) -> Vec<Palette> {
    let mut pairs: Vec<_> = (0..new.len())
        .flat_map(|palette| (0..old.len()).map(move |slot| (palette, slot)))
        .collect();
    pairs.retain(|&(palette, _)| new[palette] != Palette::EMPTY);
    pairs.sort_by_key(|&(palette, slot)| {
        let shared = old[slot].colours().filter(|&colour| new[palette].has(colour)).count();
        (
            !new[palette].covers(old[slot]) || old[slot] == Palette::EMPTY,
            Reverse(shared),
            slot != palette,
        )
    });
    let mut seated = old.to_vec();
    let (mut placed, mut taken) = (vec![false; new.len()], vec![false; old.len()]);
    for (palette, slot) in pairs {
        if !placed[palette] && !taken[slot] {
            (placed[palette], taken[slot]) = (true, true);
            let grown =
                old[slot].joined(new[palette], 4).filter(|_| new[palette].covers(old[slot]));
            seated[slot] = grown.unwrap_or(new[palette]);
        }
    }
    seated
}

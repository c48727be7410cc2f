//! The fewest palettes such that each set of colours lies within one of them.
//!
//! A greedy packing is shrunk one palette at a time. Branch and bound settles real art at once, and is the only
//! step that can prove a count the least. Where many small sets overlap it is too slow, and local search does well.

mod branch;
mod local;
mod set;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use branch::Outcome;
pub(crate) use set::Set;

/// The most sets, none within another, that are worth a search.
const MAX_SETS: usize = 1 << 14;
/// How many times harder to search while the palettes are over the limit.
const TO_FIT: u64 = 24;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Colours in one palette.
    pub size: usize,
    /// The palettes that the machine has.
    pub limit: usize,
    /// Comparisons of a set with a palette to spend on saving one palette. A million take a few milliseconds.
    pub work: u64,
}

impl Goal {
    pub fn new(size: usize, limit: usize) -> Self {
        Self { size, limit, work: 200_000 * (size as u64).clamp(4, 16).pow(2) / 2 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing<C> {
    /// Each in ascending order. There may be more than the limit.
    pub palettes: Vec<Vec<C>>,
    /// No packing has fewer palettes than this.
    pub at_least: usize,
}

/// Packs `sets`, which may repeat and need not be sorted.
///
/// `None` means that it is hopeless: a set is larger than a palette, there are over 256 colours, or a first try
/// takes many times the limit.
pub fn pack<C: Copy + Ord>(sets: &[impl AsRef<[C]>], goal: Goal) -> Option<Packing<C>> {
    let colours: BTreeSet<C> = sets.iter().flat_map(|set| set.as_ref()).copied().collect();
    let colours = Vec::from_iter(colours);
    if colours.len() > Set::CAPACITY {
        return None;
    }
    let number = |colour| colours.partition_point(|other| other < colour);
    let sets = maximal(sets.iter().map(|set| set.as_ref().iter().map(number).collect()).collect())?;
    if sets.iter().any(|set| set.len() > goal.size) {
        return None;
    }
    let (mut palettes, at_least) = shrink(&sets, greedy(&sets, goal)?, goal);
    palettes.sort();
    let named = |palette: &Set| palette.iter().map(|number| colours[number]).collect();
    Some(Packing { palettes: palettes.iter().map(named).collect(), at_least })
}

/// The sets that lie within no other, largest first.
fn maximal(mut sets: Vec<Set>) -> Option<Vec<Set>> {
    sets.sort_unstable_by_key(|&set| (Reverse(set.len()), set));
    sets.dedup();
    let mut kept: Vec<Set> = Vec::new();
    for set in sets {
        if !set.is_empty() && !kept.iter().any(|&larger| set.is_within(larger)) {
            kept.push(set);
        }
        if kept.len() > MAX_SETS {
            return None;
        }
    }
    Some(kept)
}

/// Fills one palette at a time with the sets that share most with it and add least.
fn greedy(sets: &[Set], goal: Goal) -> Option<Vec<Set>> {
    let (mut left, mut palettes) = (sets.to_vec(), Vec::new());
    while let Some(mut palette) = left.first().copied() {
        loop {
            left.retain(|set| !set.is_within(palette));
            let fitting = left.iter().filter(|&&set| (set | palette).len() <= goal.size);
            match fitting.min_by_key(|&&set| 1024 * (set - palette).len() / set.len()) {
                Some(&set) => palette = palette | set,
                None => break,
            }
        }
        palettes.push(palette);
        if palettes.len() > 4 * goal.limit + 32 {
            return None;
        }
    }
    Some(palettes)
}

/// Each colour must share a palette with its neighbours in every set, which takes so many slots at the least.
fn lower_bound(sets: &[Set], size: usize) -> usize {
    let mut neighbours = [Set::default(); Set::CAPACITY];
    for &set in sets {
        set.iter().for_each(|colour| neighbours[colour] = neighbours[colour] | set);
    }
    let slots = |with: &Set| (with.len() - 1).div_ceil(size.max(2) - 1).max(1);
    let total: usize = neighbours.iter().filter(|with| !with.is_empty()).map(slots).sum();
    total.div_ceil(size.max(1))
}

fn shrink(sets: &[Set], mut best: Vec<Set>, goal: Goal) -> (Vec<Set>, usize) {
    let at_least = lower_bound(sets, goal.size);
    while best.len() > at_least {
        let count = best.len() - 1;
        let may_yet_fit = at_least <= goal.limit && best.len() > goal.limit;
        let work = if may_yet_fit { goal.work * TO_FIT } else { goal.work };
        let outcome = match branch::search(sets, count, goal.size, goal.work / 16) {
            Outcome::Unknown => local::search(sets, &best, goal.size, work)
                .map_or_else(|| branch::search(sets, count, goal.size, work / 2), Outcome::Found),
            settled => settled,
        };
        match outcome {
            Outcome::Found(palettes) => best = trimmed(sets, &palettes),
            Outcome::Impossible => return (best, count + 1),
            Outcome::Unknown => break,
        }
    }
    (best, at_least)
}

/// Without the colours and palettes that no set needs.
fn trimmed(sets: &[Set], palettes: &[Set]) -> Vec<Set> {
    let mut needed = vec![Set::default(); palettes.len()];
    for &set in sets {
        if let Some(chosen) = palettes.iter().position(|&palette| set.is_within(palette)) {
            needed[chosen] = needed[chosen] | set;
        }
    }
    needed.retain(|palette| !palette.is_empty());
    needed
}

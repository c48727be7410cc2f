//! Palettes for one still that the usual ones cannot show: whichever leave least to sprites, row by row.

use std::collections::BTreeMap;

use super::layout::VisibleCell;
use crate::console::SPRITES_PER_LINE;
use crate::interner::Interner;
use crate::palette::Palette;
use crate::screen::{Colour, HEIGHT, census};

/// What eight palettes of four and eight of three can hold.
pub const MOST_COLOURS: usize = 56;
const MOST_CANDIDATES: usize = 300;
/// How many times the search restarts near the best that it has found.
const RESTARTS: usize = 12;

/// Costs, for each: a palette that changes, a sprite, and a sprite on a row that is nearly full.
const CHANGE: usize = 3;
const SPRITE: usize = 2;
const CROWDING: usize = 16;
const ROOMY_ROW: usize = SPRITES_PER_LINE - 3;

/// Cells of one row that have the same colours, as bits.
struct Group {
    row: usize,
    colours: u64,
    cells: usize,
}

struct Search {
    groups: Vec<Group>,
    old: Vec<u64>,
    candidates: Vec<u64>,
}

/// Nothing if the cells have more colours than any palettes could show.
pub fn palettes(cells: &[VisibleCell], old: &[Palette]) -> Option<Vec<Palette>> {
    let (mut inks, mut counts) = (Interner::<Colour>::default(), BTreeMap::new());
    for cell in cells {
        let mut colours = 0;
        for (colour, _) in census(cell.block) {
            colours |= 1 << Some(inks.intern(colour)).filter(|&ink| ink < MOST_COLOURS)?;
        }
        *counts.entry((cell.line.div_ceil(8), colours)).or_default() += 1;
    }
    let groups = Vec::from_iter(counts.into_iter().map(|((row, colours), cells)| Group {
        row,
        colours,
        cells,
    }));
    let as_bits = |palette: &Palette| {
        palette.colours().filter_map(|colour| inks.find(&colour)).map(|ink| 1u64 << ink).sum()
    };
    let search =
        Search { candidates: candidates(&groups), groups, old: old.iter().map(as_bits).collect() };
    let palette = |(bits, &old)| in_place_of(old, Palette::of(each_bit(bits).map(|ink| inks[ink])));
    Some(search.best().into_iter().zip(old).map(palette).collect())
}

fn each_bit(bits: u64) -> impl Iterator<Item = usize> {
    (0..MOST_COLOURS).filter(move |bit| bits >> bit & 1 == 1)
}

/// The colours of the commonest cells, less some where they are too many, and then the unions of those that fit.
fn candidates(groups: &[Group]) -> Vec<u64> {
    let mut commonest = Vec::from_iter(groups);
    commonest.sort_by_key(|group| std::cmp::Reverse(group.cells));
    let mut sets = Interner::default();
    for &Group { colours, .. } in commonest {
        let inks = Vec::from_iter(each_bit(colours));
        for first in 0..inks.len() {
            sets.intern(
                inks.iter().cycle().skip(first).take(4).fold(0u64, |set, ink| set | 1 << ink),
            );
        }
    }
    let plain = sets[..sets.len().min(MOST_CANDIDATES)].to_vec();
    for union in plain.iter().flat_map(|one| plain.iter().map(move |other| one | other)) {
        if union.count_ones() <= 4 {
            sets.intern(union);
        }
    }
    let is_whole = |set: &u64| {
        set.count_ones() == 4 || !sets.iter().any(|other| other != set && other & set == *set)
    };
    sets.iter().copied().filter(is_whole).take(MOST_CANDIDATES).collect()
}

impl Search {
    fn best(&self) -> Vec<u64> {
        let mut best = self.descend(self.old.clone());
        for restart in 0..RESTARTS {
            let mut palettes = best.1.clone();
            for slot in [restart, 3 * restart + 1] {
                palettes[slot % self.old.len()] = 0;
            }
            best = best.min(self.descend(palettes));
        }
        best.1
    }

    /// Replaces one palette at a time, for as long as that helps.
    fn descend(&self, mut palettes: Vec<u64>) -> (usize, Vec<u64>) {
        let mut cost = usize::MAX;
        loop {
            let swaps = (0..palettes.len()).map(|slot| (self.best_for(slot, &palettes), slot));
            match swaps.min() {
                Some(((lower, palette), slot)) if lower < cost => {
                    (cost, palettes[slot]) = (lower, palette)
                }
                _ => return (cost, palettes),
            }
        }
    }

    /// The lowest cost that changing one slot can reach, and the palette for it.
    fn best_for(&self, slot: usize, palettes: &[u64]) -> (usize, u64) {
        let sprites = |group: &Group, palette: u64| {
            (group.colours & !palette).count_ones().div_ceil(3) as usize
        };
        let others = || (0..palettes.len()).filter(|&other| other != slot);
        let unserved = self.groups.iter().filter_map(|group| {
            let fewest = others().map(|other| sprites(group, palettes[other])).min();
            (fewest != Some(0)).then_some((group, fewest.unwrap_or(usize::MAX)))
        });
        let unserved = Vec::from_iter(unserved);
        let changed = others().filter(|&other| palettes[other] != self.old[other]).count();
        let cost = |palette: u64| {
            let mut rows = [0; HEIGHT / 8 + 1];
            for &(group, fewest) in &unserved {
                rows[group.row] += group.cells * fewest.min(sprites(group, palette));
            }
            let row = |count: usize| SPRITE * count + CROWDING * count.saturating_sub(ROOMY_ROW);
            rows.into_iter().map(row).sum::<usize>()
                + CHANGE * (changed + usize::from(palette != self.old[slot]))
        };
        let choices =
            [self.old[slot], palettes[slot]].into_iter().chain(self.candidates.iter().copied());
        choices
            .map(|palette| (cost(palette), palette))
            .min_by_key(|&(cost, _)| cost)
            .expect("a choice")
    }
}

/// Colours that stay keep their entries, so that the tiles drawn in them stay too.
fn in_place_of(old: Palette, new: Palette) -> Palette {
    old.joined(new, 4).unwrap_or_else(|| {
        let mut added = new.colours().filter(|&colour| !old.has(colour));
        Palette(
            old.0.map(
                |colour| if new.has(colour) { colour } else { added.next().unwrap_or(colour) },
            ),
        )
    })
}

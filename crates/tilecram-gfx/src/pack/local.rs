//! Local search for a packing with one palette fewer.
//!
//! A set costs its weight for each colour that its nearest palette lacks. Each step takes a set that fits nowhere,
//! and makes the best swap of one colour in its favour. Sets that stay out gain weight, which lifts the search out
//! of local minima.

use super::set::Set;

/// Weights are halved this often, so that recent steps count for most.
const DECAY_STEPS: u64 = 1000;

pub fn search(sets: &[Set], start: &[Set], size: usize, work: u64) -> Option<Vec<Set>> {
    let mut search = Search::new(sets, without_least_needed(sets, start)?, size);
    let steps = work / (sets.len() * start.len()) as u64;
    for step in 1..=steps {
        let left_out: Vec<_> =
            (0..sets.len()).filter(|&set| search.nearest[set].lacks > 0).collect();
        if left_out.is_empty() {
            return Some(search.palettes);
        }
        // A random `usize` would be another number where that type has 32 bits, as in WebAssembly.
        let wanted = left_out[search.random.u64(..left_out.len() as u64) as usize];
        let swap = search.best_swap(sets[wanted], step);
        if swap.is_none_or(|swap| swap.change >= 0) {
            left_out.iter().for_each(|&set| search.weights[set] += 1);
        }
        if let Some(swap) = swap {
            search.apply(swap, step);
        }
        if step.is_multiple_of(DECAY_STEPS) {
            search.weights.iter_mut().for_each(|weight| *weight = (*weight + 1) / 2);
        }
    }
    None
}

fn without_least_needed(sets: &[Set], palettes: &[Set]) -> Option<Vec<Set>> {
    let without = |dropped| [&palettes[..dropped], &palettes[dropped + 1..]].concat();
    let lacking = |rest: &Vec<Set>| -> usize {
        sets.iter().filter_map(|&set| rest.iter().map(|&palette| (set - palette).len()).min()).sum()
    };
    (0..palettes.len()).map(without).min_by_key(lacking).filter(|rest| !rest.is_empty())
}

/// The palette that lacks fewest of a set's colours, how many it lacks, and how many the runner-up does.
#[derive(Clone, Copy, Default)]
struct Nearest {
    palette: usize,
    lacks: u8,
    next_lacks: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Swap {
    change: i64,
    /// When its slots last changed: ties go to those left alone longest.
    touched: u64,
    palette: usize,
    gained: usize,
    lost: Option<usize>,
}

struct Search<'a> {
    sets: &'a [Set],
    size: usize,
    palettes: Vec<Set>,
    /// For each palette and set, how many of the set's colours the palette lacks.
    lacks: Vec<Vec<u8>>,
    nearest: Vec<Nearest>,
    weights: Vec<i64>,
    /// For each palette and colour, the step until which it must stay as it is.
    tabu: Vec<[u64; Set::CAPACITY]>,
    random: fastrand::Rng,
}

impl<'a> Search<'a> {
    fn new(sets: &'a [Set], palettes: Vec<Set>, size: usize) -> Self {
        let mut search = Self {
            sets,
            size,
            lacks: vec![vec![0; sets.len()]; palettes.len()],
            nearest: vec![Nearest::default(); sets.len()],
            weights: vec![1; sets.len()],
            tabu: vec![[0; Set::CAPACITY]; palettes.len()],
            random: fastrand::Rng::with_seed(palettes.len() as u64),
            palettes,
        };
        (0..search.palettes.len()).for_each(|palette| search.recount(palette));
        search
    }

    fn recount(&mut self, palette: usize) {
        for (at, &set) in self.sets.iter().enumerate() {
            let lacks = (set - self.palettes[palette]).len() as u8;
            let unchanged = std::mem::replace(&mut self.lacks[palette][at], lacks) == lacks;
            if unchanged && self.nearest[at].next_lacks > 0 {
                continue;
            }
            let mut nearest = Nearest { palette: 0, lacks: u8::MAX, next_lacks: u8::MAX };
            for (palette, lacks) in self.lacks.iter().map(|row| row[at]).enumerate() {
                nearest.next_lacks = nearest.next_lacks.min(lacks.max(nearest.lacks));
                if lacks < nearest.lacks {
                    (nearest.palette, nearest.lacks) = (palette, lacks);
                }
            }
            self.nearest[at] = nearest;
        }
    }

    fn best_swap(&self, wanted: Set, step: u64) -> Option<Swap> {
        let lacks = |palette: usize| (wanted - self.palettes[palette]).len();
        let fewest = (0..self.palettes.len()).map(lacks).min()?;
        let near = (0..self.palettes.len()).filter(|&palette| lacks(palette) <= fewest + 1);
        near.filter_map(|palette| self.best_swap_in(palette, wanted, step)).min()
    }

    fn best_swap_in(&self, palette: usize, wanted: Set, step: u64) -> Option<Swap> {
        let (colours, tabu) = (self.palettes[palette], &self.tabu[palette]);
        // Only the sets to which this palette is nearest can gain or lose by one swap. Those to which no other is
        // as near can lose.
        let concerned: Vec<(Set, i64, bool)> = (self.nearest.iter().enumerate())
            .filter(|&(at, nearest)| self.lacks[palette][at] == nearest.lacks)
            .map(|(at, nearest)| {
                (self.sets[at], self.weights[at], nearest.next_lacks > nearest.lacks)
            })
            .collect();
        let spare = colours - wanted;
        let mut best: Option<Swap> = None;
        let mut losses = [0; Set::CAPACITY];
        for gained in (wanted - colours).iter().filter(|&colour| tabu[colour] < step) {
            spare.iter().for_each(|colour| losses[colour] = 0);
            let mut gain = 0;
            for &(set, weight, relies) in &concerned {
                if set.has(gained) {
                    gain += weight;
                }
                if relies || set.has(gained) {
                    (set & spare).iter().for_each(|colour| losses[colour] += weight);
                }
            }
            let swap = |lost: Option<usize>| Swap {
                change: lost.map_or(0, |colour| losses[colour]) - gain,
                touched: tabu[gained] + lost.map_or(0, |colour| tabu[colour]),
                palette,
                gained,
                lost,
            };
            let free = (colours.len() < self.size).then_some(None);
            let evictions = spare.iter().filter(|&colour| tabu[colour] < step).map(Some);
            best = free.into_iter().chain(evictions).map(swap).chain(best).min();
        }
        best
    }

    fn apply(&mut self, swap: Swap, step: u64) {
        for colour in swap.lost.into_iter().chain([swap.gained]) {
            self.palettes[swap.palette].toggle(colour);
            self.tabu[swap.palette][colour] = step + self.random.u64(1..5);
        }
        self.recount(swap.palette);
    }
}

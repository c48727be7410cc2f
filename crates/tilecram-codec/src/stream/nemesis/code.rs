//! Chooses the runs and their prefix codes. Each is the best there is for the other, and they are improved in turn.

use crate::Effort;

pub const LONGEST_CODE: usize = 8;
pub const ESCAPE: usize = 0b11_1111;
pub const ESCAPE_BITS: u32 = 6;
const UNCODED_BITS: u32 = ESCAPE_BITS + 7;
const LONGEST_RUN: u8 = 8;
const RUNS: usize = 16 * LONGEST_RUN as usize;
/// The codes of the longest length that do not start as the escape does. A shorter code takes several.
const SPACE: usize = ESCAPE << (LONGEST_CODE - ESCAPE_BITS as usize);

#[derive(Clone, Copy)]
pub struct Run {
    pub colour: u8,
    pub count: u8,
}

/// By a run's number, the bits in its code, or 0 if it has none.
pub type Lengths = [u8; RUNS];

impl Run {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).flat_map(|colour| (1..=LONGEST_RUN).map(move |count| Self { colour, count }))
    }

    pub fn number(self) -> usize {
        usize::from(self.colour * LONGEST_RUN + self.count - 1)
    }
}

pub fn choose(pixels: &[u8], effort: Effort) -> (Lengths, Vec<Run>) {
    let improved = |mut runs: Vec<Run>| {
        let (mut bits, mut lengths) = best_lengths(&runs);
        for _ in 0..effort.pick([0, 2, 4, 8, 16]) {
            runs = best_runs(pixels, &lengths);
            let before = bits;
            (bits, lengths) = best_lengths(&runs);
            if bits == before {
                break;
            }
        }
        (bits, lengths, runs)
    };
    // Short runs need fewer codes, which taking turns would not find out from long ones.
    let starts = (1..=LONGEST_RUN).rev().take(effort.pick([1, 4, 8, 8, 8]));
    let tries = starts.map(|longest| improved(longest_runs(pixels, longest)));
    let (_, lengths, runs) = tries.min_by_key(|&(bits, ..)| bits).expect("there is a start");
    (lengths, runs)
}

/// The shortest codes come first, which leaves the escape's free.
pub fn assign(lengths: &Lengths) -> [u8; RUNS] {
    let (mut codes, mut taken) = ([0; RUNS], 0);
    for length in 1..=LONGEST_CODE {
        for number in (0..RUNS).filter(|&number| usize::from(lengths[number]) == length) {
            codes[number] = (taken >> (LONGEST_CODE - length)) as u8;
            taken += 1 << (LONGEST_CODE - length);
        }
    }
    codes
}

fn longest_runs(pixels: &[u8], longest: u8) -> Vec<Run> {
    let pieces = pixels.chunk_by(u8::eq).flat_map(|same| same.chunks(longest.into()));
    pieces.map(|piece| Run { colour: piece[0], count: piece.len() as u8 }).collect()
}

/// A shortest path through each stretch of one colour.
fn best_runs(pixels: &[u8], lengths: &Lengths) -> Vec<Run> {
    // By colour and length: the least bits, and the count to start with.
    let mut best: [Vec<(u32, u8)>; 16] = std::array::from_fn(|_| vec![(0, 0)]);
    let mut runs = Vec::new();
    for same in pixels.chunk_by(u8::eq) {
        let (colour, best) = (same[0], &mut best[usize::from(same[0])]);
        for length in best.len()..=same.len() {
            let ways = (1..=length.min(LONGEST_RUN.into()) as u8).map(|count| {
                let coded = u32::from(lengths[Run { colour, count }.number()]);
                let rest = best[length - usize::from(count)].0;
                (rest + if coded == 0 { UNCODED_BITS } else { coded }, count)
            });
            best.extend(ways.min());
        }
        let mut left = same.len();
        while left > 0 {
            runs.push(Run { colour, count: best[left].1 });
            left -= usize::from(best[left].1);
        }
    }
    runs
}

/// The least bits for the table and the runs together. It is a knapsack, since the codes share a fixed space.
fn best_lengths(runs: &[Run]) -> (u32, Lengths) {
    let mut uses = [0; RUNS];
    runs.iter().for_each(|run| uses[run.number()] += 1);
    // A code takes 16 bits of the table, so a run that is used once is better without.
    let worthwhile = Vec::from_iter(Run::all().filter(|run| uses[run.number()] > 1));
    // By space left, and by whether the table has named the current colour: the most bits saved on the runs from here
    // on, and the length that does it.
    let mut saved = vec![[[(0i64, 0u8); 2]; SPACE + 1]; worthwhile.len() + 1];
    let shares_colour = |index: usize| {
        worthwhile.get(index + 1).is_some_and(|next| next.colour == worthwhile[index].colour)
    };
    for (index, run) in worthwhile.iter().enumerate().rev() {
        let (shares, uses) = (usize::from(shares_colour(index)), i64::from(uses[run.number()]));
        for space in 0..=SPACE {
            let coded = (1..=LONGEST_CODE).filter_map(|length| {
                let rest =
                    saved[index + 1][space.checked_sub(1 << (LONGEST_CODE - length))?][shares];
                Some((rest.0 + uses * (i64::from(UNCODED_BITS) - length as i64) - 16, length as u8))
            });
            let (bits, length) = coded.max().unwrap_or((i64::MIN / 2, 0));
            saved[index][space] = [0, 1].map(|named| {
                let uncoded = (saved[index + 1][space][named & shares].0, 0);
                uncoded.max((bits - if named == 1 { 0 } else { 8 }, length))
            });
        }
    }
    let (mut lengths, mut space, mut named) = ([0; RUNS], SPACE, false);
    for (index, run) in worthwhile.iter().enumerate() {
        let length = saved[index][space][usize::from(named)].1;
        lengths[run.number()] = length;
        space -= if length == 0 { 0 } else { 1 << (LONGEST_CODE - usize::from(length)) };
        named = (named || length > 0) && shares_colour(index);
    }
    (runs.len() as u32 * UNCODED_BITS - saved[0][SPACE][0].0 as u32, lengths)
}

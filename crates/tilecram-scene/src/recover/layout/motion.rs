//! The ways in which lines may have moved from one picture to the next.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::screen::{Colour, HEIGHT, Screen, WIDTH, line};

/// Lines are compared in groups of eight pixels.
pub const GROUPS: usize = WIDTH / 8;
const MOST_MOTIONS: usize = 7;
/// A motion that explains fewer groups than this is a small object's.
const FEWEST_GROUPS: u32 = 8;

/// How far the view has moved: what is now at `(x, y)` was at `(x + self.x, y + self.y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shift {
    pub x: i32,
    pub y: i32,
}

impl std::ops::Add for Shift {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Shift {
    /// The line that line `y` came from, if that was on screen.
    pub fn source_line(self, y: usize) -> Option<usize> {
        y.checked_add_signed(self.y as isize).filter(|&y| y < HEIGHT)
    }
}

/// One bit for each group of each line, bit 0 at the left.
pub type Groups = [u32; HEIGHT];

pub struct Motion {
    pub shift: Shift,
    /// The groups that it fails to explain.
    pub misses: Groups,
}

impl Motion {
    pub fn total_misses(&self) -> u32 {
        total(&self.misses)
    }
}

pub struct Change {
    /// Standing still, then a few motions, each the best for some lines.
    pub motions: Vec<Motion>,
    /// The groups of the new picture that are not one flat colour.
    pub detail: Groups,
}

pub fn total(groups: &Groups) -> u32 {
    groups.iter().map(|groups| groups.count_ones()).sum()
}

impl Change {
    pub fn between(before: &Screen, after: &Screen) -> Self {
        let mut motions = vec![compare(before, after, Shift::default())];
        if motions[0].total_misses() >= FEWEST_GROUPS {
            let (old, new) = (patch_hashes(before), patch_hashes(after));
            let shifts = small_shifts().into_iter().chain(voted_shifts(&old, &new));
            let mut candidates = Vec::from_iter(shifts.map(|shift| compare(before, after, shift)));
            let best = candidates.iter().min_by_key(|motion| motion.total_misses());
            let nearby = nearby_shifts(&old, &new, &best.expect("a shift").misses);
            candidates.extend(nearby.into_iter().map(|shift| compare(before, after, shift)));
            keep_useful(&mut motions, candidates);
        }
        let detail = std::array::from_fn(|y| {
            let groups = line(after, y).as_chunks::<8>().0;
            bits(|group| groups[group] != [groups[group][0]; 8])
        });
        Self { motions, detail }
    }

    /// The motion that explains the most.
    pub fn main(&self) -> &Motion {
        self.motions
            .iter()
            .min_by_key(|motion| motion.total_misses())
            .expect("standing still is always there")
    }
}

fn bits(is_set: impl Fn(usize) -> bool) -> u32 {
    (0..GROUPS).fold(0, |bits, group| bits | u32::from(is_set(group)) << group)
}

fn compare(before: &Screen, after: &Screen, shift: Shift) -> Motion {
    let (left, right) = ((-shift.x).max(0) as usize, shift.x.max(0) as usize);
    let misses = std::array::from_fn(|y| {
        let Some(source) = shift.source_line(y) else { return (1 << GROUPS) - 1 };
        let new = line(after, y);
        // Pixels that have just come into view match, unless they fill a group.
        let mut old = [0; WIDTH];
        old.copy_from_slice(new);
        old[left..WIDTH - right].copy_from_slice(&line(before, source)[right..WIDTH - left]);
        let (old, new) = (old.as_chunks::<8>().0, new.as_chunks::<8>().0);
        bits(|group| old[group] != new[group] || group < left / 8 || group >= GROUPS - right / 8)
    });
    Motion { shift, misses }
}

/// Tried one by one, shortest first, since repeating tiles give [`voted_shifts`] nothing to go on.
fn small_shifts() -> Vec<Shift> {
    let all = (-8..=8).flat_map(|y| (-8..=8).map(move |x| Shift { x, y }));
    let mut shifts: Vec<_> = all
        .filter(|shift| shift.x * shift.y == 0 || shift.x.abs().max(shift.y.abs()) <= 3)
        .collect();
    shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
    shifts
}

/// The shifts, of any length, that most patches of the picture agree on.
fn voted_shifts(old: &[u64], new: &[u64]) -> Vec<Shift> {
    const REPEATED: usize = usize::MAX;
    let mut places = FxHashMap::default();
    for at in (0..new.len()).step_by(3).filter(|&at| old[at] != new[at]) {
        places.entry(new[at]).and_modify(|place| *place = REPEATED).or_insert(at);
    }
    let mut votes: FxHashMap<Shift, u32> = FxHashMap::default();
    for (from, hash) in old.iter().enumerate() {
        if let Some(&to) = places.get(hash).filter(|&&to| to != REPEATED) {
            let (x, y) = (
                (from % WIDTH) as i32 - (to % WIDTH) as i32,
                (from / WIDTH) as i32 - (to / WIDTH) as i32,
            );
            *votes.entry(Shift { x, y }).or_default() += 1;
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_unstable_by_key(|&(shift, votes)| (Reverse(votes), shift));
    votes.into_iter().take(MOST_MOTIONS).map(|(shift, _)| shift).collect()
}

/// The same for patches that repeat, as when a plain road shakes: each of those that are still `missed` votes for every
/// place near it where it was.
fn nearby_shifts(old: &[u64], new: &[u64], missed: &Groups) -> Vec<Shift> {
    const REACH: usize = 24;
    const SIDE: usize = 2 * REACH + 1;
    const MOST_VOTERS: usize = 96;
    /// With fewer misses than this, what is left is sprites.
    const FEWEST_MISSES: u32 = 120;
    if total(missed) < FEWEST_MISSES {
        return Vec::new();
    }
    let lines = new.len() / WIDTH;
    let groups = (0..lines).flat_map(|y| (0..GROUPS).map(move |group| (group, y)));
    let groups = Vec::from_iter(groups.filter(|&(group, y)| missed[y] >> group & 1 == 1));
    let mut votes = [0u32; SIDE * SIDE];
    for &(group, y) in groups.iter().step_by(groups.len() / MOST_VOTERS + 1) {
        let (x, hash) = (8 * group, new[y * WIDTH + 8 * group]);
        let columns = x.saturating_sub(REACH)..WIDTH.min(x + REACH + 1);
        for from in y.saturating_sub(REACH)..lines.min(y + REACH + 1) {
            let row = &mut votes[(from + REACH - y) * SIDE + columns.start + REACH - x..];
            for (votes, &was) in row.iter_mut().zip(&old[from * WIDTH..][columns.clone()]) {
                *votes += u32::from(was == hash);
            }
        }
    }
    let signed = |place: usize| place as i32 - REACH as i32;
    let shift = |at: usize| Shift { x: signed(at % SIDE), y: signed(at / SIDE) };
    let mut places = Vec::from_iter((0..votes.len()).filter(|&at| votes[at] > 1));
    places.sort_by_key(|&at| (Reverse(votes[at]), shift(at).x.abs() + shift(at).y.abs()));
    places.into_iter().take(2 * MOST_MOTIONS).map(shift).collect()
}

/// A hash of the 8x4 patch at each pixel. Patches run on past the right edge, which only wastes a few votes.
fn patch_hashes(screen: &Screen) -> Vec<u64> {
    let mut rolling = 0u64;
    let roll = |&colour: &Colour| {
        rolling =
            (rolling << 8).wrapping_add(u64::from(colour).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        rolling
    };
    let rows: Vec<_> = screen.cells().iter().map(roll).collect();
    let patch = |at: usize| {
        (0..4).fold(0u64, |hash, row| hash.wrapping_mul(0x0100_0000_01B3) ^ rows[at + row * WIDTH])
    };
    (0..rows.len() - 3 * WIDTH).map(patch).collect()
}

/// Adds to `kept` whichever candidate improves most on them, line by line, and repeats.
fn keep_useful(kept: &mut Vec<Motion>, mut candidates: Vec<Motion>) {
    let mut fewest = kept[0].misses.map(u32::count_ones);
    while kept.len() <= MOST_MOTIONS {
        let gain = |motion: &Motion| -> u32 {
            fewest
                .iter()
                .zip(&motion.misses)
                .map(|(fewest, misses)| fewest.saturating_sub(misses.count_ones()))
                .sum()
        };
        let best = candidates.iter().map(gain).enumerate().min_by_key(|&(_, gain)| Reverse(gain));
        let Some((best, FEWEST_GROUPS..)) = best else { return };
        let motion = candidates.remove(best);
        fewest = std::array::from_fn(|y| fewest[y].min(motion.misses[y].count_ones()));
        kept.push(motion);
    }
}

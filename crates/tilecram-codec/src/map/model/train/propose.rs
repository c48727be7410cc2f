//! Finds new guesses, alone or under a test, that look worth inserting at one place in the list.
//!
//! It assumes that the rules further down keep their odds, so each proposal is then costed exactly.

use std::ops::AddAssign;

use super::condition::{Source, Test};
use super::cost::{PathCost, Weights, feature_bytes, read_time, time};
use super::list::{Held, List, Step};
use super::samples::{Feature, Sample, Samples};
use crate::map::entropy::{FINE_BIT, log2};

/// The guesses that are tried under every test. The sums for them all fit a few vector registers.
const GUESSES: usize = 8;
/// Gains are summed in 32 bits, so they count coarser units.
const GAIN_UNIT: i64 = FINE_BIT / 256;

/// A cell that has come to a place, and stands for `weight` of them.
#[derive(Clone, Copy)]
pub struct WeightedSample<'a> {
    pub sample: &'a Sample,
    pub rejected: u16,
    pub weight: i32,
}

/// A weighted sample, with what a new guess would do for it.
#[derive(Clone, Copy)]
struct Cell<'a> {
    sample: &'a Sample,
    weight: i32,
    rejected: u16,
    /// What a right guess here would save it.
    saving: i32,
    /// What a wrong guess here would save it, if it is of this value or if it is of another.
    wrong: (u16, i32, i32),
}

/// How each of the guesses would do on some cells.
#[derive(Clone, Copy, Default)]
struct Sums {
    weight: i32,
    right: [i32; GUESSES],
    tried: [i32; GUESSES],
    gain: [i32; GUESSES],
}

impl AddAssign<&Self> for Sums {
    fn add_assign(&mut self, other: &Self) {
        self.weight += other.weight;
        for guess in 0..GUESSES {
            self.right[guess] += other.right[guess];
            self.tried[guess] += other.tried[guess];
            self.gain[guess] += other.gain[guess];
        }
    }
}

impl Sums {
    fn of(cell: &Cell<'_>, guesses: &[Source]) -> Self {
        let mut sums = Self { weight: cell.weight, ..Self::default() };
        for (number, guess) in guesses.iter().enumerate() {
            let value = guess.value(cell.sample);
            let (right, tried) = (value == cell.sample.tile, u16::from(value) != cell.rejected);
            let wrong = if u16::from(value) == cell.wrong.0 { cell.wrong.1 } else { cell.wrong.2 };
            sums.right[number] = cell.weight * i32::from(right);
            sums.tried[number] = cell.weight * i32::from(tried);
            sums.gain[number] = if right { cell.saving } else { wrong * i32::from(tried) };
        }
        sums
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    pub test: Option<Test>,
    pub guess: Source,
    pub gain: i64,
}

/// A place in the list, and what may be tried there.
pub struct Place<'a> {
    pub samples: &'a Samples,
    pub list: &'a List,
    pub at: usize,
    pub held: Held,
    pub weights: Weights,
    /// The features to test, and those that may be guessed.
    pub tested: &'a [Feature],
    pub guessed: &'a [Feature],
    pub wanted: usize,
}

impl Place<'_> {
    /// The best first.
    pub fn proposals(
        &self,
        weighted: &[WeightedSample<'_>],
        rng: &mut fastrand::Rng,
    ) -> Vec<Proposal> {
        let mut cells: Vec<_> = weighted.iter().map(|&weighted| self.cell(weighted)).collect();
        cells.sort_by_key(|cell| cell.sample.tile);
        let least = 3 * self.weights.rule_byte / GAIN_UNIT;
        let tiles = cells.chunk_by(|one, other| one.sample.tile == other.sample.tile);
        let tiles: Vec<_> = tiles.map(|cells| (savings(cells.iter()), cells)).collect();
        let guesses = self.guesses(&cells, &tiles, rng);
        let sums: Vec<_> = cells.iter().map(|cell| Sums::of(cell, &guesses)).collect();
        let mut all = Sums::default();
        sums.iter().for_each(|sums| all += sums);

        let features = self.list.features();
        let bytes = |features| feature_bytes(features, self.samples) * self.weights.option_byte;
        let feature_cost = |feature: usize| {
            if features >> feature & 1 == 0 {
                bytes(features | 1 << feature) - bytes(features)
            } else {
                0
            }
        };
        let mut ranking = Ranking {
            place: self,
            guesses: &guesses,
            tiles: tiles.iter().filter(|tile| tile.0 > least / 2).map(|tile| tile.1).collect(),
            feature_costs: std::array::from_fn(feature_cost),
            total_weight: all.weight,
            best: Vec::new(),
        };
        ranking.rank_guesses(None, &all);
        ranking.rank_tiles(None, all.weight);
        for (number, &feature) in self.tested.iter().enumerate() {
            ranking.rank_values(feature, &cells, &sums);
            for &other in &self.tested[..number] {
                let test = Test::equal(other, Source::feature(feature));
                let mut passed = Sums::default();
                let passing = cells.iter().zip(&sums).filter(|(cell, _)| test.passes(cell.sample));
                passing.for_each(|(_, sums)| passed += sums);
                ranking.rank_guesses(Some(test), &passed);
                ranking.rank_tiles(Some(test), passed.weight);
            }
        }
        ranking.best
    }

    fn cell<'a>(&self, weighted: WeightedSample<'a>) -> Cell<'a> {
        let WeightedSample { sample, weight, .. } = weighted;
        let path = PathCost::of(sample, weighted.rejected, self.list, self.at, self.samples);
        let gain = |bits: i64| (bits * i64::from(weight) / GAIN_UNIT) as i32;
        // The next guess is passed over if it repeats the new one, and no longer if it repeats the last.
        let wrong = match path.first_guess {
            Some((value, bits)) if u16::from(value) == weighted.rejected => (256, 0, -gain(bits)),
            Some((value, bits)) => (value.into(), gain(bits), 0),
            None => (256, 0, 0),
        };
        let saving = gain(path.bits + self.weights.time(path.time));
        Cell { sample, weight, rejected: weighted.rejected, saving, wrong }
    }

    /// Those that are right where it matters most, with some noise, so that the others get their turn.
    fn guesses(
        &self,
        cells: &[Cell<'_>],
        tiles: &[(i64, &[Cell<'_>])],
        rng: &mut fastrand::Rng,
    ) -> Vec<Source> {
        let right = |feature: Feature| {
            cells.iter().filter(move |cell| cell.sample.value(feature) == cell.sample.tile)
        };
        let features =
            self.guessed.iter().map(|&feature| (savings(right(feature)), Source::feature(feature)));
        let constants =
            tiles.iter().map(|(saving, cells)| (*saving, Source::constant(cells[0].sample.tile)));
        let perturbed = |(saving, source): (i64, Source)| (saving * rng.i64(1..16), source);
        let mut ranked: Vec<_> = features.chain(constants).map(perturbed).collect();
        ranked.sort_by_key(|&(saving, _)| -saving);
        ranked.into_iter().take(GUESSES).map(|(_, source)| source).collect()
    }
}

fn savings<'a>(cells: impl Iterator<Item = &'a Cell<'a>>) -> i64 {
    cells.map(|cell| i64::from(cell.saving)).sum()
}

struct Ranking<'a> {
    place: &'a Place<'a>,
    guesses: &'a [Source],
    /// The cells of each tile that could pay for a guess of its own.
    tiles: Vec<&'a [Cell<'a>]>,
    /// The code that a feature's first use brings in.
    feature_costs: [i64; 32],
    total_weight: i32,
    best: Vec<Proposal>,
}

impl Ranking<'_> {
    /// Every comparison of a feature with a constant.
    fn rank_values(&mut self, feature: Feature, cells: &[Cell<'_>], sums: &[Sums]) {
        let mut slots = [usize::MAX; 256];
        let mut bins: Vec<Sums> = Vec::with_capacity(64);
        for (cell, sums) in cells.iter().zip(sums) {
            let slot = &mut slots[usize::from(cell.sample.value(feature))];
            match bins.get_mut(*slot) {
                Some(bin) => *bin += sums,
                None => {
                    *slot = bins.len();
                    bins.push(*sums);
                }
            }
        }
        let (mut above, mut weights_above) = (Sums::default(), [0; 256]);
        for value in (0..=255).rev().filter(|&value| slots[usize::from(value)] != usize::MAX) {
            let bin = &bins[slots[usize::from(value)]];
            above += bin;
            weights_above[usize::from(value)] = above.weight;
            self.rank_guesses(Some(Test::equal(feature, Source::constant(value))), bin);
            if above.weight > bin.weight {
                self.rank_guesses(Some(Test::at_least(feature, value)), &above);
            }
        }

        let (mut found, mut values) = ([(0, 0); 256], Vec::new());
        for number in 0..self.tiles.len() {
            let guess = Source::constant(self.tiles[number][0].sample.tile);
            for cell in self.tiles[number] {
                let (right, gain) = &mut found[usize::from(cell.sample.value(feature))];
                values.extend((*right == 0).then_some(cell.sample.value(feature)));
                (*right, *gain) = (*right + cell.weight, *gain + cell.saving);
            }
            values.sort_unstable();
            let mut above = (0, 0);
            while let Some(value) = values.pop() {
                let (right, gain) = std::mem::take(&mut found[usize::from(value)]);
                let (weight, equal) =
                    (bins[slots[usize::from(value)]].weight, Source::constant(value));
                self.consider(
                    Some(Test::equal(feature, equal)),
                    guess,
                    [weight, weight, right, gain],
                );
                above = (above.0 + right, above.1 + gain);
                let weight = weights_above[usize::from(value)];
                self.consider(
                    Some(Test::at_least(feature, value)),
                    guess,
                    [weight, weight, above.0, above.1],
                );
            }
        }
    }

    fn rank_guesses(&mut self, test: Option<Test>, sums: &Sums) {
        for (number, &guess) in self.guesses.iter().enumerate() {
            self.consider(
                test,
                guess,
                [sums.weight, sums.tried[number], sums.right[number], sums.gain[number]],
            );
        }
    }

    fn rank_tiles(&mut self, test: Option<Test>, weight: i32) {
        for number in 0..self.tiles.len() {
            let cells = self.tiles[number];
            let passing =
                cells.iter().filter(|cell| test.is_none_or(|test| test.passes(cell.sample)));
            let (right, gain) =
                passing.fold((0, 0), |sum, cell| (sum.0 + cell.weight, sum.1 + cell.saving));
            self.consider(
                test,
                Source::constant(cells[0].sample.tile),
                [weight, weight, right, gain],
            );
        }
    }

    #[inline]
    fn consider(
        &mut self,
        test: Option<Test>,
        guess: Source,
        [weight, tried, right, gain]: [i32; 4],
    ) {
        let Place { weights, wanted, .. } = self.place;
        // Refitting the rules further down always gains a little more, so a small loss is worth a try.
        let to_beat = self.best.get(wanted - 1).map_or(-weights.rule_byte, |last| last.gain);
        let gain =
            i64::from(gain) * GAIN_UNIT - if test.is_some() { 4 } else { 2 } * weights.rule_byte;
        if gain > to_beat && (test.is_none() || weight < self.total_weight) {
            let bits = |count: i32| i64::from(count) * log2(count as u64);
            let gain = gain - (bits(tried) - bits(right) - bits(tried - right));
            if gain > to_beat {
                self.rank(Proposal { test, guess, gain }, weight);
            }
        }
    }

    fn rank(&mut self, mut proposal: Proposal, weight: i32) {
        let Place { samples, weights, mut held, wanted, .. } = *self.place;
        let mut features = Step::Guess(proposal.guess).features();
        let mut cycles =
            i64::from(weight) * (time::RIGHT + read_time(proposal.guess.feature, samples));
        if let Some(test) = proposal.test {
            let (hold, object) = held.prepare(test);
            let holding = hold.map_or(0, |feature| time::HOLD + read_time(feature, samples));
            cycles += i64::from(self.total_weight)
                * (time::FAIL + read_time(object.feature, samples) + holding);
            proposal.gain -= hold.map_or(0, |_| 2 * weights.rule_byte);
            features |= Step::If(test).features();
        }
        proposal.gain -= weights.time(cycles);
        while features != 0 {
            proposal.gain -= self.feature_costs[features.trailing_zeros() as usize];
            features &= features - 1;
        }
        // Thresholds on one feature differ so little that they would displace every other kind of proposal.
        let kind =
            |one: &Proposal| (one.guess, one.test.map(|test| (test.subject, test.object.feature)));
        if let Some(same) = self.best.iter().position(|other| kind(other) == kind(&proposal)) {
            if self.best[same].gain >= proposal.gain {
                return;
            }
            self.best.remove(same);
        }
        if proposal.gain > -weights.rule_byte {
            self.best
                .insert(self.best.partition_point(|other| other.gain >= proposal.gain), proposal);
            self.best.truncate(wanted);
        }
    }
}

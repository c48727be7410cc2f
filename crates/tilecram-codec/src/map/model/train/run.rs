//! One attempt at the rules: simulated annealing, with the weights and the temperature of each sweep.

use super::cost::{BYTE, Weights};
use super::samples::{Feature, Samples};
use super::sweep::Trainer;
use crate::Access;
use crate::map::entropy::log2;
use crate::map::model::predictor::Special;

/// With no budget, 0.07% of the size is given for 1% of the time.
const MIN_CYCLE_WEIGHT: i64 = 70;
/// Here a list is as good as empty.
const MAX_CYCLE_WEIGHT: i64 = 20_000;
/// At the start of a round, an edit may lose up to this many bytes.
const START_TEMPERATURE: i64 = 15;
/// While the list grows, a byte of it never costs more than this share of the streams.
const MAX_BYTE_SHARE: i64 = 100;

#[derive(Clone)]
pub struct Run<'a> {
    pub trainer: Trainer<'a>,
    /// The Lagrange multiplier for time: the thousandths of the size that all of the time counts as.
    cycle_weight: i64,
    /// The time for each cell of the slowest call.
    allowed: Option<i64>,
    /// Hundredths of its cost that an option is charged until a round ends. No single rule could pay for all of it.
    option_share: i64,
    /// A bit for each feature that it may take up only at its full cost.
    deferred: u32,
}

impl<'a> Run<'a> {
    /// Bytes start with a high weight, so that the rules that matter most come first. It falls with each sweep.
    pub fn grow(samples: &'a Samples, seed: u64, allowed: Option<i64>) -> Self {
        let option_share = [0, 50][seed as usize % 2];
        // A table looks good while the list is short, and rules that come to lean on it are seldom undone. Rules of their
        // own are usually smaller, though slower.
        let is_table =
            |&feature: &Feature| matches!(samples.special(feature), Some(Special::Usual { .. }));
        let tables = samples.features().filter(is_table).map(|feature| 1 << feature).sum();
        let deferred = if option_share == 0 && allowed.is_none() { tables } else { 0 };
        let mut run = Self {
            trainer: Trainer::new(samples, seed),
            cycle_weight: MIN_CYCLE_WEIGHT,
            allowed,
            option_share,
            deferred,
        };
        run.trainer.banned = deferred;
        let mut weight = i64::MAX / 4;
        loop {
            weight = (weight * 3 / 4).min(run.trainer.cost.bits / MAX_BYTE_SHARE);
            if weight <= run.byte() {
                return run;
            }
            run.sweep(weight, option_share);
        }
    }

    fn byte(&self) -> i64 {
        BYTE / self.trainer.samples.subsampling
    }

    /// Whether the slowest call would miss the budget, if it took so many tenths of the mean.
    fn exceeds_budget(&self, tenths: i64) -> bool {
        let Trainer { cost, samples, .. } = &self.trainer;
        // One row differs from the next far more than screens do.
        let tenths = if samples.spec.access == Access::Rows { 2 * tenths } else { tenths };
        self.allowed.is_some_and(|allowed| cost.time / samples.cells() * tenths > allowed * 10)
    }

    fn sweep(&mut self, rule_byte: i64, option_share: i64) {
        if self.allowed.is_some() {
            let cycle_weight = if self.exceeds_budget(12) {
                self.cycle_weight * 5 / 4
            } else {
                self.cycle_weight * 9 / 10
            };
            self.cycle_weight = cycle_weight.clamp(MIN_CYCLE_WEIGHT, MAX_CYCLE_WEIGHT);
        }
        self.set_weights(rule_byte, option_share);
        self.trainer.sweep();
    }

    fn set_weights(&mut self, rule_byte: i64, option_share: i64) {
        let Trainer { cost, samples, .. } = &self.trainer;
        let thousand_cycles = self.cycle_weight * cost.size(samples) / cost.time;
        let option_byte = self.byte() * option_share / 100;
        self.trainer.weights = Weights { rule_byte, option_byte, thousand_cycles };
    }

    /// Lower is better.
    pub fn score(&self) -> (bool, i64) {
        let Trainer { cost, samples, .. } = &self.trainer;
        let size = log2(cost.size(samples) as u64);
        (self.exceeds_budget(11), 1000 * size + MIN_CYCLE_WEIGHT * log2(cost.time as u64))
    }

    /// One round: anneals the list, until the work or the sweeps are used up. Keeps the best it meets.
    pub fn improve(&mut self, work: u64, sweeps: u64) {
        let (mut run, start, byte) = (self.clone(), self.trainer.work, self.byte());
        run.trainer.banned = self.deferred;
        let mut has_dropped = false;
        for sweep in 0.. {
            let done = ((run.trainer.work - start) * 100 / work).max(sweep * 100 / sweeps) as i64;
            if done >= 50 && !std::mem::replace(&mut has_dropped, true) {
                run.trainer.banned = 0;
                run.drop_options();
            }
            run.trainer.temperature = byte * START_TEMPERATURE * (80 - done).max(0) / 80;
            run.sweep(byte, if has_dropped { 100 } else { self.option_share });
            if run.score() < self.score() {
                *self = run.clone();
            }
            if done >= 100 {
                break;
            }
        }
        (self.trainer.rng, self.trainer.work, self.trainer.temperature) =
            (run.trainer.rng, run.trainer.work, 0);
    }

    /// An option's code is paid for by all its uses together, so no single edit can show that it does not pay.
    fn drop_options(&mut self) {
        self.set_weights(self.byte(), 100);
        let trainer = &mut self.trainer;
        trainer.temperature = 0;
        let samples = trainer.samples;
        for feature in samples.features().filter(|&feature| samples.special(feature).is_some()) {
            let is_used = trainer.list.features() >> feature & 1 != 0;
            let Some(mut trial) = is_used.then(|| trainer.without(1 << feature)).flatten() else {
                continue;
            };
            let saved =
                (trainer.cost.option_bytes - trial.cost.option_bytes) * trainer.weights.option_byte;
            if (0..3 * saved).contains(&(trial.total() - trainer.total())) {
                trial.sweep();
                trainer.work = trial.work;
            }
            if trial.total() < trainer.total() {
                *trainer = trial;
            }
        }
    }

    /// Trades more bytes for time, unless the budget is sure to be met.
    pub fn speed_up(&mut self) -> bool {
        let must = self.exceeds_budget(20) && self.cycle_weight < MAX_CYCLE_WEIGHT;
        if must {
            self.cycle_weight = self.cycle_weight * 3 / 2;
            self.set_weights(self.byte(), 100);
            self.trainer.sweep();
        }
        must
    }
}

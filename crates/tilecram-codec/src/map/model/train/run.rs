//! One attempt at the rules: the prices and the heat that it gives each sweep.

use super::price::{BYTE, Prices};
use super::samples::Samples;
use super::sweep::Trainer;
use crate::Access;
use crate::map::entropy::log2;

/// With no budget, a thousandth of the size is given for a hundredth of the time.
const LEAST_HASTE: i64 = 100;
/// Here a list is as good as empty.
const MOST_HASTE: i64 = 20_000;
/// At the start of a round, an edit may lose up to this many bytes.
const HEAT: i64 = 6;
/// While the list grows, a byte of it never costs more than this share of the streams.
const DEAREST_BYTE: i64 = 100;

#[derive(Clone)]
pub struct Run<'a> {
    pub trainer: Trainer<'a>,
    /// Thousandths of the size that all of the time is worth.
    haste: i64,
    /// The time for each cell of the slowest call.
    allowed: Option<i64>,
    /// Hundredths of its price that an option is charged until a round ends. No single rule could pay for all of it.
    option_share: i64,
}

impl<'a> Run<'a> {
    /// Bytes start dear, so that the rules that matter most come first, and get cheaper with each sweep.
    pub fn grow(samples: &'a Samples, seed: u64, allowed: Option<i64>) -> Self {
        let option_share = [0, 50][seed as usize % 2];
        let mut run = Self {
            trainer: Trainer::new(samples, seed),
            haste: LEAST_HASTE,
            allowed,
            option_share,
        };
        let mut price = i64::MAX / 4;
        loop {
            price = (price * 3 / 4).min(run.trainer.bill.bits / DEAREST_BYTE);
            if price <= run.byte() {
                return run;
            }
            run.sweep(price, option_share);
        }
    }

    fn byte(&self) -> i64 {
        BYTE / self.trainer.samples.thinning
    }

    /// Whether the slowest call would miss the budget, if it took so many tenths of the mean.
    fn is_late(&self, tenths: i64) -> bool {
        let Trainer { bill, samples, .. } = &self.trainer;
        // One row differs from the next far more than screens do.
        let tenths = if samples.site.access == Access::Rows { 2 * tenths } else { tenths };
        self.allowed.is_some_and(|allowed| bill.time / samples.cells() * tenths > allowed * 10)
    }

    fn sweep(&mut self, rule_byte: i64, option_share: i64) {
        if self.allowed.is_some() {
            let haste = if self.is_late(12) { self.haste * 5 / 4 } else { self.haste * 9 / 10 };
            self.haste = haste.clamp(LEAST_HASTE, MOST_HASTE);
        }
        self.set_prices(rule_byte, option_share);
        self.trainer.sweep();
    }

    fn set_prices(&mut self, rule_byte: i64, option_share: i64) {
        let Trainer { bill, samples, .. } = &self.trainer;
        let thousand_states = self.haste * bill.size(samples) / bill.time;
        let option_byte = self.byte() * option_share / 100;
        self.trainer.prices = Prices { rule_byte, option_byte, thousand_states };
    }

    /// Lower is better.
    pub fn score(&self) -> (bool, i64) {
        let Trainer { bill, samples, .. } = &self.trainer;
        let size = log2(bill.size(samples) as u64);
        (self.is_late(11), 1000 * size + LEAST_HASTE * log2(bill.time as u64))
    }

    /// One round: shakes the list and lets it cool, until the work or the sweeps are used up. Keeps the best it meets.
    pub fn improve(&mut self, work: u64, sweeps: u64) {
        let (mut run, start, byte) = (self.clone(), self.trainer.work, self.byte());
        run.trainer.banned = 0;
        let mut has_dropped = false;
        for sweep in 0.. {
            let done = ((run.trainer.work - start) * 100 / work).max(sweep * 100 / sweeps) as i64;
            if done >= 50 && !std::mem::replace(&mut has_dropped, true) {
                run.drop_options();
            }
            run.trainer.heat = byte * HEAT * (80 - done).max(0) / 80;
            run.sweep(byte, if has_dropped { 100 } else { self.option_share });
            if run.score() < self.score() {
                *self = run.clone();
            }
            if done >= 100 {
                break;
            }
        }
        (self.trainer.rng, self.trainer.work, self.trainer.heat) =
            (run.trainer.rng, run.trainer.work, 0);
    }

    /// An option's code is paid for by all its uses together, so no single edit can show that it does not pay.
    fn drop_options(&mut self) {
        self.set_prices(self.byte(), 100);
        let trainer = &mut self.trainer;
        trainer.heat = 0;
        let samples = trainer.samples;
        for lane in samples.lanes().filter(|&lane| samples.special(lane).is_some()) {
            let is_used = trainer.list.lanes() >> lane & 1 != 0;
            let Some(mut trial) = is_used.then(|| trainer.without(1 << lane)).flatten() else {
                continue;
            };
            let saved =
                (trainer.bill.option_bytes - trial.bill.option_bytes) * trainer.prices.option_byte;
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
    pub fn hurry(&mut self) -> bool {
        let must = self.is_late(20) && self.haste < MOST_HASTE;
        if must {
            self.haste = self.haste * 3 / 2;
            self.set_prices(self.byte(), 100);
            self.trainer.sweep();
        }
        must
    }
}

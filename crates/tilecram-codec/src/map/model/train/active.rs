//! The samples that reach the place in the list where a sweep is.

use fastrand::Rng;

use super::batch::{ActiveBatch, BATCH, Cells, each};
use super::condition::{Source, Test};
use super::cost::PathCost;
use super::list::List;
use super::propose::WeightedSample;
use super::samples::{Sample, Samples};
use crate::map::entropy::FINE_BIT;

pub struct ActiveSet {
    pub batches: Vec<ActiveBatch>,
    samples: Vec<Sample>,
    /// What better rules could save on each sample, roughly, and on each batch's together.
    importances: Vec<i64>,
    batch_importances: Vec<i64>,
}

impl ActiveSet {
    /// Cells that one rule settles go in the same batch, so that most batches finish early.
    pub fn new(list: &List, samples: &Samples) -> Self {
        let place = |(number, sample)| {
            let path = PathCost::of(sample, 256, list, 0, samples);
            (path.end, path.bits + FINE_BIT / 4, number)
        };
        let mut order: Vec<_> = samples.all.iter().enumerate().map(place).collect();
        order.sort_unstable();
        let importances: Vec<_> = order.iter().map(|&(_, importance, _)| importance).collect();
        let samples: Vec<_> = order.iter().map(|&(.., number)| samples.all[number]).collect();
        let batch_importances =
            importances.chunks(BATCH).map(|importances| importances.iter().sum()).collect();
        Self {
            batches: samples.chunks(BATCH).map(ActiveBatch::new).collect(),
            samples,
            importances,
            batch_importances,
        }
    }

    pub fn guess(&mut self, source: Source) {
        for one in self.batches.iter_mut().filter(|one| one.here != 0) {
            let guess = one.batch.values(source);
            one.here &= !one.batch.matches(&guess);
            one.rejected.reject(&guess, one.here);
        }
    }

    /// Sets aside the cells that fail.
    pub fn split(&mut self, test: Test) -> Vec<Cells> {
        let failed = |one: &mut ActiveBatch| {
            let failed = if one.here == 0 { 0 } else { one.here & !one.batch.passes(test) };
            one.here ^= failed;
            failed
        };
        self.batches.iter_mut().map(failed).collect()
    }

    pub fn join(&mut self, failed: &[Cells]) {
        self.batches.iter_mut().zip(failed).for_each(|(one, failed)| one.here |= failed);
    }

    fn batch_importance(&self, number: usize) -> i64 {
        match self.batches[number].here {
            Cells::MAX => self.batch_importances[number],
            cells => each(cells).map(|cell| self.importances[number * BATCH + cell as usize]).sum(),
        }
    }

    /// Of the cells that are here.
    pub fn importance(&self) -> i64 {
        (0..self.batches.len()).map(|number| self.batch_importance(number)).sum()
    }

    /// Of the cells that are here, all whose importance is `step` or more. The others are sampled, and weighted
    /// to stand for those left out.
    pub fn sample(&self, step: i64, rng: &mut Rng) -> Vec<WeightedSample<'_>> {
        let (mut due, mut picked) = (rng.i64(0..step), Vec::new());
        for (number, one) in self.batches.iter().enumerate() {
            if one.here == Cells::MAX && self.batch_importances[number] <= due {
                due -= self.batch_importances[number];
                continue;
            }
            for cell in each(one.here) {
                let at = number * BATCH + cell as usize;
                let share = self.importances[at].min(step);
                due -= share;
                if due < 0 {
                    due += step;
                    let weight = ((step + share / 2) / share) as i32;
                    picked.push(WeightedSample {
                        sample: &self.samples[at],
                        rejected: one.rejected.of(cell),
                        weight,
                    });
                }
            }
        }
        picked
    }
}

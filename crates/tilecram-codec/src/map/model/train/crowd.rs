//! All the samples, going down the list together as a sweep does.

use fastrand::Rng;

use super::batch::{BATCH, Cells, Party, each};
use super::list::{List, Source, Test};
use super::price::Journey;
use super::propose::Arrival;
use super::samples::{Sample, Samples};
use crate::map::entropy::FINE_BIT;

pub struct Crowd {
    pub parties: Vec<Party>,
    samples: Vec<Sample>,
    /// What better rules could save on each sample, roughly, and on each party's together.
    worths: Vec<i64>,
    party_worths: Vec<i64>,
}

impl Crowd {
    /// Cells that one rule settles go in the same party, so that most parties finish early.
    pub fn new(list: &List, samples: &Samples) -> Self {
        let place = |(number, sample)| {
            let journey = Journey::of(sample, 256, list, 0, samples);
            (journey.end, journey.bits + FINE_BIT / 4, number)
        };
        let mut order: Vec<_> = samples.all.iter().enumerate().map(place).collect();
        order.sort_unstable();
        let worths: Vec<_> = order.iter().map(|&(_, worth, _)| worth).collect();
        let samples: Vec<_> = order.iter().map(|&(.., number)| samples.all[number]).collect();
        let party_worths = worths.chunks(BATCH).map(|worths| worths.iter().sum()).collect();
        Self {
            parties: samples.chunks(BATCH).map(Party::new).collect(),
            samples,
            worths,
            party_worths,
        }
    }

    pub fn guess(&mut self, source: Source) {
        for party in self.parties.iter_mut().filter(|party| party.here != 0) {
            let guess = party.batch.values(source);
            party.here &= !party.batch.shows(&guess);
            party.rejected.reject(&guess, party.here);
        }
    }

    /// Sets aside the cells that fail.
    pub fn split(&mut self, test: Test) -> Vec<Cells> {
        let failed = |party: &mut Party| {
            let failed = if party.here == 0 { 0 } else { party.here & !party.batch.passes(test) };
            party.here ^= failed;
            failed
        };
        self.parties.iter_mut().map(failed).collect()
    }

    pub fn join(&mut self, failed: &[Cells]) {
        self.parties.iter_mut().zip(failed).for_each(|(party, failed)| party.here |= failed);
    }

    fn party_worth(&self, number: usize) -> i64 {
        match self.parties[number].here {
            Cells::MAX => self.party_worths[number],
            cells => each(cells).map(|cell| self.worths[number * BATCH + cell as usize]).sum(),
        }
    }

    /// Of the cells that are here.
    pub fn worth(&self) -> i64 {
        (0..self.parties.len()).map(|number| self.party_worth(number)).sum()
    }

    /// Of the cells that are here, all those worth `step` or more. A cheaper one takes part now and then, and stands
    /// for those left out.
    pub fn pick(&self, step: i64, rng: &mut Rng) -> Vec<Arrival<'_>> {
        let (mut due, mut picked) = (rng.i64(0..step), Vec::new());
        for (number, party) in self.parties.iter().enumerate() {
            if party.here == Cells::MAX && self.party_worths[number] <= due {
                due -= self.party_worths[number];
                continue;
            }
            for cell in each(party.here) {
                let at = number * BATCH + cell as usize;
                let share = self.worths[at].min(step);
                due -= share;
                if due < 0 {
                    due += step;
                    let weight = ((step + share / 2) / share) as i32;
                    picked.push(Arrival {
                        sample: &self.samples[at],
                        rejected: party.rejected.of(cell),
                        weight,
                    });
                }
            }
        }
        picked
    }
}

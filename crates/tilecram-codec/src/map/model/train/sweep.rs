//! Goes down the list with the cells, and keeps every edit on the way that lowers the total.

use fastrand::Rng;

use super::active::ActiveSet;
use super::batch::ActiveBatch;
use super::cost::{ListCost, Weights};
use super::edits::Edit;
use super::list::{Held, List, Step};
use super::propose::Place;
use super::samples::{Feature, Samples};

/// Proposals are ranked on at most this many cells.
const RANKED_CELLS: i64 = 768;
/// The features that are tested at one visit to a place, and the proposals that are costed exactly.
const TESTED_FEATURES: usize = 6;
const PROPOSALS: usize = 5;
/// A decoder could not run through more in any useful time.
const MAX_NODES: usize = 2000;
/// Work counts a batch passing a node. This much takes as long as sorting a cell into a batch, and as ranking proposals
/// on one.
const CELL_WORK: u64 = 20;
const RANKING_WORK: u64 = 40;

#[derive(Clone)]
pub struct Trainer<'a> {
    pub samples: &'a Samples,
    pub list: List,
    pub cost: ListCost,
    pub weights: Weights,
    /// A bit for each feature that new rules may not read.
    pub banned: u32,
    /// Of the annealing: an edit may raise the total by up to this, to leave a local minimum.
    pub temperature: i64,
    pub rng: Rng,
    pub work: u64,
}

impl<'a> Trainer<'a> {
    pub fn new(samples: &'a Samples, seed: u64) -> Self {
        let mut list = List::default();
        let cost = ListCost::of(&mut list, samples).expect("an empty list has no blocks");
        Self {
            samples,
            list,
            cost,
            weights: Weights::default(),
            banned: 0,
            temperature: 0,
            rng: Rng::with_seed(seed),
            work: 0,
        }
    }

    pub fn total(&self) -> i64 {
        self.weights.total(&self.cost)
    }

    pub fn sweep(&mut self) {
        let mut active = ActiveSet::new(&self.list, self.samples);
        self.work += CELL_WORK * self.samples.all.len() as u64;
        let (mut at, mut held, mut skipping) = (0, Held::default(), Vec::new());
        loop {
            for _ in 0..4 {
                let edits = Edit::rearrangements(&self.list, at, &mut self.rng);
                if !self.improve(edits, at, &active.batches) {
                    break;
                }
            }
            let insertions = self.insertions(at, held, &active);
            self.improve(insertions, at, &active.batches);

            match self.list.nodes.get(at).map(|node| node.step) {
                None => return,
                Some(Step::Guess(source)) => active.guess(source),
                Some(Step::If(test)) => {
                    held.prepare(test);
                    skipping.push((held, active.split(test)));
                    held = held.inside(test);
                }
                Some(Step::End) => {
                    let (outside, failed) = skipping.pop().expect("blocks nest");
                    active.join(&failed);
                    held = held.meet(outside);
                }
            }
            at += 1;
        }
    }

    /// Makes the best of the edits, if it lowers the total.
    fn improve(&mut self, edits: Vec<Edit>, at: usize, batches: &[ActiveBatch]) -> bool {
        let before = self.total();
        let (mut best, mut to_beat) =
            (None, before + self.temperature * self.rng.i64(0..=64).pow(2) / 4096);
        let present: Vec<_> = batches.iter().filter(|one| one.here != 0).collect();
        for edit in edits {
            let cells = |one: &ActiveBatch| edit.affected(&self.list, at, &one.batch) & one.here;
            let affected = present.iter().map(|&one| (one, cells(one)));
            let affected: Vec<_> = affected.filter(|&(_, cells)| cells != 0).collect();
            let count = |list: &mut List, sign| {
                affected.iter().map(|&(one, cells)| list.count(at, one, cells, sign)).sum::<u64>()
            };
            let mut list = self.list.clone();
            self.work += count(&mut list, -1) + (present.len() + 2 * list.nodes.len()) as u64;
            edit.apply(&mut list, at);
            self.work += count(&mut list, 1);
            let cost = ListCost::of(&mut list, self.samples);
            if let Some(cost) = cost.filter(|cost| self.weights.total(cost) < to_beat) {
                (best, to_beat) = (Some((list, cost)), self.weights.total(&cost));
            }
        }
        if let Some(best) = best {
            (self.list, self.cost) = best;
        }
        self.total() < before
    }

    fn insertions(&mut self, at: usize, held: Held, active: &ActiveSet) -> Vec<Edit> {
        let importance = active.importance();
        if importance < 2 * self.weights.rule_byte || self.list.nodes.len() > MAX_NODES {
            return Vec::new();
        }
        // A rule must save a few bytes, so a finer sample than this finds no more of them.
        let step = (importance / RANKED_CELLS).max(self.weights.rule_byte / 2).max(1);
        let ranked = active.sample(step, &mut self.rng);
        self.work += RANKING_WORK * (ranked.len() as u64 + 40);

        let features: Vec<Feature> =
            self.samples.features().filter(|feature| self.banned >> feature & 1 == 0).collect();
        let is_tile = |&feature: &Feature| {
            self.samples.special(feature).is_none_or(|special| !special.is_position())
        };
        let guessed: Vec<_> = features.iter().copied().filter(is_tile).collect();
        let mut tested = features;
        let used = self.list.features();
        let priority = |&feature: &Feature| match feature {
            _ if held.is(feature) => 0,
            0..2 => self.rng.u32(..15),
            2..6 => self.rng.u32(..40),
            _ if used >> feature & 1 != 0 => self.rng.u32(..70),
            _ => self.rng.u32(..140),
        };
        tested.sort_by_cached_key(priority);
        tested.truncate(TESTED_FEATURES);
        let Self { samples, ref list, weights, .. } = *self;
        let place = Place {
            samples,
            list,
            at,
            held,
            weights,
            tested: &tested,
            guessed: &guessed,
            wanted: PROPOSALS,
        };
        let proposals = place.proposals(&ranked, &mut self.rng);
        proposals.into_iter().map(|proposal| Edit::Insert(proposal.test, proposal.guess)).collect()
    }

    /// The same rules without those that read `features`, which stay banned.
    pub fn without(&self, features: u32) -> Option<Self> {
        let (mut list, mut at) = (List::default(), 0);
        while let Some(node) = self.list.nodes.get(at) {
            let reads = node.step.features() & features != 0;
            list.nodes.extend((!reads).then_some(*node));
            at = if reads { self.list.after(at) } else { at + 1 };
        }
        list.recount(self.samples);
        let cost = ListCost::of(&mut list, self.samples)?;
        Some(Self { list, cost, banned: self.banned | features, rng: self.rng.clone(), ..*self })
    }
}

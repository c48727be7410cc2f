//! Goes down the list with the cells, and keeps every edit on the way that lowers the total.

use fastrand::Rng;

use super::batch::Party;
use super::crowd::Crowd;
use super::edits::Edit;
use super::list::{Held, List, Step};
use super::price::{Bill, Prices};
use super::propose::Place;
use super::samples::{Lane, Samples};

/// Proposals are ranked on at most this many cells.
const RANKED_CELLS: i64 = 768;
/// The lanes that are tested at one visit to a place, and the proposals that are costed exactly.
const TESTED_LANES: usize = 6;
const PROPOSALS: usize = 5;
/// A decoder could not run through more in any useful time.
const MAX_NODES: usize = 2000;
/// Work counts a batch passing a node. This much takes as long as lining up a cell, and as ranking proposals on one.
const CELL_WORK: u64 = 20;
const RANKING_WORK: u64 = 40;

#[derive(Clone)]
pub struct Trainer<'a> {
    pub samples: &'a Samples,
    pub list: List,
    pub bill: Bill,
    pub prices: Prices,
    /// A bit for each lane that new rules may not read.
    pub banned: u32,
    /// An edit may raise the total by up to this, to get out of a rut.
    pub heat: i64,
    pub rng: Rng,
    pub work: u64,
}

impl<'a> Trainer<'a> {
    pub fn new(samples: &'a Samples, seed: u64) -> Self {
        let mut list = List::default();
        let bill = Bill::of(&mut list, samples).expect("an empty list has no blocks");
        Self {
            samples,
            list,
            bill,
            prices: Prices::default(),
            banned: 0,
            heat: 0,
            rng: Rng::with_seed(seed),
            work: 0,
        }
    }

    pub fn total(&self) -> i64 {
        self.prices.total(&self.bill)
    }

    pub fn sweep(&mut self) {
        let mut crowd = Crowd::new(&self.list, self.samples);
        self.work += CELL_WORK * self.samples.all.len() as u64;
        let (mut at, mut held, mut skipping) = (0, Held::default(), Vec::new());
        loop {
            for _ in 0..4 {
                let edits = Edit::rearrangements(&self.list, at, &mut self.rng);
                if !self.improve(edits, at, &crowd.parties) {
                    break;
                }
            }
            let insertions = self.insertions(at, held, &crowd);
            self.improve(insertions, at, &crowd.parties);

            match self.list.nodes.get(at).map(|node| node.step) {
                None => return,
                Some(Step::Guess(source)) => crowd.guess(source),
                Some(Step::If(test)) => {
                    held.prepare(test);
                    skipping.push((held, crowd.split(test)));
                    held = held.inside(test);
                }
                Some(Step::End) => {
                    let (outside, failed) = skipping.pop().expect("blocks nest");
                    crowd.join(&failed);
                    held = held.meet(outside);
                }
            }
            at += 1;
        }
    }

    /// Makes the best of the edits, if it lowers the total.
    fn improve(&mut self, edits: Vec<Edit>, at: usize, parties: &[Party]) -> bool {
        let before = self.total();
        let (mut best, mut to_beat) =
            (None, before + self.heat * self.rng.i64(0..=64).pow(2) / 4096);
        let present: Vec<_> = parties.iter().filter(|party| party.here != 0).collect();
        for edit in edits {
            let cells = |party: &Party| edit.affected(&self.list, at, &party.batch) & party.here;
            let affected = present.iter().map(|&party| (party, cells(party)));
            let affected: Vec<_> = affected.filter(|&(_, cells)| cells != 0).collect();
            let count = |list: &mut List, sign| {
                affected
                    .iter()
                    .map(|&(party, cells)| list.count(at, party, cells, sign))
                    .sum::<u64>()
            };
            let mut list = self.list.clone();
            self.work += count(&mut list, -1) + (present.len() + 2 * list.nodes.len()) as u64;
            edit.apply(&mut list, at);
            self.work += count(&mut list, 1);
            let bill = Bill::of(&mut list, self.samples);
            if let Some(bill) = bill.filter(|bill| self.prices.total(bill) < to_beat) {
                (best, to_beat) = (Some((list, bill)), self.prices.total(&bill));
            }
        }
        if let Some(best) = best {
            (self.list, self.bill) = best;
        }
        self.total() < before
    }

    fn insertions(&mut self, at: usize, held: Held, crowd: &Crowd) -> Vec<Edit> {
        let worth = crowd.worth();
        if worth < 2 * self.prices.rule_byte || self.list.nodes.len() > MAX_NODES {
            return Vec::new();
        }
        // A rule must save a few bytes, so a finer sample than this finds no more of them.
        let step = (worth / RANKED_CELLS).max(self.prices.rule_byte / 2).max(1);
        let ranked = crowd.pick(step, &mut self.rng);
        self.work += RANKING_WORK * (ranked.len() as u64 + 40);

        let lanes: Vec<Lane> =
            self.samples.lanes().filter(|lane| self.banned >> lane & 1 == 0).collect();
        let is_tile =
            |&lane: &Lane| self.samples.special(lane).is_none_or(|special| !special.is_position());
        let guessed: Vec<_> = lanes.iter().copied().filter(is_tile).collect();
        let mut tested = lanes;
        let used = self.list.lanes();
        let promise = |&lane: &Lane| match lane {
            _ if held.is(lane) => 0,
            0..2 => self.rng.u32(..15),
            2..6 => self.rng.u32(..40),
            _ if used >> lane & 1 != 0 => self.rng.u32(..70),
            _ => self.rng.u32(..140),
        };
        tested.sort_by_cached_key(promise);
        tested.truncate(TESTED_LANES);
        let Self { samples, ref list, prices, .. } = *self;
        let place = Place {
            samples,
            list,
            at,
            held,
            prices,
            tested: &tested,
            guessed: &guessed,
            wanted: PROPOSALS,
        };
        let proposals = place.proposals(&ranked, &mut self.rng);
        proposals.into_iter().map(|proposal| Edit::Insert(proposal.test, proposal.guess)).collect()
    }

    /// The same rules without those that read `lanes`, which stay banned.
    pub fn without(&self, lanes: u32) -> Option<Self> {
        let (mut list, mut at) = (List::default(), 0);
        while let Some(node) = self.list.nodes.get(at) {
            let reads = node.step.lanes() & lanes != 0;
            list.nodes.extend((!reads).then_some(*node));
            at = if reads { self.list.after(at) } else { at + 1 };
        }
        list.recount(self.samples);
        let bill = Bill::of(&mut list, self.samples)?;
        Some(Self { list, bill, banned: self.banned | lanes, rng: self.rng.clone(), ..*self })
    }
}

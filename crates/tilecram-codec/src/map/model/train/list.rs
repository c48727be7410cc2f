//! The rules as the trainer edits them: a flat list of nested blocks that counts the cells going through it.

use super::batch::{ActiveBatch, BATCH, Cells};
use super::condition::{Source, Test};
use super::samples::{Feature, LEFT, NO_FEATURE, Samples};
use crate::map::model::ans::best_odds;
use crate::map::model::rule::MAX_SKIP;

/// A block holds at most [`MAX_SKIP`] rules, and an edit that breaks that at most doubles the depth before it is
/// refused.
const MAX_DEPTH: usize = 2 * (MAX_SKIP + 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Guess(Source),
    If(Test),
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub step: Step,
    /// Of an `If`, its `End`; of a guess, itself.
    pub last: u16,
    /// The cells that a guess got right or a test passed, and those that a guess got wrong.
    pub yeses: i32,
    pub noes: i32,
    pub odds: u8,
    /// What its decisions cost, unless the counts have changed since.
    pub bits: Option<i64>,
}

impl From<Step> for Node {
    fn from(step: Step) -> Self {
        Self { step, last: 0, yeses: 0, noes: 0, odds: 0, bits: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub nodes: Vec<Node>,
}

impl List {
    /// Matches each `If` with its `End`.
    pub fn link(&mut self) {
        let mut open = Vec::new();
        for at in 0..self.nodes.len() {
            self.nodes[at].last = at as u16;
            match self.nodes[at].step {
                Step::If(_) => open.push(at),
                Step::End => self.nodes[open.pop().expect("blocks nest")].last = at as u16,
                Step::Guess(_) => {}
            }
        }
    }

    /// The place after the guess or the block at `at`.
    pub fn after(&self, at: usize) -> usize {
        usize::from(self.nodes[at].last) + 1
    }

    /// Adds some of a batch's cells to the counts from `at` on or, with a `sign` of -1, takes them off. Returns how
    /// many nodes that took.
    pub fn count(&mut self, mut at: usize, active: &ActiveBatch, cells: Cells, sign: i32) -> u64 {
        let (batch, mut rejected) = (&active.batch, active.rejected);
        let (mut here, mut unsettled, mut visits) = (cells, cells, 0);
        let (mut skipping, mut depth) = ([0; MAX_DEPTH], 0);
        let weigh = |cells: Cells| sign * cells.count_ones() as i32;
        while unsettled != 0
            && let Some(node) = self.nodes.get_mut(at)
        {
            match node.step {
                Step::If(test) => match here & batch.passes(test) {
                    0 => at = node.last.into(),
                    passed => {
                        node.yeses += weigh(passed);
                        (skipping[depth], depth, here) = (here ^ passed, depth + 1, passed);
                    }
                },
                Step::Guess(source) if here != 0 => {
                    let guess = batch.values(source);
                    let right = here & batch.matches(&guess);
                    (here, unsettled) = (here ^ right, unsettled ^ right);
                    node.yeses += weigh(right);
                    (node.noes, node.bits) =
                        (node.noes + weigh(rejected.reject(&guess, here)), None);
                }
                Step::End if depth > 0 => {
                    depth -= 1;
                    here |= skipping[depth];
                }
                _ => {}
            }
            (at, visits) = (at + 1, visits + 1);
        }
        visits
    }

    /// Counts every cell afresh.
    pub fn recount(&mut self, samples: &Samples) {
        self.nodes.iter_mut().for_each(|node| *node = node.step.into());
        self.link();
        for batch in samples.all.chunks(BATCH).map(ActiveBatch::new) {
            self.count(0, &batch, batch.here, 1);
        }
    }

    /// Gives each guess its best odds, and returns what all the decisions cost.
    pub fn fit_odds(&mut self) -> i64 {
        let mut total = 0;
        for node in &mut self.nodes {
            if let (Step::Guess(source), None) = (node.step, node.bits) {
                let (odds, bits) =
                    best_odds(node.noes.into(), node.yeses.into(), source.is_constant());
                (node.odds, node.bits) = (odds, Some(bits));
            }
            total += node.bits.unwrap_or(0);
        }
        total
    }

    /// A bit for each feature that a rule reads.
    pub fn features(&self) -> u32 {
        self.nodes.iter().fold(0, |features, node| features | node.step.features())
    }
}

impl Step {
    pub fn features(self) -> u32 {
        let features = match self {
            Self::Guess(source) => 1 << source.feature,
            Self::If(test) => 1 << test.subject | 1 << test.object.feature,
            Self::End => 0,
        };
        features & !(1 << NO_FEATURE)
    }
}

/// A bit for each feature that is sure to equal the held value at some place in the list.
#[derive(Clone, Copy, Debug)]
pub struct Held(u32);

impl Default for Held {
    fn default() -> Self {
        Self(1 << LEFT)
    }
}

impl Held {
    pub fn is(self, feature: Feature) -> bool {
        self.0 >> feature & 1 != 0
    }

    /// Holds what the test needs. Returns the feature that took a rule to hold, if any, and what is compared with it.
    pub fn prepare(&mut self, test: Test) -> (Option<Feature>, Source) {
        if self.is(test.subject) {
            (None, test.object)
        } else if !test.object.is_constant() && self.is(test.object.feature) {
            (None, Source::feature(test.subject))
        } else {
            self.0 = 1 << test.subject;
            (Some(test.subject), test.object)
        }
    }

    pub fn inside(self, test: Test) -> Self {
        Self(self.0 | Step::If(test).features())
    }

    /// Where the cells that went through a block meet those that skipped it.
    pub fn meet(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

//! Tries every promising pipeline, and chooses the smallest that fits the budget.

mod chains;
mod choose;
mod estimate;
mod hopeless;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use self::chains::trials;
pub(super) use self::chains::{Chain, trials_by};
pub(super) use self::estimate::coded_bytes;
use super::Error;
use super::candidate::Candidate;
use super::draft::Draft;
use super::index::Index;
use super::pipeline::Pipeline;
use super::plan::Plan;
use super::registry::{AnyCoder, CoderKind};
use super::screens::{Job, Screens, largest};
use super::stage::{Spec, Stream, Training};
use crate::Budget;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// Tries only this.
    pub pipeline: Option<&'a Pipeline>,
    pub budget: Budget,
    /// Called with the work done and the work in all.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self { pipeline: None, budget: Budget::default(), progress: &|_, _| {} }
    }
}

/// What a search proved, smallest first: the candidates that no other beats on both size and speed, and the smallest
/// for each coder, with its general decoder too, which a game may prefer if other assets use that coder already.
pub type Found = crate::Found<Candidate>;

/// As [`search`](super::search), for a decoder that writes to memory.
pub fn search(job: Job<'_>, search: &Search<'_>) -> Result<Found, Error> {
    let screens = Screens::new(job)?;
    hopeless::check(&screens)?;
    let mut trials = trials(&screens, search)?;
    // The longest jobs start first, so that the cores finish together.
    let work = |(chain, kind): &(Arc<Chain>, CoderKind)| {
        chain.cells() * if kind.learns() { 20 } else { 1 }
    };
    trials.sort_by_key(|trial| std::cmp::Reverse(work(trial)));
    let (done, total) = (AtomicUsize::new(0), trials.iter().map(work).sum());
    (search.progress)(0, total);

    let run = |(order, trial): (usize, &(Arc<Chain>, CoderKind))| {
        let drafts = drafts(&trial.0, trial.1, &screens, search.budget);
        (search.progress)(done.fetch_add(work(trial), Ordering::Relaxed) + work(trial), total);
        (order, drafts)
    };
    let mut results: Vec<_> = trials.iter().enumerate().par_bridge().map(run).collect();
    results.sort_by_key(|(order, _)| *order);
    let drafts =
        results.into_iter().map(|(_, drafts)| drafts).collect::<Result<Vec<_>, _>>()?.concat();
    if drafts.is_empty() {
        return Err(chains::unsuited(
            &screens,
            search.pipeline,
            "its coder cannot hold so many different tiles or cells",
        ));
    }
    choose::choose(drafts, &screens, search.budget)
}

/// Trains one kind of coder after one chain of transforms.
fn drafts(
    chain: &Chain,
    kind: CoderKind,
    screens: &Screens<'_>,
    budget: Budget,
) -> Result<Vec<Draft>, Error> {
    let spec = Spec { cpu: screens.job.cpu, size: largest(&chain.screens), access: chain.access };
    let cycles = budget.cycles.map(|cycles| chain.coder_cycles(cycles, screens));
    let training = Training { screens: &chain.screens, spec, effort: screens.job.effort, cycles };
    let mut encoded: Option<(AnyCoder, Arc<[Stream]>)> = None;
    let mut drafts = Vec::new();
    for coder in kind.train(&training) {
        let streams = match encoded.take() {
            Some((last, streams)) if last.encodes_like(&coder) => Some(streams),
            _ => coder.encode_all(&chain.screens, spec, training.effort).map(Arc::from),
        };
        let Some(streams) = streams else { continue };
        encoded = Some((coder.clone(), streams.clone()));
        for coder in coder.trimmed(&streams, spec).into_iter().chain([coder]) {
            let (transforms, access) = (chain.transforms.clone(), chain.access);
            let plan = Plan { transforms, coder, access, index: Index::Pointers, scroll: None };
            drafts.extend(indexed(plan, streams.clone(), screens, budget)?);
        }
    }
    Ok(drafts)
}

/// A plan that has pointers, under each kind of index that could win.
fn indexed(
    plan: Plan,
    streams: Arc<[Stream]>,
    screens: &Screens<'_>,
    budget: Budget,
) -> Result<Vec<Draft>, Error> {
    let Some(quickest) = Draft::new(plan, streams, screens)? else { return Ok(Vec::new()) };
    let others = [Index::Stride, Index::Lengths].map(|index| quickest.with_index(index, screens));
    let smallest = others
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .flatten()
        .min_by_key(|d| d.bytes.total());
    let smaller = smallest.filter(|draft| draft.bytes.total() < quickest.bytes.total());
    // Pointers save a few cycles for many bytes, which only a budget can make worth while.
    let keep_quickest = smaller.is_none() || budget.cycles.is_some();
    Ok(smaller.into_iter().chain(keep_quickest.then_some(quickest)).collect())
}

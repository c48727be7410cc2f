//! Chooses the smallest layout that fits the budget.

use rayon::prelude::*;

use super::chains::{Estimate, estimates};
use super::prove::sample_cycles;
use super::tables::Tables;
use super::{Draft, cache, check_limits};
use crate::View;
use crate::map::registry::CoderKind;
use crate::map::{Candidate, Error, Found, Job, Search};

/// Besides the winner, other candidates are proved only until this many cells have been visited for them.
const CELLS_FOR_OTHERS: usize = 40_000;
const MOST_OTHERS: usize = 4;

/// A draft, with a lower bound on its slowest step.
struct Sampled {
    draft: Draft,
    bytes: usize,
    ram: usize,
    cycles: u64,
}

/// As [`search`](crate::map::search), for a view.
pub fn search(job: Job<'_>, view: View, search: &Search<'_>) -> Result<Found, Error> {
    check_limits(job.screens, view.size)?;
    let (pipeline, budget) = (search.pipeline, search.budget);
    let unsuited = |reason| Error::Unsuited {
        pipeline: pipeline.map_or_else(|| "every pipeline".into(), ToString::to_string),
        reason,
    };
    (search.progress)(0, 3);
    let estimates = estimates(job.screens, view.size, pipeline, job.effort);
    if estimates.is_empty() {
        return Err(unsuited(
            "to scroll, a block's sides are 1, 2, 4 or 8, and all the tiers together span at most 128 cells",
        ));
    }
    let has_coder = pipeline.is_some_and(|it| it.bits || it.coder != CoderKind::Raw);
    let (mut sampled, misfit) = match has_coder {
        true => (Vec::new(), None),
        false => sample(job, view, promising(&estimates))?,
    };
    (search.progress)(1, 3);
    let to_beat = sampled.iter().find(|it| budget.allows(it.cycles, it.ram)).map(|it| it.bytes);
    let mut candidates = match has_coder || (pipeline.is_none() && budget.ram.is_some()) {
        true => cache::candidates((job, view), &estimates, search, to_beat)?,
        false => Vec::new(),
    };
    (search.progress)(2, 3);

    let fits = |it: &Candidate| budget.allows(it.cycles.worst, it.ram + it.zp);
    let smallest = |candidates: &[Candidate]| {
        candidates.iter().filter(|it| fits(it)).map(|it| it.bytes.total()).min()
    };
    while let Some(at) = sampled.iter().position(|it| {
        budget.allows(it.cycles, it.ram)
            && smallest(&candidates).is_none_or(|bytes| it.bytes < bytes)
    }) {
        candidates.push(sampled.remove(at).draft.prove(job, view)?);
    }
    if smallest(&candidates).is_none() {
        let likeliest = sampled.iter().min_by_key(|it| budget.growth(it.cycles, it.ram));
        candidates.extend(likeliest.map(|it| it.draft.prove(job, view)).transpose()?);
        let no_cache =
            || unsuited("its chunks would be too many, or hold over 256 different blocks");
        return Err(Error::over_budget(&candidates, budget).or(misfit).unwrap_or_else(no_cache));
    }
    let cells: usize = job.screens.iter().map(|level| level.cells().len()).sum();
    for other in others(&sampled, &candidates, (CELLS_FOR_OTHERS / cells).min(MOST_OTHERS)) {
        candidates.push(other.draft.prove(job, view)?);
    }
    (search.progress)(3, 3);
    candidates.sort_by_key(|it| (it.bytes.total(), it.cycles.worst));
    let chosen = candidates.iter().position(fits).expect("one of them fits");
    Ok(Found { candidates, chosen })
}

/// Those that few others beat on both size and speed. Estimates are rough, so the runners-up are kept too.
fn promising(estimates: &[Estimate]) -> Vec<&Estimate> {
    let mut quickest = [usize::MAX; 3];
    let is_promising = |estimate: &&Estimate| {
        let beaten = quickest.iter_mut().find(|cycles| estimate.cycles < **cycles);
        beaten.map(|cycles| *cycles = estimate.cycles).is_some()
    };
    estimates.iter().filter(is_promising).collect()
}

/// The drafts that fit in memory, smallest first, and why the smallest of the rest does not.
fn sample(
    job: Job<'_>,
    view: View,
    estimates: Vec<&Estimate>,
) -> Result<(Vec<Sampled>, Option<Error>), Error> {
    let run = |estimate: &Estimate| {
        let outgrown = || Error::Hopeless { bytes: estimate.bytes() };
        let tables = Some(&estimate.layout).filter(|_| estimate.bytes() <= 0x1_0000);
        let tables =
            tables.and_then(|layout| Tables::new(job.screens, layout)).ok_or_else(outgrown)?;
        let draft = Draft::new((job, view), (estimate.layout.clone(), tables), None)?;
        let image = draft.link(job)?;
        let cycles = sample_cycles(job.screens, view, &draft.plan(), &image)?;
        Ok::<_, Error>(Sampled {
            draft,
            bytes: image.bytes.len(),
            ram: image.ram + image.zp,
            cycles,
        })
    };
    let (mut sampled, mut first_misfit) = (Vec::new(), None);
    for result in Vec::from_par_iter(estimates.into_par_iter().map(run)) {
        match result {
            Ok(one) => sampled.push(one),
            Err(misfit) if misfit.is_misfit() => _ = first_misfit.get_or_insert(misfit),
            Err(bug) => return Err(bug),
        }
    }
    sampled.sort_by_key(|it| (it.bytes, it.cycles));
    let misfit = first_misfit.filter(|_| sampled.is_empty());
    Ok((sampled, misfit))
}

/// Up to `count` that nothing beats on both size and speed, spread from the smallest to the quickest.
fn others<'a>(sampled: &'a [Sampled], proved: &[Candidate], count: usize) -> Vec<&'a Sampled> {
    let mut quickest = u64::MAX;
    let is_unbeaten = |it: &&Sampled| {
        // A tenth is what makes another row of the table worth reading.
        let cycles = it.cycles + it.cycles / 10;
        let is_beaten = proved
            .iter()
            .any(|other| other.bytes.total() <= it.bytes && other.cycles.worst <= cycles);
        let is_unbeaten = !is_beaten && cycles < quickest;
        quickest = if is_unbeaten { it.cycles } else { quickest };
        is_unbeaten
    };
    let unbeaten = Vec::from_iter(sampled.iter().filter(is_unbeaten));
    unbeaten
        .iter()
        .copied()
        .step_by(unbeaten.len().div_ceil(count.max(1)).max(1))
        .take(count)
        .collect()
}

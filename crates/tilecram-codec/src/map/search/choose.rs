//! Decides which drafts are worth running on every screen, and which of those wins.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::Found;
use crate::Budget;
use crate::map::Error;
use crate::map::candidate::Candidate;
use crate::map::draft::Draft;
use crate::map::prove::sample_cycles;
use crate::map::screens::Screens;

/// A draft, with a lower bound on its slowest call.
struct Sampled {
    draft: Draft,
    cycles: u64,
    ram: usize,
}

pub fn choose(drafts: Vec<Draft>, screens: &Screens<'_>, budget: Budget) -> Result<Found, Error> {
    let sampled = sample(drafts, screens)?;
    let prove = |at: usize| Ok((at, Candidate::prove(&sampled[at].draft, screens)?));
    let mut proved = worth_showing(&sampled)
        .into_par_iter()
        .map(prove)
        .collect::<Result<BTreeMap<_, _>, Error>>()?;

    let fits =
        |candidate: &Candidate| budget.allows(candidate.cycles.worst, candidate.ram + candidate.zp);
    for at in (0..sampled.len()).filter(|&at| budget.allows(sampled[at].cycles, sampled[at].ram)) {
        if !proved.contains_key(&at) {
            proved.extend([prove(at)?]);
        }
        if fits(&proved[&at]) {
            break;
        }
    }
    let mut candidates: Vec<_> = proved.into_values().collect();
    candidates.sort_by_key(|candidate| (candidate.bytes.total(), candidate.cycles.worst));
    match candidates.iter().position(fits) {
        Some(chosen) => Ok(Found { candidates, chosen }),
        None => Err(nearest(&sampled, candidates, screens, budget)?),
    }
}

/// The drafts that fit in memory, smallest first. If none does, the error is the smallest one's.
fn sample(mut drafts: Vec<Draft>, screens: &Screens<'_>) -> Result<Vec<Sampled>, Error> {
    drafts.sort_by_key(|draft| draft.bytes.total());
    let run = |draft: Draft| {
        let ram = draft.linked().map(|image| image.ram + image.zp)?;
        Ok::<_, Error>(Sampled { cycles: sample_cycles(&draft, screens)?, ram, draft })
    };
    let (mut sampled, mut first_misfit) = (Vec::new(), None);
    for result in drafts.into_par_iter().map(run).collect::<Vec<_>>() {
        match result {
            Ok(one) => sampled.push(one),
            Err(misfit) if misfit.is_misfit() => _ = first_misfit.get_or_insert(misfit),
            Err(bug) => return Err(bug),
        }
    }
    first_misfit.filter(|_| sampled.is_empty()).map_or(Ok(sampled), Err)
}

/// A general decoder can be shared with other assets, so no trimmed one displaces it.
fn worth_showing(sampled: &[Sampled]) -> BTreeSet<usize> {
    let general = |&at: &usize| !sampled[at].draft.plan.coder.is_trimmed();
    let all = 0..sampled.len();
    &best_among(sampled, all.clone().filter(general)) | &best_among(sampled, all)
}

fn best_among(sampled: &[Sampled], places: impl Iterator<Item = usize>) -> BTreeSet<usize> {
    let mut quickest = u64::MAX;
    let mut coders = Vec::new();
    let mut plain_zx0_seen = false;
    let wanted = |&at: &usize| {
        let Sampled { draft, cycles, .. } = &sampled[at];
        let unbeaten = *cycles < quickest;
        quickest = quickest.min(*cycles);
        let coder = draft.plan.coder.name();
        let first_of_coder = !coders.contains(&coder);
        coders.push(coder);
        let first_plain_zx0 =
            draft.plan.is_plain_zx0() && !std::mem::replace(&mut plain_zx0_seen, true);
        unbeaten || first_of_coder || first_plain_zx0
    };
    places.filter(wanted).collect()
}

/// Names the candidate that the budget would have to grow least to admit.
fn nearest(
    sampled: &[Sampled],
    mut proved: Vec<Candidate>,
    screens: &Screens<'_>,
    budget: Budget,
) -> Result<Error, Error> {
    if let Some(likeliest) = sampled.iter().min_by_key(|one| budget.growth(one.cycles, one.ram)) {
        proved.push(Candidate::prove(&likeliest.draft, screens)?);
    }
    Ok(Error::over_budget(&proved, budget).unwrap_or(Error::Empty))
}

//! Learns the rules, by the total of their bytes, the streams' bits and a weight on time.
//!
//! Which rules come first decides much of the result, and is partly chance. So several [`Run`]s start, and after each
//! round the worse half stops.

mod active;
mod batch;
mod condition;
mod cost;
mod edits;
mod features;
mod finish;
mod list;
mod propose;
mod run;
mod samples;
mod sweep;

use rayon::prelude::*;

use self::cost::{cycle_in_hundredths, time};
use self::run::Run;
use self::samples::Samples;
use crate::Access;
use crate::map::model::Model;
use crate::map::stage::{Spec, Training};

/// Smaller sets get the work of the first, as they can use it and still be quick. Tiny ones soon run out of sweeps.
const CELLS_WORKED: std::ops::RangeInclusive<u64> = 22_000..=100_000;

pub fn train(training: &Training<'_>) -> Vec<Model> {
    let Training { screens, spec, effort, cycles } = *training;
    let allowed = cycles.map(|cycles| time_allowed(cycles, spec));
    if allowed.is_some_and(|allowed| allowed < time::CELL + time::RIGHT) {
        return Vec::new();
    }
    let samples = Samples::new(screens, spec);
    let cells = (samples.all.len() as u64).clamp(*CELLS_WORKED.start(), *CELLS_WORKED.end());
    let work = cells * effort.pick([100, 1500, 8000, 25_000, 120_000]);
    let sweeps = effort.pick([2, 12, 60, 120, 400]);

    // Where rules are many, the work goes further on few runs.
    let grow = |seed| Run::grow(&samples, seed, allowed);
    let mut runs = vec![grow(0)];
    let growing = runs[0].trainer.work;
    let starts = (work / (3 * growing + 1)).clamp(1, effort.pick([1, 2, 8, 16, 32]));
    runs.par_extend((1..starts).into_par_iter().map(grow));
    let round_work = work.saturating_sub(starts * growing) / u64::from(starts.ilog2() + 1);
    let mut best = loop {
        let work = (round_work / runs.len() as u64).max(1);
        runs.par_iter_mut().for_each(|run| run.improve(work, sweeps));
        runs.sort_by_key(Run::score);
        if runs.len() == 1 {
            break runs.remove(0);
        }
        runs.truncate(runs.len() / 2);
    };

    // Only the search can tell how slow the slowest call is, so it gets quicker models to fall back on.
    let mut models = vec![finish::model(&best.trainer.list, &samples)];
    while best.speed_up() {
        models.push(finish::model(&best.trainer.list, &samples));
    }
    models.dedup();
    models
}

/// For each cell of the slowest call, in the units of [`time`].
fn time_allowed(cycles: u64, spec: Spec) -> i64 {
    let cells = if spec.access == Access::Rows { spec.size.width } else { spec.size.area() } as u64;
    ((cycles / cells).min(1 << 20) * cycle_in_hundredths(spec.cpu) / 100) as i64
}

//! Refuses a set that cannot come near fitting in memory, before minutes go on searching it.

use super::{Search, search};
use crate::Effort;
use crate::map::Error;
use crate::map::screens::{Job, Screens};

const SAMPLE_CELLS: usize = 1 << 15;
/// Smaller sets are quick to search in full.
const LEAST_STEP: usize = 8;
/// Three times the address space, since a full search has more to learn from, and more time.
const MOST_BYTES: usize = 3 << 16;

pub fn check(screens: &Screens<'_>) -> Result<(), Error> {
    let cells: usize = screens.distinct.iter().map(|screen| screen.cells().len()).sum();
    let step = (cells / SAMPLE_CELLS).min(screens.distinct.len());
    if step < LEAST_STEP {
        return Ok(());
    }
    let sample = screens.distinct.iter().step_by(step);
    let sample = Vec::from_iter(
        sample.map(|screen| crate::map::screens::transpose_columns(screens.job.access, screen)),
    );
    let sampled: usize = sample.iter().map(|screen| screen.cells().len()).sum();
    let job = Job { screens: &sample, placement: None, effort: Effort::LEAST, ..screens.job };
    // Whatever is wrong with the sample, the full search will say it better.
    let Ok(found) = search(job, &Search::default()) else { return Ok(()) };
    let bytes = (found.best().bytes.data as u64 * cells as u64 / sampled as u64) as usize;
    if bytes > MOST_BYTES { Err(Error::Hopeless { bytes }) } else { Ok(()) }
}

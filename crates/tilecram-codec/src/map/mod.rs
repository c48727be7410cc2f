//! Screens of cells to the smallest data and decoder.
//!
//! [`search`] trains many [`Plan`]s, each some transforms and then a coder. [`pack`] turns one plan into a
//! [`Candidate`]: source text that has been assembled, and run on every screen.

mod bits;
mod candidate;
mod draft;
pub mod entropy;
mod error;
mod format;
mod frame;
mod index;
mod limits;
mod meta;
mod model;
mod objects;
mod pipeline;
mod plan;
pub mod portable;
mod price;
mod prove;
mod raw;
mod registry;
mod screens;
pub mod scroll;
mod search;
mod stage;
#[cfg(test)]
mod tests;
mod tokens;
mod vram;

use tilecram_asm::Image;

pub use candidate::{Candidate, ScreenCost};
pub use error::Error;
pub use limits::{MAX_CELLS, MAX_SCREEN_CELLS, MAX_SCREENS, MAX_STRIP};
pub use pipeline::{Pipeline, PipelineError};
pub use plan::Plan;
pub use price::Pricer;
pub use screens::Job;
pub use search::{Found, Search};
pub use stage::BIT;

use crate::Access;

/// Tries every promising pipeline, and chooses the smallest that fits the budget.
pub fn search(job: Job<'_>, search: &Search<'_>) -> Result<Found, Error> {
    match job.access {
        Access::Vram(port) => vram::search(job, search, port),
        Access::View(view) => scroll::search(job, view, search),
        _ => search::search(job, search),
    }
}

/// Encodes screens under a plan that an earlier search found.
pub fn pack(job: Job<'_>, plan: &Plan) -> Result<Candidate, Error> {
    match job.access {
        Access::Vram(port) => vram::pack(job, plan, port),
        Access::View(view) => scroll::pack(job, view, plan),
        _ => candidate::pack(job, plan),
    }
}

/// Decodes every screen with an image that holds a plan's decoder, however it was linked. The result is the cycles of
/// the slowest call.
pub fn rerun(job: Job<'_>, plan: &Plan, image: &Image) -> Result<u64, Error> {
    match job.access {
        Access::Vram(port) => vram::rerun(job, plan, port, image),
        Access::View(view) => scroll::rerun(job, view, plan, image),
        _ => prove::rerun(job, plan, image),
    }
}

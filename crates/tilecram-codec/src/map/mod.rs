//! Screens of cells to the smallest data and decoder.
//!
//! [`search`] trains many [`Plan`]s, each some transforms and then a coder. [`pack`] turns one plan into a
//! [`Candidate`]: source text that has been assembled, and run on every screen.

mod bits;
mod candidate;
pub mod entropy;
mod error;
mod frame;
mod index;
mod meta;
mod model;
mod objects;
mod pipeline;
mod plan;
mod prove;
mod raw;
mod registry;
mod screens;
mod search;
mod stage;
mod streamed;
#[cfg(test)]
mod tests;
mod tokens;

pub use candidate::{Candidate, Cycles, ScreenCost, pack};
pub use error::Error;
pub use frame::Decoder;
pub use pipeline::{Pipeline, PipelineError};
pub use plan::Plan;
pub use prove::rerun;
pub use screens::{Delivery, Job, MAX_CELLS, MAX_SCREEN_CELLS, MAX_SCREENS, MAX_STRIP};
pub use search::{Found, Search, search};
pub use stage::BIT;

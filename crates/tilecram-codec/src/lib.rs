//! Codecs, their decoders, and the search among them.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

pub mod block;
mod budget;
pub mod map;
mod routine;
pub mod stream;
pub mod tiles;
pub mod vram;

pub use budget::{Budget, Effort};
pub use routine::{Routine, Templates};

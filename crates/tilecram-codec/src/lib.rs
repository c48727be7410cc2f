//! Codecs, their decoders, and the search among them.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

mod access;
pub mod block;
mod budget;
pub mod decoder;
mod found;
pub mod map;
mod routine;
pub mod stream;
pub mod stripes;
pub mod tiles;
mod variant;
pub mod vram;

pub use access::{Access, View};
pub use budget::{Budget, Effort};
pub use decoder::Decoder;
pub use found::{Cost, Cycles, Found, Proved};
pub use routine::{Routine, Templates};
pub use variant::{Needs, Variant};

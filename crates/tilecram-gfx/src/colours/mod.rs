//! The artist's colours, and the machine's that stand for them.

mod histogram;
mod looks;
mod matching;

pub use histogram::{Histogram, round_alpha};
pub use looks::Looks;
pub use matching::ColourMap;

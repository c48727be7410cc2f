//! Changes pictures as little as it can to fit the machine's colours and tiles.

pub mod draw;
mod gamut;
mod point;
mod samples;
mod tiles;
mod train;

pub use gamut::Gamut;
pub use point::Point;
pub use samples::samples;
pub use tiles::reduce;
pub use train::{FirstEntry, Training};

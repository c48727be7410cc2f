//! Changes pictures as little as it can to fit the machine's colours and tiles.

pub mod draw;
mod gamut;
mod patches;
mod point;
mod tiles;
mod train;

pub use gamut::Gamut;
pub use patches::patches;
pub use point::Point;
pub use tiles::reduce;
pub use train::{First, Training};

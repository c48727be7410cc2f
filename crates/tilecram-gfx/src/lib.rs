//! Pixel formats, palettes, tiles and sprites.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

pub mod colour;
pub mod layout;
pub mod pack;
pub mod tim;

pub use colour::{Code, ColourFormat};
pub use layout::PixelLayout;

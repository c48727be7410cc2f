//! Levels, pictures and clips, read as their editors saved them.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

pub mod bank;
mod grid;
pub mod level;
pub mod picture;

pub use grid::{Grid, Size};

//! Levels, pictures and clips, read as their editors saved them.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

pub mod files;
mod grid;
pub mod level;
pub mod picture;
pub mod text;

pub use files::FileSource;
pub use grid::{Grid, Size};

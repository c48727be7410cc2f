//! Levels, pictures and clips, read as their editors saved them.
//!
//! Internal to `tilecram`: nothing here is a stable interface.

mod cursor;
pub mod files;
mod gbo;
mod grid;
pub mod level;
pub mod picture;
mod signature;
pub mod text;

pub use files::FileSource;
pub use grid::{Grid, Size};

//! Pixel formats, palettes, tiles and sprites.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! [`convert`] gives the artist's colours the machine's codes (`inks`), finds palettes and indices for them
//! (`paint`, `pack`), and cuts the result into tiles. `merge` reorders palettes to save tiles, `lossy` changes what
//! does not fit, and `misfit` explains it. [`Conversion::files`] lays the result out as the hardware reads it, and
//! proves it by drawing it again.

mod banks;
pub mod colour;
mod convert;
mod error;
pub mod files;
mod format;
mod inks;
pub mod layout;
mod lossy;
mod merge;
pub mod misfit;
mod options;
pub mod pack;
mod paint;
pub mod sprites;
pub mod tiles;
pub mod tim;

pub use colour::{Code, ColourFormat};
pub use convert::{Body, Conversion, Notes, convert};
pub use error::Error;
pub use files::{Description, Files, Part};
pub use format::{Colouring, Format, Machine, Mode, NoSuchFormat};
pub use inks::Looks;
pub use layout::PixelLayout;
pub use options::{Dither, Minimize, Options, Palettes, Pick, Source};
pub use paint::{Painted, PaletteSet, Zero};

//! Palettes, tiles and sprites.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! [`convert`] gives the artist's colours the machine's codes (`colours`), finds palettes and indices for them
//! (`paint`, `pack`), and cuts the result into tiles. `merge` reorders palettes to save tiles, `lossy` changes what
//! does not fit, and `misfit` explains it. [`Conversion::components`] lays the result out as the hardware reads it, and
//! proves it by drawing it again. [`sprites`] covers frames with hardware sprites first, and [`native`] reads the
//! machines' own files.

mod areas;
mod arrangement;
mod banks;
mod body;
mod colours;
pub mod components;
mod convert;
mod error;
mod lossy;
mod merge;
pub mod misfit;
pub mod native;
mod options;
pub mod pack;
mod paint;
mod painted;
pub mod sprites;
pub mod tiles;
pub mod tim;
mod warning;

pub use arrangement::{Arrangement, TileOrder};
pub use banks::tiles_in_all;
pub use body::Body;
pub use colours::Looks;
pub use components::{Component, Components, Description};
pub use convert::{Conversion, Notes, Tileset, convert, mode};
pub use error::Error;
pub use options::{Dither, Minimize, Options, Palettes, Pick, Source};
pub use painted::{Painted, PaletteSet, Zero};
pub use tilecram_target::video::{
    Code, ColourFormat, Colouring, Mode, PixelLayout, colour, layout,
};
use tilecram_target::{Chip, Target};
pub use tilecram_target::{Format, NoSuchFormat};
pub use warning::Warning;

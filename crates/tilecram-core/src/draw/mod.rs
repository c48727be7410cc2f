//! The routines of `--draw`, which put pictures, tilesets and cells on the screen.
//!
//! | module | |
//! |---|---|
//! | `contents` | What a conversion puts in video memory, as parts that are each packed by themselves. |
//! | `loader` | Chooses how to pack those, and writes the one routine that loads them all. |
//! | `picture` | The loaders of a whole picture. |
//! | `cells` | A tileset's loader, its tables from cell to tiles, and `show` and `put`. |
//! | `bench` | Runs any of these against a model of video memory, and compares the screen with the art. |

mod bench;
mod cells;
mod contents;
mod error;
mod loader;
mod picture;
mod position;

pub(crate) use self::bench::Bench;
pub(crate) use self::cells::{
    Kind, MAX_CELL_SIDE, MAX_KINDS, Palettes, Tileset, suits_any_palette,
};
pub(crate) use self::contents::{Contents, Part};
pub use self::error::Error;
pub(crate) use self::loader::{Loaders, Search};
pub(crate) use self::picture::Picture;
pub use self::position::PositionOptions;
pub(crate) use self::position::{ORDINARY_MEMORY, Position};

//! Every option that is both a flag and a key of a TOML file, each declared once.
//!
//! A [`Table`] has a row for each. `command_line` makes clap's arguments from it, and `keys` reads TOML with it. Both
//! hand the user's words to the row, which parses them into the typed options.

mod command_line;
mod common;
mod compress;
mod gfx;
pub mod keys;
mod map;
mod scene;
#[cfg(feature = "rom")]
mod slot;
mod sprites;
mod table;

pub use self::command_line::{Parsed, targets};
pub use self::common::{TARGETS, range};
#[cfg(feature = "rom")]
pub use self::slot::layout;
pub use self::table::{Flag, Flags, Table};

//! `map --draw`: numbers the kinds of cell, converts their art, and joins `draw` to the decoder.
//!
//! An `inventory` of the cells in use gets a `numbering`. Their art becomes a `tileset`, which several maps may share.

mod conversion;
mod edits;
mod error;
mod inventory;
mod numbering;
mod options;
mod refusal;
mod routines;
mod tileset;

pub use self::error::Error;
pub(crate) use self::inventory::Inventory;
pub use self::options::DrawOptions;
pub(crate) use self::routines::{Routines, with_loader};
pub(crate) use self::tileset::{Drawn, Request, Sharing};

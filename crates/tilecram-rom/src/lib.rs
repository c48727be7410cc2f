//! Finds, extracts and replaces graphics inside any binary, and changes BNK resource files.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! A *slot* is a place in the binary that holds one picture. Flags describe one, and a slot list describes many.

mod binary;
pub mod bnk;
mod extract;
mod header;
mod insert;
mod list;
mod palette;
mod patch;
mod recolour;
mod scan;
mod settings;
mod slot;
mod stream;

pub use extract::extract;
pub use insert::{Results, insert};
pub use list::{Item, MAX_SLOTS, VERSION};
pub use scan::{ScanOptions, scan};
pub use settings::Settings;
pub use stream::SlotFormat;

//! Finds, extracts and replaces graphics inside any binary, and changes BNK resource files.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! A *slot* is a place in the binary that holds one picture. Flags describe one, and a slot list describes many. Its
//! pixels, and its tile map if it has one, each lie in a *stream*, which may grow to fill its *room*.

mod binary;
pub mod bnk;
mod changes;
mod disc;
mod error;
mod extract;
mod header;
mod hook;
mod insert;
mod label;
mod list;
mod patch;
mod pointer;
mod region;
mod scan;
mod sheet;
mod slot;
mod store;
mod stream;

pub use changes::Results;
pub use error::Error;
pub use extract::extract;
pub use hook::{HookSettings, Register, Returns};
pub use insert::{hook, insert};
pub use list::{Item, List, MAX_SLOTS, Space, VERSION};
pub use pointer::Pointer;
pub use scan::{ScanOptions, scan};
pub use sheet::{SheetOptions, sheet};
pub use slot::{Layout, MapSettings, Settings, SettingsError};
pub use stream::{Command, CommandError, Commands, NoCommands, SlotFormat};

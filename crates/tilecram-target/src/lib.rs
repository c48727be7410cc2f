//! Each machine as data: CPU, calling convention, memory, video, banks and timing.
//!
//! Internal to `tilecram`: nothing here is a stable interface.
//!
//! A [`Target`] names an entry of the table in `machines.rs`, and dereferences to that [`Machine`]. Code elsewhere
//! asks the entry, or matches on its video [`Chip`], and never names a particular target.

mod container;
mod convention;
mod format;
mod machine;
mod machines;
pub mod video;

pub use container::{Container, FitError};
pub use convention::{Convention, Place};
pub use format::{Format, NoSuchFormat};
pub use machine::{Banks, Machine, Memory, NoDecoders, Processor};
pub use machines::Target;
pub use video::{Chip, Port};

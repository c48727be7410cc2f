//! The compiler: typed options and a source of files in, artifacts out. It touches neither the disk nor the terminal.
//!
//! Internal to `tilecram`, apart from what that crate exports again.
//!
//! [`compile`] makes the files of one [`Asset`], and [`build::build`] those of a whole game. Each kind of asset has a
//! module, with its `Options` and a `Compiled` value that the outputs are made from.

mod artifacts;
mod asset;
pub mod build;
pub mod compress;
mod demo;
pub mod draw;
mod figures;
pub mod gfx;
pub mod map;
mod options;
mod output;
mod repaint;
mod report;
pub mod scene;
pub mod source;
pub mod sprites;
pub mod toml_file;

pub use artifacts::{Artifacts, Existing, Outputs, with_ending};
pub use asset::{Asset, Error, compile};
pub use demo::start_up_files;
pub use options::{Destination, Progress, SearchOptions, Usage};
pub use output::Output;
pub use report::{failure_page, is_report};

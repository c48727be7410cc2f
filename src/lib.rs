//! An asset compiler for 8-bit games.
//!
//! The library runs the program's commands from Rust, with [`run`], and packs bytes in memory, with [`compress()`] and
//! [`decompress`]. The `tilecram-*` crates behind it are internal, and may change in any release.
//!
//! ```no_run
#![doc = include_str!("../examples/build-script/build.rs")]
//! ```

#![warn(missing_docs)]

mod api;
mod bnk;
mod build;
#[doc(hidden)]
pub mod cli;
mod compress;
mod demo;
mod figures;
mod flags;
mod gfx;
mod init;
mod inputs;
mod map;
mod outcome;
mod outputs;
mod progress;
mod report;
mod rom;
mod scene;
mod source;
mod target;
mod toml_file;

pub use api::{Error, Summary, compress, decompress, run};

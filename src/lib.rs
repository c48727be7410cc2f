//! An asset compiler for 8-bit games.

mod bnk;
mod build;
#[doc(hidden)]
pub mod cli;
mod compress;
mod demo;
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

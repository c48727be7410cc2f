//! An asset, in the pieces that each go in one bank. Only a large map has several.

use std::path::Path;

use tilecram_asm::{Image, Sizes};

use super::encoding::Encoding;
use super::error::Problem;
use super::sheets::SheetUse;
use crate::artifacts::Outputs;
use crate::demo::Demo;
use crate::report;

pub struct Compiled<'a> {
    pub pieces: Vec<Box<dyn Piece + 'a>>,
    /// A hash of what it gives a game.
    pub identity: u64,
    pub warnings: Vec<String>,
    pub sheets: Vec<SheetUse>,
}

/// What only the build knows of a piece that is to be reported on.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    /// What its files are named from.
    pub folder: &'a Path,
    /// Without any banks of its own.
    pub bytes: Sizes,
}

/// A `choice` is a position among its encodings.
pub trait Piece: Send + Sync {
    /// Smallest first. Each has been proved by itself.
    fn encodings(&self) -> &[Encoding];

    /// Runs the decoder in `image`, compares what it writes with the input, and gives the slowest call's cycles.
    fn prove(&self, choice: usize, image: &Image) -> Result<u64, Problem>;

    fn report(&self, choice: usize, subject: Subject) -> Result<report::Asset, Problem>;

    fn demo(&self, _choice: usize) -> Result<Demo, Problem> {
        Err(Problem::NoDemo)
    }

    fn screens(&self) -> Option<usize> {
        None
    }

    /// What goes beside the banks.
    fn files(&self) -> Outputs {
        Outputs::default()
    }
}

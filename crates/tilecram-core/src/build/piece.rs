//! An asset, in the pieces that each go in one bank. Only a large map has several.

use tilecram_asm::Image;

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

/// A `choice` is a position among its encodings.
pub trait Piece: Send + Sync {
    /// Smallest first. Each has been proved by itself.
    fn encodings(&self) -> &[Encoding];

    /// Runs the decoder in `image`, compares what it writes with the input, and gives the slowest call's cycles.
    fn prove(&self, choice: usize, image: &Image) -> Result<u64, Problem>;

    fn report(&self, choice: usize, name: &str) -> Result<report::Asset, Problem>;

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

//! Why a set of screens could not be packed.

use tilecram_assets::Size;

use super::Candidate;
use super::limits::{MAX_CELLS, MAX_SCREEN_CELLS, MAX_SCREENS, MAX_STRIP, NAME_TABLE_SIDE};
use super::scroll::{MAX_LEVEL_SIDE, MAX_LEVELS};
use crate::Budget;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there are no cells to pack")]
    Empty,
    #[error(
        "there are {0} screens, and one decoder takes at most {MAX_SCREENS}; split them into several sets"
    )]
    TooManyScreens(usize),
    #[error(
        "there are {0} cells, and one decoder takes at most {MAX_CELLS}; split them into several sets"
    )]
    TooManyCells(usize),
    #[error(
        "screen {screen} is {size}, and one call writes at most {MAX_SCREEN_CELLS} cells; \
         cut it up with --screen, or use --stream"
    )]
    ScreenTooLarge { screen: usize, size: Size },
    #[error(
        "a strip of level {screen} has {cells} cells, and the most is {MAX_STRIP}; stream it the other way"
    )]
    StripTooLong { screen: usize, cells: usize },
    #[error(
        "{pipeline} cannot encode these screens: {reason}; leave out --codec to search for a pipeline that can"
    )]
    Unsuited { pipeline: String, reason: &'static str },
    #[error(
        "a screen is {0}, and those for a name table must all be one size, of at most \
         {NAME_TABLE_SIDE}x{NAME_TABLE_SIDE}; cut the maps up with --screen"
    )]
    NotANameTable(Size),
    #[error(
        "there are {0} levels, and one decoder scrolls at most {MAX_LEVELS}; split them into several sets"
    )]
    TooManyLevels(usize),
    #[error(
        "level {level} is {size}; it must hold the view of {view}, and have at most {MAX_LEVEL_SIDE} cells on a side"
    )]
    LevelSize { level: usize, size: Size, view: Size },
    #[error("the saved plan, {0}, cannot express these screens")]
    PlanOutgrown(String),
    #[error(
        "nothing fits the budget; the nearest is {pipeline}, which takes {cycles} cycles at worst and {ram} bytes \
         of RAM, in {bytes} bytes; raise --max-cycles or --max-ram"
    )]
    OverBudget { pipeline: String, cycles: u64, ram: usize, bytes: usize },
    #[error("the smallest encoding, {pipeline} at {bytes} bytes, does not fit: {cause}")]
    DoesNotFit { pipeline: String, bytes: usize, cause: tilecram_asm::Error },
    #[error(
        "the {bytes} bytes of {pipeline} leave no room in memory for a screen of {cells} cells; split the set"
    )]
    NoRoomForScreen { pipeline: String, bytes: usize, cells: usize },
    #[error(
        "to judge by a sample, the screens would take about {bytes} bytes, far more than the CPU can address; \
         split them into several sets, or let `tilecram build` spread them over banks"
    )]
    Hopeless { bytes: usize },
    #[error("the decoder does not assemble, which is a bug in tilecram: {0}")]
    Assembly(#[from] tilecram_asm::Error),
    #[error(
        "the {pipeline} decoder failed on screen {screen}, which is a bug in tilecram: {fault}"
    )]
    Proof { pipeline: String, screen: usize, fault: String },
}

impl Error {
    /// Names the candidate that the budget would have to grow least to admit.
    pub(super) fn over_budget(candidates: &[Candidate], budget: Budget) -> Option<Self> {
        let nearest = candidates
            .iter()
            .min_by_key(|one| budget.growth(one.cycles.worst, one.ram + one.zp))?;
        Some(Self::OverBudget {
            pipeline: nearest.plan.to_string(),
            cycles: nearest.cycles.worst,
            ram: nearest.ram + nearest.zp,
            bytes: nearest.bytes.total(),
        })
    }

    /// An encoding is too large for memory, and a smaller one might not be.
    pub(super) fn is_misfit(&self) -> bool {
        matches!(
            self,
            Self::DoesNotFit { .. } | Self::NoRoomForScreen { .. } | Self::Hopeless { .. }
        )
    }
}

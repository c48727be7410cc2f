//! What a search gives, whatever it packed.

use serde::Serialize;
use tilecram_asm::Sizes;

/// What an encoding costs, as assembled and run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    /// As `--codec` spells it.
    pub pipeline: String,
    pub bytes: Sizes,
    pub ram: usize,
    pub zp: usize,
    /// Below the return address.
    pub stack: usize,
    pub cycles: Cycles,
}

/// Of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cycles {
    pub worst: u64,
    pub mean: u64,
}

/// An encoding whose decoder has run and written the right bytes.
pub trait Proved {
    fn cost(&self) -> Cost;
}

/// What a search proved, smallest first.
#[derive(Clone, Debug)]
pub struct Found<C> {
    pub candidates: Vec<C>,
    /// The first that fits the budget.
    pub chosen: usize,
}

impl<C: Proved> Found<C> {
    pub fn best(&self) -> &C {
        &self.candidates[self.chosen]
    }

    /// Whether no other candidate is both as small and as quick.
    pub fn is_unbeaten(&self, candidate: usize) -> bool {
        let cycles = self.candidates[candidate].cost().cycles.worst;
        self.candidates[..candidate].iter().all(|smaller| smaller.cost().cycles.worst > cycles)
    }

    /// ZX0 with no transform and its small decoder, as most games ship. It is there unless the pipeline was forced or
    /// cannot be used.
    pub fn plain_zx0(&self) -> Option<usize> {
        self.candidates.iter().position(|candidate| candidate.cost().pipeline == "zx0")
    }
}

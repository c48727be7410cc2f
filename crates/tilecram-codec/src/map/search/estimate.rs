//! Quick guesses that steer the search. Nothing that it reports comes from them.

use tilecram_asm::Cpu;
use tilecram_assets::Grid;

use super::chains::Chain;
use crate::Access;
use crate::map::entropy::{FINE_BIT, entropy};
use crate::map::screens::{Screens, largest};

/// The bytes that a good coder needs, judged by how often a cell repeats a neighbour, or what last followed one.
pub fn coded_bytes(screens: &[Grid]) -> usize {
    let (mut right_of, mut below) = ([0; 256], [0; 256]);
    let (mut outcomes, mut literals) = ([[0; 5]; 4], [0; 256]);
    for screen in screens {
        let (mut left, mut guessed) = (0, false);
        for (at, &tile) in screen.cells().iter().enumerate() {
            let up = at.checked_sub(screen.width()).map_or(left, |at| screen.cells()[at]);
            let guesses = [left, up, right_of[usize::from(left)], below[usize::from(up)]];
            let outcome = guesses.iter().position(|&guess| guess == tile);
            outcomes[usize::from(left == up) * 2 + usize::from(guessed)][outcome.unwrap_or(4)] += 1;
            literals[usize::from(tile)] += u64::from(outcome.is_none());
            if tile != left {
                right_of[usize::from(left)] = tile;
            }
            if tile != up {
                below[usize::from(up)] = tile;
            }
            (left, guessed) = (tile, outcome.is_some());
        }
    }
    ((outcomes.into_iter().map(entropy).sum::<i64>() + entropy(literals)) / (8 * FINE_BIT)) as usize
}

/// What is left of a budget for one call of the coder, once the transforms and the window have had theirs.
pub fn coder_cycles(budget: u64, chain: &Chain, screens: &Screens<'_>) -> u64 {
    let per_cell = match screens.job.cpu {
        Cpu::Z80 => 85,
        Cpu::Mos6502 => 55,
        Cpu::Sm83 => 25,
    };
    let size = largest(&screens.distinct);
    let whole = screens.job.access == Access::Whole;
    let cells = if whole { size.area() } else { size.width } as u64;
    let stages = u64::from(!chain.transforms.is_empty()) + u64::from(chain.access == Access::Rows);
    let calls = if whole && chain.access == Access::Rows {
        largest(&chain.screens).height as u64
    } else {
        1
    };
    budget.saturating_sub(stages * per_cell * cells) / calls
}

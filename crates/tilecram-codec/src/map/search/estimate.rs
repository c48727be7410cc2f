//! A quick guess that steers the search. Nothing that is reported comes from it.

use tilecram_assets::Grid;

use crate::map::entropy::{FINE_BIT, entropy};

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

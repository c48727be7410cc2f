//! `model`: rules learnt from the game's own screens guess each cell, and the stream says only which guess was right.
//!
//! The rules are stored once. For each cell the decoder runs them from the top, *holding* the cell to the left. A rule
//! is two bytes, an operand and an operation:
//!
//! | operation | rule |
//! |---|---|
//! | `%00ssssso` | Unless the held value equals the operand, skip the next `s` rules. |
//! | `%01sssss1` | Unless the held value is at least the operand, skip the next `s` rules. |
//! | `%01000000` | Hold the operand. |
//! | `%1qqqqqqo` | Guess the operand: a [decision](ans) with odds of 255 minus the operation says if it is the cell. |
//! | `%11111111` | A guess that gives up: the cell is read as plain bits. |
//!
//! If the lowest bit is set, the operand is a constant. If not, it names a [`Predictor`]: with `k` special predictors,
//! `255 - k + n` is the `n`th of them, and `256 - k - n` is the cell `n` back. Cells before the first read as 0.
//!
//! A guess of the value that the last decision rejected is passed over, so a rule for a rare case costs the general
//! rules after it nothing. A cell starts as if `spare` had been rejected.
//!
//! ```text
//! $F0 $04   if left equals the cell 16 back {
//! $FF $FC       guess left, with odds 3
//! $07 $9F       guess tile 7, with odds 96 }
//! $F0 $BE   guess the cell 16 back, with odds 65
//! $FE $FF   read plain bits
//! ```

mod ans;
mod predictor;
mod routine;
mod rule;
mod train;

use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use self::ans::{Reader, Writer};
use self::predictor::{History, Special};
use self::rule::{Operand, Rule};
pub use self::train::train;
use super::portable::Stage;
use super::stage::{Coder, Spec, Stream, Window};
use crate::{Effort, Routine};

pub const NAME: &str = "model";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    rules: Vec<[u8; 2]>,
    specials: Vec<Special>,
    plain: Plain,
    spare: u8,
}

/// The tiles that plain bits can express.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Plain {
    /// What every tile has above those bits.
    high: u8,
    bits: u32,
}

impl Plain {
    fn covering(tiles: &[u8]) -> Self {
        let differing = tiles.iter().fold(1, |differing, tile| differing | (tile ^ tiles[0]));
        let bits = differing.ilog2() + 1;
        Self { high: tiles[0].unbounded_shr(bits), bits }
    }

    fn tile(self, low: u8) -> u8 {
        self.high.unbounded_shl(self.bits) | low
    }

    /// The low bits of `tile`, if the others are right.
    fn low_bits(self, tile: u8) -> Option<u8> {
        (tile.unbounded_shr(self.bits) == self.high).then(|| tile ^ self.tile(0))
    }

    /// A decoder shifts bits into this until its leading one falls out.
    fn seed(self) -> u8 {
        0x80u8.unbounded_shr(self.bits.wrapping_sub(1)) | self.high
    }
}

/// Where decisions come from: the stream when decoding, and the cell itself when encoding.
trait Decisions {
    fn is_right(&mut self, guess: u8, odds: u8) -> bool;
    fn plain_tile(&mut self, plain: Plain) -> Option<u8>;
}

impl Model {
    fn decoded_rules(&self) -> impl Iterator<Item = Rule> {
        self.rules.iter().map(|&bytes| Rule::from_bytes(bytes, self.specials.len()))
    }

    /// Runs the rules for the next cell. `None` if they cannot give it.
    fn next_cell(&self, history: &History, decisions: &mut impl Decisions) -> Option<u8> {
        let value = |operand| match operand {
            Operand::Constant(value) => Some(value),
            Operand::Back(distance) => Some(history.back(distance)),
            Operand::Special(number) => history.special(&self.specials[number]),
        };
        let (mut held, mut rejected, mut next) = (history.back(1), self.spare, 0);
        loop {
            let rule = Rule::from_bytes(*self.rules.get(next)?, self.specials.len());
            next += 1;
            match rule {
                Rule::Equal { to, skip } if held != value(to)? => next += skip,
                Rule::AtLeast { least, skip } if held < least => next += skip,
                Rule::Hold(operand) => held = value(operand)?,
                Rule::Guess { tile, odds } if value(tile)? != rejected => {
                    rejected = value(tile)?;
                    if odds == 0 {
                        return decisions.plain_tile(self.plain);
                    } else if decisions.is_right(rejected, odds) {
                        return Some(rejected);
                    }
                }
                _ => {}
            }
        }
    }

    /// The farthest cell that a rule reads.
    fn reach(&self) -> usize {
        let distance = |rule: Rule| match rule.operand() {
            Operand::Constant(_) => 1,
            Operand::Back(distance) => distance,
            Operand::Special(number) => self.specials[number].reach(),
        };
        self.decoded_rules().map(distance).fold(1, usize::max)
    }
}

impl Coder for Model {
    fn name(&self) -> String {
        NAME.into()
    }

    fn encode(&self, screen: &Grid, spec: Spec, _: Effort) -> Option<Stream> {
        if !self.specials.iter().all(|special| special.works_at(spec)) {
            return None;
        }
        let mut history = History::new(screen.size(), spec);
        let mut writer = Writer::default();
        for &tile in screen.cells() {
            writer.start_cell(tile);
            history.push(self.next_cell(&history, &mut writer)?);
        }
        Some(writer.finish())
    }

    fn decode(&self, stream: &[u8], size: Size, spec: Spec) -> Option<Grid> {
        let (mut history, mut reader) = (History::new(size, spec), Reader::new(stream));
        let cell = |_| self.next_cell(&history, &mut reader).inspect(|&tile| history.push(tile));
        Some(Grid::new(size, (0..size.area()).map(cell).collect::<Option<_>>()?))
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        routine::routine(self, spec)
    }

    fn in_c(&self, spec: Spec) -> Option<Result<Stage, tilecram_asm::Error>> {
        Some(routine::in_c(self, spec))
    }

    fn window(&self, spec: Spec) -> Option<Window> {
        spec.access
            .is_strips()
            .then(|| Window { rows: self.reach().div_ceil(spec.size.width), fill: 0 })
    }
}

#[cfg(test)]
mod tests;

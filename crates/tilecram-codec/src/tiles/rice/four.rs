//! The model for tiles of four colours.
//!
//! A tile starts with two decisions: has the stream ended, and are the guesses the pixels of the tile before. If they
//! are not, each is the pixel above. Above the top row is the bottom row of the tile before, or else colour 0.
//!
//! Up to three times for each pixel the decoder asks "is the guess wrong?", and on yes adds 1 to it, modulo 4. The first
//! context is the guess + 4 × the pixel to the left + 16 if that was guessed wrongly, with 0 for both at the start of
//! a row. The others are the same without the 16, but + 33 and + 50, so that their low bits are the new guess.

use super::{Model, Tile};
use crate::tiles::decisions::{Decisions, Prices};

/// The second and third tries leave this context unused, and [`Model::ENDED`] too.
const FROM_BEFORE: usize = 49;

#[derive(Clone, Default)]
pub struct Four {
    before: Option<Tile>,
}

impl Four {
    fn write_as(&self, from_before: bool, tile: &Tile, out: &mut impl Decisions) {
        out.put(FROM_BEFORE, from_before);
        let (before, mut left) = (self.before.as_ref().unwrap_or(&[0; 64]), 0);
        for (at, &pixel) in tile.iter().enumerate() {
            let guess = match at.checked_sub(8) {
                _ if from_before => before[at],
                Some(above) => tile[above],
                None => before[56 + at],
            };
            let wrong = usize::from((4 + pixel - guess) % 4);
            let context = usize::from(guess) + if at % 8 == 0 { 0 } else { left };
            out.put(context, wrong > 0);
            for tries in 1..=wrong.min(2) {
                out.put((context | 16) + 17 * tries, wrong > tries);
            }
            left = 4 * usize::from(pixel) + if wrong > 0 { 16 } else { 0 };
        }
    }
}

impl Model for Four {
    const CONTEXTS: usize = 66;
    const ENDED: usize = 32;

    fn write(&mut self, tile: &Tile, prices: &Prices, out: &mut impl Decisions) {
        let price = |from_before| {
            let mut counter = prices.counter();
            self.write_as(from_before, tile, &mut counter);
            counter.total
        };
        self.write_as(self.before.is_some() && price(true) < price(false), tile, out);
        self.before = Some(*tile);
    }
}

//! How many more screens a map has room for.

use serde::{Deserialize, Serialize};

/// Up to this many, a byte can number the screens and still have a value for none.
const BYTE_SCREENS: usize = 255;
/// More than the routines gain, all together, when they take words for screens' numbers.
const WIDE_CODE: usize = 96;

/// What new screens add to a map's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Growth {
    /// That it has now, and that a decoder can take.
    pub screens: usize,
    pub most_screens: usize,
    pub layers: usize,
    /// For each new screen, with all that goes beside it: one like the mean, and one like the dearest.
    pub usual: usize,
    pub dearest: usize,
    /// What the index gains by becoming pointers.
    pub at_once: usize,
    /// For every screen, old or new, once their numbers are words.
    pub when_wide: usize,
}

impl Growth {
    /// The usual screens, and the dearest, that fit in so many bytes.
    pub fn room(&self, free: usize) -> (usize, usize) {
        let fitting = |each: usize| {
            let fits = |&all: &usize| {
                let is_wide = |screens: usize| screens * self.layers > BYTE_SCREENS;
                let widening = match (is_wide(self.screens), is_wide(all)) {
                    (false, true) => WIDE_CODE + all * self.when_wide,
                    _ => 0,
                };
                self.at_once + (all - self.screens) * each + widening <= free
            };
            (self.screens + 1..=self.most_screens).take_while(fits).count()
        };
        (fitting(self.usual), fitting(self.dearest.max(self.usual)))
    }
}

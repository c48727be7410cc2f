//! The model for tiles of many colours, which tries the most recently seen colours first.
//!
//! A tile starts with one decision: has the stream ended. The pixels of all the tiles count as one long line, so the
//! pixel to the *left* is 1 back, the one *above* is 8 back, and the same pixel of the tile *before* is 64 back. All
//! are colour 0 at first.
//!
//! The colours are in a list, at first by number. For each pixel, the colour to the left moves to the front, and then the
//! colour above does. The decoder goes down the list asking "is it this one?". The context is a sum:
//!
//! | | if |
//! |---|---|
//! | 1 | the pixel above is like the one to its left |
//! | 2, 4, 8, 16 | this colour is that above, above right, to the left, before |

use super::coder::Reader;
use super::{Model, Tile};
use crate::tiles::decisions::{Decisions, Prices};

#[derive(Clone)]
pub struct Recent {
    colours: Vec<u8>,
    /// The tile before, and then this one.
    line: [u8; 128],
}

impl Recent {
    pub fn new(bits: usize) -> Self {
        Self { colours: (0..=u8::MAX).take(1 << bits).collect(), line: [0; 128] }
    }

    /// `is_it` is given a context, a place in the tile and a colour. If it turns down every colour, there is no tile.
    fn next(&mut self, mut is_it: impl FnMut(usize, usize, u8) -> bool) -> Option<Tile> {
        for at in 0..64 {
            let back = |distance: usize| self.line[64 + at - distance];
            for colour in [back(1), back(8)] {
                let rank = self.colours.iter().position(|&other| other == colour)?;
                self.colours.copy_within(..rank, 1);
                self.colours[0] = colour;
            }
            let context = |colour| {
                let like = |distance| usize::from(back(distance) == colour);
                usize::from(back(8) == back(9))
                    + 2 * like(8)
                    + 4 * like(7)
                    + 8 * like(1)
                    + 16 * like(64)
            };
            let colour =
                *self.colours.iter().find(|&&colour| is_it(context(colour), at, colour))?;
            self.line[64 + at] = colour;
        }
        self.line.copy_within(64.., 0);
        self.line.first_chunk().copied()
    }

    /// The reference decoder.
    pub fn read(mut self, stream: &[u8]) -> impl Iterator<Item = Tile> {
        let mut reader = Reader::new(stream, Self::CONTEXTS);
        std::iter::from_fn(move || {
            if reader.get(Self::ENDED) {
                None
            } else {
                self.next(|context, _, _| reader.get(context))
            }
        })
    }
}

impl Model for Recent {
    const CONTEXTS: usize = 33;
    const ENDED: usize = 32;

    fn write(&mut self, tile: &Tile, _: &Prices, out: &mut impl Decisions) {
        self.next(|context, at, colour| {
            out.put(context, tile[at] == colour);
            tile[at] == colour
        });
    }
}

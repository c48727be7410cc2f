//! Up to four colours.

use std::cmp::Reverse;

use crate::screen::{Block, Colour, UNSEEN, brightness, census, distance};

/// Spare entries come last, and hold [`UNSEEN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Palette(pub [Colour; 4]);

impl Palette {
    pub const EMPTY: Self = Self([UNSEEN; 4]);

    /// The first four of some distinct colours, sorted.
    pub fn of(colours: impl IntoIterator<Item = Colour>) -> Self {
        let mut colours = colours.into_iter();
        Self(std::array::from_fn(|_| colours.next().unwrap_or(UNSEEN))).sorted()
    }

    /// Lightest first, so that a drawing gives the same tile in any colours.
    pub fn sorted(mut self) -> Self {
        self.0.sort_by_key(|&colour| (colour == UNSEEN, Reverse(brightness(colour)), colour));
        self
    }

    pub fn colours(self) -> impl Iterator<Item = Colour> {
        self.0.into_iter().take_while(|&colour| colour != UNSEEN)
    }

    pub fn len(self) -> usize {
        self.colours().count()
    }

    pub fn index(self, colour: Colour) -> Option<usize> {
        self.0.iter().position(|&entry| entry == colour && entry != UNSEEN)
    }

    pub fn has(self, colour: Colour) -> bool {
        self.index(colour).is_some()
    }

    pub fn nearest(self, colour: Colour) -> usize {
        (0..self.len()).min_by_key(|&index| distance(self.0[index], colour)).unwrap_or(0)
    }

    /// The least error with which one of `palettes` shows a block, and its position.
    pub fn closest(palettes: &[Self], block: &Block) -> (u32, usize) {
        let counts = census(*block);
        let error = |palette: &Self| {
            let least = |colour| palette.colours().map(|entry| distance(entry, colour)).min();
            counts
                .iter()
                .map(|&(colour, count)| least(colour).unwrap_or(1 << 16) * count as u32)
                .sum()
        };
        palettes.iter().map(error).zip(0..).min().expect("a palette")
    }

    pub fn covers(self, other: Self) -> bool {
        other.colours().all(|colour| self.has(colour))
    }

    /// Adds the colours of `other` in spare entries, if that makes no more than `most`.
    pub fn joined(self, other: Self, most: usize) -> Option<Self> {
        let mut joined = self;
        let added = other.colours().filter(|&colour| !self.has(colour));
        for (index, colour) in (self.len()..).zip(added) {
            *joined.0[..most].get_mut(index)? = colour;
        }
        Some(joined)
    }
}

//! A set of up to 256 colours, by number.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set([u64; 4]);

impl Set {
    pub const CAPACITY: usize = 256;

    pub fn has(self, colour: usize) -> bool {
        self.0[colour / 64] >> (colour % 64) & 1 != 0
    }

    pub fn toggle(&mut self, colour: usize) {
        self.0[colour / 64] ^= 1 << (colour % 64);
    }

    pub fn len(self) -> usize {
        // Most pictures use only the first word, and counting bits is not one instruction everywhere.
        match self.0 {
            [first, 0, 0, 0] => first.count_ones() as usize,
            words => words.iter().map(|word| word.count_ones() as usize).sum(),
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(colours: I) -> Self {
        let mut set = Self::default();
        colours.into_iter().for_each(|colour| set.0[colour / 64] |= 1 << (colour % 64));
        set
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for Set {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

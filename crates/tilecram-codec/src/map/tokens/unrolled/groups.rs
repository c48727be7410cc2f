//! Tiles that share a word, since a word of its own costs an unrolled decoder far more than a byte of table.

use serde::{Deserialize, Serialize};

use super::LEAF_BYTES;
use crate::map::entropy::{FINE_BIT, log2};
use crate::map::tokens::code::Word;
use crate::map::tokens::op::Symbol;

const MAX_BITS: usize = 8;

/// The tiles of each group, the largest group first. Every size is a power of two, but the first group may lack its
/// lowest numbers. So in one table, each group starts at a multiple of its size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Groups(pub Vec<Vec<u8>>);

/// The plain bits that choose a tile of a group.
pub fn bits(tiles: &[u8]) -> u32 {
    tiles.len().next_power_of_two().ilog2()
}

/// The numbers below that of its first tile.
pub fn missing(tiles: &[u8]) -> usize {
    tiles.len().next_power_of_two() - tiles.len()
}

impl Groups {
    /// Those that take the fewest bits, their code included, for symbols that occur so many times each.
    pub fn fit(counts: &[u32]) -> Self {
        let count = |tile: u8| i64::from(counts[usize::from(tile)]);
        let mut tiles = Vec::from_iter((0..=255).filter(|&tile| count(tile) > 0));
        tiles.sort_by_key(|&tile| -count(tile));
        let total = log2(counts.iter().map(|&count| u64::from(count)).sum());

        // For the tiles from each on, in groups of at least so many bits: the least cost, and the first group's bits.
        let mut best = vec![[(0, 0); MAX_BITS + 1]; tiles.len() + 1];
        for start in (0..tiles.len()).rev() {
            let mut least = (i64::MAX / 2, 0);
            for bits in (0..=MAX_BITS).rev() {
                let end = tiles.len().min(start + (1 << bits));
                if start + (1 << bits) <= 256 && 2 * (end - start) > 1 << bits {
                    let uses: i64 = tiles[start..end].iter().map(|&tile| count(tile)).sum();
                    let word = total - log2(uses as u64) + bits as i64 * FINE_BIT;
                    let cost = uses * word + 8 * i64::from(LEAF_BYTES) * FINE_BIT;
                    least = least.min((cost + best[end][bits].0, bits));
                }
                best[start][bits] = least;
            }
        }
        let (mut groups, mut start, mut bits) = (Vec::new(), 0, 0);
        while start < tiles.len() {
            bits = best[start][bits].1;
            let end = tiles.len().min(start + (1 << bits));
            groups.insert(0, tiles[start..end].to_vec());
            start = end;
        }
        Self(groups)
    }

    /// The symbols that a word of the code leads to, each with all its bits.
    pub fn spell(&self, (symbol, word): (Symbol, Word)) -> Vec<(Symbol, Word)> {
        let Some(tiles) = self.0.get(symbol.index()) else {
            return Vec::from_iter(symbol.op().map(|_| (symbol, word)));
        };
        let spelt = |(&tile, number): (&u8, u32)| {
            let (bits, length) = (word.bits << bits(tiles) | number, word.length + bits(tiles));
            (Symbol::literal(tile), Word { bits, length })
        };
        tiles.iter().zip(missing(tiles) as u32..).map(spelt).collect()
    }

    pub fn read(&self, group: Symbol, mut bit: impl FnMut() -> Option<bool>) -> Option<Symbol> {
        let tiles = self.0.get(group.index())?;
        let number = (0..bits(tiles)).try_fold(0, |n, _| Some(2 * n + usize::from(bit()?)))?;
        tiles.get(number.checked_sub(missing(tiles))?).copied().map(Symbol::literal)
    }
}

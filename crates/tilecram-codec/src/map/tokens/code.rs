//! Prefix codes, in a form that a decoder walks with one table byte for each bit.

use serde::{Deserialize, Serialize};

use super::op::Symbol;

/// Symbols and levels together must number under 256, and no code is more than 24 levels deep.
pub const MAX_SYMBOLS: usize = 230;

/// The symbols whose words are 1 bit long, then 2 bits, and so on. Words count down from all ones, in that order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(pub Vec<Vec<Symbol>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub bits: u32,
    pub length: u32,
}

impl Code {
    /// The code that takes the fewest bits, its own table included, for symbols that occur so many times each.
    pub fn fit(counts: &[u32]) -> Self {
        let mut used: Vec<_> = (0..counts.len()).filter(|&symbol| counts[symbol] > 0).collect();
        used.sort_by_key(|&symbol| counts[symbol]);
        let total: u32 = used.iter().map(|&symbol| counts[symbol]).sum();
        // Rounding the rarest symbols up makes the code shallower.
        let lengths = [1, 2, 4].map(|floor| {
            let floor = floor * (1 + (total >> 14));
            huffman_lengths(used.iter().map(|&symbol| counts[symbol].max(floor)).collect())
        });
        let bits = |lengths: &Vec<usize>| {
            let words = used.iter().zip(lengths).map(|(&symbol, n)| counts[symbol] as usize * n);
            words.sum::<usize>() + 8 * lengths.iter().max().unwrap_or(&0)
        };
        let lengths = lengths.into_iter().min_by_key(bits).unwrap_or_default();
        let mut levels = vec![Vec::new(); lengths.iter().copied().max().unwrap_or(0)];
        for (&symbol, length) in used.iter().zip(lengths) {
            levels[length - 1].push(Symbol(symbol as u16));
        }
        Self(levels)
    }

    pub fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> {
        self.0.iter().flatten().copied()
    }

    pub fn words(&self) -> Vec<(Symbol, Word)> {
        let (mut words, mut above) = (Vec::new(), 1_u32);
        for (length, level) in (1..).zip(&self.0) {
            above = above.wrapping_mul(2);
            for &symbol in level {
                above = above.wrapping_sub(1);
                words.push((symbol, Word { bits: above, length }));
            }
        }
        words
    }

    pub fn read(&self, mut bit: impl FnMut() -> Option<bool>) -> Option<Symbol> {
        let mut node = 0;
        for level in &self.0 {
            node = node * 2 + usize::from(!bit()?);
            match level.get(node) {
                Some(&symbol) => return Some(symbol),
                None => node -= level.len(),
            }
        }
        None
    }

    pub fn table_bytes(&self) -> usize {
        1 + self.0.len() + self.symbols().count()
    }

    /// How many symbols there are down to each level, from level 0.
    pub fn totals(&self) -> impl Iterator<Item = usize> {
        (0..=self.0.len()).map(|depth| self.0[..depth].iter().map(Vec::len).sum())
    }
}

/// `weights` are sorted, so the nodes that join them are made in order too, and two queues serve for a heap.
fn huffman_lengths(mut weights: Vec<u32>) -> Vec<usize> {
    let leaves = weights.len();
    if leaves < 2 {
        return vec![1; leaves];
    }
    let mut parents = vec![0; 2 * leaves - 1];
    let (mut leaf, mut joined) = (0, leaves);
    for parent in leaves..parents.len() {
        let mut sum = 0;
        for _ in 0..2 {
            let take_leaf = leaf < leaves && (joined == parent || weights[leaf] <= weights[joined]);
            let lightest = if take_leaf { &mut leaf } else { &mut joined };
            sum += weights[*lightest];
            parents[*lightest] = parent;
            *lightest += 1;
        }
        weights.push(sum);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

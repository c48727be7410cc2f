//! Binary decisions in fractions of a bit, with no multiplication and one byte of state.
//!
//! This is a binary asymmetric numeral system. The state starts at 1. Before each decision, the stream's bits are
//! shifted into it, highest first, until it is 128 or more. With odds `q` from 1 to 127, the top `q` states mean no,
//! and become `state + 2q - 256`. The others mean yes, and become `state - q`. Plain bits come straight from the
//! stream, once the state has been filled as for a decision.

use std::sync::LazyLock;

use super::{Decisions, Plain};
use crate::map::entropy::{FINE_BIT, log2};
use crate::map::stage::{BIT, Stream};

/// Ways to end a stream beyond the likeliest few almost never save a byte.
const MAX_ENDINGS: usize = 16;

/// For each odds, what a no and a yes cost on average, in [`FINE_BIT`]s.
pub static COSTS: LazyLock<[[i64; 2]; 128]> =
    LazyLock::new(|| std::array::from_fn(|odds| [false, true].map(|yes| mean_cost(odds, yes))));

/// The decision leaves one of these states: from the result up to twice it.
fn least_after(odds: usize, yes: bool) -> usize {
    if yes { 128 - odds } else { odds }
}

fn state_before(after: usize, odds: usize, yes: bool) -> usize {
    if yes { after + odds } else { after + 256 - 2 * odds }
}

/// States are spread evenly on a logarithmic scale, so each counts for the stretch of it that it covers.
fn mean_cost(odds: usize, yes: bool) -> i64 {
    let middle = |state: usize| log2((state * (state + 1)) as u64) / 2;
    let least = least_after(odds, yes);
    let share = |after: usize| {
        let stretch = log2(after as u64 + 1) - log2(after as u64);
        stretch * (middle(state_before(after, odds, yes)) - middle(after))
    };
    (least..2 * least).map(share).sum::<i64>() / FINE_BIT
}

/// The odds that code these decisions in the fewest bits, and those bits.
pub fn best_odds(noes: i64, yeses: i64, constant: bool) -> (u8, i64) {
    let costs = &*COSTS;
    let cost = |odds: usize| noes * costs[odds][0] + yeses * costs[odds][1];
    let odds = |step: usize| 2 * step + if constant { 2 } else { 1 };
    let (mut low, mut high) = (0, if constant { 62 } else { 63 });
    while low < high {
        let middle = (low + high) / 2;
        if cost(odds(middle)) <= cost(odds(middle + 1)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    (odds(low) as u8, cost(odds(low)))
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    bits_read: usize,
    state: u8,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits_read: 0, state: 1 }
    }

    /// A stream may stop short where any bits would do.
    fn bit(&mut self) -> u8 {
        let bit = self
            .bytes
            .get(self.bits_read / 8)
            .map_or(0, |byte| byte >> (7 - self.bits_read % 8) & 1);
        self.bits_read += 1;
        bit
    }

    fn fill(&mut self) {
        while self.state < 128 {
            self.state = self.state << 1 | self.bit();
        }
    }
}

impl Decisions for Reader<'_> {
    fn is_right(&mut self, _: u8, odds: u8) -> bool {
        self.fill();
        let yes = self.state <= !odds;
        self.state = if yes { self.state - odds } else { self.state.wrapping_add(2 * odds) };
        yes
    }

    fn plain_tile(&mut self, plain: Plain) -> Option<u8> {
        self.fill();
        Some(plain.tile((0..plain.bits).fold(0, |low, _| low << 1 | self.bit())))
    }
}

#[derive(Clone, Copy)]
enum Symbol {
    Decision { odds: u8, yes: bool },
    Plain { low: u8, bits: u8 },
}

#[derive(Default)]
pub struct Writer {
    tile: u8,
    symbols: Vec<Symbol>,
    cell_costs: Vec<u32>,
}

impl Decisions for Writer {
    fn is_right(&mut self, guess: u8, odds: u8) -> bool {
        let yes = guess == self.tile;
        self.push(Symbol::Decision { odds, yes }, COSTS[usize::from(odds)][usize::from(yes)]);
        yes
    }

    fn plain_tile(&mut self, plain: Plain) -> Option<u8> {
        let bits = plain.bits.min(8) as u8;
        self.push(
            Symbol::Plain { low: plain.low_bits(self.tile)?, bits },
            i64::from(bits) * FINE_BIT,
        );
        Some(self.tile)
    }
}

impl Writer {
    pub fn start_cell(&mut self, tile: u8) {
        self.tile = tile;
        self.cell_costs.push(0);
    }

    fn push(&mut self, symbol: Symbol, cost: i64) {
        self.symbols.push(symbol);
        if let Some(cell) = self.cell_costs.last_mut() {
            *cell += (cost * i64::from(BIT) / FINE_BIT) as u32;
        }
    }

    /// The decoder may end in any state, and each gives other last bits. Together they cover whole ranges of streams,
    /// which wins back the seven bits that filling the state cost.
    pub fn finish(self) -> Stream {
        let strings: Vec<_> = (128..256).map(|state| self.bits_ending_in(state)).collect();
        let length = strings.iter().map(Vec::len).max().unwrap_or(0).div_ceil(8);
        let range = |bits: &Vec<u8>| (packed(bits, 0, length), packed(bits, 1, length));
        let mut ranges: Vec<_> = strings.iter().map(range).collect();
        ranges.sort();
        ranges.dedup_by(|(low, high), (_, before)| {
            let joins = Stream::successor(before).is_none_or(|next| *low <= next);
            if joins && high > before {
                std::mem::swap(high, before);
            }
            joins
        });
        ranges.sort_by_cached_key(|(low, high)| std::cmp::Reverse(difference(high, low)));
        let stream = |(bytes, upto)| Stream { bytes, upto: Some(upto), ..Stream::default() };
        let mut streams = ranges.into_iter().take(MAX_ENDINGS).map(stream);
        let widest = streams.next().unwrap_or_default();
        Stream { cell_costs: Some(self.cell_costs), alternatives: streams.collect(), ..widest }
    }

    /// Undoes the decoder's steps, last first.
    fn bits_ending_in(&self, mut state: usize) -> Vec<u8> {
        let mut bits = Vec::new();
        let mut shift_out = |value: usize, count: u32| {
            bits.extend((0..count).map(|bit| (value >> bit & 1) as u8));
            value >> count
        };
        for (from_end, &symbol) in self.symbols.iter().rev().enumerate() {
            match symbol {
                Symbol::Plain { low, bits } => _ = shift_out(low.into(), bits.into()),
                Symbol::Decision { odds, yes } => {
                    let least = least_after(odds.into(), yes);
                    let shift = state.ilog2() - least.ilog2();
                    let shift = shift - u32::from(state >> shift < least);
                    // Nothing fills the state after the last decision.
                    let after =
                        if from_end == 0 { state >> shift } else { shift_out(state, shift) };
                    state = state_before(after, odds.into(), yes);
                }
            }
        }
        shift_out(state, 7);
        bits.reverse();
        bits
    }
}

fn packed(bits: &[u8], padding: u8, length: usize) -> Vec<u8> {
    let bit = |at: usize| bits.get(at).copied().unwrap_or(padding);
    (0..length).map(|byte| (0..8).fold(0, |sum, at| sum << 1 | bit(8 * byte + at))).collect()
}

/// Of two numbers of the same length, highest byte first.
fn difference(high: &[u8], low: &[u8]) -> Vec<u8> {
    let (mut bytes, mut borrow) = (high.to_vec(), false);
    for (byte, &low) in bytes.iter_mut().zip(low).rev() {
        (*byte, borrow) = byte.borrowing_sub(low, borrow);
    }
    bytes
}

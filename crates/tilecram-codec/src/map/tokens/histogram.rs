//! How often each symbol is used, and what that makes it cost.

use super::Design;
use super::canvas::Canvas;
use super::code::Word;
use super::codebook::Codebook;
use super::op::{SYMBOLS, Symbol, Token};
use crate::map::entropy::{FINE_BIT, log2};
use crate::map::stage::BIT;

/// Each token with the number of the code that it is written in.
pub fn with_codes<'a>(
    design: &'a Design,
    canvas: &'a Canvas,
    tokens: &'a [Token],
) -> impl Iterator<Item = (Token, usize)> + 'a {
    let (mut starts, mut next) = (canvas.calls.iter().map(|call| call.start).peekable(), 0);
    tokens.iter().map(move |&token| {
        let code = starts.next_if_eq(&token.at).map_or(next, |_| 0);
        let literal = token.symbol.is_literal(&design.ops);
        next = design.contexts.after(literal, canvas.cells[token.end() - 1]);
        (token, code)
    })
}

/// For each code, the uses of each symbol.
#[derive(Clone, Debug)]
pub struct Histogram(pub Vec<[u32; SYMBOLS]>);

impl Histogram {
    pub fn new(design: &Design) -> Self {
        Self(vec![[0; SYMBOLS]; design.contexts.codes()])
    }

    pub fn uses(&self, symbol: Symbol) -> u32 {
        self.0.iter().map(|counts| counts[symbol.index()]).sum()
    }
}

/// What the parser pays for a symbol.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// In [`BIT`]s.
    pub price: u32,
    /// Of its word, in bits.
    pub length: u32,
}

/// For each code, the symbols that may be used.
#[derive(Clone, Debug)]
pub struct Rates(pub Vec<[Option<Rate>; SYMBOLS]>);

impl Rates {
    pub fn exact(codebook: &Codebook) -> Self {
        let rates = |words: Vec<(Symbol, Word)>| {
            let mut rates = [None; SYMBOLS];
            for (symbol, word) in words {
                rates[symbol.index()] =
                    Some(Rate { price: word.length * BIT, length: word.length });
            }
            rates
        };
        Self(codebook.words().into_iter().map(rates).collect())
    }

    /// Prices for the next round of training. Each symbol's uses share its bytes in the decoder, so that rare ones die out.
    /// A `rough` round prices by frequency, since whole bits would hide the small shifts that add up to a better code.
    pub fn learnt(
        histogram: &Histogram,
        codebook: &Codebook,
        allowed: &[Symbol],
        rough: bool,
    ) -> Self {
        let mut rates = Self::exact(codebook);
        for (counts, rates) in histogram.0.iter().zip(&mut rates.0) {
            let total = log2(counts.iter().map(|&count| u64::from(count)).sum::<u64>() + 1);
            let words = std::mem::replace(rates, [None; SYMBOLS]);
            for &symbol in allowed {
                let (bytes, symbol) = (codebook.bytes_for(symbol), symbol.index());
                let count = counts[symbol].max(1);
                let ideal = ((total - log2(count.into())) * i64::from(BIT) / FINE_BIT) as u32;
                let word = words[symbol].unwrap_or(Rate { price: ideal, length: ideal / BIT + 1 });
                let price = if rough { ideal.max(BIT) } else { word.price };
                rates[symbol] = Some(Rate { price: price + 8 * bytes * BIT / count, ..word });
            }
        }
        rates
    }

    /// Prices a symbol at `bits`, to see what uses it finds.
    pub fn set_price(&mut self, symbol: Symbol, bits: u32) {
        for rate in self.0.iter_mut().filter_map(|rates| rates[symbol.index()].as_mut()) {
            *rate = Rate { price: bits * BIT, length: bits };
        }
    }
}

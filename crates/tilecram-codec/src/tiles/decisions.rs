//! A model of pixels turns tiles into yes-or-no decisions, each in a context. These count and price them.

use crate::map::entropy::log2;

/// No model has more.
const CONTEXTS: usize = 256;

/// Where a tile is written: to the stream, or to be counted or priced.
pub trait Decisions {
    fn put(&mut self, context: usize, yes: bool);
}

/// How often each context gave no and yes.
pub struct Counts(pub [[u64; 2]; CONTEXTS]);

impl Default for Counts {
    fn default() -> Self {
        Self([[0; 2]; CONTEXTS])
    }
}

impl Decisions for Counts {
    fn put(&mut self, context: usize, yes: bool) {
        self.0[context][usize::from(yes)] += 1;
    }
}

/// What no and yes cost in each context, on average.
pub struct Prices([[i64; 2]; CONTEXTS]);

impl From<Counts> for Prices {
    fn from(counts: Counts) -> Self {
        let prices =
            |[no, yes]: [u64; 2]| [no, yes].map(|n| log2(2 * (no + yes + 1)) - log2(2 * n + 1));
        Self(counts.0.map(prices))
    }
}

impl Prices {
    pub fn counter(&self) -> CostCounter<'_> {
        CostCounter { prices: self, total: 0 }
    }
}

pub struct CostCounter<'a> {
    prices: &'a Prices,
    pub total: i64,
}

impl Decisions for CostCounter<'_> {
    fn put(&mut self, context: usize, yes: bool) {
        self.total += self.prices.0[context][usize::from(yes)];
    }
}

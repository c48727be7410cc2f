//! The words that name symbols, for either kind of decoder.

use serde::{Deserialize, Serialize};

use super::code::{Code, Word};
use super::histogram::Histogram;
use super::op::Symbol;
use super::unrolled::{self, Groups};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Codebook {
    pub codes: Vec<Code>,
    /// For an [unrolled] decoder. There is then one code, whose literals name these groups.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub groups: Option<Groups>,
}

impl Codebook {
    /// `ends` is the number of streams, if they are for an unrolled decoder.
    pub fn fit(histogram: &Histogram, ends: Option<usize>) -> Self {
        let Some(ends) = ends else {
            let codes = histogram.0.iter().map(|counts| Code::fit(counts)).collect();
            return Self { codes, groups: None };
        };
        let groups = Groups::fit(&histogram.0[0]);
        let mut counts = histogram.0[0];
        counts[..256].fill(0);
        for (count, tiles) in counts.iter_mut().zip(&groups.0) {
            *count = tiles.iter().map(|&tile| histogram.0[0][usize::from(tile)]).sum();
        }
        counts[unrolled::END.index()] = ends as u32;
        Self { codes: vec![Code::fit(&counts)], groups: Some(groups) }
    }

    /// For each code, all the bits that name each symbol.
    pub fn words(&self) -> Vec<Vec<(Symbol, Word)>> {
        let words = |code: &Code| match &self.groups {
            None => code.words(),
            Some(groups) => code.words().into_iter().flat_map(|word| groups.spell(word)).collect(),
        };
        self.codes.iter().map(words).collect()
    }

    /// What follows a stream's last token.
    pub fn end(&self) -> Option<Word> {
        let words = self.groups.as_ref().and(self.codes.first())?.words();
        words.into_iter().find(|(symbol, _)| *symbol == unrolled::END).map(|(_, word)| word)
    }

    pub fn read(&self, code: usize, mut bit: impl FnMut() -> Option<bool>) -> Option<Symbol> {
        let symbol = self.codes.get(code)?.read(&mut bit)?;
        match &self.groups {
            Some(groups) if symbol.op().is_none() => groups.read(symbol, bit),
            _ => Some(symbol),
        }
    }

    /// The bytes of the decoder that a symbol's uses are charged for in training. An unrolled run is let off half, or the
    /// parse would shun words that are going to stay.
    pub fn bytes_for(&self, symbol: Symbol) -> u32 {
        if self.groups.is_some() && symbol.op().is_some() { unrolled::LEAF_BYTES / 2 } else { 1 }
    }
}

//! One packer for every LZ format: find the matches, choose the cheapest way through them, and write it.

pub(super) mod commands;
mod finder;
mod parser;

use self::finder::{Finder, Found};
use super::sink::{Flags, Sink, Writer};
use crate::Effort;

/// How a format writes its tokens. An offset is a distance back from the next byte of output.
pub(super) trait Grammar {
    /// How many of these a copy's price tells apart: after another copy, after 1 to 3 literals, after more.
    const CONTEXTS: usize = 1;
    /// How many places where the current run of literals may have begun are worth weighing.
    const RUNS: usize = 1;
    /// The offset that can be repeated before any copy.
    const FIRST_OFFSET: Option<usize> = None;
    const FLAGS: Flags = Flags::HighFirst;
    /// Even if there is a dictionary to copy from.
    const STARTS_WITH_LITERAL: bool = true;

    /// The largest offset.
    fn window(&self) -> usize;

    /// What comes before all the tokens for `length` bytes.
    fn start(&self, _out: &mut impl Sink, _length: usize) {}

    /// What comes before a run of literals.
    fn run(&self, _out: &mut impl Sink, _length: usize, _first: bool) {}

    fn literal(&self, out: &mut impl Sink, before: &[u8], byte: u8, first: bool);

    /// The least length that [`copy`](Self::copy) can write.
    fn shortest_copy(&self, offset: usize, literals: usize) -> usize;

    /// Only a format with no repeats may have a limit.
    fn longest_copy(&self) -> usize {
        usize::MAX
    }

    /// Whether an offset may be 1. If not, a copy's price must not depend on its offset.
    fn copies_last_byte(&self) -> bool {
        true
    }

    /// What [`copy`](Self::copy) is given for an offset at a position in the output. The price must be the same.
    fn stored_offset(&self, _position: usize, offset: usize) -> usize {
        offset
    }

    /// A copy that states its offset, after a run of `literals`.
    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, literals: usize);

    /// The least length that [`repeat`](Self::repeat) can write, if the format has it. Never above the shortest copy.
    fn shortest_repeat(&self, _offset: usize) -> Option<usize> {
        None
    }

    /// A copy from the same offset as the last, after at least one literal.
    fn repeat(&self, out: &mut impl Sink, offset: usize, length: usize) {
        self.copy(out, offset, length, 0);
    }

    fn end(&self, out: &mut impl Sink);
}

/// The bytes from `start` to `end` equal those `offset` before them.
#[derive(Clone, Copy, Debug)]
struct Match {
    start: usize,
    end: usize,
    offset: usize,
}

pub(super) struct Job<'a> {
    pub dictionary: &'a [u8],
    pub data: &'a [u8],
    pub effort: Effort,
}

impl Job<'_> {
    pub fn pack<G: Grammar>(&self, grammar: &G) -> Vec<u8> {
        let window = grammar.window();
        let dictionary = &self.dictionary[self.dictionary.len().saturating_sub(window)..];
        let (text, origin) = ([dictionary, self.data].concat(), dictionary.len());
        let mut out = Writer::new(G::FLAGS);
        grammar.start(&mut out, self.data.len());
        let write_literals = |out: &mut Writer, from: usize, to: usize| {
            if from < to {
                grammar.run(out, to - from, from == origin);
            }
            (from..to).for_each(|at| grammar.literal(out, &text[..at], text[at], at == origin));
        };
        let (mut at, mut last_offset) = (origin, G::FIRST_OFFSET);
        for Match { start, end, offset } in
            parser::parse(grammar, &text, origin, window, self.effort)
        {
            write_literals(&mut out, at, start);
            if start > at
                && last_offset == Some(offset)
                && grammar.shortest_repeat(offset).is_some()
            {
                grammar.repeat(&mut out, offset, end - start);
            } else {
                let stored = grammar.stored_offset(start - origin, offset);
                grammar.copy(&mut out, stored, end - start, start - at);
            }
            (at, last_offset) = (end, Some(offset));
        }
        write_literals(&mut out, at, text.len());
        grammar.end(&mut out);
        out.bytes
    }
}

/// For each position, the longest match of two bytes or more, or one of no length.
pub(super) fn longest_matches(text: &[u8], window: usize, effort: Effort) -> Vec<Found> {
    let (mut finder, mut nearest) = (Finder::new(text, window, effort), Vec::new());
    let longest = |at| {
        finder.advance(at, &mut nearest);
        nearest.last().copied().unwrap_or(Found { offset: 0, length: 0 })
    };
    (0..text.len()).map(longest).collect()
}

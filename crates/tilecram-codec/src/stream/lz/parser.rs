//! Chooses the matches that make the shortest stream, in one pass.
//!
//! Without repeated offsets this is a shortest path: keep the cheapest way to end a match at each position. Repeats
//! break that, since a dearer match may leave an offset that pays later. So each offset also has a *thread*: the
//! cheapest way to be using it now. When its match ends, a thread sleeps over the literals until its offset matches
//! again, repeats, and so on, until it has fallen too far behind the best to catch up. Following every offset would be
//! optimal and quadratic; following only those that the finder proposes is nearly as good, and linear.

use super::finder::{Finder, Found, match_end};
use super::{Grammar, Match};
use crate::Effort;
use crate::stream::sink::price;

/// How many bits a thread may be behind. Stating its offset afresh would cost about as much.
const MARGIN: u32 = 20;
/// The most literals that a thread sleeps over.
const LONGEST_SLEEP: usize = 32;
/// Well inside a match this long, no other offset is worth starting.
const LONG_MATCH: usize = 48;

/// A way to end a match: the cheapest way to `from`, literals up to `start`, then a copy and all its repeats.
#[derive(Clone, Copy)]
struct Way {
    bits: u32,
    from: u32,
    start: u32,
    offset: u32,
}

const NO_WAY: Way = Way { bits: u32::MAX / 2, from: 0, start: 0, offset: 0 };

#[derive(Clone, Copy)]
struct Thread {
    way: Way,
    /// Where its current or last match ends.
    end: u32,
    /// The offset of the next thread that is due at the same position, or 0.
    next: u32,
}

/// A way to the current position: the cheapest way to `from`, then literals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    bits: u32,
    from: u32,
}

const NO_ARRIVAL: Arrival = Arrival { bits: NO_WAY.bits, from: 0 };

struct Parser<'a, G> {
    grammar: &'a G,
    text: &'a [u8],
    origin: usize,
    finder: Finder<'a>,
    /// How many bytes a match may be cut short by, or cut down to.
    trim: usize,
    /// By position, the price of all the bytes before it as literals.
    literal_bits: Vec<u32>,
    /// By position, the cheapest way to end a match there.
    best: Vec<Way>,
    /// By offset.
    threads: Vec<Thread>,
    /// By position, the offset of the first thread that ends a match or wakes there, or 0.
    due: Vec<u32>,
    /// The cheapest arrivals that end in a literal, in order.
    runs: Vec<Arrival>,
}

/// The matches for the text from `origin`. What is before that is a dictionary.
pub(super) fn parse<G: Grammar>(
    grammar: &G,
    text: &[u8],
    origin: usize,
    window: usize,
    effort: Effort,
) -> Vec<Match> {
    if origin == text.len() {
        return Vec::new();
    }
    let mut parser = Parser::new(grammar, text, origin, window, effort);
    let has_repeats = grammar.shortest_repeat(1).is_some();
    let other_offsets = if has_repeats { effort.pick([0, 16, 128, 1024, 8192]) } else { 0 };
    let mut nearest = Vec::new();
    let first_copy = origin + usize::from(G::STARTS_WITH_LITERAL || origin == 0);
    (0..first_copy).for_each(|at| parser.finder.advance(at, &mut nearest));
    let (mut farthest_end, mut farthest_since) = (0, 0);
    for at in first_copy..text.len() {
        let arrivals = parser.arrive(at);
        let cheapest = arrivals[0].min(arrivals[1]).min(arrivals[2]);
        parser.run_threads(at, cheapest.bits);
        parser.finder.advance(at, &mut nearest);
        if !grammar.copies_last_byte() && nearest.first().is_some_and(|found| found.offset == 1) {
            nearest.remove(0);
            if nearest.is_empty() {
                nearest.extend(parser.finder.longest_beyond_last_byte(at, grammar.longest_copy()));
            }
        }
        let Some(longest) = nearest.last() else { continue };
        for &arrival in arrivals[..G::CONTEXTS].iter().filter(|&&arrival| arrival != NO_ARRIVAL) {
            parser.start_nearest(at, arrival, &nearest);
        }
        if at + longest.length > farthest_end {
            (farthest_end, farthest_since) = (at + longest.length, at);
        }
        if longest.length < LONG_MATCH || at < farthest_since + 4 {
            parser.start_others(at, cheapest, other_offsets);
        }
    }
    let last = parser.arrive(text.len()).into_iter().min().expect("there are three contexts");
    parser.matches_up_to(last.from as usize)
}

impl<'a, G: Grammar> Parser<'a, G> {
    fn new(grammar: &'a G, text: &'a [u8], origin: usize, window: usize, effort: Effort) -> Self {
        let mut literal_bits = vec![0; text.len() + 1];
        for at in origin..text.len() {
            let bits = price(|out| grammar.literal(out, &text[..at], text[at], at == origin));
            literal_bits[at + 1] = literal_bits[at] + bits;
        }
        let idle = Thread { way: NO_WAY, end: 0, next: 0 };
        let mut parser = Self {
            grammar,
            text,
            origin,
            finder: Finder::new(text, window, effort),
            trim: effort.pick([2, 4, 16, 32, 256]),
            literal_bits,
            best: vec![NO_WAY; text.len() + 1],
            threads: vec![idle; window.min(text.len()) + 1],
            due: vec![0; text.len() + 1],
            runs: Vec::with_capacity(G::RUNS + 1),
        };
        parser.best[origin].bits = 0;
        if let Some(offset) = G::FIRST_OFFSET
            && let Some(start) = parser.next_repeat(origin, offset)
        {
            let way =
                Way { bits: 0, from: origin as u32, start: start as u32, offset: offset as u32 };
            parser.threads[offset] = Thread { way, end: origin as u32, next: 0 };
            parser.schedule(offset, start);
        }
        parser
    }

    #[inline]
    fn run_bits(&self, from: usize, to: usize) -> u32 {
        self.literal_bits[to] - self.literal_bits[from]
            + price(|out| self.grammar.run(out, to - from, from == self.origin))
    }

    /// The cheapest arrival at `at` in each of the grammar's contexts.
    #[inline]
    fn arrive(&mut self, at: usize) -> [Arrival; 3] {
        if self.best[at - 1].bits < NO_WAY.bits {
            self.runs.push(Arrival { bits: 0, from: at as u32 - 1 });
        }
        let mut arrivals = [NO_ARRIVAL; 3];
        if self.best[at].bits < NO_WAY.bits {
            arrivals[0] = Arrival { bits: self.best[at].bits, from: at as u32 };
        }
        for index in 0..self.runs.len() {
            let from = self.runs[index].from as usize;
            self.runs[index].bits = self.best[from].bits + self.run_bits(from, at);
            let context = (if at - from <= 3 { 1 } else { 2 }).min(G::CONTEXTS - 1);
            arrivals[context] = arrivals[context].min(self.runs[index]);
        }
        self.runs.sort_unstable();
        self.runs.truncate(G::RUNS);
        arrivals
    }

    /// Puts to sleep the threads whose match ends here, and wakes those that match again.
    #[inline]
    fn run_threads(&mut self, at: usize, cheapest: u32) {
        let mut offset = self.due[at] as usize;
        while offset != 0 {
            let Thread { way, end, next } = self.threads[offset];
            if end as usize != at {
                let bits = way.bits + self.run_bits(end as usize, at);
                if bits <= cheapest + MARGIN {
                    self.repeat(at, Way { bits, ..way });
                }
            } else if way.bits <= cheapest + MARGIN
                && let Some(wake) = self.next_repeat(at, offset)
            {
                self.schedule(offset, wake);
            }
            offset = next as usize;
        }
    }

    #[inline]
    fn repeat(&mut self, at: usize, way: Way) {
        let (grammar, offset) = (self.grammar, way.offset as usize);
        let Some(shortest) = grammar.shortest_repeat(offset) else { return };
        let length = self.finder.length(at, offset);
        self.offer(at, way, shortest, length, |length| {
            price(|out| grammar.repeat(out, offset, length))
        });
    }

    /// Tries every length, each from the nearest offset that has it.
    #[inline]
    fn start_nearest(&mut self, at: usize, arrival: Arrival, nearest: &[Found]) {
        let mut covered = 0;
        for &found in nearest {
            self.start(at, arrival, found, covered + 1);
            covered = found.length;
        }
    }

    /// Tries farther offsets, at their full length only, for the sake of their repeats.
    #[inline]
    fn start_others(&mut self, at: usize, arrival: Arrival, count: usize) {
        let mut offset = 0;
        for _ in 0..count {
            let Some(farther) = self.finder.farther(at, offset) else { break };
            offset = farther;
            let length = self.finder.length(at, offset);
            self.start(at, arrival, Found { offset, length }, length);
        }
    }

    #[inline(always)]
    fn start(
        &mut self,
        at: usize,
        arrival: Arrival,
        Found { offset, length }: Found,
        shortest: usize,
    ) {
        let (grammar, literals) = (self.grammar, at - arrival.from as usize);
        let shortest = shortest.max(grammar.shortest_copy(offset, literals));
        let length = length.min(grammar.longest_copy());
        if length >= shortest {
            let way = Way {
                bits: arrival.bits,
                from: arrival.from,
                start: at as u32,
                offset: offset as u32,
            };
            self.offer(at, way, shortest, length, |length| {
                price(|out| grammar.copy(out, offset, length, literals))
            });
        }
    }

    /// Extends `way` by a match of `shortest` to `longest` bytes. Only the longest can lead to a useful repeat.
    #[inline(always)]
    fn offer(
        &mut self,
        at: usize,
        way: Way,
        shortest: usize,
        longest: usize,
        bits: impl Fn(usize) -> u32,
    ) {
        let mut length = shortest;
        let whole = loop {
            let way = Way { bits: way.bits + bits(length), ..way };
            if way.bits < self.best[at + length].bits {
                self.best[at + length] = way;
            }
            if length == longest {
                break way;
            }
            length += 1;
            if length == shortest + self.trim {
                length = length.max(longest - self.trim);
            }
        };
        let (offset, end) = (way.offset as usize, at + longest);
        if self.grammar.shortest_repeat(1).is_none() || whole.bits > self.best[end].bits + MARGIN {
            return;
        }
        let thread = &mut self.threads[offset];
        if thread.end as usize != end {
            (thread.way, thread.end) = (whole, end as u32);
            self.schedule(offset, end);
        } else if whole.bits < thread.way.bits {
            thread.way = whole;
        }
    }

    #[inline]
    fn schedule(&mut self, offset: usize, at: usize) {
        self.threads[offset].next = std::mem::replace(&mut self.due[at], offset as u32);
    }

    /// Where `offset` can first be repeated, after a literal at `literal`.
    #[inline]
    fn next_repeat(&self, literal: usize, offset: usize) -> Option<usize> {
        let shortest = self.grammar.shortest_repeat(offset)?;
        let mut equal = 0;
        for at in literal + 1..self.text.len().min(literal + LONGEST_SLEEP) {
            equal = if self.text[at] == self.text[at - offset] { equal + 1 } else { 0 };
            if equal == shortest {
                return Some(at + 1 - shortest);
            }
        }
        None
    }

    /// Follows the best ways back from `end`. A thread takes every repeat it meets, so they need not have been stored.
    fn matches_up_to(&self, mut end: usize) -> Vec<Match> {
        let mut matches = Vec::new();
        while end > self.origin {
            let (way, later) = (self.best[end], matches.len());
            let offset = way.offset as usize;
            let mut next = Some(way.start as usize);
            while let Some(start) = next.filter(|&start| start < end) {
                let end = match_end(&self.text[..end], start, offset);
                matches.push(Match { start, end, offset });
                next = self.next_repeat(end, offset);
            }
            matches[later..].reverse();
            end = way.from as usize;
        }
        matches.reverse();
        matches
    }
}

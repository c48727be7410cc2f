//! Chooses the copies that make one lap shortest.
//!
//! It is a shortest path that keeps several ways to reach each byte, as they leave different distances to repeat.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

const WAYS: usize = 6;
/// How many earlier places with the same two bytes are tried.
const PLACES_TRIED: usize = 192;
/// Every length up to this is tried, and beyond it only the longest.
const LENGTHS_TRIED: usize = 12;
const ESCAPE_BITS: u32 = 14;

/// Literals, then a copy unless `length` is 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sequence {
    pub literals: usize,
    pub length: usize,
    pub distance: usize,
    pub repeats: bool,
}

/// A way to reach a byte, in the middle or at the end of `sequence`.
#[derive(Clone, Copy, Default)]
struct Way {
    bits: u32,
    sequence: Sequence,
    /// The way to the start of the sequence, among those at that byte.
    from: usize,
}

struct Parser<'a> {
    /// The lap before, then this one.
    text: &'a [u8],
    origin: usize,
    longest: usize,
    tolls: &'a [u8],
    ways: Vec<Vec<Way>>,
}

fn number_bits(value: usize) -> u32 {
    value.checked_ilog2().map_or(0, |digits| 2 * digits + 1)
}

/// `tolls` has, for each byte, the bits that a copy from there must save to be worth its time.
pub fn parse(before: &[u8], lap: &[u8], longest: usize, tolls: &[u8]) -> Vec<Sequence> {
    let (text, origin) = ([before, lap].concat(), before.len());
    let mut parser =
        Parser { text: &text, origin, longest, tolls, ways: vec![Vec::new(); lap.len() + 1] };
    parser.ways[0].push(Way::default());
    let mut places: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
    for at in 0..text.len() {
        let earlier = places.entry(&text[at..text.len().min(at + 2)]).or_default();
        if at >= origin {
            parser.continue_ways(at - origin);
            parser.start_copies(at - origin, earlier);
        }
        earlier.push(at);
    }
    let (mut at, mut way, mut sequences) = (lap.len(), 0, Vec::new());
    while at > 0 {
        let Way { sequence, from, .. } = parser.ways[at][way];
        sequences.push(sequence);
        (at, way) = (at - sequence.literals - sequence.length, from);
    }
    sequences.reverse();
    sequences
}

impl Parser<'_> {
    fn offer(&mut self, at: usize, way: Way) {
        let ways = &mut self.ways[at];
        if ways.get(WAYS - 1).is_some_and(|worst| worst.bits <= way.bits) {
            return;
        }
        let state = |way: &Way| (way.sequence.distance, way.sequence.length == 0);
        match ways.iter().position(|other| state(other) == state(&way)) {
            Some(same) if ways[same].bits <= way.bits => return,
            Some(same) => drop(ways.remove(same)),
            None => ways.truncate(WAYS - 1),
        }
        ways.insert(ways.partition_point(|other| other.bits <= way.bits), way);
    }

    /// A way as the start of whatever comes next: its literals so far, or else a new sequence.
    fn open(&self, at: usize, number: usize) -> Way {
        let way = self.ways[at][number];
        let fresh = Sequence { distance: way.sequence.distance, ..Sequence::default() };
        if way.sequence.length == 0 { way } else { Way { sequence: fresh, from: number, ..way } }
    }

    /// One more literal, and copies from the last distance.
    fn continue_ways(&mut self, at: usize) {
        for number in 0..self.ways[at].len() {
            let way = self.open(at, number);
            let mut longer = way;
            if way.sequence.literals == self.longest {
                (longer.bits, longer.sequence.literals, longer.from) =
                    (way.bits + ESCAPE_BITS, 0, number);
            }
            let count = longer.sequence.literals;
            longer.bits += 8 + u32::from(count == 0) + number_bits(count + 1) - number_bits(count);
            longer.sequence.literals += 1;
            self.offer(at + 1, longer);
            if way.sequence.literals > 0 && way.sequence.distance > 0 {
                let longest = self.match_length(at, way.sequence.distance);
                self.copy(at, way, way.sequence.distance, 1..=longest, true);
            }
        }
    }

    fn start_copies(&mut self, at: usize, earlier: &[usize]) {
        let (way, mut best) = (self.open(at, 0), 1);
        for place in earlier.iter().rev().take(PLACES_TRIED) {
            let distance = self.origin + at - place;
            let longest = self.match_length(at, distance);
            // A copy that is no longer than a nearer one may still leave a better distance.
            let from = if longest > best { best + 1 } else { longest.max(2) };
            if longest + 2 >= best {
                self.copy(at, way, distance, from..=longest, false);
            }
            best = best.max(longest);
            if best == self.longest {
                break;
            }
        }
    }

    fn match_length(&self, at: usize, distance: usize) -> usize {
        // The lap before has been overwritten as far as this one has come.
        let (here, is_gone) = (self.origin + at, distance > at && distance > self.origin);
        let Some(there) = here.checked_sub(distance).filter(|_| !is_gone) else { return 0 };
        let source = &self.text[there..if distance > at { self.origin } else { self.text.len() }];
        let pairs = source.iter().zip(&self.text[here..]).take(self.longest);
        pairs.take_while(|(a, b)| a == b).count()
    }

    fn copy(
        &mut self,
        at: usize,
        way: Way,
        distance: usize,
        lengths: RangeInclusive<usize>,
        repeats: bool,
    ) {
        let longest = *lengths.end();
        for length in lengths.filter(|&length| length <= LENGTHS_TRIED || length + 2 >= longest) {
            let bits = match repeats {
                true => 1 + number_bits(length),
                false => 8 + number_bits(distance.div_ceil(128)) + number_bits(length - 1),
            };
            let sequence = Sequence { length, distance, repeats, ..way.sequence };
            self.offer(
                at + length,
                Way { bits: way.bits + bits + u32::from(self.tolls[at]), sequence, ..way },
            );
        }
    }
}

//! Chooses the copies that make one chunk shortest.
//!
//! It is a shortest path that keeps several arrivals at each byte, as they leave different distances to repeat.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

const ARRIVALS: usize = 6;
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

/// One way to reach a byte, in the middle or at the end of `sequence`.
#[derive(Clone, Copy, Default)]
struct Arrival {
    bits: u32,
    sequence: Sequence,
    /// The arrival at the start of the sequence, among those at that byte.
    from: usize,
}

struct Parser<'a> {
    /// The chunk before, then this one.
    text: &'a [u8],
    origin: usize,
    longest: usize,
    penalties: &'a [u8],
    arrivals: Vec<Vec<Arrival>>,
}

fn number_bits(value: usize) -> u32 {
    value.checked_ilog2().map_or(0, |digits| 2 * digits + 1)
}

/// `penalties` has, for each byte, the bits that a copy from there must save to be worth its time.
pub fn parse(before: &[u8], chunk: &[u8], longest: usize, penalties: &[u8]) -> Vec<Sequence> {
    let (text, origin) = ([before, chunk].concat(), before.len());
    let mut parser = Parser {
        text: &text,
        origin,
        longest,
        penalties,
        arrivals: vec![Vec::new(); chunk.len() + 1],
    };
    parser.arrivals[0].push(Arrival::default());
    let mut places: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
    for at in 0..text.len() {
        let earlier = places.entry(&text[at..text.len().min(at + 2)]).or_default();
        if at >= origin {
            parser.continue_arrivals(at - origin);
            parser.start_copies(at - origin, earlier);
        }
        earlier.push(at);
    }
    let (mut at, mut arrival, mut sequences) = (chunk.len(), 0, Vec::new());
    while at > 0 {
        let Arrival { sequence, from, .. } = parser.arrivals[at][arrival];
        sequences.push(sequence);
        (at, arrival) = (at - sequence.literals - sequence.length, from);
    }
    sequences.reverse();
    sequences
}

impl Parser<'_> {
    fn offer(&mut self, at: usize, arrival: Arrival) {
        let arrivals = &mut self.arrivals[at];
        if arrivals.get(ARRIVALS - 1).is_some_and(|worst| worst.bits <= arrival.bits) {
            return;
        }
        let state = |arrival: &Arrival| (arrival.sequence.distance, arrival.sequence.length == 0);
        match arrivals.iter().position(|other| state(other) == state(&arrival)) {
            Some(same) if arrivals[same].bits <= arrival.bits => return,
            Some(same) => drop(arrivals.remove(same)),
            None => arrivals.truncate(ARRIVALS - 1),
        }
        arrivals.insert(arrivals.partition_point(|other| other.bits <= arrival.bits), arrival);
    }

    /// An arrival as the start of whatever comes next: its literals so far, or else a new sequence.
    fn open(&self, at: usize, number: usize) -> Arrival {
        let arrival = self.arrivals[at][number];
        let fresh = Sequence { distance: arrival.sequence.distance, ..Sequence::default() };
        if arrival.sequence.length == 0 {
            arrival
        } else {
            Arrival { sequence: fresh, from: number, ..arrival }
        }
    }

    /// One more literal, and copies from the last distance.
    fn continue_arrivals(&mut self, at: usize) {
        for number in 0..self.arrivals[at].len() {
            let arrival = self.open(at, number);
            let mut longer = arrival;
            if arrival.sequence.literals == self.longest {
                (longer.bits, longer.sequence.literals, longer.from) =
                    (arrival.bits + ESCAPE_BITS, 0, number);
            }
            let count = longer.sequence.literals;
            longer.bits += 8 + u32::from(count == 0) + number_bits(count + 1) - number_bits(count);
            longer.sequence.literals += 1;
            self.offer(at + 1, longer);
            if arrival.sequence.literals > 0 && arrival.sequence.distance > 0 {
                let longest = self.match_length(at, arrival.sequence.distance);
                self.copy(at, arrival, arrival.sequence.distance, 1..=longest, true);
            }
        }
    }

    fn start_copies(&mut self, at: usize, earlier: &[usize]) {
        let (arrival, mut best) = (self.open(at, 0), 1);
        for place in earlier.iter().rev().take(PLACES_TRIED) {
            let distance = self.origin + at - place;
            let longest = self.match_length(at, distance);
            // A copy that is no longer than a nearer one may still leave a better distance.
            let from = if longest > best { best + 1 } else { longest.max(2) };
            if longest + 2 >= best {
                self.copy(at, arrival, distance, from..=longest, false);
            }
            best = best.max(longest);
            if best == self.longest {
                break;
            }
        }
    }

    fn match_length(&self, at: usize, distance: usize) -> usize {
        // The chunk before has been overwritten as far as this one has come.
        let (here, is_gone) = (self.origin + at, distance > at && distance > self.origin);
        let Some(there) = here.checked_sub(distance).filter(|_| !is_gone) else { return 0 };
        let source = &self.text[there..if distance > at { self.origin } else { self.text.len() }];
        let pairs = source.iter().zip(&self.text[here..]).take(self.longest);
        pairs.take_while(|(a, b)| a == b).count()
    }

    fn copy(
        &mut self,
        at: usize,
        arrival: Arrival,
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
            let sequence = Sequence { length, distance, repeats, ..arrival.sequence };
            self.offer(
                at + length,
                Arrival {
                    bits: arrival.bits + bits + u32::from(self.penalties[at]),
                    sequence,
                    ..arrival
                },
            );
        }
    }
}

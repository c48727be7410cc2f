//! Packs laps of the buffer with an LZ format that can pause between any two sequences.
//!
//! Bits and numbers are as in ZX0. A sequence is `0`, a length and that many literals, or nothing; and then one of:
//!
//! | bits | meaning |
//! |---|---|
//! | `0`, length | After literals only: copy from the last distance. |
//! | `1`, high, a byte, length - 1 | Copy from 128 × high - (byte >> 1) back. The byte's last bit is the length's first. |
//! | `1`, 64 to 67 | Nothing; the end; start the next lap; go on in the next bank. |
//!
//! A copy may reach into what is left of the lap before, but neither end of it crosses from one lap to the next.

use rayon::prelude::*;

use super::BANK_BYTES;
use super::matches::{self, Sequence};

pub const ESCAPE: usize = 64;
const END: usize = ESCAPE + 1;
const NEXT_LAP: usize = ESCAPE + 2;
const NEXT_BANK: usize = ESCAPE + 3;
/// Room for a sequence's codes, and then for an escape.
const MOST_CODE_BYTES: usize = 12;

#[derive(Default)]
struct Writer {
    full: Vec<Vec<u8>>,
    bytes: Vec<u8>,
    /// The byte that bits are going into, and the next bit of it.
    bits: (usize, u8),
}

impl Writer {
    fn bit(&mut self, bit: bool) {
        if self.bits.1 == 0 {
            self.bits = (self.bytes.len(), 0x80);
            self.bytes.push(0);
        }
        self.bytes[self.bits.0] |= if bit { self.bits.1 } else { 0 };
        self.bits.1 >>= 1;
    }

    fn number(&mut self, value: usize) {
        number_bits(value).for_each(|bit| self.bit(bit));
    }

    fn escape(&mut self, code: usize) {
        self.bit(true);
        self.number(code);
    }

    fn sequence(&mut self, literals: &[u8], Sequence { length, distance, repeats, .. }: Sequence) {
        if !literals.is_empty() {
            self.bit(false);
            self.number(literals.len());
            self.bytes.extend(literals);
        }
        if length == 0 {
            return;
        }
        self.bit(!repeats);
        if repeats {
            return self.number(length);
        }
        let high = distance.div_ceil(128);
        self.number(high);
        let mut bits = number_bits(length - 1);
        self.bytes.push(((128 * high - distance) << 1) as u8 | u8::from(bits.next() == Some(true)));
        bits.for_each(|bit| self.bit(bit));
    }

    fn make_room(&mut self, literals: usize) {
        if self.bytes.len() + literals + MOST_CODE_BYTES > BANK_BYTES {
            self.escape(NEXT_BANK);
            self.full.push(std::mem::take(&mut self.bytes));
            self.bits = (0, 0);
        }
    }
}

fn number_bits(value: usize) -> impl Iterator<Item = bool> {
    (0..value.ilog2()).rev().flat_map(move |digit| [false, value >> digit & 1 == 1]).chain([true])
}

/// One filling of the buffer, and its sequences.
pub struct Lap {
    pub bytes: Vec<u8>,
    /// For each byte, the bits that a copy from there must save.
    pub tolls: Vec<u8>,
    /// Empty until they have been chosen.
    pub sequences: Vec<Sequence>,
}

/// Chooses the sequences of the laps that have none, and writes them all.
pub fn banks(laps: &mut [Lap], longest: usize) -> Vec<Vec<u8>> {
    let parse = |number: usize| {
        let Lap { bytes, tolls, sequences } = &laps[number];
        let before = number.checked_sub(1).map_or(&[][..], |before| &laps[before].bytes);
        if sequences.is_empty() {
            matches::parse(before, bytes, longest, tolls)
        } else {
            sequences.clone()
        }
    };
    let parses: Vec<_> = (0..laps.len()).into_par_iter().map(parse).collect();
    laps.iter_mut().zip(parses).for_each(|(lap, sequences)| lap.sequences = sequences);
    let mut out = Writer::default();
    for (number, Lap { bytes: lap, sequences, .. }) in laps.iter().enumerate() {
        let mut at = 0;
        let ending = if number + 1 == laps.len() { END } else { NEXT_LAP };
        for &sequence in sequences {
            out.make_room(sequence.literals);
            out.sequence(&lap[at..][..sequence.literals], sequence);
            at += sequence.literals + sequence.length;
            if at == lap.len() {
                out.escape(ending);
            } else if sequence.length == 0 {
                out.escape(ESCAPE);
            }
        }
    }
    out.full.push(out.bytes);
    out.full
}

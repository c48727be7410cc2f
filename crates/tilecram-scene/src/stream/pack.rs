//! Packs the chunks of the stream with an LZ format that can pause between any two sequences.
//!
//! Bits and numbers are as in ZX0. A sequence is `0`, a length and that many literals, or nothing; and then one of:
//!
//! | bits | meaning |
//! |---|---|
//! | `0`, length | After literals only: copy from the last distance. |
//! | `1`, high, a byte, length - 1 | Copy from 128 × high - (byte >> 1) back. The byte's last bit is the length's first. |
//! | `1`, 64 to 68 | One of the [`Escapes`]. |
//!
//! A copy may reach into what is left of the chunk before, but neither end of it crosses from one chunk to the next.
//! A loop's first chunk is reached from two others, so it starts on a new byte and copies from neither.

use rayon::prelude::*;
use serde::Serialize;

use super::BANK_BYTES;
use super::parse::{self, Sequence};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Escapes {
    nothing: usize,
    end: usize,
    next_chunk: usize,
    next_bank: usize,
    /// The next chunk is the loop's first.
    #[serde(rename = "LOOP")]
    to_loop: usize,
}

pub const ESCAPES: Escapes =
    Escapes { nothing: 64, end: 65, next_chunk: 66, next_bank: 67, to_loop: 68 };
/// Room for a sequence's codes, and then for an escape.
const MOST_CODE_BYTES: usize = 14;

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
            self.escape(ESCAPES.next_bank);
            self.full.push(std::mem::take(&mut self.bytes));
            self.bits = (0, 0);
        }
    }
}

impl Sequence {
    /// The bits that go before its literals, and those of its copy.
    pub(super) fn code_bits(self) -> (usize, usize) {
        let number = |value| number_bits(value).count();
        let copy = match self.length {
            0 => 0,
            length if self.repeats => 1 + number(length),
            length => 1 + number(self.distance.div_ceil(128)) + 7 + number(length - 1),
        };
        (if self.literals > 0 { 1 + number(self.literals) } else { 0 }, copy)
    }
}

fn number_bits(value: usize) -> impl Iterator<Item = bool> {
    (0..value.ilog2()).rev().flat_map(move |digit| [false, value >> digit & 1 == 1]).chain([true])
}

/// One filling of the buffer, and its sequences.
pub struct Chunk {
    pub bytes: Vec<u8>,
    /// For each byte, the bits that a copy from there must save.
    pub penalties: Vec<u8>,
    /// Empty until they have been chosen.
    pub sequences: Vec<Sequence>,
    pub starts_loop: bool,
}

impl Chunk {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { penalties: vec![0; bytes.len()], bytes, sequences: Vec::new(), starts_loop: false }
    }
}

pub struct Packed {
    pub banks: Vec<Vec<u8>>,
    /// The bank, counting from the first of these, and the offset in it.
    pub loop_start: Option<(usize, usize)>,
}

/// Chooses the sequences of the chunks that have none, and writes them all.
pub fn chunks(chunks: &mut [Chunk], longest: usize) -> Packed {
    let parse = |number: usize| {
        let Chunk { bytes, penalties, sequences, starts_loop } = &chunks[number];
        let before = number.checked_sub(1).filter(|_| !starts_loop);
        let before = before.map_or(&[][..], |before| &chunks[before].bytes);
        if sequences.is_empty() {
            parse::parse(before, bytes, longest, penalties)
        } else {
            sequences.clone()
        }
    };
    let parses: Vec<_> = (0..chunks.len()).into_par_iter().map(parse).collect();
    chunks.iter_mut().zip(parses).for_each(|(chunk, sequences)| chunk.sequences = sequences);
    let (mut out, mut loop_start) = (Writer::default(), None);
    for (number, Chunk { bytes, sequences, starts_loop, .. }) in chunks.iter().enumerate() {
        if *starts_loop {
            (loop_start, out.bits) = (Some((out.full.len(), out.bytes.len())), (0, 0));
        }
        let ending = match chunks.get(number + 1) {
            Some(next) if !next.starts_loop => ESCAPES.next_chunk,
            None if loop_start.is_none() => ESCAPES.end,
            _ => ESCAPES.to_loop,
        };
        let mut at = 0;
        for &sequence in sequences {
            out.make_room(sequence.literals);
            out.sequence(&bytes[at..][..sequence.literals], sequence);
            at += sequence.literals + sequence.length;
            if at == bytes.len() {
                out.escape(ending);
            } else if sequence.length == 0 {
                out.escape(ESCAPES.nothing);
            }
        }
    }
    out.full.push(out.bytes);
    Packed { banks: out.full, loop_start }
}

//! ZX0, a format by Einar Saukas.
//!
//! Bits are taken, highest first, from bytes that lie in the stream where their first bit is needed. A *number* starts
//! as 1; then each 0 is followed by one more binary digit, and a 1 ends it. A stream is a series of blocks:
//!
//! | block | flag | then |
//! |---|---|---|
//! | literals | 0 after a copy; none at the start | number: length; the bytes |
//! | repeat | 0 after literals | number: length. The offset is the last one, at first 1. |
//! | copy | 1 | number: *high*; a byte: *low* in its top 7 bits; number: length - 1 |
//!
//! The offset of a copy is 128 × *high* - *low*. The first bit of its length is the last bit of the byte. A *high* of
//! 256 ends the stream. Version 2 inverts the digits of *high*, which the classic version does not.
//!
//! `ABABABAB` packs as `39 41 42 FC D5 55 60`:
//!
//! | bits | bytes | meaning |
//! |---|---|---|
//! | `001` | `41 42` | 2 literals |
//! | `1 1`, `(0)0 01 1` | `FC` | copy: high 1, low 126, so offset 2; length 5 + 1 |
//! | `1 0101010101010101 1` | | high 256 |

use super::Damage;
use super::lz::Grammar;
use super::sink::{Sink, spaced_digits};
use super::unpacker::Unpacker;
use crate::{Needs, Templates, templates};

pub(super) const SMALL: Templates = templates!();
pub(super) const FAST: Templates = templates!("fast-");

const END: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Zx0 {
    Version2,
    Classic,
}

/// A number's bits, and how many they are.
#[inline(always)]
fn number(value: usize) -> (u64, u32) {
    let (digits, count) = spaced_digits(value);
    (digits | 1, count + 1)
}

impl Zx0 {
    /// Turns *high* into the number that is stored, and back.
    #[inline(always)]
    fn flipped(self, high: usize) -> usize {
        match self {
            Self::Version2 => high ^ ((1 << high.ilog2()) - 1),
            Self::Classic => high,
        }
    }

    #[inline(always)]
    fn write_high(self, out: &mut impl Sink, high: usize) {
        out.bits(1, 1);
        out.bits(number(self.flipped(high)).0, number(high).1);
    }

    pub(super) fn unpack(self, stream: &mut Unpacker) -> Result<(), Damage> {
        self.read(stream, &mut Needs::default())
    }

    /// Unpacks, and adds what that took to `needs`.
    #[inline]
    pub(super) fn read(self, stream: &mut Unpacker, needs: &mut Needs) -> Result<(), Damage> {
        let (mut offset, mut is_stated) = (1, false);
        loop {
            let length = read_number(stream)?;
            stream.literals(length)?;
            needs.length = needs.length.max(length);
            let mut is_copy = stream.bit()?;
            if !is_copy {
                let length = read_number(stream)?;
                stream.copy(offset, length)?;
                needs.add_copy(offset, length);
                needs.repeats = true;
                needs.first_offset |= !is_stated;
                is_copy = stream.bit()?;
            }
            while is_copy {
                let high = match self.flipped(read_number(stream)?) {
                    END => return Ok(()),
                    high if high > END => return Err(Damage::HugeNumber),
                    high => high,
                };
                let low = stream.byte()?;
                offset = 128 * high - low / 2;
                let length = finish_number(stream, low & 1 == 1)? + 1;
                stream.copy(offset, length)?;
                needs.add_copy(offset, length);
                is_stated = true;
                is_copy = stream.bit()?;
            }
        }
    }
}

fn read_number(stream: &mut Unpacker) -> Result<usize, Damage> {
    let ended = stream.bit()?;
    finish_number(stream, ended)
}

fn finish_number(stream: &mut Unpacker, mut ended: bool) -> Result<usize, Damage> {
    let mut number = 1;
    while !ended {
        number = stream.digit(number)?;
        ended = stream.bit()?;
    }
    Ok(number)
}

impl Grammar for Zx0 {
    const RUNS: usize = 3;
    const FIRST_OFFSET: Option<usize> = Some(1);

    fn window(&self) -> usize {
        128 * (END - 1)
    }

    #[inline(always)]
    fn run(&self, out: &mut impl Sink, length: usize, first: bool) {
        let (bits, count) = number(length);
        out.bits(bits, count + u32::from(!first));
    }

    #[inline(always)]
    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, _: bool) {
        out.byte(byte);
    }

    #[inline(always)]
    fn shortest_copy(&self, _: usize, _: usize) -> usize {
        2
    }

    #[inline(always)]
    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, _: usize) {
        let high = offset.div_ceil(128);
        let (bits, count) = number(length - 1);
        self.write_high(out, high);
        out.byte(((128 * high - offset) << 1) as u8 | (bits >> (count - 1)) as u8);
        out.bits(bits, count - 1);
    }

    #[inline(always)]
    fn shortest_repeat(&self, _: usize) -> Option<usize> {
        Some(1)
    }

    #[inline(always)]
    fn repeat(&self, out: &mut impl Sink, _: usize, length: usize) {
        let (bits, count) = number(length);
        out.bits(bits, count + 1);
    }

    fn end(&self, out: &mut impl Sink) {
        self.write_high(out, END);
    }
}

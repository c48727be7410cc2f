//! NRV2B, NRV2D and NRV2E, the formats of Markus Oberhumer's UCL, with its 8-bit bit buffer.
//!
//! Bits are taken, highest first, from bytes that lie in the stream where their first bit is needed. A *number* starts
//! as 1 and gains a binary digit, and another for as long as the bit after the digit is 0. A 1 is followed by a
//! literal. A 0 is followed by a copy: *high*, then a byte unless *high* is 2, then a *count*.
//!
//! A *high* of 2 repeats the last offset, at first 1. Otherwise the *code* is 256 × (*high* - 3) + the byte, and a code
//! of 2³² - 1 ends the stream. The length is the count + 1, and one more if the offset is *far*.
//!
//! | | NRV2B | NRV2D | NRV2E |
//! |---|---|---|---|
//! | *high* | a number | a number in which each 0 is followed by a further digit, added after taking 1 away | as 2D |
//! | offset | code + 1 | code / 2 + 1. The code's last bit, inverted, is the count's first. | as 2D |
//! | *count* | 2 bits: 1 to 3; `00`, number + 2 | as 2B | `1x`: 1 or 2; `01x`: 3 or 4; `00`, number + 3 |
//! | *far* | over 3,328 | over 1,280 | over 1,280 |
//!
//! `ABABABAB` packs in NRV2B as `D9 41 42 01 80 00 00 00 00 02 40 FF`:
//!
//! | bits | bytes | meaning |
//! |---|---|---|
//! | `1`, `1` | `41`, `42` | two literals |
//! | `0 11`, `00 11` | `01` | copy: high 3, code 1, so offset 2; count 3 + 2, so length 6 |
//! | `0`, 44 zeros, `1001` | `FF` | the end |

use super::Damage;
use super::lz::Grammar;
use super::sink::{Sink, spaced_digits};
use super::unpacker::Unpacker;
use crate::{Needs, Templates, templates};

/// For NRV2B.
pub(super) const DECODERS: Templates = templates!(shared);

const REPEAT: usize = 2;
const END_HIGH: usize = 0x100_0002;
const END_BYTE: u8 = 0xFF;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nrv {
    B,
    D,
    E,
}

/// A number's bits, and how many they are.
#[inline(always)]
fn number(value: usize) -> (u64, u32) {
    let (digits, count) = spaced_digits(value);
    (digits | 1, count)
}

fn read_number(stream: &mut Unpacker) -> Result<usize, Damage> {
    let mut number = stream.digit(1)?;
    while !stream.bit()? {
        number = stream.digit(number)?;
    }
    Ok(number)
}

impl Nrv {
    /// The length of a copy whose count is 1.
    #[inline(always)]
    fn shortest(self, offset: usize) -> usize {
        2 + usize::from(offset > if self == Self::B { 0xD00 } else { 0x500 })
    }

    /// The flag of a copy, and its *high*.
    #[inline(always)]
    fn write_high(self, out: &mut impl Sink, high: usize) {
        if self == Self::B {
            let (bits, count) = number(high);
            return out.bits(bits, count + 1);
        }
        // Undo the decoder's steps, from its last bit to its first.
        let (mut bits, mut count, mut rest) = ((high as u64 & 1) << 1 | 1, 2, high as u64 / 2);
        while rest > 1 {
            let before = rest / 2 + 1;
            bits |= ((before & 1) << 2 | rest & 1) << count;
            (count, rest) = (count + 3, before / 2);
        }
        out.bits(bits, count + 1);
    }

    #[inline(always)]
    fn count_bits(self, offset: usize, length: usize) -> (u64, u32) {
        let escaped = |(bits, count)| (bits, count + 2);
        match (self, length + 1 - self.shortest(offset)) {
            (Self::E, count @ ..=2) => (count as u64 + 1, 2),
            (Self::E, count @ ..=4) => (count as u64 - 1, 3),
            (Self::E, count) => escaped(number(count - 3)),
            (_, count @ ..=3) => (count as u64, 2),
            (_, count) => escaped(number(count - 2)),
        }
    }

    fn read_high(self, stream: &mut Unpacker) -> Result<usize, Damage> {
        let mut high = stream.digit(1)?;
        while !stream.bit()? {
            if self != Self::B {
                high = stream.digit(high - 1)?;
            }
            high = stream.digit(high)?;
        }
        Ok(high)
    }

    fn read_count(self, stream: &mut Unpacker, first_bit: bool) -> Result<usize, Damage> {
        Ok(match (self, stream.digit(first_bit.into())?) {
            (Self::E, 0) => read_number(stream)? + 3,
            (Self::E, 1) => stream.digit(0)? + 3,
            (Self::E, bits) => bits - 1,
            (_, 0) => read_number(stream)? + 2,
            (_, bits) => bits,
        })
    }

    pub(super) fn unpack(self, stream: &mut Unpacker) -> Result<(), Damage> {
        self.read(stream, &mut Needs::default())
    }

    /// Unpacks, and adds its offsets and lengths to `needs`.
    #[inline]
    pub(super) fn read(self, stream: &mut Unpacker, needs: &mut Needs) -> Result<(), Damage> {
        let mut offset = 1;
        loop {
            while stream.bit()? {
                stream.literals(1)?;
            }
            let high = self.read_high(stream)?;
            let mut first_bit = None;
            if high != REPEAT {
                let byte = stream.byte()?;
                if (high, byte) == (END_HIGH, END_BYTE.into()) {
                    return Ok(());
                }
                let code = (high - 3).saturating_mul(256) | byte;
                (offset, first_bit) = match self {
                    Self::B => (code.saturating_add(1), None),
                    Self::D | Self::E => (code / 2 + 1, Some(code & 1 == 0)),
                };
            }
            let first_bit = first_bit.map_or_else(|| stream.bit(), Ok)?;
            let length = self.read_count(stream, first_bit)? - 1 + self.shortest(offset);
            stream.copy(offset, length)?;
            needs.add_copy(offset, length);
        }
    }
}

impl Grammar for Nrv {
    const FIRST_OFFSET: Option<usize> = Some(1);

    fn window(&self) -> usize {
        1 << 20
    }

    #[inline(always)]
    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, _: bool) {
        out.bits(1, 1);
        out.byte(byte);
    }

    #[inline(always)]
    fn shortest_copy(&self, offset: usize, _: usize) -> usize {
        self.shortest(offset)
    }

    #[inline(always)]
    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, _: usize) {
        let (bits, mut count) = self.count_bits(offset, length);
        let mut code = offset - 1;
        if *self != Self::B {
            count -= 1;
            code = 2 * code + usize::from(bits >> count == 0);
        }
        self.write_high(out, code / 256 + 3);
        out.byte(code as u8);
        out.bits(bits, count);
    }

    #[inline(always)]
    fn shortest_repeat(&self, offset: usize) -> Option<usize> {
        Some(self.shortest(offset))
    }

    #[inline(always)]
    fn repeat(&self, out: &mut impl Sink, offset: usize, length: usize) {
        let (bits, count) = self.count_bits(offset, length);
        self.write_high(out, REPEAT);
        out.bits(bits, count);
    }

    fn end(&self, out: &mut impl Sink) {
        self.write_high(out, END_HIGH);
        out.byte(END_BYTE);
    }
}

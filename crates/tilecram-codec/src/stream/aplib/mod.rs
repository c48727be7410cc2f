//! aPLib, a format by Jørgen Ibsen, without the header of its "safe" functions.
//!
//! Bits are taken, highest first, from bytes that lie in the stream where their first bit is needed. A *number* starts
//! as 1 and gains a binary digit, and another for as long as the bit after the digit is 1. The first byte is a literal.
//!
//! | token | prefix | then |
//! |---|---|---|
//! | literal | `0` | the byte |
//! | copy | `10` | number: *high*; a byte: *low*; number: length - *bonus* |
//! | repeat | `10` | the number 2, only after a literal or a single; number: length. The offset is the last copy's. |
//! | short copy | `110` | a byte: the offset in its top 7 bits, then length - 2. Offset 0 ends the stream. |
//! | single | `111` | 4 bits: the offset of one byte to copy, or 0 to write a zero |
//!
//! The offset of a copy is 256 × (*high* - 3) + *low* where a repeat could stand, and elsewhere 256 × (*high* - 2) +
//! *low*. The *bonus* is 2 for offsets below 128, 0 below 1,280, 1 below 32,000, and 2 from there.
//!
//! `ABABABAB` packs as `41 52 42 02 60 00`:
//!
//! | bits | bytes | meaning |
//! |---|---|---|
//! | | `41` | the first byte |
//! | `0` | `42` | a literal |
//! | `10 10`, `01 00` | `02` | copy: high 3, low 2, so offset 2; length 4 + 2 |
//! | `110` | `00` | the end |

use super::Damage;
use super::lz::Grammar;
use super::sink::{Sink, spaced_digits};
use super::unpacker::Unpacker;
use crate::{Needs, Templates, templates};

pub(super) const DECODERS: Templates = templates!(shared);

const REPEAT: usize = 2;
const SHORT_OFFSETS: usize = 128;
const SINGLE_OFFSETS: usize = 16;

pub(super) struct Aplib;

#[inline(always)]
fn bonus(offset: usize) -> usize {
    match offset {
        SHORT_OFFSETS..1280 => 0,
        1280..32000 => 1,
        _ => 2,
    }
}

#[inline(always)]
fn write_number(out: &mut impl Sink, number: usize) {
    let (digits, count) = spaced_digits(number);
    out.bits(digits | 0x5555_5555_5555_5554, count);
}

fn read_number(stream: &mut Unpacker) -> Result<usize, Damage> {
    let mut number = stream.digit(1)?;
    while stream.bit()? {
        number = stream.digit(number)?;
    }
    Ok(number)
}

impl Grammar for Aplib {
    const CONTEXTS: usize = 2;

    fn window(&self) -> usize {
        1 << 20
    }

    /// A single is a cheaper way to write some literals, and leaves the decoder in the same state.
    #[inline]
    fn literal(&self, out: &mut impl Sink, before: &[u8], byte: u8, first: bool) {
        if first {
            return out.byte(byte);
        }
        let mut singles = [0].iter().chain(before.iter().rev()).take(SINGLE_OFFSETS);
        if let Some(offset) = singles.position(|&single| single == byte) {
            out.bits(0b111 << 4 | offset as u64, 7);
        } else {
            out.bits(0, 1);
            out.byte(byte);
        }
    }

    #[inline(always)]
    fn shortest_copy(&self, offset: usize, _: usize) -> usize {
        if offset < SHORT_OFFSETS { 2 } else { 2 + bonus(offset) }
    }

    #[inline(always)]
    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, literals: usize) {
        if offset < SHORT_OFFSETS && length <= 3 {
            out.bits(0b110, 3);
            out.byte((offset << 1 | (length - 2)) as u8);
        } else {
            out.bits(0b10, 2);
            write_number(out, offset / 256 + 2 + usize::from(literals > 0));
            out.byte(offset as u8);
            write_number(out, length - bonus(offset));
        }
    }

    #[inline(always)]
    fn shortest_repeat(&self, _: usize) -> Option<usize> {
        Some(2)
    }

    #[inline(always)]
    fn repeat(&self, out: &mut impl Sink, _: usize, length: usize) {
        out.bits(0b10, 2);
        write_number(out, REPEAT);
        write_number(out, length);
    }

    fn end(&self, out: &mut impl Sink) {
        out.bits(0b110, 3);
        out.byte(0);
    }
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    read(stream, &mut Needs::default())
}

/// Unpacks, and adds what that took to `needs`.
#[inline]
pub(super) fn read(stream: &mut Unpacker, needs: &mut Needs) -> Result<(), Damage> {
    stream.literals(1)?;
    let (mut offset, mut may_repeat) = (0, true);
    loop {
        if !stream.bit()? {
            stream.literals(1)?;
            may_repeat = true;
        } else if !stream.bit()? {
            let high = read_number(stream)?;
            let mut length = 0;
            if let Some(high) = high.checked_sub(REPEAT + usize::from(may_repeat)) {
                offset = high.saturating_mul(256) | stream.byte()?;
                length = bonus(offset);
            } else {
                needs.repeats = true;
            }
            length += read_number(stream)?;
            stream.copy(offset, length)?;
            needs.add_copy(offset, length);
            may_repeat = false;
        } else if !stream.bit()? {
            let byte = stream.byte()?;
            offset = byte / 2;
            if offset == 0 {
                return Ok(());
            }
            stream.copy(offset, 2 + byte % 2)?;
            may_repeat = false;
        } else {
            needs.singles = true;
            match (0..4).try_fold(0, |number, _| stream.digit(number))? {
                0 => stream.write(&[0])?,
                offset => stream.copy(offset, 1)?,
            }
            may_repeat = true;
        }
    }
}

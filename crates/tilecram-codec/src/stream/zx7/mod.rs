//! ZX7, a format by Einar Saukas.
//!
//! Bits are taken, highest first, from bytes that lie in the stream where their first bit is needed. The first byte is
//! a literal. Then a `0` is followed by a literal, and a `1` by a copy:
//!
//! - its length less 1, in binary, after a zero for each digit but the first. Sixteen zeros and a 1 end the stream.
//! - its offset less 1, as a byte. If that is 128 or more, four bits follow, which count further 128s.
//!
//! `ABABABAB` packs as `41 4B 42 01 00 00 80`.

use super::Damage;
use super::lz::Grammar;
use super::sink::Sink;
use super::unpacker::Unpacker;

const NEAR: usize = 128;
const FAR_BITS: u32 = 4;
const END_ZEROS: u32 = 16;

pub(super) struct Zx7;

/// Pletter writes its offsets in the same way, with other numbers of bits.
pub(super) fn window(far_bits: u32) -> usize {
    NEAR + (NEAR << far_bits)
}

#[inline(always)]
pub(super) fn write_offset(out: &mut impl Sink, offset: usize, far_bits: u32) {
    match (offset - 1).checked_sub(NEAR) {
        None => out.byte((offset - 1) as u8),
        Some(beyond) => {
            out.byte((NEAR + beyond % NEAR) as u8);
            out.bits((beyond / NEAR) as u64, far_bits);
        }
    }
}

pub(super) fn read_offset(stream: &mut Unpacker, far_bits: u32) -> Result<usize, Damage> {
    let low = stream.byte()?;
    Ok(low + 1 + if low < NEAR { 0 } else { NEAR * stream.digits(0, far_bits)? })
}

impl Grammar for Zx7 {
    fn window(&self) -> usize {
        window(FAR_BITS)
    }

    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, first: bool) {
        out.bits(0, u32::from(!first));
        out.byte(byte);
    }

    fn shortest_copy(&self, _: usize, _: usize) -> usize {
        2
    }

    fn longest_copy(&self) -> usize {
        0xFFFF
    }

    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, _: usize) {
        out.bits(1, 1);
        out.bits(length as u64 - 1, 2 * (length - 1).ilog2() + 1);
        write_offset(out, offset, FAR_BITS);
    }

    fn end(&self, out: &mut impl Sink) {
        out.bits(1, 1);
        out.bits(1, END_ZEROS + 1);
    }
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    stream.literals(1)?;
    loop {
        while !stream.bit()? {
            stream.literals(1)?;
        }
        let mut zeros = 0;
        while !stream.bit()? {
            zeros += 1;
            if zeros > END_ZEROS {
                return Err(Damage::HugeNumber);
            }
        }
        if zeros == END_ZEROS {
            return Ok(());
        }
        let (length, offset) = (stream.digits(1, zeros)? + 1, read_offset(stream, FAR_BITS)?);
        stream.copy(offset, length)?;
    }
}

//! Pletter 0.5c, a format by Sander Zuidema of XL2S Entertainment, after Team Bomba's BitBuster.
//!
//! Bits are taken, highest first, from bytes that lie in the stream where their first bit is needed. Three bits give
//! the mode, and the first byte is a literal. Then a `0` is followed by a literal, and a `1` by a copy:
//!
//! - its length less 1, which starts as 1 and gains a binary digit after each `1`, until a `0`.
//! - its offset less 1, as a byte. If that is 128 or more, as many bits as the mode says count further 128s.
//!
//! 34 ones end the stream. `ABABABAB` packs as `0D 41 42 BF 01 FF FF FF F0`.

use super::Damage;
use super::lz::{Grammar, Job};
use super::sink::{Sink, spaced_digits};
use super::unpacker::Unpacker;
use super::zx7::{read_offset, window, write_offset};

/// For each mode.
const FAR_BITS: [u32; 6] = [0, 2, 3, 4, 5, 6];
const END_ONES: u32 = 34;

struct Mode(usize);

pub(super) fn pack(job: &Job) -> Vec<u8> {
    let streams = (0..FAR_BITS.len()).map(|mode| job.pack(&Mode(mode)));
    streams.min_by_key(Vec::len).unwrap_or_default()
}

impl Grammar for Mode {
    fn window(&self) -> usize {
        window(FAR_BITS[self.0])
    }

    fn start(&self, out: &mut impl Sink, _: usize) {
        out.bits(self.0 as u64, 3);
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
        let (digits, count) = spaced_digits(length - 1);
        out.bits(1, 1);
        out.bits(digits | 0x5555_5555_5555_5554, count + 1);
        write_offset(out, offset, FAR_BITS[self.0]);
    }

    fn end(&self, out: &mut impl Sink) {
        out.bits(u64::MAX, END_ONES);
    }
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    let far_bits = *FAR_BITS.get(stream.digits(0, 3)?).ok_or(Damage::BadHeader)?;
    stream.literals(1)?;
    loop {
        while !stream.bit()? {
            stream.literals(1)?;
        }
        let mut number = 1;
        while stream.bit()? {
            number = stream.digit(number)?;
            if number > 0xFFFF {
                // A Z80 stops here, one bit before the packer did.
                return stream.bit().map(drop);
            }
        }
        let offset = read_offset(stream, far_bits)?;
        stream.copy(offset, number + 1)?;
    }
}

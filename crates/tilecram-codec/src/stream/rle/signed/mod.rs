//! `rle-signed`: a signed byte *m*. If it is positive, the next unit is repeated *m* times. If it is negative, the next
//! -*m* units are copied. With a bias of 1, each count is one more, and 0 is a run of one.
//!
//! `0 0 0 1 2 0 0 0` packs as `03 00 FE 01 02 03 00`.

use std::ops::RangeInclusive;

use super::Bias;
use super::packets::{Header, Packet};
use crate::{Templates, templates};

pub(super) const DECODERS: Templates = templates!(shared);

pub(super) struct Signed(pub Bias);

impl Header for Signed {
    fn longest_run(&self) -> usize {
        127 + self.0 as usize
    }

    fn literal_counts(&self) -> RangeInclusive<usize> {
        1 + self.0 as usize..=128 + self.0 as usize
    }

    fn write(&self, packet: Packet) -> u8 {
        match packet {
            Packet::Run(count) => count - self.0 as u8,
            Packet::Literals(count) => (count - self.0 as u8).wrapping_neg(),
        }
    }

    fn read(&self, header: u8) -> Packet {
        let count = header.cast_signed().unsigned_abs() + self.0 as u8;
        if header < 0x80 { Packet::Run(count) } else { Packet::Literals(count) }
    }
}

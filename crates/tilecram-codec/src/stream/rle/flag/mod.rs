//! `rle-flag`: a control byte `fxcccccc`. If *f* is 0, the next unit is repeated *c* + 1 times. If it is 1, the next
//! *c* + 1 units are copied. *x* is unused, and written as 0. With a bias of 0, the count is *c*.
//!
//! `0 0 0 1 2 0 0 0` packs as `02 00 81 01 02 02 00`.

use std::ops::RangeInclusive;

use super::Bias;
use super::packets::{Header, Packet};
use crate::{Templates, templates};

pub(super) const DECODERS: Templates = templates!(shared);

const LITERALS: u8 = 0x80;
const COUNT: u8 = 0x3F;

pub(super) struct Flag(pub Bias);

impl Header for Flag {
    fn longest_run(&self) -> usize {
        usize::from(COUNT) + self.0 as usize
    }

    fn literal_counts(&self) -> RangeInclusive<usize> {
        1..=self.longest_run()
    }

    fn write(&self, packet: Packet) -> u8 {
        match packet {
            Packet::Run(count) => count - self.0 as u8,
            Packet::Literals(count) => LITERALS | (count - self.0 as u8),
        }
    }

    fn read(&self, header: u8) -> Packet {
        let count = (header & COUNT) + self.0 as u8;
        if header & LITERALS == 0 { Packet::Run(count) } else { Packet::Literals(count) }
    }
}

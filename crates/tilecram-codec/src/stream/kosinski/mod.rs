//! Kosinski: Sega's LZ format on the Mega Drive, named for Brett Kosinski, who worked it out.
//!
//! Flags come from little-endian words, lowest bit first. The next word is fetched as soon as the last bit is taken,
//! and so lies before that token's bytes.
//!
//! | flags | bytes | meaning |
//! |---|---|---|
//! | `1` | a literal | |
//! | `00ll` | *d* | copy *l* + 2 from 256 - *d* back |
//! | `01` | `dddddddd DDDDDlll` | copy *l* + 2 from 8,192 - 256*D* - *d* back |
//! | `01` | `dddddddd DDDDD000`, *n* | the same, of *n* + 1 bytes; but 0 ends the stream, and 1 does nothing |
//!
//! `ABABABAB` packs as `2B 00`, `41 42`, `FE FC`, `00 F0 00`.

use super::Damage;
use super::lz::Grammar;
use super::sink::{Flags, Sink};
use super::unpacker::Unpacker;

const NEAR: usize = 0x100;
const FAR: usize = 0x2000;

pub(super) struct Kosinski;

impl Grammar for Kosinski {
    const FLAGS: Flags = Flags::EarlyWords;

    fn window(&self) -> usize {
        FAR
    }

    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, _: bool) {
        out.bits(1, 1);
        out.byte(byte);
    }

    fn shortest_copy(&self, offset: usize, _: usize) -> usize {
        if offset <= NEAR { 2 } else { 3 }
    }

    fn longest_copy(&self) -> usize {
        256
    }

    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, _: usize) {
        if offset <= NEAR && length <= 5 {
            out.bits(length as u64 - 2, 4);
            return out.byte((NEAR - offset) as u8);
        }
        let (code, short_length) = (FAR - offset, if length <= 9 { length - 2 } else { 0 });
        out.bits(0b01, 2);
        out.byte(code as u8);
        out.byte((code >> 8 << 3 | short_length) as u8);
        if short_length == 0 {
            out.byte((length - 1) as u8);
        }
    }

    fn end(&self, out: &mut impl Sink) {
        out.bits(0b01, 2);
        [0, 0xF0, 0].into_iter().for_each(|byte| out.byte(byte));
    }
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    // The unread flags, below a 1.
    let mut flags = 1 << 16 | stream.little_endian(2)?;
    let mut flag = |stream: &mut Unpacker| {
        let flag = flags & 1;
        flags = if flags >> 1 == 1 { 1 << 16 | stream.little_endian(2)? } else { flags >> 1 };
        Ok(flag)
    };
    loop {
        if flag(stream)? == 1 {
            stream.literals(1)?;
        } else if flag(stream)? == 0 {
            let (length, code) = (2 * flag(stream)? + flag(stream)? + 2, stream.byte()?);
            stream.copy(NEAR - code, length)?;
        } else {
            let (low, high) = (stream.byte()?, stream.byte()?);
            match if high & 7 == 0 { stream.byte()? + 1 } else { (high & 7) + 2 } {
                1 => return Ok(()),
                2 => {}
                length => stream.copy(FAR - (high >> 3 << 8 | low), length)?,
            }
        }
    }
}

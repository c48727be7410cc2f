//! `lz77`: Nintendo's format, which the BIOS of the GBA and the DS unpacks.
//!
//! $10 and a little-endian length of 3 bytes come first. Then each byte of flags, highest bit first, is followed by
//! eight tokens: for a 0, a literal; for a 1, `lllldddd dddddddd`, a copy of *l* + 3 bytes from *d* + 1 back.
//!
//! `ABABABAB` packs as `10 08 00 00`, `20`, `41 42`, `30 01`.

use super::Damage;
use super::lz::Grammar;
use super::sink::Sink;
use super::unpacker::Unpacker;

pub(super) const LONGEST: usize = (1 << 24) - 1;
const MARK: u8 = 0x10;

/// Which of the BIOS's two routines a stream must suit. Both read the same format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lz77 {
    /// That for video RAM writes two bytes at a time, so it cannot copy from 1 back.
    Vram,
    Wram,
}

impl Grammar for Lz77 {
    fn window(&self) -> usize {
        4096
    }

    fn start(&self, out: &mut impl Sink, length: usize) {
        ((length as u32) << 8 | u32::from(MARK))
            .to_le_bytes()
            .into_iter()
            .for_each(|it| out.byte(it));
    }

    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, _: bool) {
        out.bits(0, 1);
        out.byte(byte);
    }

    fn copies_last_byte(&self) -> bool {
        *self == Self::Wram
    }

    fn shortest_copy(&self, _: usize, _: usize) -> usize {
        3
    }

    fn longest_copy(&self) -> usize {
        18
    }

    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, _: usize) {
        out.bits(1, 1);
        out.byte(((length - 3) << 4 | (offset - 1) >> 8) as u8);
        out.byte((offset - 1) as u8);
    }

    fn end(&self, _: &mut impl Sink) {}
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    if stream.byte()? != usize::from(MARK) {
        return Err(Damage::BadHeader);
    }
    let length = stream.little_endian(3)?;
    while stream.written() < length {
        if stream.bit()? {
            let word = stream.byte()? << 8 | stream.byte()?;
            // Some packers let the last copy run past the end.
            stream.copy((word & 0xFFF) + 1, ((word >> 12) + 3).min(length - stream.written()))?;
        } else {
            stream.literals(1)?;
        }
    }
    Ok(())
}

//! LZSS as Haruhiko Okumura published it in 1989, after James Storer and Thomas Szymanski.
//!
//! The output also passes through a ring of 4,096 bytes, which starts full of spaces and is first written at $FEE. Each
//! byte of flags, lowest bit first, is followed by eight tokens: for a 1, a literal; for a 0, `pppppppp PPPPllll`, a
//! copy of *l* + 3 bytes from place 256*P* + *p* in the ring. A smaller ring leaves more bits for *l*.
//!
//! `ABABABAB` packs as `03`, `41 42`, `EE F3`.

use super::Damage;
use super::lz::{Grammar, Job};
use super::sink::{Flags, Sink};
use super::unpacker::Unpacker;
use crate::Effort;

const SHORTEST: usize = 3;

/// What games have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lzss {
    /// The size of the ring: a power of two.
    pub window: u16,
    /// Where the ring is first written, if that is not one longest copy before its end.
    pub start: Option<u16>,
    /// What the ring starts full of. Unless it is stated, the packer copies none of it, and so suits any.
    pub fill: Option<u8>,
    pub header: Option<LengthOf>,
}

/// What a little-endian length of 4 bytes before the stream counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LengthOf {
    Unpacked,
    /// Without the header.
    Packed,
}

impl Lzss {
    pub const ORIGINAL: Self = Self { window: 4096, start: None, fill: None, header: None };

    fn length_bits(self) -> u32 {
        16 - self.window.ilog2()
    }

    /// The place in the ring of a position in the output, less `back`.
    fn place(self, position: usize, back: usize) -> usize {
        let ring = usize::from(self.window);
        (self.start.map_or(ring - self.longest_copy(), usize::from) + position + ring - back) % ring
    }

    /// The offset and the length of the copy in these bytes, after so many have been `written`.
    pub fn read_copy(self, [low, high]: [u8; 2], written: usize) -> (usize, usize) {
        let (low, high) = (usize::from(low), usize::from(high));
        let offset = self.place(written, (high >> self.length_bits() << 8 | low) + 1) + 1;
        (offset, (high & ((1 << self.length_bits()) - 1)) + SHORTEST)
    }

    pub(super) fn pack(self, data: &[u8], effort: Effort) -> Vec<u8> {
        let dictionary = self.fill.map_or(Vec::new(), |fill| vec![fill; self.longest_copy()]);
        let stream = Job { dictionary: &dictionary, data, effort }.pack(&self);
        let length = match self.header {
            None => return stream,
            Some(LengthOf::Unpacked) => data.len(),
            Some(LengthOf::Packed) => stream.len(),
        };
        [&(length as u32).to_le_bytes(), &stream[..]].concat()
    }

    pub(super) fn unpack(self, stream: &mut Unpacker) -> Result<(), Damage> {
        let stated = self.header.map_or(Ok(0), |_| stream.little_endian(4))?;
        // The unread flags, below a 1.
        let mut flags = 1;
        while match self.header {
            None => stream.has_more(),
            Some(LengthOf::Unpacked) => stream.written() < stated,
            Some(LengthOf::Packed) => stream.consumed() - 4 < stated,
        } {
            if flags == 1 {
                flags = 0x100 | stream.byte()?;
            }
            if flags & 1 == 1 {
                stream.literals(1)?;
            } else {
                let is_bounded = self.header == Some(LengthOf::Unpacked);
                self.unpack_copy(stream, if is_bounded { stated } else { usize::MAX })?;
            }
            flags >>= 1;
        }
        Ok(())
    }

    /// Some packers let the last copy run past the `end`.
    fn unpack_copy(self, stream: &mut Unpacker, end: usize) -> Result<(), Damage> {
        let (bytes, written) = (stream.take(2)?, stream.written());
        let (offset, length) = self.read_copy([bytes[0], bytes[1]], written);
        let length = length.min(end - written);
        let filled = offset.saturating_sub(written).min(length);
        if filled > 0 {
            stream.generate(filled, |_| self.fill.unwrap_or(b' '))?;
        }
        if filled < length { stream.copy(offset, length - filled) } else { Ok(()) }
    }
}

impl Grammar for Lzss {
    const FLAGS: Flags = Flags::LowFirst;
    const STARTS_WITH_LITERAL: bool = false;

    /// A decoder that turns places into offsets would take a whole ring for 0.
    fn window(&self) -> usize {
        usize::from(self.window) - 1
    }

    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, _: bool) {
        out.bits(1, 1);
        out.byte(byte);
    }

    fn shortest_copy(&self, _: usize, _: usize) -> usize {
        SHORTEST
    }

    fn longest_copy(&self) -> usize {
        (1 << self.length_bits()) - 1 + SHORTEST
    }

    fn stored_offset(&self, position: usize, offset: usize) -> usize {
        self.place(position, offset)
    }

    fn copy(&self, out: &mut impl Sink, place: usize, length: usize, _: usize) {
        out.bits(0, 1);
        out.byte(place as u8);
        out.byte((place >> 8 << self.length_bits() | (length - SHORTEST)) as u8);
    }

    fn end(&self, _: &mut impl Sink) {}
}

//! What the reference decoders read and write through. Every bound is checked here, so that they need check none.

use super::{Damage, UnpackError};

/// No length or offset of a real stream comes near this, and sums of such numbers cannot overflow.
const HUGE: usize = 1 << 30;
/// How far a preview's last token may go past the length that was asked for.
const PREVIEW_SLACK: usize = 1 << 16;

/// How much output to expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A run-length stream is then read to its last byte.
    AtMost(usize),
    /// A run-length stream then stops there.
    Exactly(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unpacked {
    pub bytes: Vec<u8>,
    /// The length of the stream.
    pub consumed: usize,
    /// To unpack in place, the stream must end at least this many bytes after the output does.
    pub gap: usize,
}

/// [`Unpacked`], with only the length of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measured {
    pub length: usize,
    pub consumed: usize,
    pub gap: usize,
}

/// The start of what a stream holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub bytes: Vec<u8>,
    /// The end of each token, where a stream with no end marker might stop.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub consumed: usize,
    pub length: usize,
}

pub(super) struct Unpacker<'a> {
    stream: &'a [u8],
    read: usize,
    /// The unread bits of the last byte of bits, then a 1.
    bits: u8,
    extent: Extent,
    /// Starts with the dictionary. Absent when only measuring.
    output: Option<&'a mut Vec<u8>>,
    /// For a preview: the length that is enough, and its marks.
    preview: Option<(usize, &'a mut Vec<Mark>)>,
    dictionary: usize,
    written: usize,
    /// The farthest that writing has been ahead of reading.
    lead: usize,
    /// How often it has read, which follows the time that measuring takes.
    pub steps: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(stream: &'a [u8], extent: Extent, output: Option<&'a mut Vec<u8>>) -> Self {
        let dictionary = output.as_ref().map_or(0, |output| output.len());
        Self {
            stream,
            read: 0,
            bits: 0x80,
            extent,
            output,
            preview: None,
            dictionary,
            written: 0,
            lead: 0,
            steps: 0,
        }
    }

    pub fn previewing(stream: &'a [u8], length: usize, preview: &'a mut Preview) -> Self {
        let extent = Extent::AtMost(length.saturating_add(PREVIEW_SLACK));
        let Preview { bytes, marks } = preview;
        Self { preview: Some((length, marks)), ..Self::new(stream, extent, Some(bytes)) }
    }

    pub fn consumed(&self) -> usize {
        self.read
    }

    pub fn written(&self) -> usize {
        self.written
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        let bytes = self.stream[self.read..].get(..count).ok_or(Damage::Truncated)?;
        self.read += count;
        self.steps += 1;
        Ok(bytes)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<usize, Damage> {
        Ok(self.take(1)?[0].into())
    }

    pub fn little_endian(&mut self, bytes: usize) -> Result<usize, Damage> {
        Ok(self.take(bytes)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    #[inline]
    pub fn bit(&mut self) -> Result<bool, Damage> {
        let (bits, marker) = if self.bits == 0x80 { (self.take(1)?[0], 1) } else { (self.bits, 0) };
        self.bits = bits << 1 | marker;
        Ok(bits >= 0x80)
    }

    /// `number` with the next bit as one more binary digit.
    #[inline]
    pub fn digit(&mut self, number: usize) -> Result<usize, Damage> {
        if number >= HUGE {
            return Err(Damage::HugeNumber);
        }
        Ok(number * 2 + usize::from(self.bit()?))
    }

    #[inline]
    pub fn digits(&mut self, number: usize, count: u32) -> Result<usize, Damage> {
        (0..count).try_fold(number, |number, _| self.digit(number))
    }

    /// Whether a stream with no end marker goes on.
    pub fn has_more(&self) -> bool {
        match self.extent {
            Extent::AtMost(_) => self.read < self.stream.len(),
            Extent::Exactly(length) => self.written < length,
        }
    }

    #[inline]
    pub fn literals(&mut self, count: usize) -> Result<(), Damage> {
        let bytes = self.take(count)?;
        self.write(bytes)
    }

    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Damage> {
        if let Some(output) = self.grow(bytes.len(), 0)? {
            output.extend_from_slice(bytes);
        }
        Ok(())
    }

    /// Writes `count` bytes, each a function of its index among them.
    #[inline]
    pub fn generate(&mut self, count: usize, byte: impl Fn(usize) -> u8) -> Result<(), Damage> {
        if let Some(output) = self.grow(count, 0)? {
            output.extend((0..count).map(byte));
        }
        Ok(())
    }

    /// Writes `unit` `count` times. A console's decoder may keep reading the unit from the stream meanwhile, so it and
    /// a count after it must not be overwritten yet.
    pub fn fill(&mut self, unit: &[u8], count: usize) -> Result<(), Damage> {
        if count == 0 {
            return Err(Damage::ZeroCount);
        }
        if let Some(output) = self.grow(unit.len() * count, unit.len() + 1)? {
            output.extend(unit.iter().cycle().take(unit.len() * count));
        }
        Ok(())
    }

    #[inline]
    pub fn copy(&mut self, offset: usize, length: usize) -> Result<(), Damage> {
        if offset == 0 || offset > self.dictionary + self.written {
            return Err(Damage::BeforeStart(offset));
        }
        if let Some(output) = self.grow(length, 0)? {
            let (from, end) = (output.len() - offset, output.len() + length);
            while output.len() < end {
                output.extend_from_within(from..output.len().min(from + end - output.len()));
            }
        }
        Ok(())
    }

    /// Accounts for `count` more bytes of output, written while the last `held` bytes read are still needed.
    #[inline]
    fn grow(&mut self, count: usize, held: usize) -> Result<Option<&mut Vec<u8>>, Damage> {
        let (Extent::AtMost(limit) | Extent::Exactly(limit)) = self.extent;
        if count > limit - self.written {
            return Err(Damage::PastLimit(limit));
        }
        if let Some((enough, marks)) = &mut self.preview {
            if self.written >= *enough {
                return Err(Damage::PastLimit(*enough));
            }
            marks.push(Mark { consumed: self.read, length: self.written + count });
        }
        self.written += count;
        self.lead = self.lead.max((self.written + held).saturating_sub(self.read));
        Ok(self.output.as_deref_mut())
    }

    pub fn finish(&self, outcome: Result<(), Damage>) -> Result<Measured, UnpackError> {
        let (length, consumed) = (self.written, self.read);
        match (outcome, self.extent) {
            (Err(Damage::Truncated), _) => {
                Err(UnpackError { offset: self.stream.len(), damage: Damage::Truncated })
            }
            (Err(damage), _) => Err(UnpackError { offset: consumed, damage }),
            (Ok(()), Extent::Exactly(expected)) if length < expected => {
                Err(UnpackError { offset: consumed, damage: Damage::EndsEarly(length) })
            }
            (Ok(()), _) => Ok(Measured { length, consumed, gap: self.lead + consumed - length }),
        }
    }
}

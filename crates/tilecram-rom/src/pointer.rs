//! A place in the binary that holds a stream's address.
//!
//! A pointer is rewritten by adding how far its stream has moved. So it keeps whatever base or mirror the game uses, and
//! works in a file whose machine is unknown.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use tilecram_assets::text::{ValueError, number};

use crate::binary::{self, PastEnd};
use crate::header::{Mapping, Width};

const WIDTHS: [(&str, Width); 6] = [
    ("le16", Width::Le16),
    ("le24", Width::Le24),
    ("le32", Width::Le32),
    ("be16", Width::Be16),
    ("be32", Width::Be32),
    ("mips", Width::Mips),
];
/// The top six bits of the one MIPS instruction that takes a low half without a sign.
const ORI: u8 = 0x0D;

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error(transparent)]
    Number(#[from] ValueError),
    #[error(
        "a pointer's options are le16, le24, le32, be16, be32, mips, relative, high=OFFSET and bank=OFFSET, and not `{0}`"
    )]
    Option(String),
    #[error(
        "a mips pointer is the offset of its addiu or ori, and needs that of its lui as high=OFFSET"
    )]
    NoLui,
}

#[derive(Debug, thiserror::Error)]
pub enum PointerError {
    #[error(transparent)]
    PastEnd(#[from] PastEnd),
    #[error(
        "the file does not say how the pointer at 0x{0:X} is written; name its width, as in 0x{0:X}:le32"
    )]
    NoWidth(usize),
    #[error(
        "the pointer at 0x{0:X} is in one piece, so it takes no high=OFFSET; name its width, le16 or mips"
    )]
    NotSplit(usize),
    #[error(
        "the pointer at 0x{at:X} holds 0x{value:X}, which is not the address of 0x{offset:X}; use the original file, \
         or mark the pointer :relative if it counts from somewhere else"
    )]
    Elsewhere { at: usize, value: usize, offset: usize },
}

/// As in `0x2F70`, or `0x2F70:le16:bank=0x2F75`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pointer {
    pub at: usize,
    /// Unless it is the machine's usual one.
    pub width: Option<Width>,
    /// Where its high half is, if that lies apart.
    pub high: Option<usize>,
    /// Where the number of the stream's bank is.
    pub bank: Option<usize>,
    /// It counts from somewhere unknown, and so cannot be checked.
    pub is_relative: bool,
}

/// A pointer as a file holds it.
#[derive(Clone, Debug)]
pub struct Held {
    /// The offsets of its bytes, from the lowest.
    places: Vec<usize>,
    value: i64,
    /// What it can hold.
    values: Range<i64>,
    /// A MIPS `addiu` takes away 0x10000 when its constant's top bit is set, which the `lui` must make up for.
    has_signed_half: bool,
    /// Where the bank's number is, and the number.
    bank: Option<(usize, u8)>,
    is_relative: bool,
}

impl Pointer {
    /// Reads it, and checks that it points to `offset`.
    pub fn read(
        self,
        file: &[u8],
        mapping: Option<&Mapping>,
        offset: usize,
    ) -> Result<Held, PointerError> {
        let Self { at, high, is_relative, .. } = self;
        let width = self.width.or(mapping.map(|it| it.width)).ok_or(PointerError::NoWidth(at))?;
        let is_banked = mapping.is_some_and(|mapping| mapping.banks.is_some());
        let bytes = |at, count| binary::range(file, at, count, "a pointer").map(Vec::from_iter);
        let (places, bank) = match (width, high) {
            (Width::Le16, Some(high)) => ([bytes(at, 1)?, bytes(high, 1)?].concat(), self.bank),
            (Width::Mips, Some(high)) => ([&bytes(at, 4)?[..2], &bytes(high, 2)?].concat(), None),
            (_, Some(_)) | (Width::Mips, None) => return Err(PointerError::NotSplit(at)),
            (Width::Le24, _) if is_banked => (bytes(at, 2)?, Some(at + 2)),
            (Width::Le16, _) => (bytes(at, 2)?, self.bank),
            (Width::Le24, _) => (bytes(at, 3)?, self.bank),
            (Width::Le32, _) => (bytes(at, 4)?, self.bank),
            (Width::Be16, _) => (bytes(at, 2)?.into_iter().rev().collect(), self.bank),
            (Width::Be32, _) => (bytes(at, 4)?.into_iter().rev().collect(), self.bank),
        };
        let bank = bank.map(|at| bytes(at, 1).map(|_| (at, file[at]))).transpose()?;
        let has_signed_half = width == Width::Mips && file[at + 3] >> 2 != ORI;
        let stored = places.iter().rfold(0, |value, &at| value << 8 | i64::from(file[at]));
        // The 68000 takes a word for signed.
        let is_signed = has_signed_half || width == Width::Be16;
        let value = stored - if is_signed { (stored & 0x8000) << 1 } else { 0 };
        let values =
            if width == Width::Be16 { -0x8000..0x8000 } else { 0..1 << (8 * places.len()) };
        match mapping {
            Some(mapping) if !is_relative && !mapping.may_mean(value as usize, offset) => {
                Err(PointerError::Elsewhere { at, value: stored as usize, offset })
            }
            _ => Ok(Held { places, value, values, has_signed_half, bank, is_relative }),
        }
    }
}

impl Held {
    /// The bytes to write, each with its offset, if it can follow a stream that moves.
    pub fn moved(
        &self,
        mapping: Option<&Mapping>,
        from: usize,
        to: usize,
    ) -> Option<Vec<(usize, u8)>> {
        let (mut value, mut bank) = (self.value + to as i64 - from as i64, None);
        if let Some(mapping) =
            mapping.filter(|mapping| mapping.locate(from).0 != mapping.locate(to).0)
        {
            let ((old_bank, old_place), (new_bank, new_place)) =
                (mapping.locate(from), mapping.locate(to));
            value = match (mapping.fixed_address(from), mapping.fixed_address(to)) {
                (None, Some(address)) if !self.is_relative => address as i64,
                (None, None) => {
                    let (at, number) = self.bank?;
                    let number = (usize::from(number) + new_bank).checked_sub(old_bank)?;
                    bank = Some((at, u8::try_from(number).ok()?));
                    self.value + new_place as i64 - old_place as i64
                }
                _ => return None,
            };
        }
        let stored = value + if self.has_signed_half { (value & 0x8000) << 1 } else { 0 };
        let bytes = self.places.iter().copied().zip(stored.to_le_bytes());
        self.values.contains(&value).then(|| bytes.chain(bank).collect())
    }
}

impl FromStr for Pointer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split(':').map(str::trim);
        let mut pointer = Self { at: number(parts.next().unwrap_or_default())?, ..Self::default() };
        for option in parts {
            match (option.split_once('='), WIDTHS.iter().find(|(name, _)| *name == option)) {
                (Some(("high", at)), _) => pointer.high = Some(number(at)?),
                (Some(("bank", at)), _) => pointer.bank = Some(number(at)?),
                (_, Some(&(_, width))) => pointer.width = Some(width),
                _ if option == "relative" => pointer.is_relative = true,
                _ => return Err(ParseError::Option(option.into())),
            }
        }
        let lacks_lui = pointer.width == Some(Width::Mips) && pointer.high.is_none();
        if lacks_lui { Err(ParseError::NoLui) } else { Ok(pointer) }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:X}", self.at)?;
        let width = WIDTHS.iter().find(|(_, width)| Some(*width) == self.width);
        width.map_or(Ok(()), |(name, _)| write!(f, ":{name}"))?;
        self.high.map_or(Ok(()), |at| write!(f, ":high=0x{at:X}"))?;
        self.bank.map_or(Ok(()), |at| write!(f, ":bank=0x{at:X}"))?;
        f.write_str(if self.is_relative { ":relative" } else { "" })
    }
}

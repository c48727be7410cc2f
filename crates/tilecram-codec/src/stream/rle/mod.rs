//! Five run-length formats. None has a header or an end marker.

mod escape;
mod flag;
mod packets;
mod pairs;
mod signed;
mod triple;

use super::unpacker::Unpacker;
use super::{Damage, PackError};
use crate::Templates;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rle {
    Pairs,
    /// Until the escape is settled, each input is packed with its own cheapest, and nothing can be unpacked.
    Escape(Option<u16>),
    Signed(Bias),
    Flag(Bias),
    Triple,
}

/// What a run repeats. Counts are always one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unit {
    Byte = 1,
    /// Little-endian, where its value matters.
    Word = 2,
}

impl Unit {
    pub fn of_size(bytes: usize) -> Option<Self> {
        [Self::Byte, Self::Word].into_iter().find(|unit| unit.size() == bytes)
    }

    pub fn size(self) -> usize {
        self as usize
    }
}

/// What the decoder adds to a stored count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bias {
    Zero = 0,
    One = 1,
}

impl Bias {
    pub fn new(value: usize) -> Option<Self> {
        [Self::Zero, Self::One].into_iter().find(|&bias| bias as usize == value)
    }
}

impl Rle {
    pub(super) fn settled<'a>(
        self,
        unit: Unit,
        inputs: impl IntoIterator<Item = &'a [u8]>,
    ) -> Self {
        match self {
            Self::Escape(None) => Self::Escape(Some(escape::cheapest(unit, inputs))),
            _ => self,
        }
    }

    pub(super) fn pack(self, unit: Unit, data: &[u8]) -> Result<Vec<u8>, PackError> {
        if !data.len().is_multiple_of(unit.size()) {
            return Err(PackError::HalfUnit(data.len()));
        }
        Ok(match self {
            Self::Pairs => pairs::pack(unit, data),
            Self::Escape(Some(escape @ 256..)) if unit == Unit::Byte => {
                return Err(PackError::WideEscape(escape));
            }
            Self::Escape(escape) => {
                escape::pack(escape.unwrap_or_else(|| escape::cheapest(unit, [data])), unit, data)
            }
            Self::Signed(bias) => packets::pack(&signed::Signed(bias), unit, data),
            Self::Flag(bias) => packets::pack(&flag::Flag(bias), unit, data),
            Self::Triple => triple::pack(unit, data),
        })
    }

    pub(super) fn unpack(self, unit: Unit, stream: &mut Unpacker) -> Result<(), Damage> {
        match self {
            Self::Pairs => pairs::unpack(unit, stream),
            Self::Escape(escape) => {
                let fitting = escape.filter(|&escape| escape < 256 || unit == Unit::Word);
                escape::unpack(fitting.ok_or(Damage::UnknownEscape)?, unit, stream)
            }
            Self::Signed(bias) => packets::unpack(&signed::Signed(bias), unit, stream),
            Self::Flag(bias) => packets::unpack(&flag::Flag(bias), unit, stream),
            Self::Triple => triple::unpack(unit, stream),
        }
    }

    /// The decoders for units of one byte, with their escape and bias.
    pub(super) fn decoders(self) -> Option<(Templates, u8, Bias)> {
        Some(match self {
            Self::Pairs => (pairs::DECODERS, 0, Bias::Zero),
            Self::Escape(escape) => (escape::DECODERS, escape?.try_into().ok()?, Bias::Zero),
            Self::Signed(bias) => (signed::DECODERS, 0, bias),
            Self::Flag(bias) => (flag::DECODERS, 0, bias),
            Self::Triple => (triple::DECODERS, 0, Bias::Zero),
        })
    }
}

/// Each unit and how many times in a row it stands, with longer runs than `longest` cut up.
fn runs(unit: Unit, mut data: &[u8], longest: usize) -> impl Iterator<Item = (&[u8], usize)> {
    std::iter::from_fn(move || {
        let value = data.get(..unit.size())?;
        let bytes = data.len().min(longest * unit.size());
        let same =
            (unit.size()..bytes).find(|&at| data[at] != data[at - unit.size()]).unwrap_or(bytes);
        let count = same / unit.size();
        data = &data[count * unit.size()..];
        Some((value, count))
    })
}

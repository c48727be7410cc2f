//! The established formats for a line of bytes: their packers, reference decoders and decoders for the consoles.
//!
//! Each format is a folder whose module comment describes it. The LZ formats share one parser, in `lz`.

mod aplib;
mod decoders;
mod error;
mod lz;
mod lzo;
mod name;
mod nrv;
mod rle;
mod sink;
mod unpacker;
mod zx0;

use serde::{Deserialize, Serialize};

pub use error::{Damage, PackError, UnpackError};
pub use name::NameError;
use nrv::Nrv;
pub use rle::{Bias, Rle, Unit};
use unpacker::Unpacker;
pub use unpacker::{Extent, Measured, Unpacked};
use zx0::Zx0;

use crate::Effort;

/// The longest input that is packed. The LZ parser takes about 40 bytes of memory for each.
pub const MAX_INPUT: usize = 16 << 20;

/// A format with all its options. It is written and read as its name, such as `zx0` or `rle-escape:99`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Format {
    Zx0,
    Zx0Classic,
    Aplib,
    Nrv2b,
    Nrv2d,
    Nrv2e,
    Lzo1x,
    Rle(Rle, Unit),
}

impl Format {
    /// Every format, with its default options.
    pub const ALL: [Self; 12] = [
        Self::Zx0,
        Self::Zx0Classic,
        Self::Aplib,
        Self::Nrv2b,
        Self::Nrv2d,
        Self::Nrv2e,
        Self::Lzo1x,
        Self::Rle(Rle::Pairs, Unit::Byte),
        Self::Rle(Rle::Escape(None), Unit::Byte),
        Self::Rle(Rle::Signed(Bias::Zero), Unit::Byte),
        Self::Rle(Rle::Flag(Bias::One), Unit::Byte),
        Self::Rle(Rle::Triple, Unit::Byte),
    ];

    /// The formats that a search chooses among. Each has [`routines`](Self::routines) once it is
    /// [`settled`](Self::settled).
    pub fn with_decoders() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|format| {
            matches!(format, Self::Zx0 | Self::Aplib | Self::Nrv2b | Self::Rle(..))
        })
    }

    /// Fills in what the name left open, which is the escape of `rle-escape`, with the cheapest for all of `inputs`.
    pub fn settled<'a>(self, inputs: impl IntoIterator<Item = &'a [u8]>) -> Self {
        match self {
            Self::Rle(scheme, unit) => Self::Rle(scheme.settled(unit, inputs), unit),
            _ => self,
        }
    }

    /// Whether a stream says where it ends. If not, its decoder is told the length.
    pub fn has_end_marker(self) -> bool {
        !matches!(self, Self::Rle(..))
    }

    pub fn takes_dictionary(self) -> bool {
        matches!(self, Self::Zx0 | Self::Zx0Classic | Self::Aplib)
    }

    pub fn compress(self, data: &[u8], effort: Effort) -> Result<Vec<u8>, PackError> {
        self.compress_after(&[], data, effort)
    }

    /// Packs `data` for a decoder that will find `dictionary` in memory just before its destination.
    pub fn compress_after(
        self,
        dictionary: &[u8],
        data: &[u8],
        effort: Effort,
    ) -> Result<Vec<u8>, PackError> {
        if !dictionary.is_empty() && !self.takes_dictionary() {
            return Err(PackError::NoDictionary(self));
        }
        let job = lz::Job { dictionary, data, effort };
        if data.len() > MAX_INPUT {
            return Err(PackError::TooLong(data.len()));
        }
        match self {
            Self::Zx0 | Self::Zx0Classic | Self::Aplib if data.is_empty() => {
                Err(PackError::Empty(self))
            }
            Self::Zx0 => Ok(job.pack(&Zx0::Version2)),
            Self::Zx0Classic => Ok(job.pack(&Zx0::Classic)),
            Self::Aplib => Ok(job.pack(&aplib::Aplib)),
            Self::Nrv2b => Ok(job.pack(&Nrv::B)),
            Self::Nrv2d => Ok(job.pack(&Nrv::D)),
            Self::Nrv2e => Ok(job.pack(&Nrv::E)),
            Self::Lzo1x => Ok(job.pack(&lzo::Lzo1x)),
            Self::Rle(scheme, unit) => scheme.pack(unit, data),
        }
    }

    /// Unpacks the stream at the start of `stream`. Other bytes may follow it, if it has an end marker or the extent
    /// is exact.
    pub fn decompress(self, stream: &[u8], extent: Extent) -> Result<Unpacked, UnpackError> {
        self.decompress_after(&[], stream, extent)
    }

    /// The reverse of [`compress_after`](Self::compress_after).
    pub fn decompress_after(
        self,
        dictionary: &[u8],
        stream: &[u8],
        extent: Extent,
    ) -> Result<Unpacked, UnpackError> {
        let mut bytes = dictionary.to_vec();
        let Measured { consumed, gap, .. } =
            self.unpack(&mut Unpacker::new(stream, extent, Some(&mut bytes)))?;
        bytes.drain(..dictionary.len());
        Ok(Unpacked { bytes, consumed, gap })
    }

    /// Checks a stream as [`decompress`](Self::decompress) would, without keeping or allocating anything.
    pub fn measure(self, stream: &[u8], extent: Extent) -> Result<Measured, UnpackError> {
        self.probe(stream, extent).0
    }

    /// As [`measure`](Self::measure), with a count of the work that it took.
    pub fn probe(self, stream: &[u8], extent: Extent) -> (Result<Measured, UnpackError>, usize) {
        let mut unpacker = Unpacker::new(stream, extent, None);
        (self.unpack(&mut unpacker), unpacker.steps)
    }

    fn unpack(self, unpacker: &mut Unpacker) -> Result<Measured, UnpackError> {
        let outcome = match self {
            Self::Zx0 => Zx0::Version2.unpack(unpacker),
            Self::Zx0Classic => Zx0::Classic.unpack(unpacker),
            Self::Aplib => aplib::unpack(unpacker),
            Self::Nrv2b => Nrv::B.unpack(unpacker),
            Self::Nrv2d => Nrv::D.unpack(unpacker),
            Self::Nrv2e => Nrv::E.unpack(unpacker),
            Self::Lzo1x => lzo::unpack(unpacker),
            Self::Rle(scheme, unit) => scheme.unpack(unit, unpacker),
        };
        unpacker.finish(outcome)
    }
}

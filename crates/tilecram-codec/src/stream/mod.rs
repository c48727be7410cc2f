//! The established formats for a line of bytes: their packers, reference decoders and decoders for the consoles.
//!
//! Each format is a folder whose module comment describes it. The LZ formats share one parser, in `lz`.

mod aplib;
mod decoders;
mod error;
mod konami;
mod kosinski;
mod lz;
mod lz2;
mod lz77;
mod lzo;
mod lzss;
mod name;
mod nemesis;
mod nrv;
mod packbits;
mod pb16;
mod pletter;
mod psgaiden;
mod rle;
mod sink;
mod unpacker;
mod zx0;
mod zx7;

use serde::{Deserialize, Serialize};

pub use error::{Damage, PackError, UnpackError};
pub use lz77::Lz77;
pub use lzss::{LengthOf, Lzss};
pub use name::NameError;
use nrv::Nrv;
pub use rle::{Bias, Rle, Unit};
use unpacker::Unpacker;
pub use unpacker::{Extent, Mark, Measured, Preview, Unpacked};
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
    Lz77(Lz77),
    Lzss(Lzss),
    Lz2,
    Kosinski,
    Nemesis,
    PsGaiden,
    Pb16,
    PackBits,
    Konami,
    Zx7,
    Pletter,
}

impl Format {
    /// Every format, with its default options.
    pub const ALL: [Self; 23] = [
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
        Self::Lz77(Lz77::Vram),
        Self::Lzss(Lzss::ORIGINAL),
        Self::Lz2,
        Self::Kosinski,
        Self::Nemesis,
        Self::PsGaiden,
        Self::Pb16,
        Self::PackBits,
        Self::Konami,
        Self::Zx7,
        Self::Pletter,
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

    /// Whether a stream says where it ends, by a marker or by a length in its header. If not, its decoder is told the length.
    pub fn has_end_marker(self) -> bool {
        !matches!(
            self,
            Self::Rle(..) | Self::Pb16 | Self::PackBits | Self::Lzss(Lzss { header: None, .. })
        )
    }

    /// It packs only a whole number of blocks of this many bytes.
    pub fn block(self) -> usize {
        match self {
            Self::Rle(_, unit) => unit.size(),
            Self::Nemesis => nemesis::TILE,
            Self::PsGaiden => psgaiden::TILE,
            Self::Pb16 => pb16::PACKET,
            _ => 1,
        }
    }

    /// The most bytes that it packs.
    pub fn longest(self) -> usize {
        match self {
            Self::Lz77(_) => lz77::LONGEST,
            Self::Lz2 => lz2::LONGEST,
            Self::Nemesis => nemesis::LONGEST,
            Self::PsGaiden => psgaiden::LONGEST,
            _ => MAX_INPUT,
        }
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
        if data.len() > self.longest() {
            return Err(PackError::TooLong { format: self, length: data.len() });
        } else if !data.len().is_multiple_of(self.block()) && !matches!(self, Self::Rle(..)) {
            return Err(PackError::PartBlock { format: self, length: data.len() });
        }
        match self {
            Self::Zx0
            | Self::Zx0Classic
            | Self::Aplib
            | Self::Zx7
            | Self::Pletter
            | Self::Nemesis
            | Self::PsGaiden
                if data.is_empty() =>
            {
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
            Self::Lz77(routine) => Ok(job.pack(&routine)),
            Self::Lzss(options) => Ok(options.pack(data, effort)),
            Self::Lz2 => Ok(lz2::pack(data, effort)),
            Self::Kosinski => Ok(job.pack(&kosinski::Kosinski)),
            Self::Nemesis => Ok(nemesis::pack(data, effort)),
            Self::PsGaiden => Ok(psgaiden::pack(data)),
            Self::Pb16 => Ok(pb16::pack(data)),
            Self::PackBits => Ok(packbits::pack(data)),
            Self::Konami => Ok(konami::pack(data)),
            Self::Zx7 => Ok(job.pack(&zx7::Zx7)),
            Self::Pletter => Ok(pletter::pack(&job)),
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

    /// Unpacks until there are `length` bytes, or the stream ends or goes wrong. The last token may give more.
    pub fn preview(self, stream: &[u8], length: usize) -> Preview {
        let mut preview = Preview::default();
        // What was unpacked before any damage is the result.
        _ = self.unpack(&mut Unpacker::previewing(stream, length, &mut preview));
        preview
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
            Self::Lz77(_) => lz77::unpack(unpacker),
            Self::Lzss(options) => options.unpack(unpacker),
            Self::Lz2 => lz2::unpack(unpacker),
            Self::Kosinski => kosinski::unpack(unpacker),
            Self::Nemesis => nemesis::unpack(unpacker),
            Self::PsGaiden => psgaiden::unpack(unpacker),
            Self::Pb16 => pb16::unpack(unpacker),
            Self::PackBits => packbits::unpack(unpacker),
            Self::Konami => konami::unpack(unpacker),
            Self::Zx7 => zx7::unpack(unpacker),
            Self::Pletter => pletter::unpack(unpacker),
        };
        unpacker.finish(outcome)
    }
}

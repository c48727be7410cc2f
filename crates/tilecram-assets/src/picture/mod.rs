//! Pictures, palette files and clips. Formats are recognised by content, never by the file's name.

mod animation;
mod aseprite;
mod bmp;
mod canvas;
mod clip;
mod colour;
mod error;
pub(crate) mod gbr;
mod gif;
mod palette_file;
mod png;
mod screenshot;

use std::io::ErrorKind;
use std::path::Path;

pub use animation::{Direction, Frame, Layer, Slice, SliceKey, Tag};
pub use clip::{Clip, Frames};
pub use colour::Rgba;
pub use error::{Error, Problem};
pub use palette_file::read_palette;
pub use screenshot::Screenshot;

use crate::signature::Signature;
use crate::{FileSource, Grid, Size};

/// The most pixels in one picture: 8192x4096, for example.
pub const MAX_PIXELS: usize = 1 << 25;
/// The most frames in a clip: 18 minutes at 60 a second.
pub const MAX_FRAMES: usize = 1 << 16;
/// The most pixels in all the frames of a clip together.
pub const MAX_CLIP_PIXELS: u64 = 1 << 31;
/// The longest picture, clip or palette file.
pub const MAX_FILE_BYTES: usize = 160 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picture {
    /// The palette is the file's own, with its unused and repeated entries. It has an entry for every pixel's
    /// index, and at most 256.
    Indexed {
        pixels: Grid<u8>,
        palette: Vec<Rgba>,
    },
    Direct(Grid<Rgba>),
}

impl Picture {
    /// Reads a PNG, BMP, GIF, Aseprite or Game Boy Tile Designer file. Of an animation, this is the first frame.
    pub fn read(files: &dyn FileSource, path: &Path) -> Result<Self, Error> {
        read_file(files, path)
            .and_then(|bytes| Self::decode(&bytes))
            .map_err(|problem| problem.at(path))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        match Format::of(bytes)? {
            Format::Png => png::decode(bytes),
            Format::Bmp => bmp::decode(bytes),
            Format::Gif => gif::decode(bytes),
            Format::Aseprite => aseprite::decode(bytes),
            Format::Gbr => Ok(gbr::decode(bytes, None)?.picture),
        }
    }

    /// Whether a file that starts with these bytes (32 are enough) is one that [`Picture::decode`] knows.
    pub fn recognises(bytes: &[u8]) -> bool {
        Format::of(bytes).is_ok()
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Indexed { pixels, .. } => pixels.size(),
            Self::Direct(pixels) => pixels.size(),
        }
    }

    pub fn colour(&self, x: usize, y: usize) -> Rgba {
        match self {
            Self::Indexed { pixels, palette } => palette[usize::from(pixels[(x, y)])],
            Self::Direct(pixels) => pixels[(x, y)],
        }
    }

    pub fn to_rgba(&self) -> Grid<Rgba> {
        match self {
            Self::Indexed { pixels, palette } => pixels.map(|&index| palette[usize::from(index)]),
            Self::Direct(pixels) => pixels.clone(),
        }
    }

    pub fn into_rgba(self) -> Grid<Rgba> {
        match self {
            Self::Direct(pixels) => pixels,
            indexed => indexed.to_rgba(),
        }
    }

    /// An 8-bit indexed or RGBA PNG file.
    ///
    /// # Panics
    /// If the picture has no pixels.
    pub fn to_png(&self) -> Vec<u8> {
        png::encode(self)
    }

    /// An 8-bit indexed BMP file, whose palette has no alpha; or one of 24 bits, or 32 if a pixel is not opaque.
    pub fn to_bmp(&self) -> Vec<u8> {
        bmp::encode(self)
    }

    /// An indexed picture from a file, which may name entries that its palette lacks.
    fn indexed(pixels: Grid<u8>, palette: Vec<Rgba>) -> Result<Self, Problem> {
        match pixels.cells().iter().position(|&index| usize::from(index) >= palette.len()) {
            None => Ok(Self::Indexed { pixels, palette }),
            Some(at) => Err(Problem::NoSuchEntry {
                x: at % pixels.width(),
                y: at / pixels.width(),
                index: pixels.cells()[at],
                entries: palette.len(),
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Png,
    Bmp,
    Gif,
    Aseprite,
    Gbr,
}

impl Format {
    fn of(bytes: &[u8]) -> Result<Self, Problem> {
        match Signature::of(bytes) {
            Signature::Png => Ok(Self::Png),
            Signature::Bmp => Ok(Self::Bmp),
            Signature::Gif => Ok(Self::Gif),
            Signature::Aseprite => Ok(Self::Aseprite),
            Signature::TileDesigner => Ok(Self::Gbr),
            _ if bytes.is_empty() => Err(Problem::EmptyFile),
            Signature::OtherPicture(name) => Err(Problem::OtherFormat(name)),
            Signature::Other(name, remedy) => Err(Problem::OtherFile { name: name.into(), remedy }),
            level @ (Signature::MapBuilder
            | Signature::Nexxt
            | Signature::Xml
            | Signature::Json) => Err(Problem::OtherFile {
                name: level.to_string(),
                remedy: "levels go to `tilecram map`",
            }),
            Signature::Text | Signature::Binary => Err(Problem::NotAPicture),
        }
    }
}

fn read_file(files: &dyn FileSource, path: &Path) -> Result<Vec<u8>, Problem> {
    files.read(path, MAX_FILE_BYTES).map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => Problem::FileTooLong,
        _ => Problem::Unreadable(cause),
    })
}

/// A size that a file declares, before anything is allocated for it.
fn checked_size(width: impl Into<u64>, height: impl Into<u64>) -> Result<Size, Problem> {
    let size = Size::new(width.into() as usize, height.into() as usize);
    match size.area() {
        0 => Err(Problem::NoPixels(size)),
        1..=MAX_PIXELS => Ok(size),
        _ => Err(Problem::TooLarge(size)),
    }
}

/// The samples of one row of `bits` each (1, 2, 4 or 8), leftmost in the highest bits.
fn unpack_row(row: &[u8], bits: usize) -> impl Iterator<Item = u8> {
    let mask = ((1u16 << bits) - 1) as u8;
    row.iter().flat_map(move |&byte| (0..8 / bits).rev().map(move |at| byte >> (at * bits) & mask))
}

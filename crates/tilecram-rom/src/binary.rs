//! The user's binary.

use std::ops::Range;
use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_assets::files::{self, ReadError};
use tilecram_target::Chip;

use crate::disc;
use crate::header::Header;

/// Enough for a whole CD.
pub const MAX_BYTES: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
#[error("{what} of {length} bytes at 0x{at:X} would pass the end of the file, at 0x{end:X}")]
pub struct PastEnd {
    what: &'static str,
    at: usize,
    length: usize,
    end: usize,
}

#[derive(Debug)]
pub struct Binary {
    /// Of a raw CD image, only the data in its sectors.
    pub bytes: Vec<u8>,
    pub is_raw_disc: bool,
    pub header: Option<Header>,
}

impl Binary {
    pub fn read(source: &dyn FileSource, path: &Path) -> Result<Self, ReadError> {
        let mut bytes = files::read(source, path, MAX_BYTES)?;
        let is_raw_disc = disc::is_raw(&bytes);
        let header = if is_raw_disc {
            disc::strip(&mut bytes);
            disc_header(&bytes)
        } else {
            (disc_header(&bytes).or_else(|| Header::read(&bytes)))
                .or_else(|| Header::from_ending(path, &bytes))
        };
        Ok(Self { bytes, is_raw_disc, header })
    }
}

/// A disc's files are loaded anywhere, so it has no mapping.
fn disc_header(data: &[u8]) -> Option<Header> {
    let marks = [(0x8008, &b"PLAYSTATION"[..], Chip::Ps1), (0, b"SEGADISCSYSTEM", Chip::Md)];
    let found =
        marks.iter().find(|(at, mark, _)| data.get(*at..).is_some_and(|it| it.starts_with(mark)));
    found.map(|&(.., chip)| Header::unmapped(chip))
}

/// The `length` bytes from `at`, which must lie inside `file`.
pub fn range(
    file: &[u8],
    at: usize,
    length: usize,
    what: &'static str,
) -> Result<Range<usize>, PastEnd> {
    let end = at.checked_add(length).filter(|&end| end <= file.len());
    end.map(|end| at..end).ok_or(PastEnd { what, at, length, end: file.len() })
}

/// A warning, if free space that `name` is put in holds anything but one byte over and over.
pub fn not_padding(file: &[u8], range: Range<usize>, name: &str) -> Option<String> {
    let (at, bytes) = (range.start, &file[range]);
    (!bytes.iter().all(|&byte| byte == bytes[0]))
        .then(|| format!("{name} went to 0x{at:X}, over bytes that do not look like padding; check that they are free"))
}

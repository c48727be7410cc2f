//! The user's binary.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail};
use tilecram_assets::{FileSource, files};

/// Enough for a whole CD.
pub const MAX_BYTES: usize = 1 << 30;
const RAW_SECTOR: usize = 2352;
const SECTOR_SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];

pub fn read(source: &dyn FileSource, path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    // The advice matters more than the limit, which a CD image may well be over.
    let file = files::read(source, path, MAX_BYTES)?;
    if is_raw_cd(&file) {
        bail!(
            "{} is a raw CD image, whose 2,352-byte sectors put a header in the middle of any picture; \
             copy the game's files out (with dumpsxiso, for example), work on those, and rebuild the image \
             (with mkpsxiso)",
            path.display()
        );
    }
    if file.len() > limit {
        bail!(files::ReadError::TooLong { path: path.into(), limit });
    }
    Ok(file)
}

fn is_raw_cd(file: &[u8]) -> bool {
    file.starts_with(&SECTOR_SYNC)
        && file.get(RAW_SECTOR..).is_some_and(|rest| rest.starts_with(&SECTOR_SYNC))
}

/// The `length` bytes from `at`, which must lie inside `file`.
pub fn range(file: &[u8], at: usize, length: usize, what: &str) -> anyhow::Result<Range<usize>> {
    let end = at.checked_add(length).filter(|&end| end <= file.len());
    end.map(|end| at..end).with_context(|| {
        let size = file.len();
        format!(
            "{what} of {length} bytes at 0x{at:X} would pass the end of the file, at 0x{size:X}"
        )
    })
}

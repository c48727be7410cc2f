//! The user's binary, and care for the files around it.

use std::fs::{self, File};
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::inputs;
use crate::outputs::Outputs;

/// Enough for a whole CD.
pub const MAX_BYTES: usize = 1 << 30;
const RAW_SECTOR: usize = 2352;
const SECTOR_SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];

pub fn read(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    // The advice matters more than the limit, which a CD image may well be over.
    if path.is_file() && is_raw_cd(path) {
        bail!(
            "{} is a raw CD image, whose 2,352-byte sectors put a header in the middle of any picture; \
             copy the game's files out (with dumpsxiso, for example), work on those, and rebuild the image \
             (with mkpsxiso)",
            path.display()
        );
    }
    Ok(inputs::read(path, limit)?)
}

fn is_raw_cd(path: &Path) -> bool {
    let mut start = [0; RAW_SECTOR + SECTOR_SYNC.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start.starts_with(&SECTOR_SYNC)
        && start.ends_with(&SECTOR_SYNC)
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

/// Refuses to write something of another kind over the binary.
pub fn check_apart(binary: &Path, output: &Path) -> anyhow::Result<()> {
    let same = matches!((binary.canonicalize(), output.canonicalize()), (Ok(a), Ok(b)) if a == b);
    ensure!(!same, "{} is the input; give the output another name", output.display());
    Ok(())
}

/// Refuses to replace files that the user may have edited since they were written.
pub fn check_unedited(files: &Outputs) -> anyhow::Result<()> {
    for (path, contents) in files.iter().filter(|(path, _)| path.is_file()) {
        ensure!(
            fs::read(path).is_ok_and(|old| old == contents),
            "{} is there already, and may hold your edits; move it, or replace it with --force",
            path.display()
        );
    }
    Ok(())
}

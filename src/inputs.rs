//! Reads whole files, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of {} MiB", path.display(), limit >> 20)]
    TooLong { path: PathBuf, limit: usize },
}

/// A file of more than `limit` bytes is refused before it is read.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let unreadable = |cause| ReadError::Unreadable { path: path.into(), cause };
    let file = File::open(path).map_err(unreadable)?;
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated <= limit as u64 {
        let mut bytes = Vec::with_capacity(stated as usize);
        // A pipe states no length.
        file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() <= limit {
            return Ok(bytes);
        }
    }
    Err(ReadError::TooLong { path: path.into(), limit })
}

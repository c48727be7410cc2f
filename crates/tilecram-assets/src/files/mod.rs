//! Where readers get their files. Only a front end knows whether that is a disk.

mod memory;
mod recorder;

use std::io;
use std::path::{Path, PathBuf};

pub use self::memory::{MemoryFiles, normal};
pub use self::recorder::{Recorder, Request, Stamps};

/// The files that a compilation may read.
pub trait FileSource: Sync {
    /// A whole file. One of more than `limit` bytes is refused with [`io::ErrorKind::FileTooLarge`], and a folder
    /// with [`io::ErrorKind::IsADirectory`].
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// What is in a folder, in any order. The empty path is the current folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;
}

/// A file or folder in a listing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    /// Without the folder that holds it.
    pub name: PathBuf,
    /// A link to a folder is one too.
    pub is_folder: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of {} MiB", path.display(), limit >> 20)]
    TooLong { path: PathBuf, limit: usize },
}

impl ReadError {
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Unreadable { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }
}

/// As [`FileSource::read`], with an error that names the file.
pub fn read(files: &dyn FileSource, path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    files.read(path, limit).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => ReadError::TooLong { path: path.into(), limit },
        _ => ReadError::Unreadable { path: path.into(), cause },
    })
}

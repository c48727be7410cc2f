//! The disk, for tests of the crates that do not touch it.

use std::path::Path;
use std::{fs, io};

use tilecram_assets::FileSource;
use tilecram_assets::files::Entry;

pub struct Disk;

impl FileSource for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let is_too_long = fs::metadata(path)?.len() > limit as u64;
        if is_too_long { Err(io::ErrorKind::FileTooLarge.into()) } else { fs::read(path) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entry =
            |it: fs::DirEntry| Entry { is_folder: it.path().is_dir(), name: it.file_name().into() };
        fs::read_dir(folder)?.map(|found| found.map(entry)).collect()
    }
}

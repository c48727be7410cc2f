//! Makes commands that write to one folder take turns.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tilecram_core::Outputs;

/// How the name of a file starts while it is being written.
pub const TEMPORARY: &str = ".tilecram-";

/// A file cannot hold its own lock, since it is replaced and may not be there yet. Some systems have no such locks.
pub struct FolderLocks {
    _held: Vec<fs::File>,
}

impl FolderLocks {
    /// Also removes the temporary files that a killed command left there.
    pub fn wait_for(files: &Outputs) -> Self {
        let places = files.iter().map(|(path, _)| place_of(path));
        let folders = BTreeSet::from_iter(places.map(|place| folder_of(&place).to_owned()));
        // Each is locked once, and all commands lock in the same order, so that none waits for ever.
        let folders =
            BTreeSet::from_iter(folders.iter().flat_map(|folder| {
                fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder))
            }));
        let lock = |folder: PathBuf| {
            let held = fs::File::open(&folder).ok().filter(|folder| folder.lock().is_ok())?;
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY.as_bytes()) {
                    let _ = fs::remove_file(entry.path());
                }
            }
            Some(held)
        };
        Self { _held: folders.into_iter().filter_map(lock).collect() }
    }
}

/// Renaming over a link would replace the link, and leave the file that it names stale.
pub fn place_of(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

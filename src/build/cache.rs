//! The folder that keeps results from one build to the next.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tilecram_assets::FileSource;
use tilecram_core::build::{Cache, Step, hash};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::disk::Disk;

const FOLDER: &str = ".cache";
const MAX_BYTES: usize = 256 << 20;

/// While it is open, other builds into the same folder wait.
pub struct DiskCache {
    folder: PathBuf,
    /// Each entry's checksum starts from this, since another tilecram may make other bytes.
    program: u64,
    _busy: fs::File,
}

impl DiskCache {
    pub fn open(output: &Path) -> io::Result<Self> {
        let folder = output.join(FOLDER);
        if folder.is_file() {
            fs::remove_file(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let busy = fs::File::create(folder.join("busy"))?;
        // Some network drives have no locks.
        let _ = busy.lock();
        let file = std::env::current_exe().and_then(fs::metadata).ok();
        let program =
            hash((env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok()))));
        Ok(Self { folder, program, _busy: busy })
    }

    /// None if it is missing or damaged.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = Disk::Files.read(&self.folder.join(name), MAX_BYTES).ok()?;
        let check = bytes.split_off(bytes.len().checked_sub(8)?);
        (check == self.checksum(&bytes)).then_some(bytes)
    }

    /// A cache that cannot be written costs only time, so that is no error.
    pub fn write(&self, name: &str, bytes: &[u8]) {
        // The checksum shows up a file that was left half written.
        let _ = fs::write(self.folder.join(name), [bytes, &self.checksum(bytes)].concat());
    }

    /// Removes all but these assets' entries.
    pub fn keep(&self, assets: &[String]) {
        let names = assets.iter().flat_map(|asset| Step::ALL.map(|step| entry_name(step, asset)));
        let kept = HashSet::<String>::from_iter(names);
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".entry") && !kept.contains(&name) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn checksum(&self, bytes: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(bytes, self.program).to_le_bytes()
    }
}

impl Cache for DiskCache {
    fn load(&self, step: Step, asset: &str) -> Option<Vec<u8>> {
        self.read(&entry_name(step, asset))
    }

    fn store(&self, step: Step, asset: &str, bytes: &[u8]) {
        self.write(&entry_name(step, asset), bytes);
    }
}

fn entry_name(step: Step, asset: &str) -> String {
    format!("{:016x}.entry", hash((step, asset)))
}

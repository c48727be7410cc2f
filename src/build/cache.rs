//! Results kept from one build to the next, each with a hash of every file that it came from.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::inputs;
use crate::outputs::{Outputs, TEMPORARY};

const FOLDER: &str = ".cache";
const MAX_BYTES: usize = 256 << 20;

/// Files, as the manifest would name them, with the hash of each that exists.
pub type Stamps = BTreeMap<PathBuf, Option<u64>>;

/// The kinds of entry. The first two have one for each asset.
#[derive(Clone, Copy, Hash)]
pub enum Shelf {
    Survey,
    Product,
    Record,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub struct Cache {
    project: PathBuf,
    folder: PathBuf,
    /// Another tilecram may make other bytes.
    program: u64,
    /// Each file as it was when this build first looked.
    seen: Mutex<Stamps>,
}

impl Cache {
    pub fn new(project: &Path, output: &Path) -> Self {
        let file = std::env::current_exe().and_then(fs::metadata).ok();
        let program =
            hash((env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok()))));
        Self {
            project: project.into(),
            folder: output.join(FOLDER),
            program,
            seen: Mutex::default(),
        }
    }

    /// Waits for any other build into the same folder, and keeps them waiting until the result is dropped.
    pub fn claim(&self) -> io::Result<fs::File> {
        if self.folder.is_file() {
            fs::remove_file(&self.folder)?;
        }
        fs::create_dir_all(&self.folder)?;
        let file = fs::File::create(self.folder.join("busy"))?;
        // Some network drives have no locks.
        let _ = file.lock();
        Ok(file)
    }

    pub fn stamps<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Stamps {
        let stamp = |path: &Path| {
            let name = path.strip_prefix(&self.project).unwrap_or(path);
            let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            (name.into(), *seen.entry(name.into()).or_insert_with(|| hash_file(path)))
        };
        paths.into_iter().map(stamp).collect()
    }

    pub fn is_current(&self, stamps: &Stamps) -> bool {
        let paths = Vec::from_iter(stamps.keys().map(|name| self.project.join(name)));
        self.stamps(paths.iter().map(PathBuf::as_path)) == *stamps
    }

    /// Every file that this build has looked at.
    pub fn seen(&self) -> Stamps {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether the files are still as they were first seen. If one was saved meanwhile, either version may have been read.
    pub fn is_settled(&self, stamps: &Stamps) -> bool {
        stamps.iter().all(|(name, &stamp)| hash_file(&self.project.join(name)) == stamp)
    }

    /// None if it is missing or damaged.
    pub fn load<T: DeserializeOwned>(&self, shelf: Shelf, name: &str) -> Option<T> {
        let bytes = inputs::read(&self.path(shelf, name), MAX_BYTES).ok()?;
        let (check, json) = bytes.split_first_chunk()?;
        (u64::from_le_bytes(*check) == xxh3_64(json)).then(|| serde_json::from_slice(json).ok())?
    }

    /// The hash of `key`, as only this program would make it.
    pub fn key(&self, key: impl Hash) -> u64 {
        hash((self.program, key))
    }

    /// A cache that cannot be written costs only time, so that is no error.
    pub fn store(&self, shelf: Shelf, name: &str, value: &impl Serialize) {
        let Ok(json) = serde_json::to_vec(value) else { return };
        let mut files = Outputs::default();
        files.add(self.path(shelf, name), [&xxh3_64(&json).to_le_bytes()[..], &json].concat());
        let _ = files.write();
    }

    /// Removes all but these assets' entries, with any file that a killed build left.
    pub fn keep<'a>(&self, names: impl Iterator<Item = &'a str>) {
        let paths = |name| [Shelf::Survey, Shelf::Product].map(|shelf| self.path(shelf, name));
        let kept: HashSet<_> = names.flat_map(paths).collect();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            let is_ours = path.extension().is_some_and(|ending| ending == "entry")
                || name.to_string_lossy().starts_with(TEMPORARY);
            if is_ours && !kept.contains(&path) {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn path(&self, shelf: Shelf, name: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.entry", hash((shelf, name))))
    }
}

/// A folder of frames is hashed with all that is in it.
pub fn hash_file(path: &Path) -> Option<u64> {
    if path.is_dir() {
        let mut files =
            Vec::from_iter(fs::read_dir(path).ok()?.flatten().map(|entry| entry.path()));
        files.sort();
        files.retain(|file| file.is_file());
        return Some(hash(Vec::from_iter(
            files.iter().map(|file| (file.file_name(), hash_file(file))),
        )));
    }
    // No reader takes a longer file, and it should be the one to say so.
    let fits =
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES as u64);
    let (mut file, mut hasher) = (fits.then(|| fs::File::open(path).ok())??, Xxh3::new());
    let mut buffer = vec![0; 1 << 16];
    while let count @ 1.. = file.read(&mut buffer).ok()? {
        hasher.update(&buffer[..count]);
    }
    Some(hasher.digest())
}

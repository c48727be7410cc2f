//! Remembers all that was asked of a source of files, so that a later run can tell whether anything has changed.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{Entry, FileSource};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Request {
    /// With the most bytes that would do.
    File(PathBuf, usize),
    Folder(PathBuf),
}

/// Requests in order, each with a hash of its answer, or with none if it failed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamps {
    folder: PathBuf,
    all: Vec<(Request, Option<u64>)>,
}

/// Passes requests on to another source.
pub struct Recorder<'a> {
    files: &'a dyn FileSource,
    /// A file that is saved between two requests keeps its first stamp, and so no longer counts as current.
    stamps: Mutex<BTreeMap<Request, Option<u64>>>,
}

impl<'a> Recorder<'a> {
    pub fn new(files: &'a dyn FileSource) -> Self {
        Self { files, stamps: Mutex::default() }
    }

    pub fn stamps(&self) -> Stamps {
        let all = self.stamps.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Stamps { folder: PathBuf::new(), all: Vec::from_iter(all) }
    }

    fn note(&self, request: Request, stamp: Option<u64>) {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner).entry(request).or_insert(stamp);
    }
}

impl FileSource for Recorder<'_> {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.files.read(path, limit);
        self.note(Request::File(path.into(), limit), bytes.as_deref().ok().map(xxh3_64));
        bytes
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entries = self.files.list(folder);
        self.note(Request::Folder(folder.into()), entries.as_deref().ok().map(hash_listing));
        entries
    }
}

impl Request {
    pub fn path(&self) -> &Path {
        let (Self::File(path, _) | Self::Folder(path)) = self;
        path
    }

    /// The hash of its answer now.
    fn stamp(&self, files: &dyn FileSource) -> Option<u64> {
        match self {
            Self::File(path, limit) => files.read(path, *limit).as_deref().ok().map(xxh3_64),
            Self::Folder(path) => files.list(path).as_deref().ok().map(hash_listing),
        }
    }
}

impl Stamps {
    /// Each request, and whether it succeeded.
    pub fn requests(&self) -> impl Iterator<Item = (&Request, bool)> {
        self.all.iter().map(|(request, stamp)| (request, stamp.is_some()))
    }

    /// Whether every request still gets the same answer. All are made, so that a recorder sees them.
    pub fn are_current(&self, files: &dyn FileSource) -> bool {
        self.all.iter().filter(|(request, stamp)| request.stamp(files) != *stamp).count() == 0
    }

    /// Notes that the paths start with `folder`, which a later run may know by another name.
    pub fn starting_at(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// With the paths starting from that folder's name in this run. None if one cannot be moved there.
    pub fn in_folder(&self, folder: &Path) -> Option<Self> {
        let moved = |(request, stamp): &(Request, Option<u64>)| {
            let path = match request.path() {
                path if path.is_absolute() && !path.starts_with(&self.folder)
                    || self.folder == folder =>
                {
                    path.into()
                }
                path => folder.join(path.strip_prefix(&self.folder).ok()?),
            };
            Some(match request {
                Request::File(_, limit) => (Request::File(path, *limit), *stamp),
                Request::Folder(_) => (Request::Folder(path), *stamp),
            })
        };
        Some(Self {
            folder: folder.into(),
            all: self.all.iter().map(moved).collect::<Option<_>>()?,
        })
    }

    /// Equal for runs that got the same answers, by whatever paths.
    pub fn answers(&self) -> Vec<Option<u64>> {
        let mut answers = Vec::from_iter(self.all.iter().map(|(_, stamp)| *stamp));
        answers.sort_unstable();
        answers
    }
}

/// Editors keep their spare files under hidden names, which no reader takes.
fn hash_listing(entries: &[Entry]) -> u64 {
    let is_shown = |entry: &&Entry| !entry.name.as_os_str().as_encoded_bytes().starts_with(b".");
    let (mut shown, mut hasher) = (Vec::from_iter(entries.iter().filter(is_shown)), Xxh3::new());
    shown.sort();
    shown.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::MemoryFiles;

    #[test]
    fn an_edit_a_new_member_and_a_file_that_comes_back_are_all_noticed() {
        let files = MemoryFiles::from_iter([("maps/a.tmx", "a"), ("other", "b")]);
        let recorder = Recorder::new(&files);
        assert_eq!(recorder.read("maps/../maps/a.tmx".as_ref(), 9).unwrap(), b"a");
        assert_eq!(recorder.list("./maps".as_ref()).unwrap().len(), 1);
        assert!(recorder.read("lost.tsx".as_ref(), 9).is_err());
        for (path, is_current) in [
            ("maps/a.tmx", false),
            ("maps/b.tmx", false),
            ("lost.tsx", false),
            ("other", true),
            ("maps/.a.tmx.swp", true),
        ] {
            let mut changed = files.clone();
            changed.insert(path, "new");
            assert_eq!(recorder.stamps().are_current(&changed), is_current, "{path}");
        }
    }
}

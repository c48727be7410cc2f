//! Files that are already in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::{Entry, FileSource};

/// Files by their paths. A folder is there if a file is in it.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, or replaces the one at that path.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.0.insert(normal(path.as_ref()), contents.into());
    }

    fn inside(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = normal(folder);
        let from = self.0.range(folder.clone()..);
        from.map_while(move |(path, _)| path.strip_prefix(&folder).ok())
    }
}

impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(all: I) -> Self {
        let mut files = Self::default();
        all.into_iter().for_each(|(path, contents)| files.insert(path, contents));
        files
    }
}

impl FileSource for MemoryFiles {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.0.get(&normal(path)) {
            Some(bytes) if bytes.len() <= limit => Ok(bytes.clone()),
            Some(_) => Err(ErrorKind::FileTooLarge.into()),
            None if self.inside(path).next().is_some() => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entries = BTreeSet::from_iter(self.inside(folder).filter_map(|path| {
            let mut names = path.iter();
            Some(Entry { name: names.next()?.into(), is_folder: names.next().is_some() })
        }));
        if entries.is_empty() {
            Err(ErrorKind::NotFound.into())
        } else {
            Ok(Vec::from_iter(entries))
        }
    }
}

/// Without `.`, and with `..` resolved by name, so that two ways to one file compare equal.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match (part, normal.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

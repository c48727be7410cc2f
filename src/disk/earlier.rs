//! Tells the files that the last build wrote from the user's own, which may share their folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use tilecram_assets::files::Stamps;
use tilecram_core::Outputs;
use tilecram_core::build::{BANK_OPENING, SHARED_OPENING};
use xxhash_rust::xxh3::xxh3_64;

/// The list is a comment in this file, since that outlasts the cache and any one version of tilecram.
pub const DEPFILE: &str = "tilecram.d";
const HEADING: &str = "# The outputs, as hashes of each one's name and contents:";

#[derive(Debug)]
pub struct EarlierOutputs {
    folder: PathBuf,
    /// None, if there was a build but its list is lost.
    hashes: Option<HashMap<u64, u64>>,
}

impl EarlierOutputs {
    pub fn read(folder: &Path) -> Self {
        let text = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let pair = |word: &str| {
            let (name, contents) = word.split_once(':')?;
            u64::from_str_radix(name, 16).ok().zip(u64::from_str_radix(contents, 16).ok())
        };
        let listed = text(DEPFILE).lines().find_map(|line| {
            Some(line.strip_prefix(HEADING)?.split(' ').filter_map(pair).collect())
        });
        let is_first = || !text("shared.asm").starts_with(SHARED_OPENING);
        Self { folder: plain(folder), hashes: listed.or_else(|| is_first().then(HashMap::new)) }
    }

    /// The line that lists `files` for the next build.
    pub fn comment(files: &Outputs) -> String {
        let pair = |(path, bytes)| format!(" {:x}:{:x}", name_hash(path), xxh3_64(bytes));
        format!("{HEADING}{}\n", String::from_iter(files.iter().map(pair)))
    }

    pub fn are_in(&self, folder: &Path) -> bool {
        plain(folder) == self.folder
    }

    pub fn lists(&self, path: &Path) -> bool {
        self.listed_hash(path).is_some()
    }

    /// With the list lost, a file that has an output's name is taken to be that output.
    pub fn may_have(&self, path: &Path) -> bool {
        self.hashes.as_ref().is_none_or(|hashes| {
            self.lists(path) || (path.ends_with(DEPFILE) && !hashes.is_empty())
        })
    }

    /// Removes those that are not among `files`, since a Makefile's wildcard would still find them. One that has been
    /// changed, or that is now an input, is the user's.
    pub fn remove_stale(&self, files: &Outputs, inputs: &Stamps) {
        let inputs = inputs.requests().map(|(request, _)| request.path());
        let kept = inputs.chain(files.iter().map(|(path, _)| path));
        let kept = HashSet::<PathBuf>::from_iter(kept.flat_map(fs::canonicalize));
        for entry in fs::read_dir(Path::new(".").join(&self.folder)).into_iter().flatten().flatten()
        {
            let path = self.folder.join(entry.file_name());
            if fs::canonicalize(&path).is_ok_and(|path| !kept.contains(&path)) && self.wrote(&path)
            {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn wrote(&self, path: &Path) -> bool {
        let contents = || fs::read(path).unwrap_or_default();
        match self.hashes {
            Some(_) => self.listed_hash(path).is_some_and(|hash| hash == xxh3_64(&contents())),
            None => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                name.starts_with("bank")
                    && name.ends_with(".asm")
                    && contents().starts_with(BANK_OPENING.as_bytes())
            }
        }
    }

    fn listed_hash(&self, path: &Path) -> Option<u64> {
        let hashes =
            self.hashes.as_ref().filter(|_| path.parent().is_some_and(|it| self.are_in(it)));
        hashes?.get(&name_hash(path)).copied()
    }
}

/// `output = "."` names the same folder as no path at all.
fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

fn name_hash(path: &Path) -> u64 {
    xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes())
}

//! Tells the files that the last build wrote from the user's own, which may share their folder.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use tilecram_assets::FileSource;
use tilecram_core::Outputs;
use tilecram_core::build::{BANK_OPENING, SHARED_OPENING};
use xxhash_rust::xxh3::xxh3_64;

/// The list is a comment in this file, since that outlasts the cache and any one version of tilecram.
pub const DEPFILE: &str = "tilecram.d";
const HEADING: &str = "# The outputs, as hashes of each one's name and contents:";
/// No output is this long.
const MAX_BYTES: usize = 1 << 30;

#[derive(Debug)]
pub struct EarlierOutputs {
    folder: PathBuf,
    /// None, if there was a build but its list is lost.
    hashes: Option<HashMap<u64, u64>>,
}

impl EarlierOutputs {
    pub fn read(files: &dyn FileSource, folder: &Path) -> Self {
        let text =
            |name: &str| String::from_utf8(contents(files, &folder.join(name))).unwrap_or_default();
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

    pub fn folder(&self) -> &Path {
        &self.folder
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

    /// Whether a file is one of them, and still as it was written.
    pub fn wrote(&self, files: &dyn FileSource, path: &Path) -> bool {
        let contents = || contents(files, path);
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

fn contents(files: &dyn FileSource, path: &Path) -> Vec<u8> {
    files.read(path, MAX_BYTES).unwrap_or_default()
}

/// `output = "."` names the same folder as no path at all.
fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

fn name_hash(path: &Path) -> u64 {
    xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes())
}

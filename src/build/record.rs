//! What the last build read and wrote, so that the next can tell at once that it has nothing to do.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilecram_assets::FileSource;
use tilecram_assets::files::Stamps;
use tilecram_core::build::{self, Project, hash};
use tilecram_core::{Artifacts, Outputs};
use xxhash_rust::xxh3::xxh3_64;

use super::cache::DiskCache;
use crate::disk::Disk;
use crate::manifest::Manifest;
use crate::summary::Summary;

const NAME: &str = "record";

#[derive(Serialize, Deserialize)]
pub struct Record {
    key: u64,
    inputs: Stamps,
    /// Each with its length and hash, by its path from the manifest's folder. The lock is one.
    outputs: BTreeMap<PathBuf, (usize, u64)>,
    summary: build::Summary,
    warnings: Vec<String>,
}

impl Record {
    pub fn new(
        manifest: &Manifest,
        inputs: Stamps,
        files: &Outputs,
        summary: build::Summary,
        warnings: Vec<String>,
    ) -> Self {
        let stamp = |(path, bytes): (_, &[u8])| {
            (manifest.project.relative(path).into(), (bytes.len(), xxh3_64(bytes)))
        };
        Self {
            key: key(manifest),
            inputs,
            outputs: files.iter().map(stamp).collect(),
            summary,
            warnings,
        }
    }

    pub fn load(cache: &DiskCache) -> Option<Self> {
        serde_json::from_slice(&cache.read(NAME)?).ok()
    }

    pub fn store(self, cache: &DiskCache) {
        if let Ok(json) = serde_json::to_vec(&Self { summary: self.summary.unchanged(), ..self }) {
            cache.write(NAME, &json);
        }
    }

    pub fn holds(&self, files: &dyn FileSource, manifest: &Manifest) -> bool {
        let project = &manifest.project;
        // The lock is an input too.
        let source = |path: &Path| if path == project.lock { files } else { &Disk::Files };
        let paths = self.outputs.keys().map(|name| project.folder.join(name));
        self.key == key(manifest)
            && paths.into_iter().all(|path| self.wrote(source(&path), project, &path))
            && self.inputs.are_current(files)
    }

    pub fn summary(&self) -> Summary {
        let artifacts = Artifacts::new(Outputs::default(), &self.summary, self.warnings.clone());
        Summary::new(artifacts, None).with_files(self.summary.files())
    }

    /// Whether a file is an output of that build, and still as it was written.
    fn wrote(&self, files: &dyn FileSource, project: &Project, path: &Path) -> bool {
        let Some(&(length, hash)) = self.outputs.get(project.relative(path)) else { return false };
        files.read(path, length).is_ok_and(|bytes| xxh3_64(&bytes) == hash)
    }
}

fn key(Manifest { file, project, .. }: &Manifest) -> u64 {
    hash((
        file.path(),
        file.text(),
        Vec::from_iter(project.assets.iter().map(|asset| &asset.inputs)),
    ))
}

//! What the last build read and wrote, so that the next can tell at once that it has nothing to do.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Project;
use super::cache::{Shelf, Stamps, hash_file};
use super::files::BANK_OPENING;
use super::summary::Summary;
use crate::outcome::Outcome;
use crate::outputs::{Outputs, TEMPORARY};

#[derive(Serialize, Deserialize)]
pub struct Record {
    key: u64,
    inputs: Stamps,
    /// With the lock.
    outputs: Stamps,
    summary: Summary,
    warnings: Vec<String>,
}

impl Record {
    pub fn load(project: Project) -> Option<Self> {
        project.cache.load(Shelf::Record, "")
    }

    pub fn store(project: Project, files: &Outputs, summary: &Summary, warnings: &[String]) {
        let stamp = |(path, bytes)| (project.manifest.relative(path).into(), Some(xxh3_64(bytes)));
        let record = Self {
            key: key(project),
            inputs: project.cache.seen(),
            outputs: files.iter().map(stamp).collect(),
            summary: summary.unchanged(),
            warnings: warnings.into(),
        };
        project.cache.store(Shelf::Record, "", &record);
    }

    pub fn holds(&self, project: Project) -> bool {
        self.key == key(project)
            && project.cache.is_settled(&self.outputs)
            && project.cache.is_current(&self.inputs)
    }

    pub fn outcome(&self) -> anyhow::Result<Outcome> {
        self.summary.outcome(self.warnings.clone())
    }
}

fn key(project: Project) -> u64 {
    let manifest = project.manifest;
    let matched = Vec::from_iter(manifest.assets.iter().map(|asset| &asset.inputs));
    project.cache.key((manifest.file.path(), manifest.file.text(), matched, &manifest.folders))
}

/// Removes what earlier builds wrote and this one did not, which a Makefile's wildcard would still find.
pub fn remove_stale(project: Project, last: Option<&Record>, files: &Outputs) {
    let manifest = project.manifest;
    let current = HashSet::<&Path>::from_iter(files.iter().map(|(path, _)| path));
    for entry in fs::read_dir(&manifest.output).into_iter().flatten().flatten() {
        let (path, name) = (manifest.output.join(entry.file_name()), entry.file_name());
        if current.contains(&*path) || !path.is_file() {
            continue;
        }
        let stamp = last.and_then(|last| last.outputs.get(manifest.relative(&path)));
        let is_bank = name.to_string_lossy().starts_with("bank")
            && path.extension().is_some_and(|ending| ending == "asm")
            && fs::read(&path).is_ok_and(|bytes| bytes.starts_with(BANK_OPENING.as_bytes()));
        let is_leftover = name.to_string_lossy().starts_with(TEMPORARY);
        if is_bank {
            let _ = fs::remove_file(path.with_extension("bin"));
        }
        if is_bank || is_leftover || stamp.is_some_and(|&stamp| stamp == hash_file(&path)) {
            let _ = fs::remove_file(&path);
        }
    }
}

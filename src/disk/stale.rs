//! What an earlier build wrote, and this one does not.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tilecram_assets::files::Stamps;
use tilecram_core::Outputs;

use super::Disk;
use crate::manifest::EarlierOutputs;

/// Removes the earlier outputs that are not among `files`, since a Makefile's wildcard would still find them. One that has been
/// changed, or that is now an input, is the user's.
pub fn remove_stale(earlier: &EarlierOutputs, files: &Outputs, inputs: &Stamps) {
    let inputs = inputs.requests().map(|(request, _)| request.path());
    let kept = inputs.chain(files.iter().map(|(path, _)| path));
    let kept = HashSet::<PathBuf>::from_iter(kept.flat_map(fs::canonicalize));
    for entry in fs::read_dir(Path::new(".").join(earlier.folder())).into_iter().flatten().flatten()
    {
        let path = earlier.folder().join(entry.file_name());
        if fs::canonicalize(&path).is_ok_and(|path| !kept.contains(&path))
            && earlier.wrote(&Disk::Files, &path)
        {
            let _ = fs::remove_file(path);
        }
    }
}

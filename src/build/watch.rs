//! `--watch`: builds again whenever an input is saved.
//!
//! It polls, which works on network drives too, and is not fooled by editors that save by renaming.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use crate::cli::{complain, deliver};
use crate::flags::Usage;
use crate::outcome::Outcome;

/// Files must also stay as they are for this long before a build starts.
const PAUSE: Duration = Duration::from_millis(100);
/// The most files of the project's folder that are watched after a failure.
const MAX_SUSPECTS: usize = 4096;

type Dates = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub fn run(manifest: &Path, mut retrain: Option<&[String]>, json: bool) -> anyhow::Result<Outcome> {
    let mut inputs = vec![manifest.to_owned(), super::lock::Lock::path(manifest)];
    let (mut last_error, mut is_first) = (None, true);
    let mut seen = dates(&inputs);
    loop {
        let built = super::build(manifest, retrain, &mut inputs);
        inputs.sort();
        inputs.dedup();
        let suspects = if built.is_err() { suspects(manifest) } else { Vec::new() };
        let watched = [&inputs[..], &suspects].concat();
        // Dates from before the build are kept, so that a save during it starts another. After a success so does a file
        // that is new to the list, since that build is quick.
        let now = dates(&watched).into_iter();
        seen = Dates::from_iter(now.map(|(path, date)| {
            let date = seen.get(&path).copied().unwrap_or(date.filter(|_| built.is_err()));
            (path, date)
        }));
        match built {
            Ok(outcome) => {
                let is_idle = outcome.json["changed"].as_array().is_some_and(Vec::is_empty);
                if last_error.take().is_some() || is_first || !is_idle {
                    deliver(outcome, json)?;
                }
                (retrain, is_first) = (None, false);
            }
            Err(error) if error.is::<Usage>() => return Err(error),
            Err(error) => {
                let error = format!("{error:#}\nThe outputs stay as they are until the next save.");
                if last_error.as_ref() != Some(&error) {
                    complain("error", &error);
                }
                last_error = Some(error);
            }
        }
        seen = wait(&watched, seen);
    }
}

/// Returns once something has changed, and then stopped changing.
fn wait(paths: &[PathBuf], mut seen: Dates) -> Dates {
    let mut has_changed = false;
    loop {
        sleep(PAUSE);
        let now = dates(paths);
        if has_changed && now == seen {
            return now;
        }
        has_changed |= now != seen;
        seen = now;
    }
}

fn dates(paths: &[PathBuf]) -> Dates {
    let date = |path: &PathBuf| {
        let file = fs::metadata(Path::new(".").join(path)).ok();
        (path.clone(), file.and_then(|file| Some((file.modified().ok()?, file.len()))))
    };
    paths.iter().map(date).collect()
}

/// A reader that fails does not say which other files it wanted, so the cure may be anywhere in the project.
fn suspects(manifest: &Path) -> Vec<PathBuf> {
    let mut paths = vec![Path::new(".").join(manifest.parent().unwrap_or(Path::new("")))];
    let mut next = 0;
    while let Some(folder) = paths.get(next).filter(|_| paths.len() < MAX_SUSPECTS) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_SUSPECTS);
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        paths.extend(Vec::from_iter(shown.map(|entry| entry.path())));
        next += 1;
    }
    paths
}

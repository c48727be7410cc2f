//! `--watch`: builds again whenever an input is saved.
//!
//! It polls, which works on network drives too, and is not fooled by editors that save by renaming.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use tilecram_assets::FileSource;
use tilecram_assets::files::Recorder;
use tilecram_core::Usage;

use crate::disk::Disk;
use crate::summary::Summary;
use crate::terminal::{complain, show};

/// Files must also stay as they are for this long before a build starts.
const PAUSE: Duration = Duration::from_millis(100);

type Dates = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// `build` is told whether none has succeeded yet.
pub fn run(
    build: impl Fn(&dyn FileSource, bool) -> anyhow::Result<Summary>,
    json: bool,
) -> anyhow::Result<Summary> {
    let (mut last_error, mut is_first, mut seen) = (None, true, Dates::new());
    loop {
        let files = Recorder::new(&Disk::Files);
        let built = build(&files, is_first);
        let stamps = files.stamps();
        let watched =
            Vec::from_iter(stamps.requests().map(|(request, _)| request.path().to_owned()));
        // Dates from before the build are kept, so that a save during it starts another. So does a file that is new to the
        // list, since that build is quick.
        seen = Dates::from_iter(watched.iter().cloned().map(|path| {
            let date = seen.get(&path).copied().flatten();
            (path, date)
        }));
        match built {
            Ok(summary) => {
                let is_idle = summary.value()["changed"].as_array().is_some_and(Vec::is_empty);
                if last_error.take().is_some() || is_first || !is_idle {
                    show(&summary, json)?;
                }
                is_first = false;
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

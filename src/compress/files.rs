//! Files and pipes. `-` names standard input or output.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use serde::Serialize;
use tilecram_codec::stream::MAX_INPUT;

use crate::outcome::Outcome;
use crate::outputs::Outputs;

pub fn is_pipe(path: &Path) -> bool {
    path == Path::new("-")
}

/// An input, as messages name it.
pub fn name(path: &Path) -> String {
    if is_pipe(path) { "standard input".into() } else { path.display().to_string() }
}

/// Reads what is to be packed.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_at_most(path, MAX_INPUT)
}

pub fn read_at_most(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let enough = limit as u64 + 1;
    let read = if is_pipe(path) {
        io::stdin().take(enough).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(enough).read_to_end(&mut bytes))
    };
    read.with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(bytes.len() <= limit, "{} is over the limit of {limit} bytes; split it", name(path));
    Ok(bytes)
}

pub fn outcome(
    path: &Path,
    bytes: Vec<u8>,
    summary: &(impl Serialize + Display),
) -> anyhow::Result<Outcome> {
    let mut outcome = Outcome::new(Outputs::default(), summary)?;
    if is_pipe(path) {
        outcome.piped = Some(bytes);
    } else {
        outcome.files.add(path, bytes);
    }
    Ok(outcome)
}

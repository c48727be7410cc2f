//! What a command made. Writing and printing it are left to the front end.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};
use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;

use crate::report::Edit;

/// The version of the `--json` summaries. Adding a key does not change it.
const SCHEMA: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct Artifacts {
    pub files: Outputs,
    pub warnings: Vec<String>,
    /// The summary for people.
    pub text: String,
    /// The summary for programs.
    pub json: Value,
    /// A map's first screens as the machine shows them, if it has `--draw` or a demo.
    pub previews: Vec<Grid<Rgba>>,
}

impl Artifacts {
    /// `summary` is a struct: its fields are the JSON keys, and its `Display` is the text.
    pub fn new(
        files: Outputs,
        summary: &(impl Serialize + Display),
        warnings: Vec<String>,
    ) -> Self {
        let mut json = Map::from_iter([("schema".to_owned(), SCHEMA.into())]);
        let Ok(Value::Object(fields)) = serde_json::to_value(summary) else {
            unreachable!("a summary is a struct whose maps have text for keys");
        };
        json.extend(fields);
        Self { files, warnings, text: summary.to_string(), json: json.into(), previews: Vec::new() }
    }

    /// With the edits that a report suggests, if one was made.
    pub(crate) fn with_edits(mut self, edits: Option<Vec<Edit>>) -> Self {
        if let Some(edits) = edits {
            self.json["edits"] = serde_json::to_value(edits).expect("an edit is plain data");
        }
        self
    }
}

/// Files that are written together or not at all.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    files: Vec<(PathBuf, Vec<u8>, Existing)>,
}

/// What to do if a file is there already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Unless the command read it: `level.bin -o level` is an easy slip, and would lose the user's file.
    Replace,
    /// The same, but it may be this input, since changing that is what the user asked for.
    ReplaceInput(PathBuf),
    /// The user may have edited it since it was written, so it must have the same contents.
    KeepEdits,
    /// It is not known to be an earlier output, so the same goes for it.
    KeepUsers,
}

impl Outputs {
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.add_as(Existing::Replace, path, contents);
    }

    pub fn add_as(
        &mut self,
        existing: Existing,
        path: impl Into<PathBuf>,
        contents: impl Into<Vec<u8>>,
    ) {
        self.files.push((path.into(), contents.into(), existing));
    }

    pub fn append(&mut self, other: Self) {
        self.files.extend(other.files);
    }

    /// Makes each file for which `is_users` holds [`Existing::KeepUsers`].
    pub fn keep(&mut self, is_users: impl Fn(&Path) -> bool) {
        for (_, _, existing) in self.files.iter_mut().filter(|(path, ..)| is_users(path)) {
            *existing = Existing::KeepUsers;
        }
    }

    /// Takes a file out, if it is here.
    pub fn remove(&mut self, path: &Path) -> Option<Vec<u8>> {
        let position = self.iter().position(|(other, _)| other == path)?;
        Some(self.files.remove(position).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.with_policies().map(|(path, contents, _)| (path, contents))
    }

    pub fn with_policies(&self) -> impl Iterator<Item = (&Path, &[u8], &Existing)> {
        self.files.iter().map(|(path, contents, existing)| (&**path, &**contents, existing))
    }

    /// As summaries list them.
    pub fn names(&self) -> Vec<String> {
        self.iter().map(|(path, _)| path.display().to_string()).collect()
    }
}

/// `PREFIX.ending`. Unlike `with_extension`, it keeps a dot in the prefix, as in `level.1`.
pub fn with_ending(prefix: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(prefix);
    name.push(".");
    name.push(ending);
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_in_the_prefix_stays() {
        assert_eq!(with_ending(Path::new("out/level.1"), "asm"), Path::new("out/level.1.asm"));
    }
}

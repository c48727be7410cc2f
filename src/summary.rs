//! What a command did.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tilecram_core::Artifacts;

/// What a command did. It displays as the text that the program prints.
#[derive(Clone, Debug)]
pub struct Summary {
    files: Vec<PathBuf>,
    piped: Option<Vec<u8>>,
    warnings: Vec<String>,
    text: String,
    json: String,
    value: Value,
}

impl Summary {
    pub(crate) fn new(artifacts: Artifacts, piped: Option<Vec<u8>>) -> Self {
        let Artifacts { files, warnings, text, json: value, .. } = artifacts;
        let files = files.iter().map(|(path, _)| path.into()).collect();
        Self { files, piped, warnings, text, json: value.to_string(), value }
    }

    /// For a build, whose files may all have been there already.
    pub(crate) fn with_files(self, files: &[String]) -> Self {
        Self { files: files.iter().map(PathBuf::from).collect(), ..self }
    }

    pub(crate) fn value(&self) -> &Value {
        &self.value
    }

    /// What `--json` would print.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The files that the command wrote, or found already right.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// What the program would print after `warning:`.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The data of a command whose output is `-`.
    pub fn piped(&self) -> Option<&[u8]> {
        self.piped.as_deref()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

//! What a command made. Commands return this, and leave the printing and writing to their caller.

use std::fmt::Display;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::outputs::Outputs;

/// The version of the `--json` summaries. Adding a key does not change it.
const SCHEMA: u32 = 1;

#[derive(Debug, Default)]
pub struct Outcome {
    pub files: Outputs,
    /// Those that `build` has written for itself.
    pub written: Vec<PathBuf>,
    /// Data for standard output, when the user asked for a pipe.
    pub piped: Option<Vec<u8>>,
    pub warnings: Vec<String>,
    /// The summary for people.
    pub text: String,
    /// The summary for programs.
    pub json: Value,
}

impl Outcome {
    /// `summary` is a struct: its fields are the JSON keys, and its `Display` is the text.
    pub fn new(files: Outputs, summary: &(impl Serialize + Display)) -> anyhow::Result<Self> {
        let mut json = Map::from_iter([("schema".to_owned(), SCHEMA.into())]);
        json.extend(serde_json::from_value::<Map<String, Value>>(serde_json::to_value(summary)?)?);
        Ok(Self { files, text: summary.to_string(), json: json.into(), ..Self::default() })
    }
}

//! What the page asks, and what it is told, as JSON.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tilecram_asm::Dialect;
use tilecram_core::Outputs;
use tilecram_target::Target;

use crate::host;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    /// Those after `tilecram`.
    pub words: Vec<String>,
    /// Of the user's files, in the order that their contents were handed over.
    pub paths: Vec<String>,
    /// Build a manifest with the least effort, for which the program has no flag.
    pub is_draft: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Message {
    Choices { machines: Vec<Machine>, assemblers: Vec<&'static str> },
    Progress { step: &'static str, done: usize, total: usize },
    Outcome(Outcome),
    Crash { message: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Machine {
    name: &'static str,
    title: &'static str,
    has_decoders: bool,
    /// Where a program usually starts.
    org: Option<usize>,
    /// The ending of a demo's name.
    demo: Option<&'static str>,
}

#[derive(Default, Serialize)]
pub struct Outcome {
    pub error: Option<String>,
    pub text: String,
    pub warnings: Vec<String>,
    pub files: Vec<File>,
    /// What the machine will show or, with an error, the input with the faults marked.
    pub pictures: Vec<File>,
    /// Inputs to ask the user for.
    pub missing: Vec<String>,
}

#[derive(Serialize)]
pub struct File {
    path: String,
    /// The number of its contents among those attached.
    attachment: usize,
}

pub struct Failure {
    pub message: String,
    pub marks: Option<Outputs>,
}

impl Message {
    pub fn choices() -> Self {
        let machine = |&target: &Target| Machine {
            name: target.name(),
            title: target.title,
            has_decoders: target.processor.is_some(),
            org: (target.container.as_ref().map(|container| container.org()))
                .or(target.processor.as_ref().map(|processor| processor.banks.org.into())),
            demo: target.container.as_ref().map(|container| container.ending),
        };
        Self::Choices {
            machines: Target::ALL.iter().map(machine).collect(),
            assemblers: Dialect::ALL.map(Dialect::name).into(),
        }
    }
}

/// Hands the files' contents to the page, so that they need not go through JSON.
pub fn attach(files: &Outputs) -> Vec<File> {
    let paths = files.names().into_iter().zip(files.iter());
    paths.map(|(path, (_, bytes))| File { path, attachment: host::attach(bytes) }).collect()
}

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        let message = format!("{error:#}");
        // Only clap starts its messages so.
        Self { message: message.trim_start_matches("error: ").into(), marks: None }
    }
}

impl From<Failure> for Outcome {
    fn from(Failure { message, marks }: Failure) -> Self {
        Self {
            error: Some(message),
            pictures: attach(&marks.unwrap_or_default()),
            ..Self::default()
        }
    }
}

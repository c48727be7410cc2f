//! Outside commands, for a game's private format. Only a front end can run them.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::{fmt, io};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub program: String,
    pub arguments: Vec<String>,
    /// Where it runs, which is the slot list's folder.
    pub folder: PathBuf,
}

pub trait Commands: Sync {
    /// What `command` makes of `input`, if that is at most `limit` bytes.
    fn run(&self, command: &Command, input: &[u8], limit: usize) -> Result<Vec<u8>, CommandError>;
}

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error(
        "was not run, since a slot list may come from anyone; if you trust it, give --allow-commands"
    )]
    NotAllowed,
    #[error("could not be run: {0}")]
    Io(#[from] io::Error),
    #[error("failed ({status}){}{said}", if said.is_empty() { "" } else { ":\n" })]
    Failed { status: ExitStatus, said: String },
    #[error("gave more than the limit of {0} bytes")]
    TooLong(usize),
    #[error(
        "gave no bytes; it must write them to standard output, or to the file that {{out}} stands for"
    )]
    NoOutput,
}

/// Refuses every command.
#[derive(Clone, Copy, Debug)]
pub struct NoCommands;

impl Commands for NoCommands {
    fn run(&self, _: &Command, _: &[u8], _: usize) -> Result<Vec<u8>, CommandError> {
        Err(CommandError::NotAllowed)
    }
}

impl Command {
    /// One word is split at its spaces, and several are taken as they are. Nothing if there is no program.
    pub(crate) fn new(words: &[String], folder: &Path) -> Option<Self> {
        let words = match words {
            [line] => line.split_whitespace().map(String::from).collect(),
            _ => words.to_vec(),
        };
        let (program, arguments) = words.split_first()?;
        Some(Self { program: program.clone(), arguments: arguments.into(), folder: folder.into() })
    }
}

/// As a list, so that each word's ends and any hidden characters show.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entry(&self.program).entries(&self.arguments).finish()
    }
}

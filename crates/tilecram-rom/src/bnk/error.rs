//! Why a bank could not be read or changed.

use std::path::PathBuf;

use tilecram_assets::files::ReadError;
use tilecram_assets::picture;

use super::bank::BankError;
use super::entry::{Damage, EntryError};

/// The most pixels extracted at once, since all the pictures are in memory before any is written.
pub const MAX_EXTRACTED: usize = 1 << 29;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{}: {problem}", path.display())]
    Bank { path: PathBuf, problem: Problem },
    #[error(transparent)]
    Picture(#[from] picture::Error),
    #[error("{}: {cause}", path.display())]
    Entry { path: PathBuf, cause: EntryError },
    #[error("{} has no name before its first dot; rename it", .0.display())]
    NoName(PathBuf),
    #[error("{} and {} would both be the entry {name:?}; rename one", first.display(), second.display())]
    SameName { first: PathBuf, second: PathBuf, name: String },
}

/// With the bank itself, or with what was asked of it.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Layout(#[from] BankError),
    #[error("the entry {name:?} is damaged: {damage}")]
    Damaged { name: String, damage: Damage },
    #[error("there is no entry called {0:?}; `tilecram bnk list` shows the names")]
    NoEntry(String),
    #[error(
        "{0} pixels are more than the {MAX_EXTRACTED} that are extracted at once; name some of the entries"
    )]
    TooMany(usize),
}

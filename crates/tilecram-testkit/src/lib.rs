//! What the tests of tilecram share: scratch folders, the corpus, outside emulators.

pub mod assemblers;
pub mod clips;
mod disk;
pub mod libretro;
pub mod machines;
mod scratch;
pub mod toolchains;

use std::path::{Path, PathBuf};

pub use disk::Disk;
pub use scratch::{Ran, Scratch};

/// A path inside this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A path inside the corpus of other people's files, which `TILECRAM_CORPUS` names.
///
/// Tests that call this are ignored by default and have `corpus` in their name, which is how `scripts/test` leaves
/// them out when there is no corpus.
pub fn corpus(path: &str) -> PathBuf {
    let folder =
        std::env::var_os("TILECRAM_CORPUS").expect("set TILECRAM_CORPUS to the corpus folder");
    Path::new(&folder).join(path)
}

//! What every step of a build works with.

use rayon::prelude::*;
use tilecram_assets::FileSource;

use super::cache::Cache;
use super::project::Project;
use super::tilesets::Tilesets;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub project: &'a Project,
    pub files: &'a dyn FileSource,
    pub cache: &'a dyn Cache,
    pub tilesets: &'a Tilesets,
}

/// The error is always the first one in the manifest, whichever thread came to one first.
pub(super) fn in_order<T: Send, E: Send>(
    results: impl ParallelIterator<Item = Result<T, E>>,
) -> Result<Vec<T>, E> {
    Vec::from_par_iter(results).into_iter().collect()
}

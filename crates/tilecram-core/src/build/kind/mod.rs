//! What the build asks of each kind of asset.

mod block;
mod file;
mod map;
mod picture;
mod scene;

use tilecram_assets::FileSource;

use super::error::Problem;
use super::lock::Saved;
use super::piece::Compiled;
use super::project::{Content, Entry, Project};
use crate::asset::Asset;

/// Follows the `saved` plans or, without any, searches.
pub fn compile<'a>(
    files: &dyn FileSource,
    project: &'a Project,
    entry: &'a Entry,
    saved: &[Saved],
) -> Result<Compiled<'a>, Problem> {
    let prefix = project.stem(&entry.name);
    match &entry.content {
        Content::Raw(path) => file::raw(files, path),
        Content::Compiled(asset) => match &**asset {
            Asset::Map(options) => map::compile(files, project, options, prefix, saved),
            Asset::Picture(options) => picture::compile(files, project.target, options, &prefix),
            Asset::Scene(options) => scene::compile(files, project, options, saved),
            Asset::File(options) => file::compile(files, project.target, options),
        },
    }
}

//! What the build asks of each kind of asset.

mod block;
mod file;
mod loader;
mod map;
mod picture;
mod scene;
mod tileset;

use super::context::Context;
use super::error::Problem;
use super::lock::Saved;
use super::piece::Compiled;
use super::project::{Content, Entry};
use crate::asset::Asset;
use crate::map::{Request, Set};

/// Follows the `saved` plans or, without any, searches.
pub fn compile<'a>(
    context: Context,
    entry: &'a Entry,
    saved: &[Saved],
) -> Result<Compiled<'a>, Problem> {
    let Context { project, files, tilesets, .. } = context;
    let (target, prefix, sharing) =
        (project.target, &project.stem(&entry.name), tilesets.of(&entry.name));
    match &entry.content {
        Content::Raw(path) => file::raw(files, path),
        Content::Tileset(options) => {
            tileset::compile(files, Request { target, options, prefix, sharing })
        }
        Content::Compiled(asset) => match &**asset {
            Asset::Map(options) => {
                let set = Set::read(files, Request { target, options, prefix, sharing })?;
                map::compile(files, project, (options, set), prefix.clone(), saved)
            }
            Asset::Picture(options) => picture::compile(files, target, options, prefix),
            Asset::Scene(options) => scene::compile(files, project, options, saved),
            Asset::File(options) => file::compile(files, target, options),
        },
    }
}

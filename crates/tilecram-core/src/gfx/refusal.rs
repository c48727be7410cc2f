//! Turns a failed conversion into advice, and a picture of where it failed.

use std::path::Path;

use tilecram_gfx::misfit::{Misfit, Problem};
use tilecram_gfx::{Mode, Options, Source};

use super::{Error, numbered};
use crate::artifacts::{Outputs, with_ending};
use crate::options::Usage;

/// `chose_indices` is whether it was the user who asked to keep them.
pub fn explain(
    error: tilecram_gfx::Error,
    sources: &[Source],
    options: &Options,
    chose_indices: bool,
    prefix: &Path,
) -> Error {
    match error {
        tilecram_gfx::Error::Misfit(misfit) => Error::Misfit {
            advice: advice(&misfit.problem, options, chose_indices),
            marks: marks(&misfit, sources, prefix),
            misfit: misfit.into(),
        },
        tilecram_gfx::Error::Format(_)
        | tilecram_gfx::Error::TileSize(_)
        | tilecram_gfx::Error::Options(_) => Usage(error.to_string()).into(),
        other => other.into(),
    }
}

fn advice(problem: &Problem, options: &Options, chose_indices: bool) -> Option<&'static str> {
    let layouts = options.target.video.chip.layouts(Mode::Tiles);
    let has_deeper = layouts.iter().any(|layout| layout.depth() == 8)
        && !options.mode.is_some_and(Mode::is_sprites)
        && options.depth.is_none();
    Some(match problem {
        Problem::NotInTileset(_) => "add them to the tileset, or leave out --tileset",
        Problem::Priority => return None,
        Problem::AreaColours { .. } | Problem::Bright
            if options.mode == Some(Mode::SoftwareSprites) =>
        {
            "transparent pixels count as the paper, which --backdrop names; --lossy changes colours to fit"
        }
        Problem::NumberedTiles { .. } if !options.keep_tiles => {
            "without --tile-size, equal tiles are merged one by one"
        }
        Problem::NumberedTiles { .. } => {
            "without --keep-tiles, or with --minimize tiles for a file of tiles, equal ones are merged"
        }
        _ if chose_indices => "without --keep-indices, tilecram chooses the palettes",
        _ if options.lossy.is_some() => return None,
        Problem::Tiles { .. } => "--lossy merges the closest tiles for you",
        _ if has_deeper => {
            "--depth 8 allows 255 colours anywhere, and --lossy changes colours to fit"
        }
        _ => "--lossy changes colours to fit",
    })
}

fn marks(misfit: &Misfit, sources: &[Source], prefix: &Path) -> Outputs {
    let mut files = Outputs::default();
    for (number, source) in sources.iter().enumerate() {
        if let Some(marked) = misfit.marked(number, &source.picture) {
            let ending = numbered("errors.png", number, sources.len());
            files.add(with_ending(prefix, &ending), marked.to_png());
        }
    }
    files
}

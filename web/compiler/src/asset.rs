//! `map`, `gfx` and `scene`.

use std::path::Path;

use tilecram_assets::files::MemoryFiles;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{FileSource, Grid};
use tilecram_core::{Artifacts, Asset, Outputs, Progress, gfx};
use tilecram_options::commands::Job;

use crate::messages::{Failure, Outcome, attach};

pub fn compile(
    files: &dyn FileSource,
    Job { asset, output }: Job,
    progress: Progress,
) -> Result<Outcome, Failure> {
    let Artifacts { files, warnings, text, previews, .. } =
        tilecram_core::compile(files, &asset, &output, progress).map_err(|error| Failure {
            message: error.to_string(),
            marks: error.marks().cloned(),
        })?;
    let pictures = match asset {
        Asset::Picture(_) => redrawn(&files, &output.prefix)?,
        _ => as_pngs(previews),
    };
    Ok(Outcome {
        files: attach(&files),
        pictures: attach(&pictures),
        text,
        warnings,
        ..Outcome::default()
    })
}

fn as_pngs(screens: Vec<Grid<Rgba>>) -> Outputs {
    let mut files = Outputs::default();
    for (number, pixels) in screens.into_iter().enumerate() {
        files.add(format!("screen {number}.png"), Picture::Direct(pixels).to_png());
    }
    files
}

/// As `gfx --reverse --machine-colours` draws them, from the very bytes that the machine gets.
fn redrawn(converted: &Outputs, prefix: &Path) -> Result<Outputs, Failure> {
    let options = gfx::ReverseOptions {
        prefix: prefix.into(),
        machine_colours: true,
        search: Default::default(),
    };
    Ok(gfx::reverse(&MemoryFiles::from_iter(converted.iter()), &options, "picture".as_ref())?.files)
}

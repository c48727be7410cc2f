//! Turns a failed conversion into advice, and a picture of where it failed.

use anyhow::anyhow;
use tilecram_gfx::Error;
use tilecram_gfx::misfit::{Misfit, Problem};

use super::{Args, Pictures, numbered};
use crate::flags::Usage;
use crate::outputs::{Outputs, with_ending};
use crate::target::Target;

pub fn explain(error: Error, pictures: &Pictures, args: &Args, target: Target) -> anyhow::Error {
    match error {
        Error::Misfit(misfit) => {
            let advice =
                advice(&misfit.problem, args, target).map(|advice| format!("\n  {advice}"));
            anyhow!("{misfit}{}{}", advice.unwrap_or_default(), mark(&misfit, pictures, args))
        }
        Error::Format(_) | Error::Options(_) => Usage(error.to_string()).into(),
        other => other.into(),
    }
}

fn advice(problem: &Problem, args: &Args, target: Target) -> Option<&'static str> {
    let has_deeper = matches!(target, Target::Snes | Target::Gba)
        && args.shape.sprites.is_none()
        && args.shape.depth.is_none();
    Some(match problem {
        _ if args.colours.keep_indices => "without --keep-indices, tilecram chooses the palettes",
        _ if args.fit.lossy => return None,
        Problem::Tiles { .. } => "--lossy merges the closest tiles for you",
        _ if has_deeper => {
            "--depth 8 allows 255 colours anywhere, and --lossy changes colours to fit"
        }
        _ => "--lossy changes colours to fit",
    })
}

/// The one thing written on failure, as it belongs to the message. Returns the line that says so.
fn mark(misfit: &Misfit, pictures: &Pictures, args: &Args) -> String {
    let mut files = Outputs::default();
    for (number, source) in pictures.sources.iter().enumerate() {
        if let Some(marked) = misfit.marked(number, &source.picture) {
            let ending = numbered("errors.png", number, pictures.sources.len());
            files.add(with_ending(&args.output, &ending), marked.to_png());
        }
    }
    let paths: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    match files.spare(&args.inputs).and_then(|()| files.write()) {
        Ok(()) if paths.is_empty() => String::new(),
        Ok(()) => format!("\n  the places are marked in {}", paths.join(", ")),
        Err(error) => format!("\n  the places could not be marked: {error}"),
    }
}

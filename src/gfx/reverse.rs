//! `gfx --reverse`: the hardware's files back to PNG.

use std::fmt;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use tilecram_assets::picture::MAX_PIXELS;
use tilecram_gfx::files::VERSION;
use tilecram_gfx::{Description, Files, Part};

use super::numbered;
use crate::inputs;
use crate::outcome::Outcome;
use crate::outputs::{Outputs, with_ending};

/// The ending of the file that spares the user repeating the flags.
pub const DESCRIPTION: &str = "gfx.json";
const MAX_DESCRIPTION_BYTES: usize = 4 << 20;
/// No pixel takes more than two bytes.
const MAX_PART_BYTES: usize = 2 * MAX_PIXELS;

#[derive(Debug, Serialize)]
struct Summary {
    files: Vec<String>,
}

pub fn run(prefix: &Path, output: &Path) -> anyhow::Result<Outcome> {
    let description = read_description(&with_ending(prefix, DESCRIPTION))?;
    let name = || prefix.display().to_string();
    let mut data = Files::default();
    for part in Part::of(&description.format().with_context(name)?) {
        data.set(part, inputs::read(&with_ending(prefix, part.ending()), MAX_PART_BYTES)?);
    }
    let pictures = description.pictures(&data).with_context(name)?;
    let is_png = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    let mut files = Outputs::default();
    for (number, picture) in pictures.iter().enumerate() {
        let ending = numbered("png", number, pictures.len());
        let path = match (is_png, pictures.len()) {
            (true, 1) => output.into(),
            (true, _) => output.with_extension(ending),
            (false, _) => with_ending(output, &ending),
        };
        files.add(path, picture.to_png());
    }
    let summary =
        Summary { files: files.iter().map(|(path, _)| path.display().to_string()).collect() };
    Outcome::new(files, &summary)
}

fn read_description(path: &Path) -> anyhow::Result<Description> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = inputs::read(path, MAX_DESCRIPTION_BYTES)
        .context("--reverse takes the prefix that was given to -o")?;
    let (text, name) = (encoding_rs::UTF_8.decode(&bytes).0, path.display());
    let Versioned { version } = serde_json::from_str(&text).with_context(|| name.to_string())?;
    ensure!(
        version <= VERSION,
        "{name} is in format version {version}, and this tilecram reads up to {VERSION}; use a newer one"
    );
    let description: Description = serde_json::from_str(&text).with_context(|| name.to_string())?;
    let pixels = description
        .pictures
        .iter()
        .map(|outline| outline.size.area())
        .fold(0, usize::saturating_add);
    ensure!(
        (1..=MAX_PIXELS).contains(&pixels),
        "{name} describes {pixels} pixels, and the limits are 1 and {MAX_PIXELS}"
    );
    Ok(description)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}

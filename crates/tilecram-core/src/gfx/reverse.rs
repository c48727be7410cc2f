//! `gfx --reverse`: the hardware's files back to PNG.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilecram_assets::picture::MAX_PIXELS;
use tilecram_assets::{FileSource, files};
use tilecram_gfx::components::VERSION;
use tilecram_gfx::{Component, Components, Conversion, Description};

use super::{Error, numbered, unused};
use crate::artifacts::{Artifacts, Outputs, with_ending};
use crate::options::SearchOptions;

/// The ending of the file that spares the user repeating the flags.
pub const DESCRIPTION: &str = "gfx.json";
const MAX_DESCRIPTION_BYTES: usize = 4 << 20;
/// No pixel takes more than two bytes.
const MAX_COMPONENT_BYTES: usize = 2 * MAX_PIXELS;

/// What the user asks of `--reverse`.
#[derive(Clone, Debug)]
pub struct ReverseOptions {
    /// Where the conversion was written.
    pub prefix: PathBuf,
    /// Show the machine's colours, and not the artist's that they stand for.
    pub machine_colours: bool,
    /// These are accepted, but only earn a warning.
    pub search: SearchOptions,
}

#[derive(Debug, Serialize)]
struct Summary {
    files: Vec<String>,
}

/// The text of that file.
pub(super) fn describe(conversion: &Conversion) -> String {
    serde_json::to_string_pretty(&conversion.description).expect("a description is plain data")
        + "\n"
}

/// Draws the files of an earlier conversion.
pub fn reverse(
    source: &dyn FileSource,
    options: &ReverseOptions,
    output: &Path,
) -> Result<Artifacts, Error> {
    let prefix = &options.prefix;
    let mut description = read_description(source, &with_ending(prefix, DESCRIPTION))?;
    if options.machine_colours {
        description.colours.clear();
    }
    let failed = |cause| Error::Redraw { name: prefix.display().to_string(), cause };
    let mut data = Components::default();
    for component in Component::of(&description.format().map_err(|cause| failed(cause.into()))?) {
        data.set(
            component,
            files::read(source, &with_ending(prefix, component.ending()), MAX_COMPONENT_BYTES)?,
        );
    }
    let pictures = description.pictures(&data).map_err(failed)?;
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
    let summary = Summary { files: files.names() };
    Ok(Artifacts::new(files, &summary, unused::reverse_flags(&options.search)))
}

fn read_description(source: &dyn FileSource, path: &Path) -> Result<Description, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = files::read(source, path, MAX_DESCRIPTION_BYTES).map_err(Error::NoDescription)?;
    let (text, name) = (encoding_rs::UTF_8.decode(&bytes).0, path.display().to_string());
    let damaged = |cause| Error::Description { name: name.clone(), cause };
    let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
    if version > VERSION {
        return Err(Error::NewerDescription { name, version });
    }
    let description: Description = serde_json::from_str(&text).map_err(damaged)?;
    let pixels = description
        .pictures
        .iter()
        .map(|outline| outline.size.area())
        .fold(0, usize::saturating_add);
    if !(1..=MAX_PIXELS).contains(&pixels) {
        return Err(Error::DescribedPixels { name, pixels });
    }
    Ok(description)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "wrote {}", self.files.join(", "))
    }
}

//! Pictures to tiles, palettes and maps, and back.

mod compiled;
mod containers;
mod convert;
mod drawing;
mod edits;
mod error;
mod listing;
mod options;
mod packing;
mod palette;
mod pictures;
mod portable;
mod refusal;
mod report;
mod reverse;
mod summary;
mod unused;
mod warnings;

use tilecram_assets::FileSource;
use tilecram_gfx::Component;

pub(crate) use self::compiled::Compiled;
pub use self::error::Error;
pub(crate) use self::listing::Listing;
pub use self::options::{
    ColourOptions, DrawOptions, FitOptions, Options, PackOptions, ShapeOptions,
};
pub(crate) use self::palette::PaletteFile;
pub(crate) use self::refusal::explain;
pub use self::reverse::{ReverseOptions, reverse};
use self::summary::Summary;
pub(crate) use self::warnings::of_conversion as conversion_warnings;
use crate::artifacts::{Artifacts, Outputs, with_ending};
use crate::output::Output;
pub use crate::sprites::SpriteSize;

pub(crate) fn compile(
    files: &dyn FileSource,
    options: &Options,
    output: &Output,
) -> Result<Artifacts, Error> {
    // Wrong options are reported before any slow work.
    listing::check(output)?;
    options.check(output.target)?;
    output.check_demo()?;
    let compiled = Compiled::new(files, options, output.target, &output.prefix)?;

    let (mut files, conversion) = (Outputs::default(), &compiled.conversion);
    for component in Component::of(&conversion.format) {
        files.add(with_ending(&output.prefix, component.ending()), compiled.data.get(component));
    }
    files.append(containers::files(&compiled, &options.shape, &output.prefix)?);
    files.add(with_ending(&output.prefix, reverse::DESCRIPTION), reverse::describe(conversion));
    let mut warnings = [unused::command_flags(options, output), compiled.warnings()].concat();
    let listing = Listing::new(&compiled)?;
    let mut emitted = listing.emit(&compiled, output, &mut warnings)?;
    files.append(match &mut emitted {
        Some(emitted) => std::mem::take(&mut emitted.files),
        None => listing.headers(&compiled, output),
    });
    if let Some(portable) = &compiled.portable {
        files.add(with_ending(&output.prefix, "c"), portable.source(output));
    }
    warnings.extend(output.add_demo(&mut files, || compiled.demo())?);
    let edits = output.add_report(&mut files, |name| compiled.report(name, "".as_ref()));
    let summary = Summary::new(&compiled, emitted, &files);
    Ok(Artifacts::new(files, &summary, warnings).with_edits(edits))
}

/// The ending of the file for one of `count` pictures: `png`, or `2.png` for the second of several.
fn numbered(ending: &str, picture: usize, count: usize) -> String {
    if count == 1 { ending.into() } else { format!("{}.{ending}", picture + 1) }
}

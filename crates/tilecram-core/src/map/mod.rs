//! Levels to packed screens, their decoder, and the tables and entities that go with them.
//!
//! `Set::read` is the only step that reads files. An `Encoder` turns a set into a `Compiled`, which is a plain value
//! that every output is made from.

mod art;
mod demo;
mod drawing;
mod edits;
mod encoder;
mod entities;
mod error;
mod extras;
mod growth;
mod layers;
mod legend_files;
mod linkage;
mod map_table;
mod neighbours;
mod numbering;
mod options;
mod origin;
mod portable;
mod report;
mod screen;
mod scroll;
mod set;
mod summary;
mod tables;
mod tile_table;
mod values;

use tilecram_assets::FileSource;

pub use self::drawing::{DrawOptions, Error as DrawingError};
pub(crate) use self::drawing::{Drawn, Request, Sharing};
pub(crate) use self::encoder::{Compiled, Encoder};
pub use self::entities::{EntityOptions, Field, Limit};
pub use self::error::Error;
pub(crate) use self::legend_files::files as legend_files;
pub(crate) use self::linkage::load_function;
pub use self::options::{CellOptions, Options, Strips, TableOptions};
pub use self::scroll::ScrollOptions;
pub(crate) use self::set::{Set, inventory};
use self::summary::Summary;
pub use self::values::Numbered;
use crate::artifacts::Artifacts;
use crate::options::Progress;
use crate::output::Output;
use crate::report::Asset;

pub(crate) fn compile(
    files: &dyn FileSource,
    options: &Options,
    output: &Output,
    progress: Progress,
) -> Result<Artifacts, Error> {
    if output.target.processor().is_err() {
        return portable::compile(files, options, output);
    }
    // Wrong options are reported before any slow work.
    let toolchain = output.toolchain()?;
    let encoder = Encoder::new(options, output.target, toolchain.fixed_placement())?;
    output.check_demo()?;
    let mut set = Set::read(
        files,
        Request { target: output.target, options, prefix: &output.prefix, sharing: None },
    )?;
    if output.report.is_some() || output.demo.is_some() {
        set.read_art(files);
    }
    let compiled = encoder.search(set, &|done, total| progress("searching", done, total))?;

    let Compiled { set, found, .. } = &compiled;
    let mut functions = compiled.functions();
    functions.extend(set.tileset().map(|_| load_function("load")));
    let mut emitted = toolchain.emit(&compiled.module(found.chosen)?, &functions)?;
    let stack = compiled.prove_drawing(&emitted.program, emitted.image.as_ref())?;
    let mut warnings = [&compiled.warnings()[..], &emitted.warnings].concat();
    warnings
        .extend(set.tileset().and_then(|tileset| tileset.position.warning(emitted.image.as_ref())));
    emitted.files.append(legend_files(set, &output.prefix));
    let mut previews = set.tileset().map(|tileset| tileset.previews(set.cells.iter().cloned()));
    warnings.extend(output.add_demo(&mut emitted.files, || {
        let demo = compiled.demo(found.chosen)?;
        previews.get_or_insert_with(|| demo.previews.clone());
        Ok(demo)
    })?);
    emitted.sizes = emitted.sizes.with_index(found.best().bytes.index);
    let report = |name: &str| Asset {
        bytes: emitted.sizes,
        suggestions: set.drawn.iter().flat_map(|drawn| drawn.suggestions("".as_ref())).collect(),
        ..compiled.report(found.chosen, name, "".as_ref())
    };
    let edits = output.add_report(&mut emitted.files, report);
    let summary = Summary::new(&compiled, &emitted, stack);
    let previews = previews.unwrap_or_default();
    Ok(Artifacts { previews, ..Artifacts::new(emitted.files, &summary, warnings) }
        .with_edits(edits))
}

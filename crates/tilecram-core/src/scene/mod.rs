//! An animation to a Game Boy scene and its player.
//!
//! `footage::read` is the only step that reads files. `Compiled` is a plain value that every output is made from.

mod banks;
mod camera;
mod compiled;
mod error;
mod footage;
mod layers;
mod options;
mod report;
mod summary;
mod timeline;

use tilecram_assets::FileSource;
pub use tilecram_scene::{GameBox, Reserve};

pub(crate) use self::banks::section as bank_source;
pub use self::camera::Camera;
pub(crate) use self::compiled::Compiled;
pub use self::error::Error;
pub use self::layers::LayerOptions;
pub use self::options::Options;
use self::summary::Summary;
pub use self::timeline::{BoxOptions, Cue, LoopStart};
use crate::artifacts::Artifacts;
use crate::options::Progress;
use crate::output::Output;

pub(crate) fn compile(
    files: &dyn FileSource,
    options: &Options,
    output: &Output,
    progress: Progress,
) -> Result<Artifacts, Error> {
    // Wrong options are reported before any slow work.
    let reserve = options.for_console(output.target)?.console.reserve;
    let toolchain = output.toolchain()?;
    let compiled = Compiled::new(files, options, output.target, progress)?;

    let emitted = toolchain.emit(&compiled.scene.player.module, &compiled.functions())?;
    let mut files = banks::add(&emitted, &compiled.scene.banks, &toolchain, &output.prefix);
    let mut warnings = [&compiled.warnings[..], &emitted.warnings].concat();
    warnings.extend(output.add_demo(&mut files, || compiled.demo())?);
    output.add_report(&mut files, |name| compiled.report(name, emitted.sizes));
    let summary = Summary::new(&compiled, reserve, &emitted, &files);
    Ok(Artifacts::new(files, &summary, warnings))
}

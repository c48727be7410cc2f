//! Any file to a packed stream: bare, or with its decoder in assembly or C.

mod bare;
mod c;
mod compiled;
mod error;
mod options;
mod summary;

use tilecram_asm::Module;
use tilecram_assets::FileSource;

pub use self::bare::{bare, decompress};
pub use self::c::with_c_decoder;
pub(crate) use self::compiled::Compiled;
pub use self::error::Error;
pub use self::options::{FormatOptions, Options, PIPE};
use self::summary::Summary;
use crate::artifacts::Artifacts;
use crate::options::Usage;
use crate::output::Output;
use crate::source::Function;

/// A file as source, with the decoder that makes the least total.
pub(crate) fn compile(
    files: &dyn FileSource,
    options: &Options,
    output: &Output,
) -> Result<Artifacts, Error> {
    if output.prefix.as_os_str() == PIPE {
        return Err(Usage("with --target, -o is the prefix of files, and not a pipe".into()).into());
    } else if output.demo.is_some() || output.report.is_some() {
        return Err(Usage("a plain file has no demo or report".into()).into());
    }
    let toolchain = output.toolchain()?;
    let mut compiled = Compiled::new(files, options, output.target)?;
    if output.source.org.is_some() {
        // Work RAM may follow the image, so its place is known only now.
        compiled.search(Some(toolchain.placement(&compiled.found.best().decoder.program()?)))?;
    }
    let module =
        Module::from_iter([&compiled.found.best().decoder.module()?, &compiled.constants()]);
    let emitted =
        toolchain.emit(&module, &[Function::unpacker(toolchain.cpu(), compiled.access)])?;
    let summary = Summary::new(&compiled, &emitted, output.target.cycles_per_frame());
    let warnings = [compiled.warnings(output.target), emitted.warnings].concat();
    Ok(Artifacts::new(emitted.files, &summary, warnings))
}

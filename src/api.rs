//! The functions of the public library. Whatever is here must keep working in every later release.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use anyhow::Context;
use clap::Parser;
use tilecram_assets::FileSource;
use tilecram_codec::Effort;
use tilecram_codec::stream::{Extent, Format};
use tilecram_core::{Asset, Output, Usage};

use crate::cli::Cli;
use crate::summary::Summary;

/// Compiles one asset in memory: finds its smallest encoding, proves the decoder, and makes the files that its command
/// would write.
///
/// ```
/// use tilecram::{Asset, MemoryFiles, Output, Size, Target, map};
///
/// let files = MemoryFiles::from_iter([("level.csv", "1,1,2,2\n1,1,2,3\n")]);
/// let mut options = map::Options::default();
/// options.inputs.push("level.csv".into());
/// options.cells.screen = Some(Size::new(2, 2));
/// options.codec = Some("zx0".parse()?);
/// let mut output = Output::new(Target::Nes, "rooms");
/// output.source.org = Some(0x8000);
///
/// let artifacts = tilecram::compile(&files, &Asset::Map(options), &output)?;
/// let source = str::from_utf8(artifacts.file("rooms.asm").unwrap())?;
/// assert!(source.contains("ROOMS_SCREEN_COUNT = 2") && artifacts.file("rooms.bin").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile(files: &dyn FileSource, asset: &Asset, output: &Output) -> Result<Artifacts, Error> {
    match tilecram_core::compile(files, asset, output, &|_, _, _| {}) {
        Ok(artifacts) => Ok(Artifacts(artifacts)),
        Err(error) if error.is_usage() => Err(usage(error)),
        Err(error) => Err(Error(error.into())),
    }
}

/// Runs a command as the `tilecram` program would, writing its files but printing nothing.
///
/// The arguments are the words after `tilecram`.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let out = folder.path().join("rooms").display().to_string();
/// let world = "examples/sample/world.tmx";
/// let summary = tilecram::run(["map", world, "--screen", "16x12", "--target", "nes", "--codec", "zx0", "-o", &out])?;
/// assert!(summary.files().any(|file| file.ends_with("rooms.asm")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Summary, Error> {
    let words = std::iter::once("tilecram".into()).chain(arguments.into_iter().map(Into::into));
    let cli = Cli::try_parse_from::<_, OsString>(words).map_err(|error| usage(error.render()))?;
    cli.run().map_err(Error)
}

/// Packs bytes as a bare stream. `codec` is a name that `tilecram compress --codec` takes, such as `zx0`.
///
/// ```
/// let stream = tilecram::compress("zx0", &[7; 1000])?;
/// assert!(stream.len() < 10);
/// assert_eq!(tilecram::decompress("zx0", &stream, 1000)?, [7; 1000]);
/// # Ok::<(), tilecram::Error>(())
/// ```
pub fn compress(codec: &str, data: &[u8]) -> Result<Vec<u8>, Error> {
    let format: Format = codec.parse().map_err(usage)?;
    if format.settled([data]) != format {
        // The stream does not hold it, and there is no summary to report it in.
        return Err(usage(format_args!("name the escape of {codec}, as in rle-escape:99")));
    }
    format.compress(data, Effort::default()).context("cannot pack").map_err(Error)
}

/// Unpacks a bare stream, unless it holds more than `max_output` bytes.
pub fn decompress(codec: &str, stream: &[u8], max_output: usize) -> Result<Vec<u8>, Error> {
    let format: Format = codec.parse().map_err(usage)?;
    let unpacked = format.decompress(stream, Extent::AtMost(max_output));
    Ok(unpacked.context("cannot unpack").map_err(Error)?.bytes)
}

/// The files that [`compile`] made, and its summary. It displays as the text that the program prints.
#[derive(Clone, Debug)]
pub struct Artifacts(tilecram_core::Artifacts);

impl Artifacts {
    /// Each file's path and contents.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.files.iter()
    }

    /// The contents of one file.
    pub fn file(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.files().find(|file| file.0 == path.as_ref()).map(|file| file.1)
    }

    /// What the program would print after `warning:`.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings.iter().map(String::as_str)
    }

    /// What `--json` would print.
    pub fn json(&self) -> String {
        self.0.json.to_string()
    }
}

impl fmt::Display for Artifacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

/// Why something failed. It displays as the message that the program prints.
pub struct Error(anyhow::Error);

fn usage(message: impl fmt::Display) -> Error {
    Error(Usage(message.to_string()).into())
}

impl Error {
    /// Whether the arguments were wrong, and not the input. The program would exit with 2, and not 1.
    pub fn is_usage(&self) -> bool {
        self.0.is::<Usage>()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

/// A build script's `main` shows its error in this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

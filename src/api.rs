//! The whole of the public library. Whatever is here must keep working in every later release.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use tilecram_codec::Effort;
use tilecram_codec::stream::{Extent, Format};

use crate::cli::Cli;
use crate::flags::Usage;
use crate::outcome::Outcome;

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
    let outcome = cli.command.run().map_err(Error)?;
    outcome.files.write().map_err(|error| Error(error.into()))?;
    let Outcome { files, written, piped, warnings, text, json } = outcome;
    let files = files.iter().map(|(path, _)| path.into()).chain(written).collect();
    Ok(Summary { files, piped, warnings, text, json: json.to_string() })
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

/// What a command did. It displays as the text that the program prints.
#[derive(Clone, Debug)]
pub struct Summary {
    files: Vec<PathBuf>,
    piped: Option<Vec<u8>>,
    warnings: Vec<String>,
    text: String,
    json: String,
}

impl Summary {
    /// What `--json` would print.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The files that the command wrote, or found already right.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// What the program would print after `warning:`.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The data of a command whose output is `-`.
    pub fn piped(&self) -> Option<&[u8]> {
        self.piped.as_deref()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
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

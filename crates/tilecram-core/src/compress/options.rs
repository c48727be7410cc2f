//! What the user asks of a file, and reading the files that they name.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tilecram_assets::FileSource;
use tilecram_codec::stream::{Format, MAX_INPUT, Unit};

use super::Error;
use crate::options::{Destination, SearchOptions, Usage};

/// The path that a front end takes for standard input or output.
pub const PIPE: &str = "-";

/// What the user asks of a file. Each field is the flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub input: PathBuf,
    pub format: FormatOptions,
    pub to: Destination,
    pub search: SearchOptions,
}

/// What a stream's packer and unpacker must agree on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FormatOptions {
    /// Without it, every format that has a decoder is searched.
    pub codec: Option<Format>,
    pub unit: Option<Unit>,
    pub dictionary: Option<PathBuf>,
}

impl FormatOptions {
    pub(super) fn format(&self) -> Result<Option<Format>, Usage> {
        let Some(format) = self.codec else { return Ok(None) };
        if self.dictionary.is_some() && !format.takes_dictionary() {
            return Err(Usage(format!(
                "{format} takes no --dictionary; zx0, zx0-classic and aplib do"
            )));
        }
        let with_unit = self.unit.map_or(Some(format), |unit| format.with_unit(unit));
        let refused = || Usage(format!("--unit is for the rle formats, and {format} is not one"));
        with_unit.map(Some).ok_or_else(refused)
    }

    pub(super) fn required_format(&self) -> Result<Format, Usage> {
        self.format()?.ok_or_else(|| Usage("name the stream's format with --codec".into()))
    }

    pub(super) fn read_dictionary(&self, files: &dyn FileSource) -> Result<Vec<u8>, Error> {
        self.dictionary.as_deref().map_or(Ok(Vec::new()), |path| read(files, path))
    }
}

/// An input, as messages name it.
pub(super) fn name(path: &Path) -> String {
    if path.as_os_str() == PIPE { "standard input".into() } else { path.display().to_string() }
}

/// Reads what is to be packed.
pub(super) fn read(files: &dyn FileSource, path: &Path) -> Result<Vec<u8>, Error> {
    read_at_most(files, path, MAX_INPUT)
}

pub(super) fn read_at_most(
    files: &dyn FileSource,
    path: &Path,
    limit: usize,
) -> Result<Vec<u8>, Error> {
    files.read(path, limit).map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => Error::TooLong { name: name(path), limit },
        _ => Error::Unreadable { name: name(path), cause },
    })
}

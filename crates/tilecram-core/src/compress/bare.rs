//! Bare streams, for a game that has its decoder already.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use tilecram_assets::FileSource;
use tilecram_codec::stream::{Damage, Extent, Format, MAX_INPUT};

use super::options::{name, read, read_at_most};
use super::{Error, FormatOptions, Options};
use crate::artifacts::{Artifacts, Existing, Outputs};
use crate::options::Usage;
use crate::source::SourceOptions;

/// No format does worse than doubling its input, so this admits every stream that `compress` writes.
const MAX_STREAM: usize = 4 * MAX_INPUT;

#[derive(Debug, Serialize)]
pub struct Summary {
    codec: Format,
    unpacked: usize,
    packed: usize,
    /// To unpack in place, the stream must end this far past the end of the output.
    gap: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { codec, unpacked, packed, gap } = self;
        writeln!(f, "{unpacked} bytes, or {packed} as {codec}; the gap to unpack in place is {gap}")
    }
}

/// Packs a file, with no decoder. `source` must ask for nothing.
pub fn bare(
    files: &dyn FileSource,
    options: &Options,
    source: &SourceOptions,
    output: &Path,
) -> Result<Artifacts, Error> {
    let format = options.format.required_format()?;
    if *source != SourceOptions::default() || options.search.has_budget() {
        let advice = "a bare stream has no decoder, so the source flags and budgets need --target";
        return Err(Usage(advice.into()).into());
    }
    let (stream, summary) = pack(files, options, format)?;
    Ok(Artifacts::new(one_file(&options.input, output, stream), &summary, Vec::new()))
}

/// The input as a stream, checked by unpacking it.
pub(super) fn pack(
    files: &dyn FileSource,
    options: &Options,
    format: Format,
) -> Result<(Vec<u8>, Summary), Error> {
    let (data, dictionary) = (read(files, &options.input)?, options.format.read_dictionary(files)?);
    let codec = format.settled([data.as_slice()]);
    let stream = codec.compress_after(&dictionary, &data, options.search.effort);
    let stream = stream.map_err(|cause| Error::Pack { name: name(&options.input), cause })?;

    let check = codec.decompress_after(&dictionary, &stream, Extent::Exactly(data.len())).ok();
    let check = check.filter(|check| check.bytes == data).ok_or(Error::Unfaithful(codec))?;
    let summary = Summary { codec, unpacked: data.len(), packed: stream.len(), gap: check.gap };
    Ok((stream, summary))
}

/// Unpacks a bare stream, unless it holds more than `max_output` bytes.
pub fn decompress(
    files: &dyn FileSource,
    input: &Path,
    format: &FormatOptions,
    max_output: usize,
    output: &Path,
) -> Result<Artifacts, Error> {
    let codec = format.required_format()?;
    let stream = read_at_most(files, input, MAX_STREAM)?;
    let (dictionary, name) = (format.read_dictionary(files)?, name(input));
    let unpacked = codec.decompress_after(&dictionary, &stream, Extent::AtMost(max_output));
    let unpacked = unpacked.map_err(|cause| Error::Unpack {
        name: name.clone(),
        remedy: remedy(codec, cause.damage),
        cause,
    })?;

    let (packed, gap, rest) = (unpacked.consumed, unpacked.gap, stream.len() - unpacked.consumed);
    let summary = Summary { codec, unpacked: unpacked.bytes.len(), packed, gap };
    let warning =
        (rest > 0).then(|| format!("{name}: the stream ends at {packed}, and {rest} bytes follow"));
    Ok(Artifacts::new(one_file(input, output, unpacked.bytes), &summary, Vec::from_iter(warning)))
}

/// A file may be packed onto itself, since nothing is lost.
fn one_file(input: &Path, output: &Path, bytes: Vec<u8>) -> Outputs {
    let mut files = Outputs::default();
    files.add_as(Existing::ReplaceInput(input.into()), output, bytes);
    files
}

fn remedy(format: Format, damage: Damage) -> &'static str {
    match (damage, format) {
        (Damage::PastLimit(_), _) => "; if that is right, raise --max-output",
        (Damage::BeforeStart(_), Format::Zx0) => {
            "; it may need its --dictionary, or be from ZX0 version 1, which is zx0-classic"
        }
        (Damage::BeforeStart(_), _) if format.takes_dictionary() => {
            "; it may need its --dictionary"
        }
        _ => "",
    }
}

//! Bare streams, for a game that has its decoder already.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use serde::Serialize;
use tilecram_codec::stream::{Damage, Extent, Format, MAX_INPUT};

use super::{Args, FormatFlags, files};
use crate::flags::{Usage, number};
use crate::outcome::Outcome;

/// No format does worse than doubling its input, so this admits every stream that `compress` writes.
const MAX_STREAM: usize = 4 * MAX_INPUT;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram decompress title.zx0 --codec zx0 -o title.scr")]
pub struct DecompressArgs {
    /// The stream, or - for standard input
    #[arg(value_name = "IN")]
    pub input: PathBuf,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,

    #[command(flatten)]
    pub format: FormatFlags,

    /// Refuse a stream that unpacks to more bytes than this
    #[arg(long, value_name = "N", value_parser = number::<usize>, default_value_t = 64 << 20)]
    pub max_output: usize,
}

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

pub fn compress(args: &Args) -> anyhow::Result<Outcome> {
    let format = args.format.required_format()?;
    if args.source != Default::default() || args.search.budget() != Default::default() {
        let advice = "a bare stream has no decoder, so the source flags and budgets need --target";
        return Err(Usage(advice.into()).into());
    }
    let (stream, summary) = pack(args, format)?;
    files::outcome(&args.output, stream, &summary)
}

/// The input as a stream, checked by unpacking it.
pub fn pack(args: &Args, format: Format) -> anyhow::Result<(Vec<u8>, Summary)> {
    let (data, dictionary) = (files::read(&args.input)?, args.format.read_dictionary()?);
    let codec = format.settled([data.as_slice()]);
    let stream = codec.compress_after(&dictionary, &data, args.search.effort);
    let stream = stream.with_context(|| files::name(&args.input))?;

    let bug = || format!("the {codec} stream does not unpack, which is a bug in tilecram");
    let check = codec.decompress_after(&dictionary, &stream, Extent::Exactly(data.len()));
    let check = check.with_context(bug)?;
    ensure!(check.bytes == data, bug());
    let summary = Summary { codec, unpacked: data.len(), packed: stream.len(), gap: check.gap };
    Ok((stream, summary))
}

pub fn decompress(args: &DecompressArgs) -> anyhow::Result<Outcome> {
    let codec = args.format.required_format()?;
    let stream = files::read_at_most(&args.input, MAX_STREAM)?;
    let (dictionary, name) = (args.format.read_dictionary()?, files::name(&args.input));
    let unpacked = codec.decompress_after(&dictionary, &stream, Extent::AtMost(args.max_output));
    let unpacked =
        unpacked.map_err(|error| anyhow!("{name}: {error}{}", remedy(codec, error.damage)))?;

    let (packed, gap) = (unpacked.consumed, unpacked.gap);
    let summary = Summary { codec, unpacked: unpacked.bytes.len(), packed, gap };
    let mut outcome = files::outcome(&args.output, unpacked.bytes, &summary)?;
    if packed < stream.len() {
        let rest = stream.len() - packed;
        outcome
            .warnings
            .push(format!("{name}: the stream ends at {packed}, and {rest} bytes follow"));
    }
    Ok(outcome)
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

//! `tilecram compress` and `decompress`.

mod bare;
mod c;
mod decoder;
mod files;
mod summary;

use std::path::PathBuf;

use tilecram_codec::stream::{Format, Unit};

pub use self::bare::{DecompressArgs, decompress};
use self::c::DecoderTarget;
pub use self::decoder::{Compiled, compile, function};
use crate::flags::{Destination, SearchFlags, Usage};
use crate::outcome::Outcome;
use crate::source::SourceFlags;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram compress title.scr --codec zx0 -o title.zx0
  tilecram compress font.chr --target nes --to vram -o font")]
pub struct Args {
    /// The file to pack, or - for standard input
    #[arg(value_name = "IN")]
    pub input: PathBuf,

    /// The stream, or - for standard output; with --target, the PREFIX of the files to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,

    #[command(flatten)]
    pub format: FormatFlags,

    /// Write source with a decoder for this machine, or in C; without --codec, choose the least total
    #[arg(long, ignore_case = true, required_unless_present = "codec")]
    pub target: Option<DecoderTarget>,

    /// Where the decoder writes; vram is the video port of nes, msx or sms
    #[arg(
        long,
        value_name = "WHERE",
        ignore_case = true,
        default_value = "memory",
        requires = "target"
    )]
    pub to: Destination,

    #[command(flatten)]
    pub search: SearchFlags,

    #[command(flatten)]
    pub source: SourceFlags,
}

/// The flags that a stream's packer and unpacker must agree on.
#[derive(Clone, Debug, clap::Args)]
pub struct FormatFlags {
    /// zx0, zx0-classic, aplib, nrv2b, nrv2d, nrv2e, lzo1x, rle-pairs, rle-escape[:N], rle-signed, rle-flag or
    /// rle-triple
    #[arg(long, value_name = "FORMAT")]
    pub codec: Option<Format>,

    /// Bytes in the unit that a run-length format repeats [default: 1]
    #[arg(long, value_name = "1|2", requires = "codec", value_parser = unit)]
    pub unit: Option<Unit>,

    /// What the decoder will find just before its destination, for zx0 and aplib to copy from
    #[arg(long, value_name = "FILE")]
    pub dictionary: Option<PathBuf>,
}

fn unit(text: &str) -> Result<Unit, &'static str> {
    text.parse().ok().and_then(Unit::of_size).ok_or("a unit is 1 or 2 bytes")
}

impl FormatFlags {
    fn format(&self) -> Result<Option<Format>, Usage> {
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

    fn required_format(&self) -> Result<Format, Usage> {
        self.format()?.ok_or_else(|| Usage("name the stream's format with --codec".into()))
    }

    fn read_dictionary(&self) -> anyhow::Result<Vec<u8>> {
        self.dictionary.as_deref().map_or(Ok(Vec::new()), files::read)
    }
}

impl Args {
    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.format.dictionary)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    match args.target {
        Some(DecoderTarget::Machine(target)) => decoder::compress(args, target),
        Some(DecoderTarget::C) => c::compress(args),
        None => bare::compress(args),
    }
}

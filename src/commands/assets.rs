//! The commands that compile one asset.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilecram_assets::text::number;
use tilecram_core::source::SourceOptions;
use tilecram_core::{Asset, Output, compress, gfx};
use tilecram_options::commands::{Gfx, Job};
use tilecram_target::Target;

use crate::disk::{Disk, replace_report};
use crate::flags::{Parsed, TARGETS};
use crate::summary::Summary;
use crate::terminal;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram compress title.scr --codec zx0 -o title.zx0
  tilecram compress font.chr --target nes --to vram -o font")]
pub struct Compress {
    /// The file to pack, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The stream, or - for standard output; with --target, the PREFIX of the files to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Write source with a decoder for this machine, or in C; without --codec, choose the least total
    #[arg(long, ignore_case = true, value_parser = decoder_targets(), required_unless_present = "codec")]
    target: Option<DecoderFor>,

    #[command(flatten)]
    options: Parsed<compress::Options>,

    #[command(flatten)]
    source: Parsed<SourceOptions>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram decompress title.zx0 --codec zx0 -o title.scr")]
pub struct Decompress {
    /// The stream, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    format: Parsed<compress::FormatOptions>,

    /// Refuse a stream that unpacks to more bytes than this
    #[arg(long, value_name = "N", value_parser = number::<usize>, default_value_t = 64 << 20)]
    max_output: usize,
}

#[derive(Clone, Copy, Debug)]
enum DecoderFor {
    Machine(Target),
    C,
}

fn decoder_targets() -> impl TypedValueParser<Value = DecoderFor> {
    PossibleValuesParser::new(TARGETS.iter().map(|target| target.0).chain(["c"])).map(|name| {
        let found = TARGETS.iter().find(|target| target.0.eq_ignore_ascii_case(&name));
        found.map_or(DecoderFor::C, |target| DecoderFor::Machine(target.1))
    })
}

pub fn compile(disk: Disk, Job { asset, output }: Job) -> anyhow::Result<Summary> {
    disk.compile(|files| tilecram_core::compile(files, &asset, &output, &terminal::progress()))
        .inspect_err(|error| output.report.iter().for_each(|page| replace_report(page, error)))
}

pub fn convert(args: Gfx) -> anyhow::Result<Summary> {
    match args.reverse() {
        Some((options, to)) => Disk::Files.compile(|files| Ok(gfx::reverse(files, &options, to)?)),
        None => compile(Disk::Files, args.job()?),
    }
}

impl Compress {
    pub fn run(self) -> anyhow::Result<Summary> {
        let Self { input, output, target, options: Parsed(mut options), source } = self;
        options.input = input;
        let pack = match target {
            Some(DecoderFor::Machine(target)) => {
                let mut output = Output::new(target, output);
                output.source = source.0;
                return compile(Disk::WithPipes, Job { asset: Asset::File(options), output });
            }
            Some(DecoderFor::C) => compress::with_c_decoder,
            None => compress::bare,
        };
        Disk::WithPipes.compile(|files| Ok(pack(files, &options, &source.0, &output)?))
    }
}

impl Decompress {
    pub fn run(self) -> anyhow::Result<Summary> {
        let Self { input, output, format: Parsed(format), max_output } = self;
        Disk::WithPipes
            .compile(|files| Ok(compress::decompress(files, &input, &format, max_output, &output)?))
    }
}

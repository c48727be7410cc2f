//! The commands that compile one asset.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilecram_assets::text::number;
use tilecram_core::source::SourceOptions;
use tilecram_core::{Asset, Output, SearchOptions, Usage, compress, gfx, map, scene};
use tilecram_target::Target;

use crate::disk::{Disk, replace_report};
use crate::flags::{Flags, Parsed, TARGETS, targets};
use crate::summary::Summary;
use crate::terminal;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram map world.tmx --screen 16x12 --target zx -o rooms
  tilecram map world.tmx --screen 16x12 --entities --tile-table collision --target nes --c -o rooms")]
pub struct Map {
    /// Tiled maps or worlds, LDtk projects, CSV, .nam, pictures, or bare cells with --size. Several make one set
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The machine, or a bare CPU
    #[arg(long, ignore_case = true, value_parser = targets())]
    target: Target,

    /// Where to write: PREFIX.asm, and other files beside it
    #[arg(short, long, value_name = "PREFIX")]
    output: PathBuf,

    #[command(flatten)]
    options: Parsed<map::Options>,

    #[command(flatten)]
    files: Files,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram gfx title.png --target gbc -o title
  tilecram gfx hero.png --target nes --sprites 16x24 -o hero
  tilecram gfx photo.png --target sms --lossy --compress --to vram --demo photo.sms -o photo
  tilecram gfx --reverse title -o check.png")]
pub struct Gfx {
    /// PNG, BMP, GIF or Aseprite pictures, or .chr, .2bpp, .1bpp, .scr or .sc2 files, which will share their tiles and palettes
    #[arg(value_name = "IMAGE", required_unless_present = "reverse")]
    inputs: Vec<PathBuf>,

    /// The machine to convert for
    #[arg(long, ignore_case = true, value_parser = targets(), required_unless_present = "reverse")]
    target: Option<Target>,

    /// What the output files are called, before .tiles, .pal, .map and the rest
    #[arg(short, long, value_name = "PREFIX")]
    output: PathBuf,

    /// Draw the files of an earlier conversion as a PNG
    #[arg(long, value_name = "PREFIX", conflicts_with_all = conversion_flags())]
    reverse: Option<PathBuf>,

    /// With --reverse, show the colours that the machine has, and not the artist's that they stand for
    #[arg(long, requires = "reverse", conflicts_with = "inputs")]
    machine_colours: bool,

    #[command(flatten)]
    options: Parsed<gfx::Options>,

    #[command(flatten)]
    files: Files,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:
  tilecram scene intro.gif --target gbc --demo intro.gbc -o intro
  tilecram scene valley.png --camera \"0,0 480,0@300\" --reserve tiles=32,sprites=4 --target gb -o valley",
    mut_arg("demo", |flag| flag.help("Also write an MBC5 cartridge that plays the scene"))
)]
pub struct Scene {
    /// An APNG, GIF or Aseprite file, a folder of numbered pictures, or a still: 160x144, or larger with --camera
    #[arg(value_name = "CLIP")]
    input: PathBuf,

    /// The machine: gb or gbc
    #[arg(long, ignore_case = true, value_parser = targets(), hide_possible_values = true)]
    target: Target,

    /// Where to write: PREFIX.asm, and other files beside it
    #[arg(short, long, value_name = "PREFIX")]
    output: PathBuf,

    #[command(flatten)]
    options: Parsed<scene::Options>,

    #[command(flatten)]
    files: Files,
}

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

/// The files to make of an asset.
#[derive(Debug, clap::Args)]
struct Files {
    #[command(flatten)]
    source: Parsed<SourceOptions>,

    /// Also write a program that boots and shows the result: .tap (zx), .sna (cpc), .rom (msx), .sms, .gg, .sg, .col, .nes, .gb, .gbc
    #[arg(long, value_name = "FILE", help_heading = "Demo")]
    demo: Option<PathBuf>,

    /// Also write an HTML page that shows where the bytes go
    #[arg(long, value_name = "FILE", help_heading = "Report")]
    report: Option<PathBuf>,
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

fn conversion_flags() -> impl Iterator<Item = &'static str> {
    let search = SearchOptions::table();
    let conversion = gfx::Options::table().names().filter(move |name| search.find(name).is_none());
    conversion.chain(SourceOptions::table().names()).chain(["inputs", "target", "demo", "report"])
}

impl Files {
    fn compile(
        self,
        disk: Disk,
        asset: &Asset,
        target: Target,
        prefix: PathBuf,
    ) -> anyhow::Result<Summary> {
        let mut output = Output::new(target, prefix);
        (output.source, output.demo, output.report) = (self.source.0, self.demo, self.report);
        disk.compile(|files| tilecram_core::compile(files, asset, &output, &terminal::progress()))
            .inspect_err(|error| output.report.iter().for_each(|page| replace_report(page, error)))
    }
}

impl Map {
    pub fn run(mut self) -> anyhow::Result<Summary> {
        self.options.0.inputs = self.inputs;
        self.files.compile(Disk::Files, &Asset::Map(self.options.0), self.target, self.output)
    }
}

impl Gfx {
    pub fn run(mut self) -> anyhow::Result<Summary> {
        if let Some(prefix) = self.reverse {
            let (machine_colours, search) = (self.machine_colours, self.options.0.packing.search);
            let options = gfx::ReverseOptions { prefix, machine_colours, search };
            return Disk::Files.compile(|files| Ok(gfx::reverse(files, &options, &self.output)?));
        }
        let target = self.target.ok_or_else(|| Usage("name the machine with --target".into()))?;
        self.options.0.inputs = self.inputs;
        self.files.compile(Disk::Files, &Asset::Picture(self.options.0), target, self.output)
    }
}

impl Scene {
    pub fn run(mut self) -> anyhow::Result<Summary> {
        self.options.0.input = self.input;
        self.files.compile(Disk::Files, &Asset::Scene(self.options.0), self.target, self.output)
    }
}

impl Compress {
    pub fn run(self) -> anyhow::Result<Summary> {
        let Self { input, output, target, options: Parsed(mut options), source } = self;
        options.input = input;
        let pack = match target {
            Some(DecoderFor::Machine(target)) => {
                let files = Files { source, demo: None, report: None };
                return files.compile(Disk::WithPipes, &Asset::File(options), target, output);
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

//! The arguments of `map`, `gfx` and `scene`.

use std::path::{Path, PathBuf};

use tilecram_core::source::SourceOptions;
use tilecram_core::{Asset, Output, SearchOptions, Usage, gfx, map, scene};
use tilecram_target::Target;

use crate::flags::{Flags, Parsed, targets};

/// What a command asks of the compiler.
#[derive(Debug)]
pub struct Job {
    pub asset: Asset,
    pub output: Output,
}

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

fn conversion_flags() -> impl Iterator<Item = &'static str> {
    let search = SearchOptions::table();
    let conversion = gfx::Options::table().names().filter(move |name| search.find(name).is_none());
    conversion.chain(SourceOptions::table().names()).chain(["inputs", "target", "demo", "report"])
}

impl Files {
    fn job(self, asset: Asset, target: Target, prefix: PathBuf) -> Job {
        let mut output = Output::new(target, prefix);
        (output.source, output.demo, output.report) = (self.source.0, self.demo, self.report);
        Job { asset, output }
    }
}

impl Map {
    pub fn job(mut self) -> Job {
        self.options.0.inputs = self.inputs;
        self.files.job(Asset::Map(self.options.0), self.target, self.output)
    }
}

impl Gfx {
    /// With `--reverse`, its options and the picture to write.
    pub fn reverse(&self) -> Option<(gfx::ReverseOptions, &Path)> {
        let (machine_colours, search) = (self.machine_colours, self.options.0.packing.search);
        let prefix = self.reverse.clone()?;
        Some((gfx::ReverseOptions { prefix, machine_colours, search }, &self.output))
    }

    /// Without `--reverse`.
    pub fn job(mut self) -> Result<Job, Usage> {
        let target = self.target.ok_or_else(|| Usage("name the machine with --target".into()))?;
        self.options.0.inputs = self.inputs;
        Ok(self.files.job(Asset::Picture(self.options.0), target, self.output))
    }
}

impl Scene {
    pub fn job(mut self) -> Job {
        self.options.0.input = self.input;
        self.files.job(Asset::Scene(self.options.0), self.target, self.output)
    }
}

//! The command line of `tilecram rom`.

use std::path::PathBuf;

use tilecram_assets::text::number;
use tilecram_gfx::PixelLayout;
use tilecram_rom::{HookSettings, Settings, SlotFormat, Space};
use tilecram_target::Target;

use crate::flags::{Flags, Parsed, layout, targets};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram rom scan game.bin -o found")]
pub struct Args {
    #[command(subcommand)]
    pub(super) action: Action,
}

#[derive(Clone, Debug, clap::Subcommand)]
pub enum Action {
    /// Look for raw tiles, packed streams and TIM pictures, and write a contact sheet and a slot list
    Scan(Scan),
    /// Draw the whole file as tiles, with their offsets
    Sheet(Sheet),
    /// Write the picture in one slot, or in each of a list, as PNG
    Extract(Box<Extract>),
    /// Put edited pictures back, if all of them fit
    Insert(Box<Insert>),
    /// Make a PlayStation game's decompressor unpack LZO too, wherever it finds a tag
    Hook(Hook),
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram rom scan game.bin -o found")]
pub struct Scan {
    /// The binary, which is only read
    pub file: PathBuf,

    /// Write the contact sheet to PREFIX.png and the slot list to PREFIX.toml [default: FILE's name and -scan]
    #[arg(short, long, value_name = "PREFIX")]
    pub output: Option<PathBuf>,

    /// The machine [default: the one that the file's header names]
    #[arg(long, ignore_case = true, value_parser = targets())]
    pub target: Option<Target>,

    /// Look only for these formats, such as raw,lzo1x,rle-flag:bias=0
    #[arg(long, value_delimiter = ',')]
    pub codec: Vec<SlotFormat>,

    /// Take pictures to have one of these layouts [default: the machine's]
    #[arg(long, value_name = "LAYOUT", value_delimiter = ',', value_parser = layout)]
    pub pixels: Vec<PixelLayout>,

    /// How many of the best finds to keep
    #[arg(long, value_name = "N", default_value = "200", value_parser = number::<usize>)]
    pub top: usize,

    /// Replace a sheet and a list that are there already
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram rom sheet game.gb -o all.png")]
pub struct Sheet {
    /// The binary, which is only read
    pub file: PathBuf,

    /// The PNG picture
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,

    /// The layout of the tiles [default: the machine's]
    #[arg(long, value_name = "LAYOUT", value_parser = layout)]
    pub pixels: Option<PixelLayout>,

    /// Where to start, which also sets the tiles' phase [default: where the ROM does]
    #[arg(long, value_name = "OFFSET", value_parser = number::<usize>)]
    pub at: Option<usize>,

    /// How many bytes to draw [default: the rest]
    #[arg(long, value_name = "N", value_parser = number::<usize>)]
    pub length: Option<usize>,
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom extract game.bin --at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag -o title.png")]
pub struct Extract {
    /// The binary, which is only read
    pub file: PathBuf,

    /// The PNG picture; with --slots, the folder for the pictures [default: the list's]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Replace the list's pictures even if they have been edited
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub slots: Slots,
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom insert game.bin title.png --at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag -o new.bin")]
#[command(group = clap::ArgGroup::new("result").required(true).multiple(true))]
pub struct Insert {
    /// The binary, which is changed only with --in-place
    pub file: PathBuf,

    /// The picture; with --slots, the folder of the pictures [default: the list's]
    pub picture: Option<PathBuf>,

    #[command(flatten)]
    pub results: Results,

    #[command(flatten)]
    pub space: Parsed<Space>,

    #[command(flatten)]
    pub slots: Slots,
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom hook game.exe --routine 0x80012340 --free 0x8001F000-0x8001F3FF --tag 4C5A4F21 -o new.exe")]
#[command(group = clap::ArgGroup::new("result").required(true).multiple(true))]
pub struct Hook {
    /// An executable or a disc, which is changed only with --in-place
    pub file: PathBuf,

    #[command(flatten)]
    pub results: Results,

    /// Write the hook's assembly here
    #[arg(long, value_name = "FILE", group = "result")]
    pub listing: Option<PathBuf>,

    #[command(flatten)]
    pub settings: Parsed<HookSettings>,
}

#[derive(Clone, Debug, clap::Args)]
#[group(id = "which")]
pub struct Slots {
    /// A TOML list of slots, in place of the flags for one
    #[arg(long, value_name = "LIST", conflicts_with_all = Settings::table().names())]
    pub slots: Option<PathBuf>,

    /// Run the slots' `unpack` and `pack` commands. Read them first if the list is someone else's
    #[arg(long)]
    pub allow_commands: bool,

    #[command(flatten)]
    pub settings: Parsed<Settings>,
}

#[derive(Clone, Debug, clap::Args)]
pub struct Results {
    /// Write the changed binary here
    #[arg(short, long, value_name = "FILE", group = "result")]
    output: Option<PathBuf>,

    /// Replace the binary itself
    #[arg(long, group = "result", conflicts_with = "output")]
    in_place: bool,

    /// Write the changes as a patch: NAME.ips, NAME.bps, NAME.ppf or NAME.xdelta
    #[arg(long, value_name = "FILE", group = "result")]
    patch: Option<PathBuf>,
}

impl From<Results> for tilecram_rom::Results {
    fn from(Results { output, in_place, patch }: Results) -> Self {
        Self { output, in_place, patch }
    }
}

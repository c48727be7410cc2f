//! `tilecram rom`.

use std::path::{Path, PathBuf};

use tilecram_assets::text::number;
use tilecram_assets::{FileSource, picture};
use tilecram_core::{Existing, Usage};
use tilecram_gfx::PixelLayout;
use tilecram_rom::{Item, Results, ScanOptions, Settings, SlotFormat};

use crate::disk::Disk;
use crate::flags::{Flags, Parsed, layout};
use crate::slot_list;
use crate::summary::Summary;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram rom scan game.bin -o found")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Clone, Debug, clap::Subcommand)]
enum Action {
    /// Look for TIM pictures and packed streams, and write a contact sheet and a slot list
    Scan(Scan),
    /// Write the picture in one slot, or in each of a list, as PNG
    Extract(Extract),
    /// Put edited pictures back, if all of them fit
    Insert(Insert),
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  tilecram rom scan game.bin -o found")]
struct Scan {
    /// The binary, which is only read
    file: PathBuf,

    /// Write the contact sheet to PREFIX.png and the slot list to PREFIX.toml [default: FILE's name and -scan]
    #[arg(short, long, value_name = "PREFIX")]
    output: Option<PathBuf>,

    /// Look only for these formats, such as lzo1x,rle-flag:bias=0
    #[arg(long, value_delimiter = ',')]
    codec: Vec<SlotFormat>,

    /// Take streams to hold one of these layouts
    #[arg(long, value_name = "LAYOUT", value_delimiter = ',', value_parser = layout)]
    pixels: Vec<PixelLayout>,

    /// How many of the best finds to keep
    #[arg(long, value_name = "N", default_value = "200", value_parser = number::<usize>)]
    top: usize,

    /// Replace a sheet and a list that are there already
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom extract game.bin --at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag -o title.png")]
struct Extract {
    /// The binary, which is only read
    file: PathBuf,

    /// The PNG picture; with --slots, the folder for the pictures [default: the list's]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// A TOML list of slots, in place of the flags for one
    #[arg(long, value_name = "LIST", conflicts_with_all = Settings::table().names())]
    slots: Option<PathBuf>,

    /// Replace the list's pictures even if they have been edited
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    settings: Parsed<Settings>,
}

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom insert game.bin title.png --at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag -o new.bin")]
#[command(group = clap::ArgGroup::new("result").required(true).multiple(true))]
struct Insert {
    /// The binary, which is changed only with --in-place
    file: PathBuf,

    /// The picture; with --slots, the folder of the pictures [default: the list's]
    picture: Option<PathBuf>,

    /// A TOML list of slots, in place of the flags for one
    #[arg(long, value_name = "LIST", conflicts_with_all = Settings::table().names())]
    slots: Option<PathBuf>,

    /// Write the changed binary here
    #[arg(short, long, value_name = "FILE", group = "result")]
    output: Option<PathBuf>,

    /// Replace the binary itself
    #[arg(long, group = "result", conflicts_with = "output")]
    in_place: bool,

    /// Write the changes as a patch, NAME.ips or NAME.bps
    #[arg(long, value_name = "FILE", group = "result")]
    patch: Option<PathBuf>,

    #[command(flatten)]
    settings: Parsed<Settings>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Summary> {
        Disk::Files.run(|files| match self.action.clone() {
            Action::Scan(Scan { file, output, codec, pixels, top, force }) => {
                tilecram_rom::scan(files, &file, &ScanOptions { output, codec, pixels, top, force })
            }
            Action::Extract(Extract { file, output, slots, force, settings }) => {
                let existing =
                    if slots.is_some() && !force { Existing::KeepEdits } else { Existing::Replace };
                let items =
                    items(files, slots.as_deref(), &settings.0, output.as_deref(), "-o PICTURE")?;
                tilecram_rom::extract(files, &file, &items, &existing)
            }
            Action::Insert(Insert { file, picture, slots, output, in_place, patch, settings }) => {
                let items =
                    items(files, slots.as_deref(), &settings.0, picture.as_deref(), "a picture")?;
                tilecram_rom::insert(files, &file, &items, &Results { output, in_place, patch })
            }
        })
    }
}

/// The slots of a list, whose pictures are in the folder `picture`; or else the one that the flags describe.
fn items(
    files: &dyn FileSource,
    list: Option<&Path>,
    settings: &Settings,
    picture: Option<&Path>,
    missing: &str,
) -> anyhow::Result<Vec<Item>> {
    if let Some(list) = list {
        return slot_list::read(files, list, picture);
    }
    let picture =
        picture.ok_or_else(|| Usage(format!("give {missing}, or a list with --slots")))?;
    match Item::new(files, settings, picture) {
        Err(error) if !error.is::<picture::Error>() => {
            Err(Usage(as_flags(&error.to_string())).into())
        }
        item => Ok(vec![item?]),
    }
}

/// Spells the keys in a message, which are between backticks, as flags.
fn as_flags(message: &str) -> String {
    message
        .split('`')
        .zip(["", "--"].iter().cycle())
        .flat_map(|(text, dashes)| [*dashes, text])
        .collect()
}

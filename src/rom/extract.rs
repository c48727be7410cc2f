//! `tilecram rom extract`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;
use tilecram_assets::Size;

use super::binary;
use super::list::{self, Item};
use super::settings::Settings;
use crate::outcome::Outcome;
use crate::outputs::Outputs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom extract game.bin --at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag -o title.png")]
pub struct Args {
    /// The binary, which is only read
    file: PathBuf,

    /// The PNG picture; with --slots, the folder for the pictures [default: the list's]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// A TOML list of slots, in place of the flags for one
    #[arg(long, value_name = "LIST", conflicts_with = "Settings")]
    slots: Option<PathBuf>,

    /// Replace the list's pictures even if they have been edited
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Serialize)]
struct Summary {
    slots: Vec<Row>,
}

#[derive(Debug, Serialize)]
struct Row {
    picture: String,
    at: usize,
    /// Of the stream, with any tag.
    bytes: usize,
    unpacked: usize,
    codec: String,
    tagged: bool,
    size: Size,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let output = args.output.as_deref();
    let items = match &args.slots {
        Some(path) => list::read(path, output)?,
        None => vec![Item::from_flags(&args.settings, output, "-o PICTURE")?],
    };
    list::check_names(&items)?;
    let file = binary::read(&args.file, binary::MAX_BYTES)?;
    let (mut files, mut rows, mut footprints) = (Outputs::default(), Vec::new(), Vec::new());
    for item @ Item { picture, slot } in &items {
        let is_png = picture.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        ensure!(is_png, "{} must end in .png, since pictures are extracted as PNG", item.name());
        binary::check_apart(&args.file, picture)?;
        let stored = slot.read(&file).with_context(|| item.name())?;
        footprints.push(slot.footprint(Some(&stored), &file).with_context(|| item.name())?);
        files.add(picture, slot.picture(&stored, &file)?.to_png());
        rows.push(Row {
            picture: item.name(),
            at: slot.stream.at,
            bytes: stored.bytes,
            unpacked: stored.data.len(),
            codec: stored.codec.to_string(),
            tagged: stored.tagged,
            size: slot.size,
        });
    }
    if args.slots.is_some() {
        list::check_overlaps(&items, &footprints)?;
        if !args.force {
            binary::check_unedited(&files)?;
        }
    }
    Outcome::new(files, &Summary { slots: rows })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Row { picture, at, bytes, unpacked, codec, tagged, size } in &self.slots {
            let tag = if *tagged { "tagged " } else { "" };
            writeln!(
                f,
                "{picture}: {size}, from {bytes} bytes of {tag}{codec} at 0x{at:X} ({unpacked} unpacked)"
            )?;
        }
        Ok(())
    }
}

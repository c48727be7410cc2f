//! `tilecram rom insert`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, bail};
use serde::Serialize;
use tilecram_assets::picture::Picture;

use super::binary;
use super::list::{self, Item};
use super::patch::Patch;
use super::settings::Settings;
use super::slot::{Footprint, Insertion};
use super::stream::Stored;
use crate::outcome::Outcome;
use crate::outputs::Outputs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tilecram rom insert game.bin title.png --at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag -o new.bin")]
#[command(group = clap::ArgGroup::new("result").required(true).multiple(true))]
pub struct Args {
    /// The binary, which is changed only with --in-place
    file: PathBuf,

    /// The picture; with --slots, the folder of the pictures [default: the list's]
    picture: Option<PathBuf>,

    /// A TOML list of slots, in place of the flags for one
    #[arg(long, value_name = "LIST", conflicts_with = "Settings")]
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
    room: usize,
    codec: String,
    changed: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let patch = args.patch.as_deref().map(Patch::named).transpose()?;
    let picture = args.picture.as_deref();
    let items = match &args.slots {
        Some(path) => list::read(path, picture)?,
        None => vec![Item::from_flags(&args.settings, picture, "a picture")?],
    };
    let old = binary::read(&args.file, binary::MAX_BYTES)?;
    let footprints =
        all(items.iter().map(|item| footprint(item, &old).with_context(|| item.name())))?;
    list::check_overlaps(&items, &footprints)?;
    let insertions = all(items.iter().map(|item| insertion(item, &old)))?;

    let (mut new, mut rows, mut warnings) = (old.clone(), Vec::new(), Vec::new());
    for ((item, footprint), insertion) in items.iter().zip(footprints).zip(insertions) {
        for (at, bytes) in &insertion.writes {
            new[*at..][..bytes.len()].copy_from_slice(bytes);
        }
        warnings
            .extend(insertion.warnings.iter().map(|warning| format!("{}: {warning}", item.name())));
        rows.push(Row {
            picture: item.name(),
            at: footprint.room.start,
            bytes: insertion.bytes,
            room: footprint.room.len(),
            codec: item.slot.stream.new_codec().to_string(),
            changed: !insertion.writes.is_empty(),
        });
    }
    let mut files = Outputs::default();
    if let Some((path, patch)) = args.patch.as_ref().zip(patch) {
        binary::check_apart(&args.file, path)?;
        files.add(path, patch.between(&old, &new)?);
    }
    if let Some(path) = args.output.as_ref().or(args.in_place.then_some(&args.file)) {
        files.add(path, new);
    }
    Ok(Outcome { warnings, ..Outcome::new(files, &Summary { slots: rows })? })
}

/// Reports every slot that fails, so that one run shows all that there is to mend.
fn all<T>(results: impl Iterator<Item = anyhow::Result<T>>) -> anyhow::Result<Vec<T>> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    if !errors.is_empty() {
        bail!("{}\nNothing was written.", errors.join("\nerror: "));
    }
    Ok(values)
}

/// What the slot holds now. With its room stated, that need not be a stream.
fn stored(Item { slot, .. }: &Item, file: &[u8]) -> anyhow::Result<Option<Stored>> {
    match slot.read(file) {
        Err(_) if slot.may_be_blank() => Ok(None),
        stored => stored.map(Some),
    }
}

fn footprint(item: &Item, file: &[u8]) -> anyhow::Result<Footprint> {
    item.slot.footprint(stored(item, file)?.as_ref(), file)
}

fn insertion(item: &Item, file: &[u8]) -> anyhow::Result<Insertion> {
    let (picture, stored) = (Picture::read(&item.picture)?, stored(item, file)?);
    let mut insertion =
        item.slot.insert(&picture, stored.as_ref(), file).with_context(|| item.name())?;
    if stored.is_none() {
        let at = item.slot.stream.at;
        insertion
            .warnings
            .push(format!("there was no such picture at 0x{at:X}, so its room was taken as free"));
    }
    Ok(insertion)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Row { picture, at, bytes, room, codec, changed } in &self.slots {
            let note = if *changed { "" } else { ", unchanged" };
            writeln!(
                f,
                "{picture}: {bytes} bytes of {codec} at 0x{at:X}, in a room of {room}{note}"
            )?;
        }
        Ok(())
    }
}

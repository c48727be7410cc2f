//! `tilecram rom insert`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::Serialize;
use tilecram_assets::FileSource;
use tilecram_assets::picture::Picture;

use super::binary;
use super::header::Header;
use super::list::{self, Item};
use super::patch::Patch;
use super::slot::{Footprint, Insertion};
use super::stream::Stored;
use tilecram_core::{Artifacts, Existing, Outputs};

/// The files to make.
#[derive(Debug, Default)]
pub struct Results {
    /// The changed binary.
    pub output: Option<PathBuf>,
    pub in_place: bool,
    pub patch: Option<PathBuf>,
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

/// Puts each slot's picture into the binary at `path`.
pub fn insert(
    source: &dyn FileSource,
    path: &Path,
    items: &[Item],
    results: &Results,
) -> anyhow::Result<Artifacts> {
    let patch = results.patch.as_deref().map(Patch::named).transpose()?;
    let old = binary::read(source, path, binary::MAX_BYTES)?;
    let footprints =
        all(items.iter().map(|item| footprint(item, &old).with_context(|| item.name())))?;
    list::check_overlaps(items, &footprints)?;
    let insertions = all(items.iter().map(|item| insertion(source, item, &old)))?;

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
    // An unedited picture gives an identical file, even if its checksums were wrong.
    for checksum in Header::read(&old).filter(|_| new != old).iter().flat_map(|it| &it.checksums) {
        let (at, bytes) = checksum.compute(&new);
        new[at..][..bytes.len()].copy_from_slice(&bytes);
    }
    let mut files = Outputs::default();
    if let Some((path, patch)) = results.patch.as_ref().zip(patch) {
        files.add(path, patch.between(&old, &new)?);
    }
    match &results.output {
        Some(output) => files.add(output, new),
        None if results.in_place => files.add_as(Existing::ReplaceInput(path.into()), path, new),
        None => {}
    }
    Ok(Artifacts::new(files, &Summary { slots: rows }, warnings))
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

fn insertion(source: &dyn FileSource, item: &Item, file: &[u8]) -> anyhow::Result<Insertion> {
    let (picture, stored) = (Picture::read(source, &item.picture)?, stored(item, file)?);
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

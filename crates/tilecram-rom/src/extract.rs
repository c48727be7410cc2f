//! `tilecram rom extract`.

use std::fmt;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::Serialize;
use tilecram_assets::{FileSource, Size};

use super::binary;
use super::list::{self, Item};
use tilecram_core::{Artifacts, Existing, Outputs};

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

/// Makes a picture of each slot.
pub fn extract(
    source: &dyn FileSource,
    path: &Path,
    items: &[Item],
    existing: &Existing,
) -> anyhow::Result<Artifacts> {
    list::check_names(items)?;
    let file = binary::read(source, path, binary::MAX_BYTES)?;
    let (mut files, mut rows, mut footprints) = (Outputs::default(), Vec::new(), Vec::new());
    for item @ Item { picture, slot } in items {
        let is_png = picture.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        ensure!(is_png, "{} must end in .png, since pictures are extracted as PNG", item.name());
        let stored = slot.read(&file).with_context(|| item.name())?;
        footprints.push(slot.footprint(Some(&stored), &file).with_context(|| item.name())?);
        files.add_as(existing.clone(), picture, slot.picture(&stored, &file)?.to_png());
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
    list::check_overlaps(items, &footprints)?;
    Ok(Artifacts::new(files, &Summary { slots: rows }, Vec::new()))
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

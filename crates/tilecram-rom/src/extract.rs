//! `tilecram rom extract`.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;
use tilecram_assets::{FileSource, Size};
use tilecram_core::{Artifacts, Existing, Outputs};

use crate::binary::Binary;
use crate::error::{Error, all};
use crate::list::Item;
use crate::region::check_apart;
use crate::store::Store;
use crate::stream::Commands;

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
    commands: &dyn Commands,
    path: &Path,
    items: &[Item],
    existing: &Existing,
) -> Result<Artifacts, Error> {
    check_names(items)?;
    let Binary { bytes: file, header, .. } = Binary::read(source, path)?;
    let store = Store::read(items, &file, commands, false)?;
    check_apart(&store.regions(items, &file)?)?;
    let pictures = all(items.iter().zip(&store.links).map(|(item, &link)| {
        let picture = item.slot.picture(store.parts(link, &file));
        (item.name(), picture.map(|picture| picture.to_png()).map_err(Into::into))
    }))?;

    let (mut files, mut rows) = (Outputs::default(), Vec::new());
    for ((item, link), png) in items.iter().zip(&store.links).zip(pictures) {
        files.add_as(existing.clone(), &item.picture, png);
        rows.extend(store.entries[link.pixels].stored.as_ref().map(|stored| Row {
            picture: item.name(),
            at: item.slot.stream.at,
            bytes: stored.bytes,
            unpacked: stored.data.len(),
            codec: stored.codec.to_string(),
            tagged: stored.tagged,
            size: item.slot.size,
        }));
    }
    // A stream that has moved is still at its old place too, so the picture would be the old one.
    let mapping = header.as_ref().and_then(|header| header.mapping.as_ref());
    let warnings = store.entries.iter().filter_map(|entry| {
        let mut pointers = entry.stream.pointers.iter();
        let error =
            pointers.find_map(|pointer| pointer.read(&file, mapping, entry.stream.at).err())?;
        Some(format!("{}: {error}", entry.name))
    });
    Ok(Artifacts::new(files, &Summary { slots: rows }, warnings.collect()))
}

/// Two slots may take one picture in, but cannot both write it. Windows ignores letter case.
fn check_names(items: &[Item]) -> Result<(), Error> {
    let mut offsets = HashMap::new();
    for item in items {
        let (name, second) = (item.name(), item.slot.stream.at);
        if let Some(first) = offsets.insert(name.to_lowercase(), second) {
            return Err(Error::SameName { first, second, name });
        } else if !item.picture.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
        {
            return Err(Error::NotPng(name));
        }
    }
    Ok(())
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

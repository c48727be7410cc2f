//! The slots that a command works on, from flags or from a slot list.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use tilecram_assets::picture;
use toml::Spanned;

use super::settings::Settings;
use super::slot::{Footprint, Slot};
use crate::flags::Usage;
use crate::toml_file::TomlFile;

pub const VERSION: u32 = 1;
pub const MAX_SLOTS: usize = 4096;
/// In all the slots together, since their pictures are in memory before any is written.
const MAX_PIXELS: usize = 1 << 28;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(default)]
    slot: Vec<Spanned<Settings>>,
}

/// A slot, and the file for its picture.
#[derive(Debug)]
pub struct Item {
    pub picture: PathBuf,
    pub slot: Slot,
}

impl Item {
    pub fn from_flags(
        settings: &Settings,
        picture: Option<&Path>,
        missing: &str,
    ) -> anyhow::Result<Self> {
        let picture =
            picture.ok_or_else(|| Usage(format!("give {missing}, or a list with --slots")))?;
        let slot = Slot::new(settings).map_err(|error| match error.is::<picture::Error>() {
            true => error,
            false => Usage(as_flags(&error.to_string())).into(),
        })?;
        Ok(Self { picture: picture.into(), slot })
    }

    pub fn name(&self) -> String {
        self.picture.display().to_string()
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

/// Pictures are in `folder`, or else beside the list.
pub fn read(path: &Path, folder: Option<&Path>) -> anyhow::Result<Vec<Item>> {
    let file = TomlFile::read(path)?;
    let List { slot: slots } = file.parse(VERSION)?;
    let (shown, count) = (path.display(), slots.len());
    ensure!(count > 0, "{shown} has no [[slot]]");
    ensure!(
        count <= MAX_SLOTS,
        "{shown} has {count} slots, over the limit of {MAX_SLOTS}; split it"
    );
    let items = slots.into_iter().map(|slot| {
        let (span, mut settings) = (slot.span(), slot.into_inner());
        settings.palette = settings.palette.map(|palette| file.folder().join(palette));
        let item = Slot::new(&settings).and_then(|slot| {
            let picture =
                settings.picture.context("the slot needs a `picture`, such as \"title.png\"")?;
            Ok(Item { picture: folder.unwrap_or(file.folder()).join(picture), slot })
        });
        item.map_err(|error| file.mistake(span, error))
    });
    let items: Vec<_> = items.collect::<Result<_, _>>()?;
    let pixels: usize = items.iter().map(|item| item.slot.size.area()).sum();
    ensure!(
        pixels <= MAX_PIXELS,
        "{shown} has {pixels} pixels, over the limit of {MAX_PIXELS}; split it"
    );
    Ok(items)
}

/// Two slots may take one picture in, but cannot both write it. Windows ignores letter case.
pub fn check_names(items: &[Item]) -> anyhow::Result<()> {
    let mut offsets = HashMap::new();
    for item in items {
        let (name, at) = (item.name(), item.slot.stream.at);
        if let Some(first) = offsets.insert(name.to_lowercase(), at) {
            bail!("the slots at 0x{first:X} and 0x{at:X} would both write {name}; rename one");
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Room,
    Palette { written: bool },
}

/// Slots may share a palette, if at most one of them writes it.
pub fn check_overlaps(items: &[Item], footprints: &[Footprint]) -> anyhow::Result<()> {
    let mut parts: Vec<(Range<usize>, Part, &Item)> = Vec::new();
    for (item, Footprint { room, palette, writes_palette }) in items.iter().zip(footprints) {
        parts.push((room.clone(), Part::Room, item));
        let part = Part::Palette { written: *writes_palette };
        parts.extend(palette.clone().map(|range| (range, part, item)));
    }
    parts.sort_by_key(|(range, ..)| range.start);
    let describe = |(range, part, item): &(Range<usize>, Part, &Item)| {
        let what = if *part == Part::Room { "slot" } else { "palette" };
        format!("the {what} of {} (0x{:X} to 0x{:X})", item.name(), range.start, range.end)
    };
    for (index, first) in parts.iter().enumerate() {
        for second in parts[index + 1..].iter().take_while(|second| second.0.start < first.0.end) {
            let shared = matches!(
                (first.1, second.1),
                (Part::Palette { written: one }, Part::Palette { written: other }) if !(one && other)
            );
            ensure!(shared, "{} overlaps {}", describe(first), describe(second));
        }
    }
    Ok(())
}

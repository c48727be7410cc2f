//! The slots that a command works on.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use tilecram_assets::FileSource;

use super::settings::Settings;
use super::slot::{Footprint, Slot};

pub const VERSION: u32 = 1;
pub const MAX_SLOTS: usize = 4096;

/// A slot, and the file for its picture.
#[derive(Debug)]
pub struct Item {
    pub(crate) picture: PathBuf,
    pub(crate) slot: Slot,
}

impl Item {
    /// The errors name settings as the keys of a list, between backticks.
    pub fn new(
        files: &dyn FileSource,
        settings: &Settings,
        picture: &Path,
    ) -> anyhow::Result<Self> {
        Ok(Self { picture: picture.into(), slot: Slot::new(files, settings)? })
    }

    pub fn pixels(&self) -> usize {
        self.slot.size.area()
    }

    pub(crate) fn name(&self) -> String {
        self.picture.display().to_string()
    }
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
enum Use {
    Room,
    Palette { written: bool },
}

/// Slots may share a palette, if at most one of them writes it.
pub fn check_overlaps(items: &[Item], footprints: &[Footprint]) -> anyhow::Result<()> {
    let mut ranges: Vec<(Range<usize>, Use, &Item)> = Vec::new();
    for (item, Footprint { room, palette, writes_palette }) in items.iter().zip(footprints) {
        ranges.push((room.clone(), Use::Room, item));
        let purpose = Use::Palette { written: *writes_palette };
        ranges.extend(palette.clone().map(|range| (range, purpose, item)));
    }
    ranges.sort_by_key(|(range, ..)| range.start);
    let describe = |(range, purpose, item): &(Range<usize>, Use, &Item)| {
        let what = if *purpose == Use::Room { "slot" } else { "palette" };
        format!("the {what} of {} (0x{:X} to 0x{:X})", item.name(), range.start, range.end)
    };
    for (index, first) in ranges.iter().enumerate() {
        for second in ranges[index + 1..].iter().take_while(|second| second.0.start < first.0.end) {
            let shared = matches!(
                (first.1, second.1),
                (Use::Palette { written: one }, Use::Palette { written: other }) if !(one && other)
            );
            ensure!(shared, "{} overlaps {}", describe(first), describe(second));
        }
    }
    Ok(())
}

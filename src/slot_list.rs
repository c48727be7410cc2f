//! Reads a slot list.

use std::path::Path;

use anyhow::ensure;
use tilecram_assets::FileSource;
use tilecram_assets::text::no_such;
use tilecram_core::toml_file::{Mistake, TomlFile};
use tilecram_rom::{Item, MAX_SLOTS, VERSION};

use crate::flags::keys::{Keys, keys};

/// In all the slots together, since their pictures are in memory before any is written.
const MAX_PIXELS: usize = 1 << 28;

/// Pictures are in `folder`, or else beside the list.
pub fn read(
    files: &dyn FileSource,
    path: &Path,
    folder: Option<&Path>,
) -> anyhow::Result<Vec<Item>> {
    let file = TomlFile::read(files, path)?;
    let (table, mut slots) = (file.table(VERSION)?, Vec::new());
    for key in keys(table.get_ref()) {
        ensure!(key.name == "slot", file.mistake(key.span, no_such("key", key.name, ["slot"])));
        let wrong = || file.mistake(key.span.clone(), "expected tables, as in [[slot]]");
        for slot in key.value.get_ref().as_array().ok_or_else(wrong)?.iter() {
            let keys = keys(slot.get_ref().as_table().ok_or_else(wrong)?);
            slots.push(Keys { file: &file, heading: slot.span(), keys });
        }
    }
    let (shown, count) = (path.display(), slots.len());
    ensure!(count > 0, "{shown} has no [[slot]]");
    ensure!(
        count <= MAX_SLOTS,
        "{shown} has {count} slots, over the limit of {MAX_SLOTS}; split it"
    );
    let items = slots.into_iter().map(|slot| item(files, slot, folder.unwrap_or(file.folder())));
    let items: Vec<_> = items.collect::<Result<_, _>>()?;
    let pixels: usize = items.iter().map(Item::pixels).sum();
    ensure!(
        pixels <= MAX_PIXELS,
        "{shown} has {pixels} pixels, over the limit of {MAX_PIXELS}; split it"
    );
    Ok(items)
}

fn item(files: &dyn FileSource, mut slot: Keys, folder: &Path) -> Result<Item, Mistake> {
    let picture = slot.take(|key| key == "picture");
    let settings = slot.read(&["picture"])?;
    let paths = picture.keys.first().map(|key| key.paths(slot.file)).transpose()?;
    let Some([path]) = paths.as_deref() else {
        return Err(picture.blame("picture", "the slot needs a `picture`, such as \"title.png\""));
    };
    Item::new(files, &settings, &folder.join(path))
        .map_err(|error| slot.file.mistake(slot.heading, error))
}

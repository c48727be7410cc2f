//! Reads a slot list.

use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_core::toml_file::{Mistake, TomlFile};
use tilecram_rom::{Item, List, MAX_SLOTS, VERSION};

use crate::flags::keys::{Key, Keys, keys};

/// In all the slots together, since their pictures are in memory before any is written.
const MAX_PIXELS: usize = 1 << 28;

/// Pictures are in `folder`, or else beside the list.
pub fn read(files: &dyn FileSource, path: &Path, folder: Option<&Path>) -> anyhow::Result<List> {
    let file = TomlFile::read(files, path)?;
    let table = file.table(VERSION)?;
    let mut top = Keys { file: &file, heading: 0..0, keys: keys(table.get_ref()) };
    let (slots, hook) = (top.take(|key| key == "slot"), top.take(|key| key == "hook"));
    let space = top.read(&["slot", "hook"])?;
    let hook = hook.keys.first().map(|key| key.table(&file, "[hook]")?.read(&[])).transpose()?;

    let tables = slots.keys.first().map_or(Ok(Vec::new()), |key| tables(&file, key))?;
    let (shown, count) = (path.display(), tables.len());
    anyhow::ensure!(count > 0, "{shown} has no [[slot]]");
    anyhow::ensure!(
        count <= MAX_SLOTS,
        "{shown} has {count} slots, over the limit of {MAX_SLOTS}; split it"
    );
    let items = tables.into_iter().map(|slot| item(files, slot, folder.unwrap_or(file.folder())));
    let items: Vec<_> = items.collect::<Result<_, _>>()?;
    let pixels: usize = items.iter().map(Item::pixels).sum();
    anyhow::ensure!(
        pixels <= MAX_PIXELS,
        "{shown} has {pixels} pixels, over the limit of {MAX_PIXELS}; split it"
    );
    Ok(List { items, space, hook })
}

fn tables<'a>(file: &'a TomlFile, key: &Key<'a>) -> Result<Vec<Keys<'a>>, Mistake> {
    let wrong = || file.mistake(key.span.clone(), "expected tables, as in [[slot]]");
    let slots = key.value.get_ref().as_array().ok_or_else(wrong)?.iter();
    let tables = slots.map(|slot| {
        Some(Keys { file, heading: slot.span(), keys: keys(slot.get_ref().as_table()?) })
    });
    tables.collect::<Option<_>>().ok_or_else(wrong)
}

fn item(files: &dyn FileSource, mut slot: Keys, folder: &Path) -> Result<Item, Mistake> {
    if let Some(key) = slot.keys.iter().find(|key| key.name == "free") {
        return Err(slot
            .file
            .mistake(key.span.clone(), "`free` is for all the slots; put it before the first"));
    }
    let picture = slot.take(|key| key == "picture");
    let settings = slot.read(&["picture"])?;
    let paths = picture.keys.first().map(|key| key.paths(slot.file)).transpose()?;
    let Some([path]) = paths.as_deref() else {
        return Err(picture.blame("picture", "the slot needs a `picture`, such as \"title.png\""));
    };
    Item::new(files, &settings, &folder.join(path), slot.file.folder())
        .map_err(|error| slot.file.mistake(slot.heading, error))
}

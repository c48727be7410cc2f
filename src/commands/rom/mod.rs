//! `tilecram rom`.

mod args;
mod outside;

use std::path::Path;

use tilecram_assets::FileSource;
use tilecram_core::{Artifacts, Existing, Usage};
use tilecram_rom::{Commands, Item, List, NoCommands, ScanOptions, SettingsError, SheetOptions};

pub use self::args::Args;
use self::args::{Action, Extract, Hook, Insert, Scan, Sheet, Slots};
use self::outside::Processes;
use crate::disk::Disk;
use crate::summary::Summary;
use crate::{slot_list, terminal};

impl Args {
    pub fn run(self) -> anyhow::Result<Summary> {
        Disk::Files.run(|files| run(files, self.action.clone()))
    }
}

fn run(files: &dyn FileSource, action: Action) -> anyhow::Result<Artifacts> {
    let result = match action {
        Action::Scan(Scan { file, output, target, codec, pixels, top, force }) => {
            let options = ScanOptions { output, target, codec, pixels, top, force };
            tilecram_rom::scan(files, &file, &options, &terminal::progress())
        }
        Action::Sheet(Sheet { file, output, pixels, at, length }) => {
            tilecram_rom::sheet(files, &file, &SheetOptions { output, pixels, at, length })
        }
        Action::Extract(extract) => {
            let Extract { file, output, force, slots } = *extract;
            let existing = if slots.slots.is_some() && !force {
                Existing::KeepEdits
            } else {
                Existing::Replace
            };
            let list = slots.list(files, output.as_deref(), "-o PICTURE")?;
            tilecram_rom::extract(files, slots.commands(), &file, &list.items, &existing)
        }
        Action::Insert(insert) => {
            let Insert { file, picture, results, space, slots } = *insert;
            let mut list = slots.list(files, picture.as_deref(), "a picture")?;
            list.space.free.extend(space.0.free);
            tilecram_rom::insert(files, slots.commands(), &file, &list, &results.into())
        }
        Action::Hook(Hook { file, results, listing, settings }) => {
            tilecram_rom::hook(files, &file, &settings.0, &results.into(), listing.as_deref())
        }
    };
    result.map_err(
        |error| if error.is_usage() { Usage(error.to_string()).into() } else { error.into() },
    )
}

impl Slots {
    /// The list, whose pictures are in the folder `picture`; or else one of the slot that the flags describe.
    fn list(
        &self,
        files: &dyn FileSource,
        picture: Option<&Path>,
        missing: &str,
    ) -> anyhow::Result<List> {
        if let Some(list) = &self.slots {
            return slot_list::read(files, list, picture);
        }
        let picture =
            picture.ok_or_else(|| Usage(format!("give {missing}, or a list with --slots")))?;
        match Item::new(files, &self.settings.0, picture, Path::new("")) {
            Ok(item) => Ok(List { items: vec![item], ..List::default() }),
            Err(error @ SettingsError::Palette(_)) => Err(error.into()),
            Err(error) => Err(Usage(as_flags(&error.to_string())).into()),
        }
    }

    fn commands(&self) -> &'static dyn Commands {
        if self.allow_commands { &Processes } else { &NoCommands }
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

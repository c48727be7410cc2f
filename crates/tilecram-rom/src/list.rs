//! The slots that a command works on.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use tilecram_assets::FileSource;

use crate::hook::HookSettings;
use crate::slot::{Settings, SettingsError, Slot};

pub const VERSION: u32 = 1;
pub const MAX_SLOTS: usize = 4096;

#[derive(Debug, Default)]
pub struct List {
    pub items: Vec<Item>,
    pub space: Space,
    pub hook: Option<HookSettings>,
}

/// Where streams that have outgrown their rooms may go.
#[derive(Clone, Debug, Default)]
pub struct Space {
    pub free: Vec<RangeInclusive<usize>>,
}

/// A slot, and the file for its picture.
#[derive(Debug)]
pub struct Item {
    pub(crate) picture: PathBuf,
    pub(crate) slot: Slot,
}

impl Item {
    /// Outside commands run in `folder`.
    pub fn new(
        files: &dyn FileSource,
        settings: &Settings,
        picture: &Path,
        folder: &Path,
    ) -> Result<Self, SettingsError> {
        Ok(Self { picture: picture.into(), slot: Slot::new(files, settings, folder)? })
    }

    pub fn pixels(&self) -> usize {
        self.slot.size.area()
    }

    pub(crate) fn name(&self) -> String {
        self.picture.display().to_string()
    }
}

//! The RGB value of each of the machine's colours.

use std::collections::BTreeMap;

use tilecram_assets::picture::Rgba;

use crate::{Code, ColourFormat};

/// How the machine's colours look: as the artist drew them, where that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Looks {
    pub format: ColourFormat,
    /// Only those that differ from the format's own.
    pub drawn: BTreeMap<Code, Rgba>,
}

impl Looks {
    pub fn new(format: ColourFormat) -> Self {
        Self { format, drawn: BTreeMap::new() }
    }

    pub fn of(&self, code: Code) -> Rgba {
        if code == self.format.clear() {
            return Rgba::CLEAR;
        }
        self.drawn.get(&code).copied().unwrap_or_else(|| self.format.decode(code))
    }

    /// The machine's fixed list of colours, if it has one.
    pub fn list(&self) -> Vec<(Code, Rgba)> {
        self.format.listed().map(|code| (code, self.of(code))).collect()
    }
}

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

    /// A palette file as long as a machine's fixed list of colours says how they look, and not which to use.
    pub fn of_master_palette(format: ColourFormat, colours: &[Rgba]) -> Option<Self> {
        use ColourFormat::{Msx, Nes, Spectrum};
        let look = |code| (code, Rgba { a: 255, ..colours[usize::from(code)] });
        matches!((format, colours.len()), (Nes, 64) | (Msx | Spectrum, 16))
            .then(|| Self { format, drawn: format.listed().map(look).collect() })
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

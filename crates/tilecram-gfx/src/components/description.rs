//! What the hardware's bytes do not say, and drawing them again needs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilecram_assets::Size;

use crate::arrangement::Arrangement;
use crate::sprites::SpriteOptions;
use crate::{Code, Format, Looks, Mode, Target};

/// Users keep descriptions. A key may be added, with a default; any other change needs a new version.
pub const VERSION: u32 = 1;
/// Past this many, the artist's colours are a photograph's, and not worth keeping for `--reverse`.
const MAX_SAVED_COLOURS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    pub version: u32,
    #[serde(rename = "machine", with = "machine")]
    pub target: Target,
    pub mode: Mode,
    pub depth: usize,
    pub base_tile: usize,
    pub base_palette: usize,
    pub index_zero: IndexZero,
    pub pictures: Vec<PictureInfo>,
    /// The artist's `#RRGGBB` for each of the machine's colours that was not drawn exactly.
    #[serde(default)]
    pub colours: BTreeMap<Code, String>,
    /// Where tiles are numbered in blocks, to a whole number of which pictures are padded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrangement: Option<Arrangement>,
    /// More tiles were kept than a map can name, so a cell's place gives its tile.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub numbered_by_place: bool,
    #[serde(default, skip_serializing_if = "SpriteOptions::is_default")]
    pub sprites: SpriteOptions,
}

impl Description {
    /// Of no pictures yet, with every number counted from 0.
    pub fn new(format: &Format, index_zero: IndexZero) -> Self {
        Self {
            version: VERSION,
            target: format.target,
            mode: format.mode,
            depth: format.layout.depth(),
            base_tile: 0,
            base_palette: 0,
            index_zero,
            pictures: Vec::new(),
            colours: BTreeMap::new(),
            arrangement: None,
            numbered_by_place: false,
            sprites: SpriteOptions::default(),
        }
    }

    /// Notes the artist's colours.
    pub(crate) fn set_colours(&mut self, looks: &Looks) {
        let saved = looks
            .drawn
            .iter()
            .filter(|(_, look)| look.a == 255 && looks.drawn.len() <= MAX_SAVED_COLOURS);
        self.colours = saved.map(|(&code, look)| (code, look.to_string())).collect();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum IndexZero {
    Own,
    Backdrop,
    Transparent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PictureInfo {
    /// Before any padding.
    pub size: Size,
    /// The size of each frame of a sprite sheet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<Size>,
    /// Where there are more tiles than a map can name, the lowest that each 8 rows of this one can. They repeat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<usize>,
    /// It is no picture of the user's, but one of those with each frame mirrored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_mirrored: bool,
}

impl PictureInfo {
    pub fn new(size: Size) -> Self {
        Self { size, frame: None, windows: Vec::new(), is_mirrored: false }
    }
}

/// All bare CPUs hold pictures alike, and a description calls them `bare`.
mod machine {
    use serde::de::IntoDeserializer;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::{Chip, Target};

    const BARE: &str = "bare";

    pub fn serialize<S: Serializer>(target: &Target, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(if target.video.chip == Chip::None { BARE } else { target.name() })
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(value: D) -> Result<Target, D::Error> {
        match String::deserialize(value)?.as_str() {
            BARE => Ok(Target::Z80),
            name => Target::deserialize(name.into_deserializer()),
        }
    }
}

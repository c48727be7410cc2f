//! What an engine needs of sprites besides their pixels: origins, animations, hit boxes, and routines to load and draw
//! them. `gfx` converts the pixels.

mod animations;
mod error;
mod listing;
pub(crate) mod loading;
pub(crate) mod oam;
mod options;
mod sheets;
mod slices;
mod summary;

use tilecram_gfx::sprites::{Sprite, corners};
use tilecram_gfx::{Body, Conversion};
use tilecram_target::Target;

use self::animations::Animations;
pub use self::error::Error;
pub(crate) use self::listing::{add_frames, add_tables};
pub(crate) use self::oam::Oam;
pub use self::options::{DIRECTIONS, Origin, SpriteOptions, SpriteSize, TagOption};
pub(crate) use self::sheets::Sheet;
use self::slices::HitBox;
pub(crate) use self::summary::{Summary, crowded_lines};

/// What the files and the options say of the frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    /// For each frame; or nothing, if they are the frames' corners.
    pub origins: Vec<(i16, i16)>,
    animations: Animations,
    boxes: Vec<HitBox>,
}

impl Annotations {
    pub fn new(
        sheets: &[Sheet],
        options: &SpriteOptions,
        target: Target,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let origins = slices::origins(sheets, options, warnings)?;
        let boxes = slices::boxes(sheets, options, &origins, warnings)?;
        Ok(Self { origins, boxes, animations: Animations::new(sheets, options, target, warnings)? })
    }
}

/// Each frame's hardware sprites.
pub(crate) fn frames(conversion: &Conversion) -> &[Vec<Sprite>] {
    if let Body::Sprites { frames, .. } = &conversion.body { frames } else { &[] }
}

/// Of hardware or software sprites, with any that are mirrored.
pub(crate) fn frame_count(conversion: &Conversion) -> usize {
    let sheets =
        conversion.description.pictures.iter().filter(|_| conversion.format.mode.is_sprites());
    sheets.map(|sheet| corners(sheet.size, sheet.frame.unwrap_or(sheet.size)).count()).sum()
}

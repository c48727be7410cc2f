//! One way that one machine holds pictures.

use tilecram_assets::Size;
use tilecram_assets::text::listed_with;

use crate::Target;
use crate::video::layout::TILE;
use crate::video::{
    Chip, ColourFormat, Colouring, Mode, PixelLayout, Record, Row, SpriteLimits, Video,
};

/// One way that one machine holds pictures, with its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub target: Target,
    pub chip: Chip,
    pub mode: Mode,
    pub layout: PixelLayout,
    pub colours: ColourFormat,
    pub colouring: Colouring,
    pub palettes: usize,
    /// Index 0 shows the same colour in every palette.
    pub backdrop: bool,
    /// The pixels that must share a palette.
    pub area: Size,
    pub flips: bool,
    /// The 8x8 tiles that one map can name.
    pub tiles: usize,
    /// A map entry, or a sprite's attributes.
    pub record: Record,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSuchFormat {
    #[error("{} has no {mode}", named(target))]
    Mode { target: Target, mode: Mode },
    #[error("on {}, the depth of {mode} can be {depths:?} but not {depth}", named(target))]
    Depth { target: Target, mode: Mode, depth: usize, depths: Vec<usize> },
    #[error("{target} has no {size} sprites; --sprite-size can be {}", listed_with("or", sizes.iter().map(Size::to_string)))]
    SpriteSize { target: Target, size: Size, sizes: Vec<Size> },
}

impl Format {
    /// `depth` is 1, 2, 4, 8 or 15. Without it, the layout is the first of [`Chip::layouts`].
    pub fn new(target: Target, mode: Mode, depth: Option<usize>) -> Result<Self, NoSuchFormat> {
        let Video { chip, colours, .. } = target.video;
        let row = chip.row(mode).ok_or(NoSuchFormat::Mode { target, mode })?;
        let Row { layouts, colouring, palettes, backdrop, area, flips, tiles, record, .. } = *row;
        let depth = depth.unwrap_or(layouts[0].depth());
        let layout = *layouts.iter().find(|layout| layout.depth() == depth).ok_or_else(|| {
            let depths = layouts.iter().map(|layout| layout.depth()).collect();
            NoSuchFormat::Depth { target, mode, depth, depths }
        })?;
        let colouring = if layout.is_direct() { Colouring::Direct } else { colouring };
        let palettes = if depth < 8 { palettes } else { 1 };
        Ok(Self {
            target,
            chip,
            mode,
            layout,
            colours,
            colouring,
            palettes,
            backdrop,
            area,
            flips,
            tiles,
            record,
        })
    }

    /// The same for sprites, of a `size` that only [`Mode::LargeSprites`] needs to be told.
    pub fn with_sprite_size(
        target: Target,
        mode: Mode,
        depth: Option<usize>,
        size: Option<Size>,
    ) -> Result<Self, NoSuchFormat> {
        let (chip, format) = (target.video.chip, Self::new(target, mode, depth));
        let sizes = chip.sprite_sizes();
        let size = match mode {
            Mode::TallSprites => Size::new(8, 16),
            Mode::LargeSprites if !sizes.is_empty() => size.unwrap_or(TILE),
            _ => return format,
        };
        let Some(place) = sizes.iter().position(|&known| known == size) else {
            return if sizes.is_empty() {
                format
            } else {
                Err(NoSuchFormat::SpriteSize { target, size, sizes })
            };
        };
        let format = format?;
        // The Super NES turns each half of an oblong sprite over by itself.
        let flips = format.flips && (chip != Chip::Snes || size.width == size.height);
        let record = format.record.with_bits(chip.sprite_size_bits(place));
        Ok(Self { area: size, flips, record, ..format })
    }

    pub fn sprite_limits(&self) -> SpriteLimits {
        self.chip.sprite_limits(self.cell())
    }

    /// Entries in one palette.
    pub fn palette_size(&self) -> usize {
        1 << self.layout.bits
    }

    /// The pixels that one map cell or hardware sprite shows.
    pub fn cell(&self) -> Size {
        if self.mode.is_hardware_sprites() { self.area } else { TILE }
    }

    /// What a picture's size must be a multiple of.
    pub fn grain(&self) -> Size {
        match self.chip {
            Chip::Ps1 => Size::new(16 / self.layout.bits, 1),
            Chip::Spectrum => TILE,
            _ if self.mode.has_tiles() => self.cell(),
            _ => Size::new(1, 1),
        }
    }
}

/// All bare CPUs hold pictures alike.
fn named(target: &Target) -> &'static str {
    if target.video.chip == Chip::None { "a bare CPU" } else { target.name() }
}

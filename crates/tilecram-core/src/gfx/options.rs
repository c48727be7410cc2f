//! What the user asks of pictures.

use std::path::PathBuf;

use tilecram_assets::Size;
use tilecram_codec::stream::Format;
use tilecram_gfx::{Dither, Minimize, Mode, Palettes, Pick, TileOrder};
use tilecram_target::Target;

use crate::draw::PositionOptions;
use crate::options::{Destination, SearchOptions, Usage};
use crate::sprites::{SpriteOptions, SpriteSize, loading, oam};

/// What the user asks of pictures. Each field is the flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// They share their tiles and palettes.
    pub inputs: Vec<PathBuf>,
    pub shape: ShapeOptions,
    pub sprites: SpriteOptions,
    pub colours: ColourOptions,
    pub fit: FitOptions,
    pub packing: PackOptions,
    pub drawing: DrawOptions,
}

/// Whether, and where, the picture is drawn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    pub draw: bool,
    pub position: PositionOptions,
}

/// What the pictures become.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShapeOptions {
    pub bitmap: bool,
    pub tiled: bool,
    /// With the size of a frame, unless that is the picture's or the animation's.
    pub sprites: Option<Option<Size>>,
    pub sprite_size: Option<SpriteSize>,
    pub depth: Option<usize>,
    pub pad: bool,
    pub keep_tiles: bool,
    pub tileset: Option<PathBuf>,
    pub tile_size: Option<Size>,
    pub tile_order: TileOrder,
    pub base_tile: u16,
    pub base_palette: u8,
    pub pixels_at: Option<(u16, u16)>,
    pub palette_at: Option<(u16, u16)>,
}

/// Where the palettes come from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColourOptions {
    pub palette: Option<PathBuf>,
    pub keep_indices: bool,
    pub backdrop: Option<Pick>,
    pub transparent: Option<Pick>,
}

/// How the pictures are made to fit the machine.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FitOptions {
    pub minimize: Minimize,
    pub lossy: bool,
    pub dither: Dither,
    pub max_tiles: Option<usize>,
    pub max_palettes: Option<usize>,
    pub no_flips: bool,
}

/// How the tiles are packed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackOptions {
    pub compress: bool,
    /// Without it, every format is searched.
    pub codec: Option<Format>,
    pub keep_order: bool,
    pub to: Destination,
    pub search: SearchOptions,
}

impl Options {
    /// All but what the files say.
    pub(crate) fn conversion(&self, target: Target) -> tilecram_gfx::Options {
        let Self { shape, sprites, colours, fit, .. } = self;
        let size = shape.sprite_size.unwrap_or(SpriteSize::Square).pixels();
        let mode = match shape.sprites {
            Some(_) => Some(target.video.chip.sprite_mode(size)),
            None => shape.bitmap.then_some(Mode::Bitmap).or(shape.tiled.then_some(Mode::Tiles)),
        };
        tilecram_gfx::Options {
            target,
            mode,
            depth: shape.depth,
            palettes: Palettes::Found,
            keep_indices: colours.keep_indices,
            backdrop: colours.backdrop,
            transparent: colours.transparent,
            minimize: fit.minimize,
            lossy: fit.lossy.then_some(fit.dither),
            max_tiles: fit.max_tiles,
            max_palettes: fit.max_palettes,
            base_tile: shape.base_tile.into(),
            base_palette: shape.base_palette.into(),
            flips: !fit.no_flips,
            pad: shape.pad,
            keep_tiles: shape.keep_tiles,
            may_split: false,
            tile_size: shape.tile_size,
            tile_order: shape.tile_order,
            sprites: tilecram_gfx::sprites::SpriteOptions {
                size: (mode == Some(Mode::LargeSprites)).then_some(size),
                mirror: sprites.mirror,
                origins: Vec::new(),
                engine: sprites.engine,
                mask: sprites.mask,
                shifts: sprites.shifts,
            },
        }
    }

    /// Where `--draw` puts the tiles of sprites.
    pub(crate) fn sprites_address(&self, target: Target) -> Result<usize, Usage> {
        loading::address(
            &self.drawing.position,
            target,
            self.conversion(target).mode.unwrap_or(Mode::Sprites),
        )
    }

    /// Refuses what cannot be met, before the slow work.
    pub(crate) fn check(&self, target: Target) -> Result<(), Usage> {
        let Self { packing, drawing, inputs, .. } = self;
        self.sprites.oam.map(|address| oam::check(address, target)).transpose()?;
        if drawing.draw && self.shape.sprites.is_some() {
            self.sprites_address(target)?;
        } else if drawing.draw {
            drawing.position.on(target, None)?;
            if inputs.len() > 1 {
                return Err(Usage("--draw takes one picture; convert each by itself".into()));
            }
        } else if packing.compress {
            if target.processor.is_none() {
                super::portable::check(packing, target)?;
            }
            packing.to.access(target)?;
        } else if packing.search.has_budget() {
            return Err(Usage(
                "the budgets are a decoder's, so they need --compress or --draw".into(),
            ));
        } else if packing.codec.is_some() || packing.keep_order {
            return Err(Usage("--codec and --keep-order need --compress or --draw".into()));
        }
        Ok(())
    }
}

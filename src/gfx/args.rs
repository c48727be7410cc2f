//! The flags of `tilecram gfx`.

use std::path::PathBuf;

use clap::ValueEnum;
use tilecram_assets::Size;
use tilecram_assets::picture::{Rgba, read_palette};
use tilecram_gfx::{self as gfx, Mode, Options, Palettes, Pick};

use super::packing::PackFlags;
use crate::demo::DemoFlags;
use crate::flags::{self, number};
use crate::report::ReportFlags;
use crate::source::SourceFlags;
use crate::target::Target;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilecram gfx title.png --target gbc -o title
  tilecram gfx hero.png --target nes --sprites 16x24 -o hero
  tilecram gfx photo.png --target sms --lossy --compress --to vram --demo photo.sms -o photo
  tilecram gfx --reverse title -o check.png")]
pub struct Args {
    /// PNG, BMP, GIF or Aseprite pictures, which will share their tiles and palettes
    #[arg(value_name = "IMAGE", required_unless_present = "reverse")]
    pub inputs: Vec<PathBuf>,

    /// The machine to convert for
    #[arg(long, ignore_case = true, required_unless_present = "reverse")]
    pub target: Option<Target>,

    /// What the output files are called, before .tiles, .pal, .map and the rest
    #[arg(short, long, value_name = "PREFIX")]
    pub output: PathBuf,

    /// Draw the files of an earlier conversion as a PNG
    #[arg(long, value_name = "PREFIX", conflicts_with_all = ["inputs", "target", "ShapeFlags", "ColourFlags", "FitFlags", "SourceFlags", "compress", "demo", "report"])]
    pub reverse: Option<PathBuf>,

    #[command(flatten)]
    pub shape: ShapeFlags,

    #[command(flatten)]
    pub colours: ColourFlags,

    #[command(flatten)]
    pub fit: FitFlags,

    #[command(flatten)]
    pub packing: PackFlags,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    pub demo: DemoFlags,

    #[command(flatten)]
    pub report: ReportFlags,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Shape")]
pub struct ShapeFlags {
    /// Write whole rows of pixels, with no tiles or map
    #[arg(long, conflicts_with_all = ["tiled", "sprites"])]
    pub bitmap: bool,

    /// Write tiles and a map, even for a Spectrum screen or a CPC picture
    #[arg(long, conflicts_with = "sprites")]
    pub tiled: bool,

    /// Cut frames of this size into hardware sprites [default: the size of the picture or animation]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    pub sprites: Option<Option<Size>>,

    /// The size of one hardware sprite [default: 8x8]
    #[arg(long, value_name = "SIZE", requires = "sprites", ignore_case = true)]
    pub sprite_size: Option<SpriteSize>,

    /// Bits in a pixel: 1, 2, 4, 8 or 15 [default: the machine's usual; for a bitmap, the least that will do]
    #[arg(long, value_name = "BITS", value_parser = number::<usize>)]
    pub depth: Option<usize>,

    /// Extend a picture to a whole number of tiles, by repeating its last column and row
    #[arg(long, conflicts_with = "sprites")]
    pub pad: bool,

    /// The number of the first tile
    #[arg(long, value_name = "N", value_parser = number::<u16>, default_value = "0")]
    pub base_tile: u16,

    /// The number of the first palette
    #[arg(long, value_name = "N", value_parser = number::<u8>, default_value = "0")]
    pub base_palette: u8,

    /// Where a TIM's pixels go in video RAM [default: 640,0]
    #[arg(long, value_name = "X,Y", value_parser = point)]
    pub pixels_at: Option<(u16, u16)>,

    /// Where a TIM's palette goes in video RAM [default: 0,480]
    #[arg(long, value_name = "X,Y", value_parser = point)]
    pub palette_at: Option<(u16, u16)>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Colours")]
pub struct ColourFlags {
    /// Use these palettes, in this order: a picture, or a .gpl, .hex or JASC .pal file
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,

    /// Keep an indexed picture's own indices, palette order and unused entries
    #[arg(long, conflicts_with_all = ["palette", "backdrop", "transparent", "lossy"])]
    pub keep_indices: bool,

    /// The colour of index 0 in every palette: RRGGBB or top-left [default: whichever needs fewest palettes]
    #[arg(long, value_name = "COLOUR", value_parser = pick, conflicts_with_all = ["sprites", "palette"])]
    pub backdrop: Option<Pick>,

    /// A colour that stands for transparency: RRGGBB or top-left [default: top-left, for sprites with none]
    #[arg(long, value_name = "COLOUR", value_parser = pick)]
    pub transparent: Option<Pick>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Fitting")]
pub struct FitFlags {
    /// What to use fewest of
    #[arg(long, value_name = "WHAT", ignore_case = true, default_value = "palettes")]
    pub minimize: Minimize,

    /// Change the pixels that do not fit, instead of refusing them
    #[arg(long)]
    pub lossy: bool,

    /// Mix the colours that there are, to stand for those that there are not
    #[arg(long, value_name = "METHOD", ignore_case = true, requires = "lossy")]
    pub dither: Option<Dither>,

    /// Use at most this many tiles
    #[arg(long, value_name = "N", value_parser = number::<usize>)]
    pub max_tiles: Option<usize>,

    /// Use at most this many palettes
    #[arg(long, value_name = "N", value_parser = number::<usize>)]
    pub max_palettes: Option<usize>,

    /// Do not merge a tile with its mirror images
    #[arg(long)]
    pub no_flips: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SpriteSize {
    #[value(name = "8x8")]
    Square,
    #[value(name = "8x16")]
    Tall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Minimize {
    Palettes,
    /// Spend spare palettes, and choose the order of colours, so that tiles merge
    Tiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Dither {
    /// A regular pattern, which lets tiles repeat
    Ordered,
    /// Floyd-Steinberg, which suits photographs
    Diffusion,
}

fn pick(text: &str) -> Result<Pick, &'static str> {
    if text.eq_ignore_ascii_case("top-left") {
        return Ok(Pick::TopLeft);
    }
    Rgba::from_hex(text.trim())
        .map(Pick::Colour)
        .ok_or("expected a colour such as FF00FF, or top-left")
}

fn point(text: &str) -> Result<(u16, u16), &'static str> {
    let point = text.split_once(',').and_then(|(x, y)| number(x).ok().zip(number(y).ok()));
    point.ok_or("expected two numbers with a comma between, such as 640,0")
}

impl Args {
    /// Reads the palette file, if there is one.
    pub fn options(&self, target: Target) -> anyhow::Result<Options> {
        let Self { shape, colours, fit, .. } = self;
        let mode = match (shape.sprites, shape.sprite_size) {
            (Some(_), Some(SpriteSize::Tall)) => Some(Mode::TallSprites),
            (Some(_), _) => Some(Mode::Sprites),
            _ => shape.bitmap.then_some(Mode::Bitmap).or(shape.tiled.then_some(Mode::Tiles)),
        };
        let palettes = match &colours.palette {
            Some(path) => Palettes::Given(read_palette(path)?),
            None if colours.keep_indices => Palettes::Kept,
            None => Palettes::Found,
        };
        Ok(Options {
            machine: target.machine(),
            mode,
            depth: shape.depth,
            palettes,
            backdrop: colours.backdrop,
            transparent: colours.transparent,
            minimize: match fit.minimize {
                Minimize::Palettes => gfx::Minimize::Palettes,
                Minimize::Tiles => gfx::Minimize::Tiles,
            },
            lossy: fit.lossy.then_some(match fit.dither {
                None => gfx::Dither::None,
                Some(Dither::Ordered) => gfx::Dither::Ordered,
                Some(Dither::Diffusion) => gfx::Dither::Diffusion,
            }),
            max_tiles: fit.max_tiles,
            max_palettes: fit.max_palettes,
            base_tile: shape.base_tile.into(),
            base_palette: shape.base_palette.into(),
            flips: !fit.no_flips,
            pad: shape.pad,
        })
    }
}

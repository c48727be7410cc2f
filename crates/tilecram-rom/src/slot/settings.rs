//! A slot as the user describes it. Each field is both a flag and a key of a slot list.

use std::path::PathBuf;

use tilecram_assets::Size;
use tilecram_assets::picture;
use tilecram_gfx::ColourFormat;
use tilecram_gfx::layout::LayoutError;
use tilecram_target::Target;

use super::layout::Layout;
use crate::pointer::Pointer;
use crate::stream::{SlotFormat, Tag};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub at: Option<usize>,
    pub size: Option<Size>,
    pub pixels: Option<Layout>,
    pub codec: Option<SlotFormat>,
    pub per_row: bool,
    pub skip: Option<usize>,
    pub length: Option<usize>,
    pub room: Option<usize>,
    pub pointer: Vec<Pointer>,
    pub unpack: Vec<String>,
    pub pack: Vec<String>,
    pub stored_as: Option<SlotFormat>,
    pub tag: Option<Tag>,
    pub palette_at: Option<usize>,
    pub palette_skip: Option<usize>,
    pub palette: Option<PathBuf>,
    pub palette_size: Option<usize>,
    pub write_palette: bool,
    pub keep_indices: bool,
    pub colour_format: Option<ColourFormat>,
    pub swap_red_blue: bool,
    pub map: MapSettings,
}

/// The flags of the first nine start with `map-`.
#[derive(Clone, Debug, Default)]
pub struct MapSettings {
    pub at: Option<usize>,
    pub codec: Option<SlotFormat>,
    pub outside: bool,
    pub skip: Option<usize>,
    pub length: Option<usize>,
    pub room: Option<usize>,
    pub pointer: Vec<Pointer>,
    pub width: Option<usize>,
    pub format: Option<Target>,
    pub base_tile: Option<usize>,
    pub max_tiles: Option<usize>,
}

/// Settings that make no sense together. Keys stand between backticks, so that they can be spelt as flags.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("the slot needs `at`, the offset of its stream")]
    NoOffset,
    #[error("the slot needs `pixels`, a layout such as gb or ps1-15")]
    NoLayout,
    #[error("the slot needs a `size`, such as 64x48")]
    NoSize,
    #[error("`{0}` needs `{1}`")]
    Needs(&'static str, &'static str),
    #[error("give `{0}` or `{1}`, not both")]
    Conflict(&'static str, &'static str),
    #[error("the colours of {0} are rgb555 or ps1")]
    NotWords(&'static str),
    #[error("the slot would unpack to {length} bytes, over the limit of {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("a `length` of {0} leaves no bytes for pixels")]
    NoPixels(usize),
    #[error("`per-row` is for the rle codecs that have no end marker")]
    NoRuns,
    #[error("`per-row` needs a layout in rows, which {0} is not")]
    NoRows(&'static str),
    #[error("the pixels of {0} are colours, so it has no palette")]
    NoPalette(&'static str),
    #[error("`write-palette` and `palette-size` need `palette-at` or `palette-skip`")]
    NoStoredPalette,
    #[error("a palette for {layout} has 1 to {most} colours")]
    PaletteSize { layout: &'static str, most: usize },
    #[error("`map-at` needs a layout in tiles, which {0} is not")]
    NoTiles(&'static str),
    #[error("{0} has no tile maps; `map-format` gb is a byte for each cell")]
    NoMaps(&'static str),
    #[error("`map-width` must be at least the picture's {0} cells")]
    NarrowMap(usize),
    #[error("the map takes {needed} bytes, which is more than its `map-length` of {length}")]
    ShortMap { needed: usize, length: usize },
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error(transparent)]
    Palette(#[from] picture::Error),
}

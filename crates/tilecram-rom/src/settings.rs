//! A slot as the user describes it. Each field is both a flag and a key of a slot list.

use std::path::PathBuf;

use tilecram_assets::Size;
use tilecram_gfx::{ColourFormat, PixelLayout};

use super::stream::{SlotFormat, Tag};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub at: Option<usize>,
    pub size: Option<Size>,
    pub pixels: Option<PixelLayout>,
    pub codec: Option<SlotFormat>,
    pub per_row: bool,
    pub skip: Option<usize>,
    pub length: Option<usize>,
    pub room: Option<usize>,
    pub stored_as: Option<SlotFormat>,
    pub tag: Option<Tag>,
    pub palette_at: Option<usize>,
    pub palette: Option<PathBuf>,
    pub palette_size: Option<usize>,
    pub write_palette: bool,
    pub keep_indices: bool,
    pub colour_format: Option<ColourFormat>,
    pub swap_red_blue: bool,
}

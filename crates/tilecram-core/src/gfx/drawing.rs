//! `gfx --draw`: the whole picture packed, with the routine that shows it.

use tilecram_assets::Size;
use tilecram_gfx::Conversion;

use super::{Error, Options};
use crate::draw::{Picture, Search};
use crate::source::Function;

pub fn draw_function() -> Function {
    Function::new("draw", "Puts the picture in video memory, with the display off.")
}

/// Finds the ways to load the picture called `name`.
pub fn search(conversion: &Conversion, name: &str, options: &Options) -> Result<Picture, Error> {
    let widened = conversion.for_display()?;
    let (conversion, packing) = (widened.as_ref().unwrap_or(conversion), &options.packing);
    let format = &conversion.format;
    let position = options.drawing.position.on(format.target, Some(format.layout.depth()))?;
    let Size { width, height } = conversion.description.pictures[0].size;
    position.check(
        name,
        Size::new(width.div_ceil(8), height.div_ceil(8)),
        "crop it, or change --at",
    )?;
    let search = Search {
        format: packing.codec,
        keeps_order: packing.keep_order,
        budget: packing.search.budget(),
        effort: packing.search.effort,
    };
    Ok(Picture::new(conversion, position, &search)?)
}

//! `gfx --draw`: the whole picture packed, with the routine that shows it.

use tilecram_assets::Size;
use tilecram_gfx::Conversion;

use super::{Error, Options};
use crate::draw::{Picture, PositionOptions, Search};
use crate::sprites::loading;

/// Finds the ways to load the picture called `name`.
pub fn search(conversion: &Conversion, name: &str, options: &Options) -> Result<Picture, Error> {
    let widened = conversion.for_display()?;
    let (conversion, packing) = (widened.as_ref().unwrap_or(conversion), &options.packing);
    let format = &conversion.format;
    let search = Search {
        format: packing.codec,
        keeps_order: packing.keep_order,
        budget: packing.search.budget(conversion.format.target)?,
        effort: packing.search.effort,
    };
    if format.mode.is_sprites() {
        let address = loading::address(&options.drawing.position, format.target, format.mode)?;
        let position = PositionOptions::default().on(format.target, None)?;
        return Ok(Picture::of_sprites(conversion, position, &search, |it| {
            loading::contents(it, address)
        })?);
    }
    let position = options.drawing.position.on(format.target, Some(format.layout.depth()))?;
    let Size { width, height } = conversion.description.pictures[0].size;
    position.check(
        name,
        Size::new(width.div_ceil(8), height.div_ceil(8)),
        "crop it, or change --at",
    )?;
    Ok(Picture::new(conversion, position, &search)?)
}

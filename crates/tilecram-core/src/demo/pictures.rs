//! The demo of `gfx`, which shows the very bytes that it wrote.

use tilecram_asm::Module;
use tilecram_assets::Size;
use tilecram_gfx::{Components, Conversion, Mode};
use tilecram_target::Chip;

use super::display::SPECTRUM_ATTRIBUTE_LINE;
use super::listing::Listing;
use super::loads::Load;
use super::video::{Sheet, Video};
use super::views::{self, View};
use super::{Demo, Error, Unpacking, sprites};
use crate::draw::Picture;

/// Calls the picture's own `draw`.
pub fn of_drawn(conversion: &Conversion, picture: &Picture) -> Result<Demo, Error> {
    let files = conversion.components()?;
    let video = Video::new(conversion, &files);
    let mut listing = Listing::new(video)?;
    let mut module = picture.loaders.best().decoder("draw", Module::default()).module()?;
    module.append(&picture.extras()?);
    listing.picture = Some((module, picture.is_split));
    let (size, grain) = (Size::new(1, 1), Size::new(1, 1));
    listing.view(&views::cut(&[size], size, grain, &[])[0], Vec::new(), "")?;
    // `draw` is for the usual value of the Game Boy's LCDC, whatever the picture's windows are.
    listing.finish([video.blank(), Vec::from_iter(video.control_for(false))].concat())
}

pub fn of_pictures(
    conversion: &Conversion,
    files: &Components,
    unpacking: Option<Unpacking>,
) -> Result<Demo, Error> {
    let format = &conversion.format;
    let video = Video::new(conversion, files);
    let mut listing = Listing::new(video)?;
    listing.unpacking = unpacking;
    if format.mode.is_sprites() {
        return sprites::demo(video, listing);
    } else if format.mode == Mode::Bitmap && !matches!(format.chip, Chip::Spectrum | Chip::Cpc) {
        return Err(Error::Bitmap(format.target));
    }
    let sheets = video.sheets();
    let sizes: Vec<_> = sheets.iter().map(Sheet::size).collect();
    let views = views::cut(&sizes, video.display.size, video.grain(), &[]);
    let origin = video.display.centre(views::largest(&views), video.grain());
    for view in &views {
        let mut loads = if views.len() > 1 { video.clear() } else { Vec::new() };
        loads.extend(video.control(view.sheet));
        loads.extend(show(video, &sheets[view.sheet], view, origin));
        listing.view(view, loads, "")?;
    }
    listing.finish(video.background_setup())
}

fn show(video: Video<'_>, sheet: &Sheet<'_>, view: &View, origin: (usize, usize)) -> Vec<Load> {
    let (display, (left, top)) = (video.display, view.corner);
    let mut order: Vec<_> = Size::new(view.size.area(), display.lines).positions().collect();
    if matches!(display.chip, Chip::Spectrum | Chip::Cpc)
        && video.conversion.format.mode == Mode::Tiles
    {
        // Here it is a tile's lines that lie together, and so make one load.
        order.sort_by_key(|&(tile, line)| (line == SPECTRUM_ATTRIBUTE_LINE, tile));
    }
    let load = |(tile, line): (usize, usize)| {
        let (x, y) = (tile % view.size.width, tile / view.size.width);
        sheet.line((left + x, top + y), line, display.address((origin.0 + x, origin.1 + y), line))
    };
    let palettes = sheet.palettes().map(|palettes| palettes.crop(left, top, view.size));
    let attributes = palettes.and_then(|palettes| display.attributes(origin, &palettes));
    order.into_iter().map(load).chain(attributes).collect()
}

//! Software sprites, of which each frame is converted as a bitmap.

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::{Conversion, Job};
use crate::colour::luma;
use crate::colours::Histogram;
use crate::sprites::{corners, join_painted};
use crate::{Body, Chip, Error, Options, Source};

/// The pixels that are transparent.
pub fn mask(picture: &Picture, key: Option<Rgba>, options: &Options) -> Grid<bool> {
    match picture {
        Picture::Indexed { pixels, .. } if options.keeps_indices() => {
            pixels.map(|&index| index == 0)
        }
        _ => picture.to_rgba().map(|&colour| is_clear(colour, key)),
    }
}

fn is_clear(colour: Rgba, key: Option<Rgba>) -> bool {
    colour.is_clear() || key.is_some_and(|key| key.rgb() == colour.rgb())
}

/// The colour of the 0 bits, which transparent pixels have too. None keeps a CPC's pen 0 for those alone.
pub fn paper(
    pictures: &[Picture],
    key: Option<Rgba>,
    given: Option<&[Rgba]>,
    options: &Options,
) -> Option<Rgba> {
    let (video, opaque) = (&options.target.video, |colour: &Rgba| Rgba { a: 255, ..*colour });
    let mut colours = Histogram::of(pictures, video.colours).ranked();
    colours.retain(|&colour| !is_clear(colour, key));
    match given {
        _ if options.keeps_indices() => None,
        _ if video.chip == Chip::Spectrum => {
            let is_black = |&colour: &Rgba| video.colours.encode(colour) == video.colours.blank();
            Some(if colours.iter().all(is_black) { Rgba::WHITE } else { Rgba::BLACK })
        }
        Some(given) => given.first().map(opaque),
        None if options.sprites.mask => colours.into_iter().min_by_key(|&colour| luma(colour)),
        // The sheet may have no transparency at all, so a colour that was only guessed to stand for it is kept.
        None => key.filter(|_| options.transparent.is_none()),
    }
}

impl Job<'_> {
    pub fn software_sprites(&self, sources: &[Source]) -> Result<Conversion, Error> {
        if self.options.sprites.mask
            && self.masks.iter().flat_map(Grid::cells).all(|&is_clear| is_clear)
        {
            return Err(Error::NoSprites);
        }
        let (mut places, mut frames) = (Vec::new(), Vec::new());
        for (number, (picture, sheet)) in self.pictures.iter().zip(&self.sheets).enumerate() {
            for (left, top) in corners(picture.size(), sheet.frame) {
                places.push((number, left, top));
                frames.push(match picture {
                    Picture::Direct(pixels) => Picture::Direct(pixels.crop(left, top, sheet.frame)),
                    Picture::Indexed { pixels, palette } => Picture::Indexed {
                        pixels: pixels.crop(left, top, sheet.frame),
                        palette: palette.clone(),
                    },
                });
            }
        }
        let mut coloured = self.colour(&frames).map_err(|mut misfit| {
            for place in &mut misfit.places {
                let (sheet, left, top) = places[place.picture];
                let moved = |(x, y)| (left + x, top + y);
                (place.picture, place.corner, place.pixel) =
                    (sheet, moved(place.corner), moved(place.pixel));
            }
            self.on_sources(misfit, sources)
        })?;
        let mut frames = std::mem::take(&mut coloured.painted).into_iter();
        for (sheet, mask) in self.sheets.iter().zip(&self.masks) {
            let own = Vec::from_iter(frames.by_ref().take(mask.size().area() / sheet.frame.area()));
            let mut painted = join_painted(mask.size(), sheet.frame, &own);
            // An approximation may have changed the transparent pixels too.
            let pixels = painted.pixels.cells_mut().iter_mut().zip(mask.cells());
            pixels.filter(|(_, is_clear)| **is_clear).for_each(|(index, _)| *index = 0);
            coloured.painted.push(painted);
        }
        let (body, description) =
            (Body::Bitmaps(coloured.painted.clone()), self.describe(sources, &coloured));
        Ok(self.finish(coloured, body, description))
    }
}

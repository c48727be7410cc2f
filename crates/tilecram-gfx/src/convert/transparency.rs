//! What is transparent in the pictures, and what shows there.

use std::collections::BTreeMap;

use tilecram_assets::picture::{Picture, Rgba};

use super::frames::Sheet;
use crate::colours::Histogram;
use crate::{ColourFormat, Error, Mode, Options, Palettes, Pick, Warning};

/// A picture with more colours than this is not a font, whatever its depth.
const FONT_COLOURS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Transparency {
    /// The colour that stands for transparency.
    pub key: Option<Rgba>,
    /// The colour that transparent pixels take, and index 0 has.
    pub backdrop: Option<Rgba>,
    /// The pictures are one-bit tiles, whose 0 bits must be the background throughout.
    pub is_font: bool,
}

impl Transparency {
    pub fn new(pictures: &[Picture], mode: Mode, options: &Options) -> Self {
        let first = &pictures[0];
        // A sheet with no transparency is taken to be drawn on the colour of its first pixel.
        let is_usual =
            mode.is_sprites() && !options.keeps_indices() && !histogram(pictures).has_clear();
        let visible = |pick: Pick| Some(pick.colour(first)).filter(|colour| !colour.is_clear());
        let key = options.transparent.or(is_usual.then_some(Pick::TopLeft)).and_then(visible);
        let is_font = mode == Mode::Tiles && options.depth == Some(1);
        let backdrop = match options.backdrop {
            Some(pick) => visible(pick),
            None if is_font && options.palettes == Palettes::Found && !options.keep_indices => {
                font_background(pictures, key, options.target.video.colours)
            }
            None => None,
        };
        Self { key, backdrop, is_font }
    }

    /// Returns whether anything was transparent.
    pub fn apply(&self, pictures: &mut [Picture]) -> bool {
        let mut has_clear = false;
        for picture in pictures {
            let colours = match picture {
                Picture::Indexed { palette, .. } => &mut palette[..],
                Picture::Direct(pixels) => pixels.cells_mut(),
            };
            for colour in colours {
                if self.key.is_some_and(|key| key.rgb() == colour.rgb()) {
                    *colour = Rgba::CLEAR;
                }
                has_clear |= colour.is_clear();
                *colour = self.backdrop.filter(|_| colour.is_clear()).unwrap_or(*colour);
            }
        }
        has_clear
    }

    /// Refuses a key that was only guessed, if another colour has more of both the corners and the edges of a sheet's
    /// frames. The first pixel is then likely to be part of a figure.
    pub fn check_guess(
        &self,
        pictures: &[Picture],
        sheets: &[Sheet],
        options: &Options,
    ) -> Result<(), Error> {
        let is_guess = options.transparent.is_none() && self.key != self.backdrop;
        let Some(key) = self.key.filter(|_| is_guess) else { return Ok(()) };
        for (picture, Sheet { name, frame, .. }) in pictures.iter().zip(sheets) {
            let mut counts = BTreeMap::<Rgba, ([usize; 2], _)>::new();
            for (x, y) in picture.size().positions() {
                let is_end = |at: usize, side: usize| {
                    at.is_multiple_of(side) || (at + 1).is_multiple_of(side)
                };
                let ends = [is_end(x, frame.width), is_end(y, frame.height)];
                if ends != [false; 2] {
                    let (count, _) = counts.entry(picture.colour(x, y)).or_insert(([0; 2], (x, y)));
                    *count = [count[0] + usize::from(ends == [true; 2]), count[1] + 1];
                }
            }
            let [corners, edges] = counts.get(&key).map_or([0; 2], |&(count, _)| count);
            let rivals =
                counts.into_iter().filter(|(_, (count, _))| count[0] > corners && count[1] > edges);
            if let Some((other, (_, at))) = rivals.max_by_key(|&(_, (count, _))| count) {
                return Err(Error::AmbiguousTransparency {
                    name: name.clone(),
                    first: key,
                    other,
                    at,
                });
            }
        }
        Ok(())
    }

    /// Sheets that stay opaque only because another has transparency of its own.
    pub fn opaque_sheets(
        &self,
        pictures: &[Picture],
        sheets: &[Sheet],
        options: &Options,
    ) -> Vec<Warning> {
        if self.key.is_some() || options.transparent.is_some() || options.keeps_indices() {
            return Vec::new();
        }
        let opaque = pictures
            .iter()
            .zip(sheets)
            .filter(|(picture, _)| !histogram(std::slice::from_ref(picture)).has_clear());
        opaque.map(|(_, sheet)| Warning::OpaqueSheet(sheet.name.clone())).collect()
    }

    /// If the user named a key that the pictures do not have.
    pub fn unused_key(&self, pictures: &[Picture], options: &Options) -> Option<Warning> {
        options.transparent?;
        let Some(key) = self.key else { return Some(Warning::TopLeftIsTransparent) };
        (!has_colour(&histogram(pictures), key)).then_some(Warning::NoSuchColour(key))
    }
}

fn histogram(pictures: &[Picture]) -> Histogram {
    Histogram::of(pictures, ColourFormat::Rgb555)
}

fn has_colour(histogram: &Histogram, colour: Rgba) -> bool {
    histogram.pixels.contains_key(&Rgba { a: 255, ..colour })
}

/// Transparency if there is any, and otherwise the commonest colour. The first pixel breaks a tie.
fn font_background(pictures: &[Picture], key: Option<Rgba>, format: ColourFormat) -> Option<Rgba> {
    let histogram = histogram(pictures);
    let mut colours = histogram.ranked();
    if colours.len() > FONT_COLOURS {
        return None;
    } else if histogram.has_clear() || key.is_some_and(|key| has_colour(&histogram, key)) {
        // The Spectrum has no transparency, so its paper must be a colour that the letters are not.
        colours.retain(|colour| key.is_none_or(|key| key.rgb() != colour.rgb()));
        let has_black = || colours.iter().any(|&colour| format.encode(colour) == format.blank());
        return (format == ColourFormat::Spectrum)
            .then(|| if has_black() { Rgba::WHITE } else { Rgba::BLACK });
    }
    let first = Rgba { a: 255, ..pictures[0].colour(0, 0) };
    let commonest = *colours.first()?;
    Some(if histogram.pixels[&commonest] == histogram.pixels[&first] { first } else { commonest })
}

//! Gives the pictures palettes and indices.

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::Job;
use crate::areas::Areas;
use crate::colours::Looks;
use crate::misfit::{self, Misfit, Problem};
use crate::paint;
use crate::painted::{Painted, PaletteSet, Zero};
use crate::{Code, ColourFormat, Colouring, Dither, Palettes, merge};

pub struct Coloured {
    pub palettes: PaletteSet,
    pub painted: Vec<Painted>,
    pub looks: Looks,
    /// No fewer palettes would do.
    pub proved: bool,
    /// Pixels were changed to fit.
    pub changed: bool,
    /// The areas, while other palettes for them might yet save tiles.
    pub repaintable: Option<Areas>,
}

impl Job<'_> {
    pub fn colour(&self, pictures: &[Picture]) -> Result<Coloured, Misfit> {
        let exact = self.exact(pictures);
        // Colours that the machine's depth would merge are worth dithering, though they fit.
        let is_banded = |dither| {
            dither != Dither::None
                && !self.colour_map.merged.is_empty()
                && self.format.colouring != Colouring::Layers
        };
        match self.options.lossy.filter(|_| self.kept.is_none()) {
            Some(dither) if exact.is_err() || is_banded(dither) => {
                self.approximate(pictures, dither)
            }
            _ => exact,
        }
    }

    fn exact(&self, pictures: &[Picture]) -> Result<Coloured, Misfit> {
        let used = self
            .histogram
            .pixels
            .iter()
            .filter(|&(colour, &count)| count > 0 && !colour.is_clear());
        if self.format.colours == ColourFormat::Shades && used.count() > 4 {
            return Err(misfit::shades(pictures, &self.histogram));
        }
        let codes: Vec<_> = pictures.iter().map(|picture| self.colour_map.codes(picture)).collect();
        match &self.kept {
            Some(palette) => self.keep(palette, pictures, &codes),
            None => self.paint(codes, self.given_palettes(), &self.colour_map.looks),
        }
    }

    /// The colour that index 0 must have in every palette, if there is one.
    pub fn first_colour(&self) -> Option<Code> {
        let is_clear = self.format.mode.is_sprites() || self.histogram.has_clear();
        let colour = self.transparency.backdrop.or(is_clear.then_some(Rgba::CLEAR));
        colour.map(|colour| self.colour_map.code(colour))
    }

    /// The colour of bits that are 0, where a machine shows two colours at a time and it matters which.
    pub fn background(&self) -> Option<Code> {
        self.first_colour()
            .filter(|_| self.transparency.backdrop.is_some() || self.transparency.is_font)
    }

    pub fn given_palettes(&self) -> Option<PaletteSet> {
        Some(self.palettes_of(
            self.given.as_ref()?,
            self.first_colour() == Some(self.format.colours.clear()),
        ))
    }

    fn palettes_of(&self, colours: &[Rgba], is_clear: bool) -> PaletteSet {
        let format = &self.format;
        let zero = match (is_clear, format.backdrop) {
            (true, _) if format.colours != ColourFormat::PlayStation => {
                Zero::Clear(format.colours.clear())
            }
            (_, true) => Zero::Backdrop,
            _ => Zero::Own,
        };
        let code = |&colour: &Rgba| match format.colours {
            colours if matches!(self.options.palettes, Palettes::Raw(_)) => colours.encode(colour),
            ColourFormat::PlayStation => self.colour_map.code(colour),
            _ => self.colour_map.code(Rgba { a: 255, ..colour }),
        };
        let palettes = colours.chunks(format.palette_size()).take(format.palettes);
        PaletteSet::new(
            palettes.map(|palette| palette.iter().map(code).collect()).collect(),
            zero,
            format,
        )
    }

    /// Finds the palettes, unless they are `known`.
    pub fn paint(
        &self,
        codes: Vec<Grid<Code>>,
        known: Option<PaletteSet>,
        looks: &Looks,
    ) -> Result<Coloured, Misfit> {
        let format = &self.format;
        let coloured = |palettes, painted| Coloured {
            palettes,
            painted,
            looks: looks.clone(),
            proved: false,
            changed: false,
            repaintable: None,
        };
        if let Some(palettes) = paint::fixed_palettes(format.colouring) {
            let painted = match format.colouring {
                Colouring::Attributes => {
                    paint::attributes(&codes, &palettes, self.background(), format, looks)?
                }
                Colouring::Rows => paint::rows(&codes, looks)?,
                Colouring::Layers => paint::layers(&codes, &palettes, format, looks)?,
                Colouring::Direct | Colouring::Palettes => {
                    codes.into_iter().map(Painted::whole).collect()
                }
            };
            return Ok(coloured(palettes, painted));
        }
        let areas = Areas::cut(&codes, format.area);
        let paint::Fewest { palettes, proved } = match known {
            Some(palettes) => paint::Fewest { palettes, proved: false },
            None => paint::fewest_palettes(&areas, self.first_colour(), format, looks)?,
        };
        let shown = palettes.shown();
        if !areas.distinct.iter().all(|area| shown.iter().any(|palette| area.fits(palette))) {
            return Err(misfit::not_in_palettes(&areas, &shown, looks));
        }
        let painted = merge::paint(&areas, &palettes, format);
        let repaintable = self.given.is_none().then_some(areas);
        Ok(Coloured { proved, repaintable, ..coloured(palettes, painted) })
    }

    fn keep(
        &self,
        palette: &[Rgba],
        pictures: &[Picture],
        codes: &[Grid<Code>],
    ) -> Result<Coloured, Misfit> {
        let indices = pictures.iter().filter_map(|picture| match picture {
            Picture::Indexed { pixels, .. } => Some(pixels.map(|&index| u16::from(index))),
            Picture::Direct(_) => None,
        });
        let indices: Vec<_> = indices.collect();
        let palettes = self.palettes_of(palette, self.format.mode.is_sprites());
        let painted = paint::keep_indices(&indices, palettes.zero != Zero::Own, &self.format)?;
        let looks = self.colour_map.looks.clone();
        if painted.iter().zip(codes).any(|(painted, codes)| painted.codes(&palettes) != *codes) {
            let areas = Areas::cut(&indices, self.format.area);
            let hidden = |number: usize| {
                areas.distinct[number].colours.iter().copied().find(|&index| {
                    let index = usize::from(index);
                    index % self.format.palette_size() == 0
                        && self.colour_map.code(palette[index]) != palettes.colours[0][0]
                })
            };
            return Err(Misfit::in_areas(
                Problem::Backdrop,
                &areas,
                |number| hidden(number).is_some(),
                |number| {
                    let index = hidden(number).unwrap_or(0);
                    (
                        index,
                        format!(
                            "index {index} is {}, not {}",
                            palette[usize::from(index)],
                            palette[0]
                        ),
                    )
                },
            ));
        }
        Ok(Coloured { palettes, painted, looks, proved: false, changed: false, repaintable: None })
    }
}

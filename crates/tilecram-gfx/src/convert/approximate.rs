//! Gives pictures that do not fit the nearest colours that do.

use std::collections::BTreeSet;

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use super::{Coloured, Job};
use crate::areas::Areas;
use crate::colour::luma;
use crate::colours::{Looks, round_alpha};
use crate::lossy::{FirstEntry, Gamut, Point, Training, draw, samples};
use crate::misfit::Misfit;
use crate::pack::{Goal, pack};
use crate::paint;
use crate::painted::PaletteSet;
use crate::{Code, ColourFormat, Colouring, Dither};

/// The most colours that pixel art has.
const ART_COLOURS: usize = 256;
/// No machine shows the three lowest bits of a channel.
const UNSEEN_BITS: u32 = 3;

impl Job<'_> {
    pub fn approximate(&self, pictures: &[Picture], dither: Dither) -> Result<Coloured, Misfit> {
        let points = self.points(pictures);
        let looks = if self.is_art() { &self.colour_map.looks } else { &self.machine_looks };
        let palettes = (self.format.colouring == Colouring::Palettes).then(|| {
            self.given_palettes().unwrap_or_else(|| self.train(pictures, &points, looks, dither))
        });
        let choices = match &palettes {
            Some(palettes) => palettes.shown(),
            None => paint::pairs(self.format.colouring),
        };
        let draw = |picture| match self.format.colouring {
            Colouring::Direct => draw::direct(picture, looks, dither),
            Colouring::Rows => draw::in_palettes(picture, paint::ROW, &choices, looks, dither),
            _ => draw::in_palettes(picture, self.format.area, &choices, looks, dither),
        };
        let coloured = self.paint(points.iter().map(draw).collect(), palettes, looks)?;
        Ok(Coloured { changed: true, ..coloured })
    }

    /// Pixel art keeps to the artist's colours, so that what fits stays as it was drawn. A photograph takes any.
    fn is_art(&self) -> bool {
        self.histogram.pixels.len() <= ART_COLOURS && {
            let mut kept = self.histogram.ranked();
            kept.retain(|colour| self.colour_map.merged.iter().all(|(merged, _)| merged != colour));
            self.histogram.is_mostly(&kept)
        }
    }

    /// What each pixel should look like.
    pub fn points(&self, pictures: &[Picture]) -> Vec<Grid<Point>> {
        let (format, is_art) = (self.format.colours, self.is_art());
        let look = |&colour: &Rgba| match round_alpha(colour, format) {
            _ if is_art || colour.is_clear() => {
                self.colour_map.looks.of(self.colour_map.code(colour))
            }
            colour if format == ColourFormat::Shades => {
                Rgba::opaque(luma(colour), luma(colour), luma(colour))
            }
            colour => colour,
        };
        pictures.iter().map(|picture| picture.to_rgba().map(|colour| look(colour).into())).collect()
    }

    fn train(
        &self,
        pictures: &[Picture],
        points: &[Grid<Point>],
        looks: &Looks,
        dither: Dither,
    ) -> PaletteSet {
        let (format, pinned) = (&self.format, self.first_colour());
        let point = |&code: &Code| Point::from(looks.of(code));
        let (gamut, start, blur) = if self.is_art() {
            let codes =
                self.histogram.ranked().into_iter().map(|colour| self.colour_map.code(colour));
            (Gamut::of(codes.collect::<BTreeSet<_>>(), looks), self.packed(pictures), 0)
        } else {
            (Gamut::whole(looks), Vec::new(), UNSEEN_BITS)
        };
        let training = Training {
            samples: &samples(points, format.area, blur),
            gamut: &gamut,
            palettes: format.palettes,
            size: format.palette_size(),
            first: match pinned {
                Some(code) => FirstEntry::Pinned(point(&code)),
                None if format.backdrop => FirstEntry::Shared,
                None => FirstEntry::Own,
            },
            dithered: dither != Dither::None,
        };
        let start: Vec<Vec<_>> =
            start.iter().map(|codes| codes.iter().map(point).collect()).collect();
        let trained = training.run(&start);
        let code = |&point: &Point| gamut.nearest(point).0;
        let backdrop = pinned.or(format.backdrop.then(|| code(&trained[0][0])));
        let own = |palette: &Vec<Point>| {
            let codes = palette.iter().skip(backdrop.is_some().into()).map(code);
            codes
                .filter(|&code| Some(code) != backdrop)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect()
        };
        let palettes: BTreeSet<Vec<Code>> = trained.iter().map(own).collect();
        paint::in_order(palettes.into_iter().collect(), backdrop, format, looks)
    }

    /// Palettes that hold every area which has few enough colours, however many palettes that takes.
    fn packed(&self, pictures: &[Picture]) -> Vec<Vec<Code>> {
        let codes: Vec<_> = pictures.iter().map(|picture| self.colour_map.codes(picture)).collect();
        let areas = Areas::cut(&codes, self.format.area);
        let first = paint::first_colours(&areas, self.first_colour(), &self.format)[0];
        let size = self.format.palette_size() - usize::from(first.is_some());
        let sets = areas.distinct.iter().map(|area| area.without(first));
        let sets: Vec<_> = sets.filter(|set| set.len() <= size).collect();
        let goal = Goal::new(size, self.format.palettes);
        let packing = pack(&sets, Goal { work: goal.work / 50, ..goal });
        let palettes = packing.into_iter().flat_map(|packing| packing.palettes);
        palettes.map(|palette| first.into_iter().chain(palette).collect()).collect()
    }
}

//! From pictures to a proved conversion.

mod approximate;
mod colouring;
mod conversion;
mod frames;
mod indexed;
mod prepare;
mod priority;
mod settings;
mod software;
mod tileset;
mod tiling;
mod transparency;

use std::iter::repeat;

use tilecram_assets::Grid;
use tilecram_assets::picture::Picture;

use colouring::Coloured;
pub use conversion::{Conversion, Notes};
use prepare::Job;
pub use settings::mode;
pub use tileset::Tileset;
use tiling::Tiled;

use crate::colour::distance;
use crate::colours::Looks;
use crate::components::{Component, Description, Hints, IndexZero, PictureInfo};
use crate::misfit::Misfit;
use crate::painted::{Painted, Zero};
use crate::sprites::draw_sheet;
use crate::{Body, Code, Error, Mode, Options, Palettes, Source, Warning};

/// Converts pictures that share one set of tiles and palettes.
pub fn convert(sources: &[Source], options: &Options) -> Result<Conversion, Error> {
    Job::new(sources, options)?.run(sources)
}

impl Job<'_> {
    fn run(&self, sources: &[Source]) -> Result<Conversion, Error> {
        if self.format.mode == Mode::SoftwareSprites {
            return self.software_sprites(sources);
        }
        let cut = self.format.mode.is_sprites().then(|| self.cut(sources)).transpose()?;
        let strip = cut.as_ref().map(|cut| [cut.strip(&self.pictures, self.kept.as_deref())]);
        let pictures = strip.as_ref().map_or(&self.pictures[..], |strip| strip);
        let fitted = self.colour(pictures).and_then(|mut coloured| {
            let tiled = self
                .format
                .mode
                .has_tiles()
                .then(|| self.tile(pictures, cut.as_ref(), &mut coloured));
            Ok((tiled.transpose()?, coloured))
        });
        let (tiled, coloured) = fitted.map_err(|mut misfit: Misfit| {
            cut.iter().for_each(|cut| cut.relocate(&mut misfit.places));
            self.on_sources(misfit, sources)
        })?;
        let mut description = self.describe(sources, &coloured);
        let mut warnings = self.warnings.clone();
        let body = match (tiled, cut) {
            (None, _) => Body::Bitmaps(coloured.painted.clone()),
            (Some(Tiled { tiling, .. }), Some(cut)) => {
                let frames = cut.sprites(&tiling.maps[0]);
                self.check_offsets(&cut, &frames)?;
                Body::Sprites { frames, tiles: tiling.tiles }
            }
            (Some(Tiled { tiling, windows }), None) => {
                let (found, most) = (tiling.tiles.len(), self.format.tiles);
                description.numbered_by_place = found > most && windows.is_empty();
                warnings.extend(
                    description.numbered_by_place.then_some(Warning::PastMap { found, most }),
                );
                description
                    .pictures
                    .iter_mut()
                    .zip(windows)
                    .for_each(|(info, windows)| info.windows = windows);
                Body::Tiles(tiling)
            }
        };
        let conversion = self.finish(coloured, body, description);
        Ok(Conversion { notes: Notes { warnings, ..conversion.notes }, ..conversion })
    }

    fn finish(&self, coloured: Coloured, body: Body, description: Description) -> Conversion {
        let expected = self.expected(&coloured, &body, &description);
        Conversion {
            format: self.format,
            notes: self.notes(&coloured, &expected),
            palettes: coloured.palettes,
            looks: coloured.looks,
            hints: self.hints(),
            has_fixed_numbers: self.has_fixed_numbers(),
            body,
            description,
            expected,
        }
    }

    fn expected(
        &self,
        coloured: &Coloured,
        body: &Body,
        description: &Description,
    ) -> Vec<Grid<Code>> {
        let drawn = |painted: &Painted| painted.codes(&coloured.palettes);
        match body {
            _ if !coloured.changed => {
                self.pictures.iter().map(|picture| self.colour_map.codes(picture)).collect()
            }
            Body::Sprites { tiles, frames } => {
                let mut frames = frames.iter();
                let sheet = |PictureInfo { size, frame, .. }: &PictureInfo| {
                    drawn(&draw_sheet(
                        *size,
                        frame.unwrap_or(*size),
                        frames.by_ref(),
                        tiles,
                        self.format.cell(),
                    ))
                };
                description.pictures.iter().map(sheet).collect()
            }
            Body::Tiles(_) | Body::Bitmaps(_) => coloured.painted.iter().map(drawn).collect(),
        }
    }

    fn notes(&self, coloured: &Coloured, drawn: &[Grid<Code>]) -> Notes {
        Notes {
            fewest_palettes: coloured.proved,
            given_palettes: self.given.is_some(),
            merged: if coloured.changed { Vec::new() } else { self.colour_map.merged.clone() },
            translucent: self.histogram.translucent,
            key: self.transparency.key,
            warnings: self.warnings.clone(),
            error: coloured.changed.then(|| mean_error(&self.pictures, drawn, &coloured.looks)),
        }
    }

    fn hints(&self) -> Hints {
        let mut verbatim = Vec::new();
        if let Palettes::Raw(codes) = &self.options.palettes {
            let (colours, mut codes) = (self.format.colours, codes.clone());
            codes.resize(codes.len().next_multiple_of(self.format.palette_size()), colours.blank());
            verbatim.push((Component::Pal, colours.write(&codes)));
        }
        Hints {
            background: self.background(),
            priority: self.priority.clone(),
            masks: self.masks.clone(),
            verbatim,
        }
    }

    fn describe(&self, sources: &[Source], coloured: &Coloured) -> Description {
        let info = |(source, is_mirrored): (&Source, bool)| PictureInfo {
            frame: source.frame.filter(|_| self.format.mode.is_sprites()),
            is_mirrored,
            ..PictureInfo::new(source.picture.size())
        };
        let mirrored = sources.iter().filter(|_| self.options.sprites.mirror).zip(repeat(true));
        let index_zero = match coloured.palettes.zero {
            Zero::Own => IndexZero::Own,
            Zero::Backdrop => IndexZero::Backdrop,
            Zero::Clear(_) => IndexZero::Transparent,
        };
        let mut description = Description {
            base_tile: self.options.base_tile,
            base_palette: self.options.base_palette,
            pictures: sources.iter().zip(repeat(false)).chain(mirrored).map(info).collect(),
            sprites: self.options.sprites.clone(),
            arrangement: Some(self.arrangement)
                .filter(|it| it.has_blocks() && self.has_fixed_numbers()),
            ..Description::new(&self.format, index_zero)
        };
        description.set_colours(&coloured.looks);
        description
    }
}

fn mean_error(pictures: &[Picture], drawn: &[Grid<Code>], looks: &Looks) -> f64 {
    let (mut total, mut count) = (0, 0u64);
    for (picture, drawn) in pictures.iter().zip(drawn) {
        for ((x, y), &code) in drawn.size().positions().zip(drawn.cells()) {
            if !picture.colour(x, y).is_clear() {
                total += u64::from(distance(picture.colour(x, y), looks.of(code)));
                count += 3;
            }
        }
    }
    total as f64 / count.max(1) as f64
}

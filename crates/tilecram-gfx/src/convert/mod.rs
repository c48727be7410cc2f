//! From pictures to a proved conversion.

mod approximate;
mod colouring;
mod indexed;
mod prepare;
mod tiling;

use tilecram_assets::Grid;
use tilecram_assets::picture::{Picture, Rgba};

use colouring::Coloured;
use prepare::Job;

use crate::colour::distance;
use crate::colours::Looks;
use crate::components::{self, Components, Description, IndexZero, PictureInfo, VERSION};
use crate::painted::{Painted, PaletteSet, Zero};
use crate::sprites::draw_sheet;
use crate::tiles::{Tile, Tiling};
use crate::{Body, Code, Error, Format, Options, Source, Warning};

/// Past this many, the artist's colours are a photograph's, and not worth keeping for `--reverse`.
const MAX_SAVED_COLOURS: usize = 1024;

#[derive(Clone, Debug)]
pub struct Conversion {
    /// With the limits that the options left.
    pub format: Format,
    pub palettes: PaletteSet,
    pub body: Body,
    pub description: Description,
    pub looks: Looks,
    pub notes: Notes,
    /// On the MSX, the colour that is the background of every row that can have it.
    background: Option<Code>,
    /// What the files must draw.
    expected: Vec<Grid<Code>>,
}

/// What the user should know of a conversion.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// No fewer palettes would do.
    pub fewest_palettes: bool,
    /// The palettes are those of a file.
    pub given_palettes: bool,
    /// Each colour that the machine cannot tell from a commoner one, and that one.
    pub merged: Vec<(Rgba, Rgba)>,
    /// Partly transparent pixels, which became opaque or transparent.
    pub translucent: usize,
    /// The colour that was taken for transparency.
    pub key: Option<Rgba>,
    /// If pixels were changed to fit, the mean square error of a channel.
    pub error: Option<f64>,
    pub warnings: Vec<Warning>,
}

/// Converts pictures that share one set of tiles and palettes.
pub fn convert(sources: &[Source], options: &Options) -> Result<Conversion, Error> {
    let job = Job::new(sources, options)?;
    let cut = job.format.mode.is_sprites().then(|| job.cut(sources)).transpose()?;
    let strip = cut.as_ref().map(|cut| [cut.strip(&job.pictures, job.kept.as_deref())]);
    let pictures = strip.as_ref().map_or(&job.pictures[..], |strip| strip);
    let fitted = job.colour(pictures).and_then(|mut coloured| {
        let tiled = job.format.mode.has_tiles().then(|| job.tile(pictures, &mut coloured));
        Ok((tiled.transpose()?, coloured))
    });
    let (tiled, coloured) = fitted.map_err(|mut misfit| {
        cut.iter().for_each(|cut| cut.relocate(&mut misfit.places));
        misfit.names = sources.iter().map(|source| source.name.clone()).collect();
        misfit
    })?;
    let mut description = job.describe(sources, &coloured);
    let body = match (tiled, cut) {
        (None, _) => Body::Bitmaps(coloured.painted.clone()),
        (Some((tiling, _)), Some(cut)) => {
            Body::Sprites { frames: cut.sprites(&tiling.maps[0]), tiles: tiling.tiles }
        }
        (Some((tiling, windows)), None) => {
            description
                .pictures
                .iter_mut()
                .zip(windows)
                .for_each(|(info, windows)| info.windows = windows);
            Body::Tiles(tiling)
        }
    };
    let expected = job.expected(&coloured, &body, &description);
    let notes = job.notes(&coloured, &expected);
    let Coloured { palettes, looks, .. } = coloured;
    let (format, background) = (job.format, job.background());
    Ok(Conversion { format, palettes, body, description, looks, notes, background, expected })
}

impl Job<'_> {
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
                    drawn(&draw_sheet(*size, frame.unwrap_or(*size), frames.by_ref(), tiles))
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
            key: self.key,
            warnings: self.warnings.clone(),
            error: coloured.changed.then(|| mean_error(&self.pictures, drawn, &coloured.looks)),
        }
    }

    fn describe(&self, sources: &[Source], coloured: &Coloured) -> Description {
        let info = |source: &Source| PictureInfo {
            size: source.picture.size(),
            frame: source.frame.filter(|_| self.format.mode.is_sprites()),
            windows: Vec::new(),
        };
        let drawn = &coloured.looks.drawn;
        let saved =
            drawn.iter().filter(|(_, look)| look.a == 255 && drawn.len() <= MAX_SAVED_COLOURS);
        Description {
            version: VERSION,
            target: self.format.target,
            mode: self.format.mode,
            depth: self.format.layout.depth(),
            base_tile: self.options.base_tile,
            base_palette: self.options.base_palette,
            index_zero: match coloured.palettes.zero {
                Zero::Own => IndexZero::Own,
                Zero::Backdrop => IndexZero::Backdrop,
                Zero::Clear(_) => IndexZero::Transparent,
            },
            pictures: sources.iter().map(info).collect(),
            colours: saved.map(|(&code, look)| (code, look.to_string())).collect(),
        }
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

impl Conversion {
    /// The hardware's bytes, which have been drawn again and compared with the pictures.
    pub fn components(&self) -> Result<Components, Error> {
        let components = components::write(
            &self.body,
            &self.palettes,
            &self.format,
            &self.description,
            self.background,
        )?;
        let drawing = self
            .description
            .draw(&components)
            .map_err(|error| Error::Mismatch(error.to_string()))?;
        for (painted, expected) in drawing.painted.iter().zip(&self.expected) {
            let drawn = painted.codes(&drawing.palettes);
            if drawn != *expected {
                let wrong = expected
                    .size()
                    .positions()
                    .find(|&(x, y)| drawn.get(x, y) != expected.get(x, y));
                return Err(Error::Mismatch(format!(
                    "first at pixel {:?}",
                    wrong.unwrap_or_default()
                )));
            }
        }
        Ok(components)
    }

    /// Each is 8x8, or 8x16 for tall sprites. Bitmaps have none.
    pub fn tiles(&self) -> &[Tile] {
        match &self.body {
            Body::Tiles(Tiling { tiles, .. }) | Body::Sprites { tiles, .. } => tiles,
            Body::Bitmaps(_) => &[],
        }
    }

    /// In 8x8 tiles.
    pub fn tile_count(&self) -> usize {
        self.tiles().len() * self.format.cell().height / 8
    }

    /// Whether nothing depends on the tiles' numbers but the maps or frames.
    pub fn can_reorder(&self) -> bool {
        let is_banked = self.description.pictures.iter().any(|info| !info.windows.is_empty());
        self.format.mode.has_tiles() && !is_banked
    }

    /// Makes tile `n` the one that was `order[n]`, and rewrites the maps or frames to match.
    pub fn reorder(&mut self, order: &[usize]) {
        match &mut self.body {
            Body::Tiles(tiling) => tiling.reorder(order),
            Body::Sprites { tiles, frames } => {
                let cells = frames.iter_mut().flatten().map(|sprite| &mut sprite.cell);
                crate::tiles::reorder(tiles, cells, order);
            }
            Body::Bitmaps(_) => {}
        }
    }
}

//! Readies the pictures for their format: transparency, padding and the machine's colours.

use std::collections::BTreeSet;

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

use super::frames::{self, Sheet};
use super::transparency::Transparency;
use super::{indexed, priority, settings, software};
use crate::arrangement::Arrangement;
use crate::colours::{ColourMap, Histogram, Looks};
use crate::painted::units;
use crate::{ColourFormat, Colouring, Error, Format, Mode, Options, Palettes, Source, Warning};

pub struct Job<'a> {
    pub options: &'a Options,
    pub format: Format,
    pub arrangement: Arrangement,
    pub pictures: Vec<Picture>,
    /// For each picture, if they are of sprites. Any mirrored ones come last.
    pub sheets: Vec<Sheet>,
    /// For each picture of software sprites, the pixels that are transparent.
    pub masks: Vec<Grid<bool>>,
    /// For each picture, the cells that are drawn in front; or nothing.
    pub priority: Vec<Grid<bool>>,
    pub transparency: Transparency,
    pub histogram: Histogram,
    pub colour_map: ColourMap,
    /// How the machine's colours look before the pictures have a say.
    pub machine_looks: Looks,
    /// Palettes from a file, one after another.
    pub given: Option<Vec<Rgba>>,
    /// The palette that the pictures' indices name, if they are kept.
    pub kept: Option<Vec<Rgba>>,
    pub warnings: Vec<Warning>,
}

impl<'a> Job<'a> {
    pub fn new(sources: &[Source], options: &'a Options) -> Result<Self, Error> {
        let first = &sources.first().ok_or(Error::Options("there is no picture".into()))?.picture;
        let (mode, colours) = (settings::mode(sources, options), options.target.video.colours);
        let usual = options.format(mode, options.depth)?;
        let (machine_looks, given) = given(options);
        let mut pictures: Vec<_> = sources.iter().map(|source| source.picture.clone()).collect();
        let mut warnings = Vec::new();
        let priority =
            priority::take(&mut pictures, sources, &usual, options.keeps_indices(), &mut warnings)?;
        let mut sheets = frames::sheets(sources, &usual)?;
        let mut transparency = Transparency::new(&pictures, mode, options);
        let mut masks = Vec::new();
        if mode == Mode::SoftwareSprites {
            masks.extend(
                pictures.iter().map(|picture| software::mask(picture, transparency.key, options)),
            );
            let paper = || software::paper(&pictures, transparency.key, given.as_deref(), options);
            transparency.backdrop = transparency.backdrop.or_else(paper);
        }
        transparency.check_guess(&pictures, &sheets, options)?;
        warnings.extend(transparency.unused_key(&pictures, options));
        warnings.extend(transparency.opaque_sheets(&pictures, &sheets, options));
        let has_clear = transparency.apply(&mut pictures);
        let kept =
            options.keeps_indices().then(|| indexed::palette(&pictures, sources, given.as_deref()));
        let kept =
            kept.transpose()?.map(|palette| indexed::apply_palette(palette, &mut pictures, &usual));

        let mut histogram = Histogram::of(&pictures, colours);
        // Raw palettes need no matching. The first entry of a sprite's palette is never seen.
        let matched =
            given.iter().flatten().filter(|_| matches!(options.palettes, Palettes::Given(_)));
        let extras = matched.skip(mode.is_sprites().into()).chain(&transparency.backdrop);
        extras.for_each(|&colour| histogram.add(colour, 0, colours));
        let colour_map = ColourMap::new(&histogram, machine_looks.clone());
        let needed = match (&given, &kept) {
            (Some(given), _) => given.len(),
            (_, Some(_)) => highest_index(&pictures) + 1,
            _ => count_codes(&histogram, &colour_map),
        };
        let depth = options.depth.or_else(|| settings::depth(first.size(), mode, needed, options));
        let format = options.format(mode, depth)?;
        settings::check(options, &format, given.as_ref().map(Vec::len))?;
        let (format, arrangement) = (options.narrow(format), options.arrangement(format.cell())?);
        if options.sprites.mirror {
            frames::add_mirrored(&mut sheets, &mut pictures, &mut masks);
        }
        let mut job = Self {
            options,
            format,
            arrangement,
            pictures,
            sheets,
            masks,
            priority,
            transparency,
            histogram,
            colour_map,
            machine_looks,
            given,
            kept,
            warnings,
        };
        job.warn_of_transparency(sources, has_clear);
        if !mode.is_sprites() {
            job.pad(sources)?;
        }
        Ok(job)
    }

    /// Whether the game can work a tile's number out, so that it must not change.
    pub fn has_fixed_numbers(&self) -> bool {
        self.options.keep_tiles || self.arrangement.has_blocks() && self.format.mode == Mode::Tiles
    }

    /// `had_clear` is from before the backdrop took transparency's place.
    fn warn_of_transparency(&mut self, sources: &[Source], had_clear: bool) {
        let Self { format, histogram, colour_map, warnings, .. } = self;
        if self.kept.is_some() {
            warnings.extend(
                sources.iter().flat_map(|source| indexed::transparency_warnings(source, format)),
            );
        }
        if self.transparency.backdrop.is_some()
            && !had_clear
            && format.colouring == Colouring::Direct
        {
            warnings.push(Warning::NoUseForBackdrop);
        }
        let has_black = || histogram.ranked().iter().any(|&colour| colour_map.code(colour) == 0);
        if format.colours == ColourFormat::Spectrum && histogram.has_clear() && has_black() {
            warnings.push(Warning::TransparentIsBlack);
        }
    }

    fn pad(&mut self, sources: &[Source]) -> Result<(), Error> {
        let unit = match self.format.mode {
            Mode::Tiles => self.arrangement.pixels(self.format.cell()),
            _ => self.format.grain(),
        };
        for (picture, Source { name, .. }) in
            std::mem::take(&mut self.pictures).into_iter().zip(sources)
        {
            let Size { width, height } = picture.size();
            self.pictures.push(pad(picture, name, unit, self.options)?);
            if self.options.keep_tiles && !width.is_multiple_of(unit.width) && height > unit.height
            {
                self.warnings.push(Warning::PaddedColumn(name.clone()));
            }
        }
        Ok(())
    }
}

fn count_codes(histogram: &Histogram, colour_map: &ColourMap) -> usize {
    histogram.pixels.keys().map(|&colour| colour_map.code(colour)).collect::<BTreeSet<_>>().len()
}

fn highest_index(pictures: &[Picture]) -> usize {
    let highest = pictures.iter().filter_map(|picture| match picture {
        Picture::Indexed { pixels, .. } => pixels.cells().iter().copied().max(),
        Picture::Direct(_) => None,
    });
    highest.max().map_or(0, usize::from)
}

/// What a palette file says: how the machine's colours look, or which to use.
fn given(options: &Options) -> (Looks, Option<Vec<Rgba>>) {
    let format = options.target.video.colours;
    let given = match &options.palettes {
        Palettes::Given(colours) => match Looks::of_master_palette(format, colours) {
            Some(looks) => return (looks, None),
            None => Some(colours.clone()),
        },
        Palettes::Raw(codes) => Some(codes.iter().map(|&code| format.decode(code)).collect()),
        Palettes::Found | Palettes::Kept => None,
    };
    (Looks::new(format), given)
}

/// Repeats the last column and row, which brings no new colour into any tile.
pub fn pad(picture: Picture, name: &str, unit: Size, options: &Options) -> Result<Picture, Error> {
    fn extend<T: Copy>(pixels: &Grid<T>, size: Size) -> Grid<T> {
        Grid::from_fn(size, |x, y| pixels[(x.min(pixels.width() - 1), y.min(pixels.height() - 1))])
    }
    let size = picture.size();
    let count = units(size, unit);
    let whole = Size::new(count.width * unit.width, count.height * unit.height);
    match picture {
        _ if whole == size => Ok(picture),
        _ if !options.pad => Err(Error::NotWholeTiles { name: name.into(), size, unit }),
        Picture::Indexed { pixels, palette } => {
            Ok(Picture::Indexed { pixels: extend(&pixels, whole), palette })
        }
        Picture::Direct(pixels) => Ok(Picture::Direct(extend(&pixels, whole))),
    }
}

//! Settles the format, and readies the pictures for it: transparency, padding and the machine's colours.

use std::collections::BTreeSet;

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

use super::indexed::{apply_palette, own_palette, transparency_warnings};
use crate::colours::{ColourMap, Histogram, Looks};
use crate::painted::units;
use crate::sprites::{self, Cut, MAX_FRAME_SIDE};
use crate::{
    Chip, ColourFormat, Colouring, Error, Format, Mode, Options, Palettes, Pick, Source, Warning,
};

pub struct Job<'a> {
    pub options: &'a Options,
    pub format: Format,
    pub pictures: Vec<Picture>,
    pub histogram: Histogram,
    pub colour_map: ColourMap,
    /// How the machine's colours look before the pictures have a say.
    pub machine_looks: Looks,
    pub key: Option<Rgba>,
    pub backdrop: Option<Rgba>,
    /// Palettes from a file, one after another.
    pub given: Option<&'a [Rgba]>,
    /// The pictures' own palette, if their indices are kept.
    pub kept: Option<Vec<Rgba>>,
    pub warnings: Vec<Warning>,
}

impl<'a> Job<'a> {
    pub fn new(sources: &[Source], options: &'a Options) -> Result<Self, Error> {
        let first = &sources.first().ok_or(Error::Options("there is no picture".into()))?.picture;
        let (mode, colours) = (mode(sources, options), options.target.video.colours);
        let (machine_looks, given) = given(options);
        let mut pictures: Vec<_> = sources.iter().map(|source| source.picture.clone()).collect();
        let backdrop =
            options.backdrop.map(|pick| pick.colour(first)).filter(|colour| !colour.is_clear());
        let key = key(&pictures, mode, options);
        let mut warnings = Vec::from_iter(unused_key(&pictures, key, options));
        let mut has_clear = false;
        for colour in pictures.iter_mut().flat_map(colours_mut) {
            if key.is_some_and(|key| key.rgb() == colour.rgb()) {
                *colour = Rgba::CLEAR;
            }
            has_clear |= colour.is_clear();
            *colour = backdrop.filter(|_| colour.is_clear()).unwrap_or(*colour);
        }
        let kept =
            (options.palettes == Palettes::Kept).then(|| own_palette(sources)).transpose()?;
        let usual = || Format::new(options.target, mode, options.depth);
        let kept = kept
            .map(|palette| usual().map(|format| apply_palette(palette, &mut pictures, &format)))
            .transpose()?;
        let mut histogram = Histogram::of(&pictures, colours);
        // The first entry of a sprite's palette is never seen.
        let extras = given.unwrap_or_default().iter().skip(mode.is_sprites().into());
        extras.chain(&backdrop).for_each(|&colour| histogram.add(colour, 0, colours));
        let colour_map = ColourMap::new(&histogram, machine_looks.clone());
        let needed = match (&kept, given) {
            (Some(_), _) => highest_index(&pictures) + 1,
            (_, Some(given)) => given.len(),
            _ => count_codes(&histogram, &colour_map),
        };
        let depth = options.depth.or_else(|| depth(first.size(), mode, needed, options));
        let format = Format::new(options.target, mode, depth)?;
        check(options, &format, given)?;
        let format = options.narrow(format);
        if kept.is_some() {
            warnings
                .extend(sources.iter().flat_map(|source| transparency_warnings(source, &format)));
        }
        if backdrop.is_some() && !has_clear && format.colouring == Colouring::Direct {
            warnings.push(Warning::NoUseForBackdrop);
        }
        let has_black = || histogram.ranked().iter().any(|&colour| colour_map.code(colour) == 0);
        if colours == ColourFormat::Spectrum && histogram.has_clear() && has_black() {
            warnings.push(Warning::TransparentIsBlack);
        }
        if !mode.is_sprites() {
            let padded = pictures.into_iter().zip(sources);
            let padded =
                padded.map(|(picture, source)| pad(picture, &source.name, &format, options));
            pictures = padded.collect::<Result<_, _>>()?;
        }
        Ok(Self {
            options,
            format,
            pictures,
            histogram,
            colour_map,
            machine_looks,
            key,
            backdrop,
            given,
            kept,
            warnings,
        })
    }

    pub fn cut(&self, sources: &[Source]) -> Result<Cut, Error> {
        let frames = sources.iter().map(frame_size).collect::<Result<Vec<_>, _>>()?;
        let size = self.format.palette_size();
        let keys = self.pictures.iter().map(|picture| match picture {
            Picture::Indexed { pixels, .. } if self.kept.is_some() => {
                pixels.map(|&index| if usize::from(index) % size == 0 { 0 } else { index.into() })
            }
            _ => self.colour_map.codes(picture),
        });
        let clear = if self.kept.is_some() { 0 } else { self.format.colours.clear() };
        let cut = sprites::cut(keys.collect(), &frames, clear, &self.format);
        let most = self.format.chip.sprite_limits().in_all;
        match cut.frames.iter().find(|frame| frame.pieces.len() > most) {
            Some(frame) => {
                let name = sources[frame.sheet].name.clone();
                Err(Error::TooManySprites {
                    name,
                    corner: frame.corner,
                    needed: frame.pieces.len(),
                    most,
                })
            }
            None if cut.frames.iter().all(|frame| frame.pieces.is_empty()) => Err(Error::NoSprites),
            None => Ok(cut),
        }
    }
}

fn frame_size(source: &Source) -> Result<Size, Error> {
    let (name, size) = (source.name.clone(), source.picture.size());
    match source.frame.unwrap_or(size) {
        frame if frame.width.max(frame.height) > MAX_FRAME_SIDE => {
            Err(Error::FrameTooLarge { name, frame })
        }
        frame
            if size.width.is_multiple_of(frame.width)
                && size.height.is_multiple_of(frame.height) =>
        {
            Ok(frame)
        }
        frame => Err(Error::NotWholeFrames { name, size, frame }),
    }
}

fn mode(sources: &[Source], options: &Options) -> Mode {
    let all = |size: Size| sources.iter().all(|source| source.picture.size() == size);
    let screens = options.target.video.chip.layouts(Mode::Screen).iter();
    let mut screens =
        screens.filter(|layout| options.depth.is_none_or(|depth| depth == layout.depth()));
    match (options.mode, options.target.video.chip) {
        (Some(mode), _) => mode,
        _ if screens.any(|layout| layout.screen().is_some_and(all)) => Mode::Screen,
        (_, Chip::Cpc | Chip::Ps1 | Chip::None) => Mode::Bitmap,
        _ => Mode::Tiles,
    }
}

/// A screen's depth follows from its size. Where the depth is free, it is the least that holds the colours.
fn depth(size: Size, mode: Mode, colours: usize, options: &Options) -> Option<usize> {
    let layouts = options.target.video.chip.layouts(mode);
    let layout = match mode {
        Mode::Screen => layouts.iter().find(|layout| layout.screen() == Some(size)),
        _ if mode == Mode::Bitmap || options.target.video.chip == Chip::Cpc => {
            layouts.iter().find(|layout| 1 << layout.bits >= colours).or(layouts.last())
        }
        _ => None,
    };
    layout.map(|layout| layout.depth())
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

/// A palette file as long as a machine's fixed list of colours says how they look, and not which to use.
fn given(options: &Options) -> (Looks, Option<&[Rgba]>) {
    let mut looks = Looks::new(options.target.video.colours);
    let Palettes::Given(colours) = &options.palettes else { return (looks, None) };
    match (looks.format, colours.len()) {
        (format @ ColourFormat::Nes, 64)
        | (format @ (ColourFormat::Msx | ColourFormat::Spectrum), 16) => {
            let look = |code| (code, Rgba { a: 255, ..colours[usize::from(code)] });
            looks.drawn.extend(format.listed().map(look));
            (looks, None)
        }
        _ => (looks, Some(colours)),
    }
}

/// A sheet with no transparency is taken to be drawn on the colour of its first pixel.
fn key(pictures: &[Picture], mode: Mode, options: &Options) -> Option<Rgba> {
    let is_opaque = || !Histogram::of(pictures, ColourFormat::Rgb555).has_clear();
    let is_usual = mode.is_sprites() && options.palettes != Palettes::Kept && is_opaque();
    let pick = options.transparent.or(is_usual.then_some(Pick::TopLeft))?;
    Some(pick.colour(&pictures[0])).filter(|colour| !colour.is_clear())
}

fn unused_key(pictures: &[Picture], key: Option<Rgba>, options: &Options) -> Option<Warning> {
    options.transparent?;
    let Some(key) = key else { return Some(Warning::TopLeftIsTransparent) };
    let colours = Histogram::of(pictures, ColourFormat::Rgb555).pixels;
    let is_used = colours.keys().any(|colour| !colour.is_clear() && colour.rgb() == key.rgb());
    (!is_used).then_some(Warning::NoSuchColour(key))
}

fn colours_mut(picture: &mut Picture) -> &mut [Rgba] {
    match picture {
        Picture::Indexed { palette, .. } => palette,
        Picture::Direct(pixels) => pixels.cells_mut(),
    }
}

fn check(options: &Options, format: &Format, given: Option<&[Rgba]>) -> Result<(), Error> {
    let Format { target, mode, .. } = format;
    let (free, size) = (options.narrow(*format), format.palette_size());
    let wants_palettes = given.is_some() || options.palettes == Palettes::Kept;
    let fault = if wants_palettes && format.colouring != Colouring::Palettes {
        format!("{target} {mode} of this depth have no palettes to give or keep")
    } else if free.palettes == 0 {
        format!("no palette is left to use: {target} {mode} have {}", format.palettes)
    } else if free.tiles < format.cell().height / 8 {
        format!("no tile is left to use: {target} {mode} have {}", format.tiles)
    } else if !mode.has_tiles() && (options.base_tile > 0 || options.max_tiles.is_some()) {
        format!("{mode} have no tiles to number or limit")
    } else if *mode == Mode::TallSprites && options.base_tile % 2 == 1 {
        "8x16 sprites start on an even tile, so the base tile must be even".into()
    } else {
        return match given.map(<[_]>::len) {
            Some(found) if found > free.palettes * size => {
                Err(Error::PaletteTooLong { found, palettes: free.palettes, size })
            }
            _ => Ok(()),
        };
    };
    Err(Error::Options(fault))
}

/// Repeats the last column and row, which brings no new colour into any tile.
fn pad(picture: Picture, name: &str, format: &Format, options: &Options) -> Result<Picture, Error> {
    fn extend<T: Copy>(pixels: &Grid<T>, size: Size) -> Grid<T> {
        Grid::from_fn(size, |x, y| pixels[(x.min(pixels.width() - 1), y.min(pixels.height() - 1))])
    }
    let (size, grain) = (picture.size(), format.grain());
    let count = units(size, grain);
    let whole = Size::new(count.width * grain.width, count.height * grain.height);
    match picture {
        _ if whole == size => Ok(picture),
        _ if !options.pad => Err(Error::NotWholeTiles { name: name.into(), size, unit: grain }),
        Picture::Indexed { pixels, palette } => {
            Ok(Picture::Indexed { pixels: extend(&pixels, whole), palette })
        }
        Picture::Direct(pixels) => Ok(Picture::Direct(extend(&pixels, whole))),
    }
}

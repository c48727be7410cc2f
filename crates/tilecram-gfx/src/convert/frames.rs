//! Cuts sprite sheets into frames, and those into pieces.

use tilecram_assets::picture::Picture;
use tilecram_assets::{Grid, Size};

use super::Job;
use crate::areas::{Area, Areas};
use crate::misfit::{Misfit, Place};
use crate::sprites::cover::{self, Prices, Rules};
use crate::sprites::{Cut, MAX_FRAME_SIDE, Sprite, stack};
use crate::{Code, Colouring, Error, Format, Minimize, Source};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: String,
    pub frame: Size,
}

/// Nothing, unless the format is of sprites.
pub fn sheets(sources: &[Source], format: &Format) -> Result<Vec<Sheet>, Error> {
    let cell = format.cell();
    let most = MAX_FRAME_SIDE.min(256 - cell.width.max(cell.height));
    let sheet = |source: &Source| {
        let (name, size) = (source.name.clone(), source.picture.size());
        match source.frame.unwrap_or(size) {
            frame if frame.width.max(frame.height) > most => {
                Err(Error::FrameTooLarge { name, frame, most })
            }
            frame if is_whole(size, frame) => Ok(Sheet { name, frame }),
            frame => {
                let (right, below) = (size.width % frame.width, size.height % frame.height);
                let corner =
                    if right > 0 { (size.width - right, 0) } else { (0, size.height - below) };
                Err(Error::NotWholeFrames { name, size, frame, corner })
            }
        }
    };
    sources.iter().filter(|_| format.mode.is_sprites()).map(sheet).collect()
}

fn is_whole(size: Size, unit: Size) -> bool {
    size.width.is_multiple_of(unit.width) && size.height.is_multiple_of(unit.height)
}

/// The column of a sheet that this one is the mirror image of, within its frame.
fn mirrored(x: usize, frame: Size) -> usize {
    x - x % frame.width + (frame.width - 1 - x % frame.width)
}

/// Adds a copy of each sheet, with each of its frames mirrored.
pub fn add_mirrored(
    sheets: &mut Vec<Sheet>,
    pictures: &mut Vec<Picture>,
    masks: &mut Vec<Grid<bool>>,
) {
    fn mirror<T: Copy>(pixels: &Grid<T>, frame: Size) -> Grid<T> {
        Grid::from_fn(pixels.size(), |x, y| pixels[(mirrored(x, frame), y)])
    }
    let has_masks = !masks.is_empty();
    for (number, &Sheet { frame, .. }) in sheets.iter().enumerate() {
        pictures.push(match &pictures[number] {
            Picture::Direct(pixels) => Picture::Direct(mirror(pixels, frame)),
            Picture::Indexed { pixels, palette } => {
                Picture::Indexed { pixels: mirror(pixels, frame), palette: palette.clone() }
            }
        });
        masks.extend(has_masks.then(|| mirror(&masks[number], frame)));
    }
    sheets.extend_from_within(..);
}

impl Job<'_> {
    pub fn cut(&self, sources: &[Source]) -> Result<Cut, Error> {
        let (size, cell) = (self.format.palette_size(), self.format.cell());
        let keys = self.pictures.iter().map(|picture| match picture {
            Picture::Indexed { pixels, .. } if self.kept.is_some() => {
                pixels.map(|&index| if usize::from(index) % size == 0 { 0 } else { index.into() })
            }
            _ => self.colour_map.codes(picture),
        });
        let clear = if self.kept.is_some() { 0 } else { self.format.colours.clear() };
        let frames = Vec::from_iter(self.sheets.iter().map(|sheet| sheet.frame));
        let mut cut = Cut::new(keys.collect(), &frames, cell, clear);
        if !self.options.keep_tiles {
            self.cover(&mut cut).map_err(|misfit| self.on_sources(misfit, sources))?;
        } else if let Some(frame) = frames.iter().find(|&&frame| !is_whole(frame, cell)) {
            return Err(Error::Options(format!(
                "frames of {frame} are not whole {cell} sprites, so their tiles cannot be kept"
            )));
        } else {
            cut.on_grid();
        }
        let (most, mut total) = (self.format.sprite_limits().in_all, 0);
        for frame in &cut.frames {
            let needed = frame.pieces.iter().filter(|piece| piece.shows()).count();
            if needed > most {
                let name = self.sheets[frame.sheet].name.clone();
                return Err(Error::TooManySprites { name, corner: frame.corner, needed, most });
            }
            total += needed;
        }
        if total == 0 { Err(Error::NoSprites) } else { Ok(cut) }
    }

    /// With fewest sprites, unless the user prefers fewest tiles or there would be too many.
    fn cover(&self, cut: &mut Cut) -> Result<(), Misfit> {
        let frames = cut.pixels();
        let palettes = self.palettes_to_cover_with(cut, &frames)?;
        let cover = |palettes: &[Vec<Code>]| {
            let cover = |prices| cover::cover(&frames, &Rules::new(&self.format, palettes, prices));
            let first =
                (self.options.minimize != Minimize::Tiles).then(|| cover(Prices::FEW_SPRITES));
            first
                .filter(|covers| covers.tiles <= self.most_tiles())
                .unwrap_or_else(|| cover(Prices::FEW_TILES))
        };
        let mut covers = cover(&palettes);
        // Changing colours is allowed, and loses less than dropping the sprites or tiles that stacking adds.
        let may_recolour = self.options.lossy.is_some()
            && self.kept.is_none()
            && self.format.colouring == Colouring::Palettes;
        if may_recolour
            && palettes.len() > 1
            && (covers.is_crowded || covers.tiles > self.most_tiles())
        {
            let areas = Areas::cut(&frames, self.format.cell());
            let fits = |area: &Area| {
                palettes.iter().any(|palette| {
                    area.without(Some(cut.clear)).iter().all(|colour| palette.contains(colour))
                })
            };
            if !areas.distinct.iter().all(fits) {
                covers = cover(&[stack::colours(&areas, cut.clear)]);
            }
        }
        cut.frames.iter_mut().zip(covers.frames).for_each(|(frame, pieces)| frame.pieces = pieces);
        Ok(())
    }

    /// The colours that one sprite may have together. Where none will do, any may: the conversion of the pieces then
    /// says what does not fit, or changes it.
    fn palettes_to_cover_with(
        &self,
        cut: &Cut,
        frames: &[Grid<Code>],
    ) -> Result<Vec<Vec<Code>>, Misfit> {
        let (format, looks) = (&self.format, &self.colour_map.looks);
        let areas = Areas::cut(frames, format.cell());
        let (colours, size) = (stack::colours(&areas, cut.clear), format.palette_size());
        let is_lossy = self.options.lossy.is_some();
        Ok(if format.colouring == Colouring::Layers {
            colours.into_iter().map(|colour| vec![colour]).collect()
        } else if self.kept.is_some() {
            let firsts = colours
                .chunk_by(|a, b| a / size as Code == b / size as Code)
                .map(|run| run[0] / size as Code * size as Code);
            firsts.map(|first| (first + 1..first + size as Code).collect()).collect()
        } else if let Some(given) = self.given_palettes() {
            let mut palettes =
                Vec::from_iter(given.colours.iter().map(|palette| palette[1..].to_vec()));
            let mut missing = colours.clone();
            missing.retain(|colour| !palettes.iter().any(|palette| palette.contains(colour)));
            if is_lossy && !missing.is_empty() {
                return Ok(vec![colours]);
            }
            palettes.push(missing);
            palettes
        } else if colours.len() <= format.palettes * (size - 1) {
            stack::palettes(&areas, cut.clear, format, looks)
        } else if is_lossy || format.palettes == 1 {
            vec![colours]
        } else {
            return Err(stack::too_many_colours(
                &Areas::cut(&cut.keys, format.cell()),
                cut.clear,
                format,
                looks,
            ));
        })
    }

    /// An engine's offsets are signed bytes, and one of those ends a list.
    pub fn check_offsets(&self, cut: &Cut, frames: &[Vec<Sprite>]) -> Result<(), Error> {
        let options = &self.options.sprites;
        let Some(engine) = options.engine else { return Ok(()) };
        for (number, (sprites, frame)) in frames.iter().zip(&cut.frames).enumerate() {
            let offsets = options.offsets(number, sprites).flat_map(|(x, y)| [x.abs(), y.abs()]);
            if let Some(offset) = offsets.max().filter(|&offset| offset > i8::MAX.into()) {
                let name = self.sheets[frame.sheet].name.clone();
                return Err(Error::TooFar { name, corner: frame.corner, offset, engine });
            }
        }
        Ok(())
    }

    /// Moves any places on mirrored sheets to the user's own pictures, and names those.
    pub fn on_sources(&self, mut misfit: Misfit, sources: &[Source]) -> Misfit {
        let relocate = |place: &mut Place| {
            let Some(picture) = place.picture.checked_sub(sources.len()) else { return };
            let frame = self.sheets[picture].frame;
            let right = mirrored(place.corner.0, frame) + 1;
            (place.corner.0, place.pixel.0) =
                (right.saturating_sub(place.size.width), mirrored(place.pixel.0, frame));
            place.picture = picture;
        };
        for place in &mut misfit.places {
            relocate(place);
            place.like.as_deref_mut().map(relocate);
        }
        misfit.of(sources)
    }
}

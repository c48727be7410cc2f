//! Cuts sprite sheets into frames, and those into pieces.

use tilecram_assets::Size;
use tilecram_assets::picture::Picture;

use super::Job;
use crate::sprites::{self, Cut, MAX_FRAME_SIDE};
use crate::{Error, Source};

impl Job<'_> {
    pub fn cut(&self, sources: &[Source]) -> Result<Cut, Error> {
        let frames = sources.iter().map(frame_size).collect::<Result<Vec<_>, _>>()?;
        let (size, cell) = (self.format.palette_size(), self.format.cell());
        let keys = self.pictures.iter().map(|picture| match picture {
            Picture::Indexed { pixels, .. } if self.kept.is_some() => {
                pixels.map(|&index| if usize::from(index) % size == 0 { 0 } else { index.into() })
            }
            _ => self.colour_map.codes(picture),
        });
        let clear = if self.kept.is_some() { 0 } else { self.format.colours.clear() };
        let cut = if !self.options.keep_tiles {
            sprites::cut(keys.collect(), &frames, clear, &self.format)
        } else if let Some(frame) = frames.iter().find(|&&frame| !is_whole(frame, cell)) {
            return Err(Error::Options(format!(
                "frames of {frame} are not whole {cell} sprites, so their tiles cannot be kept"
            )));
        } else {
            sprites::cut_whole(keys.collect(), &frames, clear, cell)
        };
        let (most, mut total) = (self.format.chip.sprite_limits().in_all, 0);
        for frame in &cut.frames {
            let needed = frame.pieces.iter().filter(|piece| cut.shows(frame, piece)).count();
            if needed > most {
                let name = sources[frame.sheet].name.clone();
                return Err(Error::TooManySprites { name, corner: frame.corner, needed, most });
            }
            total += needed;
        }
        if total == 0 { Err(Error::NoSprites) } else { Ok(cut) }
    }
}

fn is_whole(size: Size, unit: Size) -> bool {
    size.width.is_multiple_of(unit.width) && size.height.is_multiple_of(unit.height)
}

fn frame_size(source: &Source) -> Result<Size, Error> {
    let (name, size) = (source.name.clone(), source.picture.size());
    match source.frame.unwrap_or(size) {
        frame if frame.width.max(frame.height) > MAX_FRAME_SIDE => {
            Err(Error::FrameTooLarge { name, frame })
        }
        frame if is_whole(size, frame) => Ok(frame),
        frame => Err(Error::NotWholeFrames { name, size, frame }),
    }
}

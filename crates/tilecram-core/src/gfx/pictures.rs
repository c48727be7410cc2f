//! Reads the pictures that the options name.

use std::path::PathBuf;

use tilecram_assets::picture::{Clip, MAX_PIXELS, Picture, Tag};
use tilecram_assets::{FileSource, Grid, Size};
use tilecram_gfx::Source;

use super::Error;
use crate::options::Usage;

#[derive(Clone, Debug, Default)]
pub struct Pictures {
    pub sources: Vec<Source>,
    /// Each source's file name, without its folder or ending.
    pub names: Vec<String>,
    /// The animations of sprites, whose frames are counted through all the sources.
    pub tags: Vec<Tag>,
    pub warnings: Vec<String>,
}

impl Pictures {
    /// `sprites` is the option of that name.
    pub fn read(
        files: &dyn FileSource,
        inputs: &[PathBuf],
        sprites: Option<Option<Size>>,
    ) -> Result<Self, Error> {
        if inputs.is_empty() || sprites.flatten().is_some_and(|frame| frame.area() == 0) {
            return Err(Usage(
                "name at least one picture, and give frames a size above zero".into(),
            )
            .into());
        }
        let (mut pictures, mut frames, mut pixels) = (Self::default(), 0, 0);
        for path in inputs {
            let (clip, name) = (Clip::open(files, path)?, path.display().to_string());
            let wanted = if sprites.is_some() { clip.frame_count } else { 1 };
            pixels += clip.size.area() * wanted;
            if pixels > MAX_PIXELS {
                return Err(Error::TooManyPixels(name));
            }
            if wanted < clip.frame_count {
                let count = clip.frame_count;
                pictures.warnings.push(format!("{name} has {count} frames, and only the first is used; --sprites takes them all"));
            }
            let frame = sprites.map(|size| size.unwrap_or(clip.size));
            let picture = sheet(&clip, wanted)?;
            if let Some(frame) = frame {
                pictures.add_tags(&clip, frame, frames, &name)?;
                frames += picture.size().area() / frame.area();
            }
            pictures.names.push(path.file_stem().unwrap_or_default().to_string_lossy().into());
            pictures.sources.push(Source { name, picture, frame });
        }
        Ok(pictures)
    }

    fn add_tags(
        &mut self,
        clip: &Clip,
        frame: Size,
        first: usize,
        name: &str,
    ) -> Result<(), Error> {
        let size = clip.size;
        if clip.frame_count > 1 && frame != size {
            return Err(Error::CutAnimation { name: name.into(), size, frame });
        }
        let moved = |tag: &Tag| Tag {
            frames: first + tag.frames.start..first + tag.frames.end,
            ..tag.clone()
        };
        self.tags.extend(clip.tags.iter().map(moved));
        Ok(())
    }
}

/// The first `count` frames, side by side.
fn sheet(clip: &Clip, count: usize) -> Result<Picture, Error> {
    fn join<T: Copy>(frames: &[&Grid<T>], frame: Size) -> Grid<T> {
        let size = Size::new(frame.width * frames.len(), frame.height);
        Grid::from_fn(size, |x, y| frames[x / frame.width][(x % frame.width, y)])
    }
    if clip.frame_count == 1 {
        return Ok(clip.still()?);
    }
    let frames = clip.frames()?.take(count).map(|frame| Ok(frame?.picture));
    let frames = frames.collect::<Result<Vec<_>, Error>>()?;
    if let Picture::Indexed { palette: first, .. } = &frames[0] {
        let indices = frames.iter().map(|frame| match frame {
            Picture::Indexed { pixels, palette } if palette == first => Some(pixels),
            _ => None,
        });
        if let Some(indices) = indices.collect::<Option<Vec<_>>>() {
            return Ok(Picture::Indexed {
                pixels: join(&indices, clip.size),
                palette: first.clone(),
            });
        }
    }
    let colours: Vec<_> = frames.into_iter().map(Picture::into_rgba).collect();
    Ok(Picture::Direct(join(&colours.iter().collect::<Vec<_>>(), clip.size)))
}

//! Reads the pictures that the options name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tilecram_assets::picture::{Clip, MAX_PIXELS, Picture};
use tilecram_assets::{FileSource, Grid, Size, files};
use tilecram_gfx::Source;
use tilecram_gfx::native::{self, Graphics, Kind};

use super::Error;
use crate::options::Usage;
use crate::sprites::{Annotations, Sheet};

#[derive(Clone, Debug, Default)]
pub struct Pictures {
    pub sources: Vec<Source>,
    /// Each source's file name, without its folder or ending.
    pub names: Vec<String>,
    /// For each source, if they are of sprites.
    pub sheets: Vec<Sheet>,
    pub annotations: Annotations,
    pub warnings: Vec<String>,
    /// Warnings that hold only if a machine's own files do not keep their bytes.
    pub(super) unseen: Vec<String>,
    /// What turns the sources into the conversion, unless a tileset or a machine's own file had a part in that.
    pub(super) converted_with: Option<tilecram_gfx::Options>,
    /// In the sources so far.
    pixels: usize,
}

pub struct Reader<'a> {
    pub files: &'a dyn FileSource,
    /// The option of that name.
    pub sprites: Option<Option<Size>>,
    /// For the inputs that are in a machine's own format.
    pub raw_palette: Option<(&'a Path, &'a [u8])>,
    pub options: &'a tilecram_gfx::Options,
}

impl Reader<'_> {
    /// Also gives those of the inputs that are in a machine's own format.
    pub fn read(&self, inputs: &[PathBuf]) -> Result<(Pictures, Vec<Graphics>), Error> {
        if inputs.is_empty() || self.sprites.flatten().is_some_and(|frame| frame.area() == 0) {
            return Err(Usage(
                "name at least one picture, and give frames a size above zero".into(),
            )
            .into());
        }
        let (mut pictures, mut native) = (Pictures::default(), Vec::new());
        for path in inputs {
            let name = path.display().to_string();
            if let Some(graphics) = self.native(path)? {
                let (picture, size) = (graphics.picture.clone(), graphics.picture.size());
                pictures.count_pixels(size.area(), &name)?;
                pictures
                    .warnings
                    .extend(graphics.warnings.iter().map(|warning| format!("{name}: {warning}")));
                pictures
                    .unseen
                    .extend(graphics.unseen().map(|warning| format!("{name}: {warning}")));
                let frame = self.sprites.map(|frame| frame.unwrap_or(size));
                pictures.sheets.extend(frame.map(|frame| Sheet::new(&name, size, frame)));
                pictures.add(Source { name, picture, frame }, path);
                native.push(graphics);
                continue;
            }
            let clip = Clip::open(self.files, path)?;
            pictures.warnings.extend_from_slice(&clip.warnings);
            let wanted = if self.sprites.is_some() { clip.frame_count } else { 1 };
            pictures.count_pixels(clip.size.area() * wanted, &name)?;
            if wanted < clip.frame_count {
                let count = clip.frame_count;
                pictures.warnings.push(format!("{name} has {count} frames, and only the first is used; --sprites takes them all"));
            }
            let (picture, delays) = sheet(&clip, wanted)?;
            let frame = self.sprites.map(|size| size.unwrap_or(clip.size));
            if let Some(frame) = frame {
                if clip.frame_count > 1 && frame != clip.size {
                    return Err(Error::CutAnimation { name, size: clip.size, frame });
                }
                let (tags, slices) = (clip.tags, clip.slices);
                pictures.sheets.push(Sheet {
                    delays,
                    tags,
                    slices,
                    ..Sheet::new(&name, picture.size(), frame)
                });
            }
            pictures.add(Source { name, picture, frame }, path);
        }
        Ok((pictures, native))
    }

    /// None for any other kind of file, and for a picture under such a name.
    fn native(&self, path: &Path) -> Result<Option<Graphics>, Error> {
        let Some(kind) = path.extension().and_then(OsStr::to_str).and_then(Kind::of_ending) else {
            return Ok(None);
        };
        let bytes = files::read(self.files, path, native::MAX_BYTES)?;
        if Picture::decode(&bytes).is_ok() {
            return Ok(None);
        }
        let (palette_path, palette) = self.raw_palette.unzip();
        Graphics::read(kind, &bytes, palette, self.options).map(Some).map_err(|cause| {
            let at_fault = palette_path.filter(|_| matches!(cause, native::Error::Palette(_)));
            Error::native(at_fault.unwrap_or(path), cause)
        })
    }
}

impl Pictures {
    fn count_pixels(&mut self, pixels: usize, name: &str) -> Result<(), Error> {
        self.pixels += pixels;
        if self.pixels > MAX_PIXELS { Err(Error::TooManyPixels(name.into())) } else { Ok(()) }
    }

    fn add(&mut self, source: Source, path: &Path) {
        self.names.push(path.file_stem().unwrap_or_default().to_string_lossy().into());
        self.sources.push(source);
    }
}

/// The first `count` frames, side by side, and the delay of each if it is an animation.
fn sheet(clip: &Clip, count: usize) -> Result<(Picture, Vec<Option<Duration>>), Error> {
    fn join<T: Copy>(frames: &[&Grid<T>], frame: Size) -> Grid<T> {
        let size = Size::new(frame.width * frames.len(), frame.height);
        Grid::from_fn(size, |x, y| frames[x / frame.width][(x % frame.width, y)])
    }
    if clip.frame_count == 1 {
        return Ok((clip.still()?, Vec::new()));
    }
    let frames = clip.frames()?.take(count).map(|frame| frame.map(|it| (it.picture, it.delay)));
    let (frames, delays): (Vec<_>, Vec<_>) = frames.collect::<Result<_, _>>()?;
    if let Picture::Indexed { palette: first, .. } = &frames[0] {
        let indices = frames.iter().map(|frame| match frame {
            Picture::Indexed { pixels, palette } if palette == first => Some(pixels),
            _ => None,
        });
        if let Some(indices) = indices.collect::<Option<Vec<_>>>() {
            return Ok((
                Picture::Indexed { pixels: join(&indices, clip.size), palette: first.clone() },
                delays,
            ));
        }
    }
    let colours: Vec<_> = frames.into_iter().map(Picture::into_rgba).collect();
    Ok((Picture::Direct(join(&colours.iter().collect::<Vec<_>>(), clip.size)), delays))
}

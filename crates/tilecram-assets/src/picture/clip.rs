//! Animations, decoded a frame at a time.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::aseprite::{self, Choice};
use super::{Error, Format, MAX_CLIP_PIXELS, MAX_FRAMES, Picture, Problem, read_file};
use super::{Frame, Layer, Slice, Tag, gif, png};
use crate::{FileSource, Size};

pub type Frames<'a> = Box<dyn Iterator<Item = Result<Frame, Error>> + 'a>;

/// An animation of at least one frame. It holds only the file's own bytes, and can be played any number of times.
pub struct Clip<'f> {
    pub size: Size,
    pub frame_count: usize,
    /// From the bottom up. Only Aseprite files have layers, tags and slices.
    pub layers: Vec<Layer>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// What the file holds that its frames do not show. Each names the file.
    pub warnings: Vec<String>,
    /// The files that it is read from, in order.
    paths: Vec<PathBuf>,
    source: Source<'f>,
}

enum Source<'f> {
    OneFile(Format, Vec<u8>),
    FilePerFrame(&'f dyn FileSource),
}

impl<'f> Clip<'f> {
    /// Opens an APNG, GIF or Aseprite file, a still picture, or a folder of numbered pictures.
    pub fn open(files: &'f dyn FileSource, path: &Path) -> Result<Self, Error> {
        match read_file(files, path) {
            Err(Problem::Unreadable(cause)) if cause.kind() == ErrorKind::IsADirectory => {
                Self::of_folder(files, path)
            }
            bytes => bytes
                .and_then(|bytes| Self::of_file(path, bytes))
                .map_err(|problem| problem.at(path)),
        }
    }

    fn of_folder(files: &'f dyn FileSource, folder: &Path) -> Result<Self, Error> {
        let paths = numbered_files(files, folder)?;
        let (size, frame_count) = (Picture::read(files, &paths[0])?.size(), paths.len());
        check_length(size, frame_count).map_err(|problem| problem.at(&paths[0]))?;
        Ok(Self::plain(size, frame_count, paths, Source::FilePerFrame(files)))
    }

    fn of_file(path: &Path, bytes: Vec<u8>) -> Result<Self, Problem> {
        let format = Format::of(&bytes)?;
        let (mut layers, mut tags, mut slices, mut warnings) = Default::default();
        let (size, frame_count) = match format {
            Format::Png => png::measure(&bytes)?,
            Format::Gif => gif::measure(&bytes)?,
            Format::Bmp | Format::Gbr => (Picture::decode(&bytes)?.size(), 1),
            Format::Aseprite => {
                let document = aseprite::Document::parse(&bytes)?;
                let located = |warning| format!("{}: {warning}", path.display());
                warnings = document.warnings.iter().map(located).collect();
                (layers, tags, slices) =
                    (document.describe_layers(), document.tags, document.slices);
                (document.size, document.frames.len())
            }
        };
        check_length(size, frame_count)?;
        let plain =
            Self::plain(size, frame_count, vec![path.into()], Source::OneFile(format, bytes));
        Ok(Self { layers, tags, slices, warnings, ..plain })
    }

    fn plain(size: Size, frame_count: usize, paths: Vec<PathBuf>, source: Source<'f>) -> Self {
        let (layers, tags, slices, warnings) = Default::default();
        Self { size, frame_count, layers, tags, slices, warnings, paths, source }
    }

    /// The first frame as a still, which keeps its indices where a frame of an animation may not.
    pub fn still(&self) -> Result<Picture, Error> {
        match &self.source {
            Source::OneFile(_, bytes) => {
                Picture::decode(bytes).map_err(|problem| problem.at(&self.paths[0]))
            }
            Source::FilePerFrame(files) => Picture::read(*files, &self.paths[0]),
        }
    }

    /// Every frame, with the visible layers merged.
    pub fn frames(&self) -> Result<Frames<'_>, Error> {
        let (format, bytes) = match &self.source {
            Source::OneFile(format, bytes) => (format, bytes),
            Source::FilePerFrame(files) => {
                return Ok(Box::new(self.paths.iter().map(|path| self.frame_in(*files, path))));
            }
        };
        match format {
            Format::Png => self.play(png::frames(bytes)),
            Format::Gif => self.play(gif::frames(bytes)),
            Format::Aseprite => self.play(aseprite::frames(bytes, Choice::Without(&[]))),
            Format::Bmp | Format::Gbr => {
                self.play(Ok(|| Ok(Frame { picture: Picture::decode(bytes)?, delay: None })))
            }
        }
    }

    /// Every frame, with only the layers and groups named, hidden or not, and transparent elsewhere.
    pub fn layer_frames(&self, names: &[&str]) -> Result<Frames<'_>, Error> {
        self.chosen_frames(Choice::Only(names))
    }

    /// Every frame, with the layers and groups named left out.
    pub fn frames_without(&self, names: &[&str]) -> Result<Frames<'_>, Error> {
        self.chosen_frames(Choice::Without(names))
    }

    fn chosen_frames(&self, choice: Choice) -> Result<Frames<'_>, Error> {
        let (Choice::Only(names) | Choice::Without(names)) = choice;
        let layers: Vec<_> = self.layers.iter().map(|layer| layer.name.clone()).collect();
        let unknown = names.iter().find(|&name| !layers.iter().any(|layer| layer == name));
        match (&self.source, unknown) {
            (Source::OneFile(Format::Aseprite, bytes), None) => {
                self.play(aseprite::frames(bytes, choice))
            }
            (_, name) => {
                let name = name.copied().unwrap_or_default().into();
                Err(Problem::NoSuchLayer { name, layers }.at(&self.paths[0]))
            }
        }
    }

    fn play<'a>(
        &'a self,
        player: Result<impl FnMut() -> Result<Frame, Problem> + 'a, Problem>,
    ) -> Result<Frames<'a>, Error> {
        let locate = |problem: Problem| problem.at(&self.paths[0]);
        let frames = std::iter::repeat_with(player.map_err(locate)?).take(self.frame_count);
        Ok(Box::new(frames.map(move |frame| frame.map_err(locate))))
    }

    fn frame_in(&self, files: &dyn FileSource, path: &Path) -> Result<Frame, Error> {
        let picture = Picture::read(files, path)?;
        if picture.size() != self.size {
            return Err(Problem::FrameSize { found: picture.size(), expected: self.size }.at(path));
        }
        Ok(Frame { picture, delay: None })
    }
}

fn check_length(size: Size, frames: usize) -> Result<(), Problem> {
    match frames {
        0 => Err(Problem::damaged("animation", "it has no frames")),
        1..=MAX_FRAMES if size.area() as u64 * frames as u64 <= MAX_CLIP_PIXELS => Ok(()),
        _ => Err(Problem::ClipTooLong),
    }
}

/// The pictures in a folder, in the order of the last number in their names.
fn numbered_files(source: &dyn FileSource, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let unreadable = |cause| Problem::Unreadable(cause).at(folder);
    let mut files = Vec::new();
    for entry in source.list(folder).map_err(unreadable)? {
        let path = folder.join(entry.name);
        files.extend(frame_number(&path).map(|number| (number, path)));
    }
    files.sort();
    if let Some([first, second]) = files.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(Problem::SameNumber(first.1.clone()).at(&second.1));
    }
    if files.is_empty() {
        return Err(Problem::NoFrames.at(folder));
    }
    Ok(files.into_iter().map(|(_, path)| path).collect())
}

fn frame_number(path: &Path) -> Option<u64> {
    let (stem, ending) = (path.file_stem()?.to_string_lossy(), path.extension()?);
    // A leading dot marks the shadow files that macOS leaves on other disks.
    let is_picture = !stem.starts_with('.')
        && ["png", "bmp", "gif"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    let digits = stem.rsplit(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?;
    digits.parse().ok().filter(|_| is_picture)
}

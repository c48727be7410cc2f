//! Why a picture, clip or palette could not be read.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::{MAX_CLIP_PIXELS, MAX_FILE_BYTES, MAX_FRAMES, MAX_PIXELS};
use crate::Size;

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct Error {
    pub path: PathBuf,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("the file is empty")]
    EmptyFile,
    #[error("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLong,
    #[error("this is not a PNG, BMP, GIF or Aseprite picture")]
    NotAPicture,
    #[error("this is {0}; save it as PNG, BMP, GIF or Aseprite")]
    OtherFormat(&'static str),
    #[error("this is {name}, not a picture; {remedy}")]
    OtherFile { name: String, remedy: &'static str },
    #[error("the {format} data is damaged or cut short: {detail}")]
    Damaged { format: &'static str, detail: String },
    #[error("{what} cannot be read; {remedy}")]
    Unsupported { what: String, remedy: &'static str },
    #[error("the picture is {0}, which has no pixels")]
    NoPixels(Size),
    #[error("the picture is {0}, over the limit of {MAX_PIXELS} pixels; cut it into parts")]
    TooLarge(Size),
    #[error("pixel ({x}, {y}) has index {index}, but the palette has {entries} entries")]
    NoSuchEntry { x: usize, y: usize, index: u8, entries: usize },
    #[error(
        "the clip is over the limit of {MAX_FRAMES} frames, or {MAX_CLIP_PIXELS} pixels in all; \
         cut it into parts"
    )]
    ClipTooLong,
    #[error("there are no numbered pictures here, such as frame001.png")]
    NoFrames,
    #[error("this frame has the same number as {}; keep one series in a folder", .0.display())]
    SameNumber(PathBuf),
    #[error("this frame is {found}, but the first is {expected}")]
    FrameSize { found: Size, expected: Size },
    #[error("there is no layer called {name:?}; the layers are {layers:?}")]
    NoSuchLayer { name: String, layers: Vec<String> },
    #[error("line {line}: expected {expected}, found {found:?}")]
    PaletteLine { line: usize, expected: &'static str, found: String },
    #[error("the palette says that it has {stated} colours, but {found} follow")]
    PaletteCount { stated: usize, found: usize },
    #[error("a palette has 1 to {most} colours, and this has {found}")]
    PaletteSize { found: usize, most: usize },
    #[error("this is not a picture, or a GIMP (.gpl), JASC (.pal) or .hex palette")]
    NotAPalette,
}

impl Problem {
    pub fn at(self, path: &Path) -> Error {
        Error { path: path.into(), problem: self }
    }

    pub(super) fn damaged(format: &'static str, detail: impl Display) -> Self {
        Self::Damaged { format, detail: detail.to_string() }
    }
}

// Not `#[from]`, which would make the cause a source too, and print it twice.
impl From<io::Error> for Problem {
    fn from(cause: io::Error) -> Self {
        Self::Unreadable(cause)
    }
}

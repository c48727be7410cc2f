//! Why a scene could not be compiled.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tilecram_assets::{Size, picture};
use tilecram_scene::SCREEN;

use crate::options::Usage;
use crate::{demo, source};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] Usage),
    #[error(transparent)]
    Read(#[from] picture::Error),
    #[error("{}: {problem}", path.display())]
    Clip { path: PathBuf, problem: Problem },
    #[error(transparent)]
    Assembly(#[from] tilecram_asm::Error),
    #[error(transparent)]
    Source(#[from] source::Error),
    #[error(transparent)]
    Demo(#[from] demo::Error),
}

/// What is wrong with a clip.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("it is {0}, which does not fill the screen's {SCREEN}; enlarge its canvas")]
    TooSmall(Size),
    #[error(
        "it is {size}, and the screen is {SCREEN}; export it at 100% and not {zoom}00%, \
         or pan across it with --camera"
    )]
    Enlarged { size: Size, zoom: usize },
    #[error(
        "it is {size}, and the screen is {SCREEN}; pan across it, as with --camera \"0,0 {},{}\"",
        size.width - SCREEN.width, size.height - SCREEN.height
    )]
    TooLarge { size: Size },
    #[error(
        "at {x},{y} the camera would look past the edge of this {picture} picture; \
         the farthest that it can go is {},{}",
        picture.width - SCREEN.width, picture.height - SCREEN.height
    )]
    PastEdge { x: usize, y: usize, picture: Size },
    #[error("it has no tag {name:?}; its tags are {tags:?}")]
    NoTag { name: String, tags: Vec<String> },
    #[error("it has no cue {name:?} to loop from; its cues are {:?}", Vec::from_iter(cues))]
    NoCue { name: String, cues: BTreeSet<String> },
    #[error("{flag} names frame {frame}, and its frames, at 60 a second, are 0 to {last}")]
    PastEnd { flag: &'static str, frame: usize, last: usize },
    #[error("it has more than the limit of 255 different cues; give some the same name")]
    TooManyCues,
    #[error(
        "it has {count} pictures, and the limit at this size is {most}; cut it into several scenes"
    )]
    TooManyPictures { count: usize, most: usize },
    #[error(transparent)]
    Length(#[from] tilecram_scene::LengthError),
    #[error(transparent)]
    Scene(#[from] tilecram_scene::Error),
}

impl Problem {
    pub(super) fn at(self, path: impl Into<PathBuf>) -> Error {
        Error::Clip { path: path.into(), problem: self }
    }
}

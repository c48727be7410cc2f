//! Why a binary could not be scanned, read or changed.

use std::fmt;

use tilecram_assets::files::ReadError;
use tilecram_assets::picture::{self, MAX_PIXELS};
use tilecram_codec::stream::Format;
use tilecram_gfx::layout::LayoutError;

use crate::binary::PastEnd;
use crate::hook::HookError;
use crate::list::MAX_SLOTS;
use crate::patch::PatchError;
use crate::pointer::PointerError;
use crate::region::Overlap;
use crate::slot::{PictureError, SettingsError, TooManyTiles};
use crate::stream::{Codec, SlotFormat, StreamError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Patch(#[from] PatchError),
    #[error(transparent)]
    Overlap(#[from] Overlap),
    #[error(transparent)]
    PastEnd(#[from] PastEnd),
    #[error(transparent)]
    Hook(#[from] HookError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    /// Every slot that fails, so that one run shows all that there is to mend.
    #[error("{}\nNothing was written.", Vec::from_iter(.0.iter().map(Failure::to_string)).join("\nerror: "))]
    Slots(Vec<Failure>),
    #[error("the slots at 0x{first:X} and 0x{second:X} would both write {name}; rename one")]
    SameName { first: usize, second: usize, name: String },
    #[error("{0} must end in .png, since pictures are extracted as PNG")]
    NotPng(String),
    #[error("the slots unpack to more than the limit of {0} bytes in all; split the list")]
    TooMuch(usize),
    #[error("{name} is in sector {sector}, which holds sound and not data")]
    NotData { name: String, sector: usize },
    #[error("--top runs from 1 to {MAX_SLOTS}")]
    Top,
    #[error("nothing shows where {0} starts, so a scan cannot find it")]
    Unfindable(SlotFormat),
    #[error("the file does not say which machine it is for; give --pixels, such as gb or md")]
    NoLayout,
    #[error("a sheet is of tiles, and {0} is not a layout in tiles")]
    NotTiles(&'static str),
    #[error(
        "a sheet has at most {MAX_PIXELS} pixels, which is {most} bytes of {layout} and not {length}; \
         choose a part with --at and --length"
    )]
    SheetTooLarge { layout: &'static str, most: usize, length: usize },
    #[error("there is not one whole tile from 0x{0:X}")]
    NoTiles(usize),
}

impl Error {
    /// Whether the arguments were wrong, and not the files.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::Patch(PatchError::Ending(_))
                | Self::Top
                | Self::Unfindable(_)
                | Self::NoLayout
                | Self::NotTiles(_)
                | Self::Hook(HookError::Missing(_) | HookError::SameRegister)
        )
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Failure {
    /// Of its picture, or as in `the map of title.png`.
    pub name: String,
    pub cause: SlotError,
}

#[derive(Debug, thiserror::Error)]
pub enum SlotError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Stream(#[from] StreamError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    File(#[from] picture::Problem),
    #[error(transparent)]
    PastEnd(#[from] PastEnd),
    #[error(transparent)]
    Pointer(#[from] PointerError),
    #[error(transparent)]
    Tiles(#[from] TooManyTiles),
    #[error(transparent)]
    Misfit(Box<Misfit>),
    #[error("its tag or its `as` is not the hook's, which unpacks lzo1x behind its own tag")]
    OtherHook,
}

/// A stream that has outgrown its room, and could not move.
#[derive(Debug, thiserror::Error)]
pub struct Misfit {
    pub bytes: usize,
    pub room: usize,
    pub codec: Codec,
    pub obstacle: Obstacle,
    /// The formats that would fit, each with its length.
    pub fitting: Vec<(usize, Format)>,
    pub is_tagged: bool,
}

/// Why a stream could not move.
#[derive(Debug)]
pub enum Obstacle {
    NoFreeSpace,
    NoPointer,
    /// The longest stretch of free space that its pointers can reach.
    TooLittle(usize),
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bytes, room, codec, .. } = self;
        write!(
            f,
            "it takes {bytes} bytes as {codec}, which is {} over the room of {room}; ",
            bytes - room
        )?;
        match self.obstacle {
            Obstacle::NoFreeSpace => f.write_str(
                "simplify it, state more --room if the bytes after it are free, or let it move with --free and --pointer",
            ),
            Obstacle::NoPointer => f.write_str("to move to the free space it needs a --pointer, which a scan can find"),
            Obstacle::TooLittle(0) => f.write_str(
                "its pointers reach none of the free space that is left; one in another bank needs bank=OFFSET",
            ),
            Obstacle::TooLittle(most) => {
                write!(f, "the most free space that its pointers reach is {most} bytes, which is {} too few", bytes - most)
            }
        }?;
        if !self.fitting.is_empty() {
            let tag = if self.is_tagged { "with the tag" } else { "before a tag is added" };
            write!(
                f,
                "\nWith a hooked decompressor (--as CODEC --tag HEX) these would fit, {tag}:"
            )?;
        }
        self.fitting.iter().try_for_each(|(bytes, format)| write!(f, "\n{bytes:9}  {format}"))
    }
}

/// All the values, or all the failures.
pub fn all<T>(
    results: impl IntoIterator<Item = (String, Result<T, SlotError>)>,
) -> Result<Vec<T>, Error> {
    let (mut values, mut failures) = (Vec::new(), Vec::new());
    for (name, result) in results {
        match result {
            Ok(value) => values.push(value),
            Err(cause) => failures.push(Failure { name, cause }),
        }
    }
    if failures.is_empty() { Ok(values) } else { Err(Error::Slots(failures)) }
}

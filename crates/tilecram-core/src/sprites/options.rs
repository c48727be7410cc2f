//! What an engine needs of sprites.

use std::ops::RangeInclusive;

use tilecram_assets::Size;
use tilecram_assets::picture::Direction;
use tilecram_gfx::sprites::Engine;

/// What an engine needs of sprites. Each field is the flag of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteOptions {
    pub origin: Option<Origin>,
    pub mirror: bool,
    pub tag: Vec<TagOption>,
    /// The display's frames in a second.
    pub refresh: Option<u8>,
    pub engine: Option<Engine>,
    pub oam: Option<u16>,
    pub mask: bool,
    pub shifts: Option<usize>,
}

/// The size of one hardware sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteSize {
    /// 8x8.
    Square,
    /// 8x16.
    Tall,
    /// Any other that the machine has.
    Large(Size),
}

/// The point of a frame that the game positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    TopLeft,
    Centre,
    /// The middle of the bottom edge.
    Bottom,
    /// From the top-left corner.
    At(i16, i16),
    /// That of the Aseprite slice with this name, or of the only one that has any.
    Pivot(Option<String>),
}

/// An animation, for a sheet that has no tags of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagOption {
    pub name: String,
    pub frames: RangeInclusive<usize>,
    /// For each step, in the display's frames.
    pub delay: Option<u8>,
    pub direction: Direction,
}

/// As `--tag` and the summary spell them, in the order of their numbers in source.
pub const DIRECTIONS: [(&str, Direction); 4] = [
    ("forward", Direction::Forward),
    ("reverse", Direction::Reverse),
    ("ping-pong", Direction::PingPong),
    ("ping-pong-reverse", Direction::PingPongReverse),
];

impl SpriteSize {
    pub fn of(size: Size) -> Self {
        [Self::Square, Self::Tall]
            .into_iter()
            .find(|known| known.pixels() == size)
            .unwrap_or(Self::Large(size))
    }

    pub fn pixels(self) -> Size {
        match self {
            Self::Square => Size::new(8, 8),
            Self::Tall => Size::new(8, 16),
            Self::Large(size) => size,
        }
    }
}

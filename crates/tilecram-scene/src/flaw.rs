//! Frames that differ from the source, and why.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Shades,
    Colours,
    Sprites,
    SpritesOnLine,
    Tiles,
    Bandwidth,
}

impl Limit {
    pub(crate) fn remedy(self) -> &'static str {
        match self {
            // No way of splitting the layers finds a fifth shade.
            Self::Shades => "Simplify it",
            _ => "Simplify it, try a higher --effort",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Shades => "too many colours: the original Game Boy has 4 for the whole clip",
            Self::Colours => "too many colours: a cell has 4 and a sprite 3, from at most 8 palettes each",
            Self::Sprites => "too many sprites: there are 40, less those reserved, for what the cells cannot show",
            Self::SpritesOnLine => "too many sprites on a line: there are 10 for what the cells cannot show",
            Self::Tiles => "too many different tiles on screen for video RAM, less those reserved",
            Self::Bandwidth => "too little bandwidth: more changes than can be written in time",
        })
    }
}

/// A run of frames that are wrong for one reason. Frames count from 0, at the Game Boy's rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Flaw {
    pub frame: usize,
    pub frames: usize,
    /// The first wrong pixel of the first frame.
    pub x: usize,
    pub y: usize,
    pub limit: Limit,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frame, frames, x, y, limit } = self;
        match frames {
            1 => write!(f, "frame {frame}")?,
            _ => write!(f, "frames {frame} to {}", frame + frames - 1)?,
        }
        write!(f, ", from pixel ({x}, {y}): {limit}")
    }
}

/// Adds to `flaws`, or lengthens the last if `flaw` goes on from it.
pub fn note(flaws: &mut Vec<Flaw>, flaw: Flaw) {
    match flaws.last_mut() {
        Some(last) if last.limit == flaw.limit && last.frame + last.frames == flaw.frame => {
            last.frames += flaw.frames
        }
        _ => flaws.push(flaw),
    }
}

//! Aseprite files.
//!
//! The crates for this format refuse palettes that are long or that change in part, and lose indices when they merge
//! layers.

mod blend;
mod cel;
mod chunks;
mod document;
mod merge;

use std::time::Duration;

pub use self::document::{Choice, Document};
use super::{Frame, Picture, Problem};

pub fn decode(bytes: &[u8]) -> Result<Picture, Problem> {
    Ok(frames(bytes, Choice::Without(&[]))?()?.picture)
}

pub fn frames<'a>(
    bytes: &'a [u8],
    choice: Choice,
) -> Result<impl FnMut() -> Result<Frame, Problem> + use<'a>, Problem> {
    let document = Document::parse(bytes)?;
    let shown = document.shown(choice);
    let (mut palette, mut next) = (Vec::new(), 0);
    Ok(move || {
        let frame = document.frames.get(next).ok_or_else(|| damaged("a frame is missing"))?;
        frame.palette.iter().for_each(|change| change.apply(&mut palette));
        next += 1;
        let picture = merge::frame(&document, &frame.cels, &shown, &palette)?;
        Ok(Frame { picture, delay: Some(Duration::from_millis(frame.duration.into())) })
    })
}

fn damaged(detail: impl std::fmt::Display) -> Problem {
    Problem::damaged("Aseprite", detail)
}

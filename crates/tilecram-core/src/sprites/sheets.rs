//! What the files say of their frames besides the pixels: delays, tags and slices.

use std::time::Duration;

use tilecram_assets::Size;
use tilecram_assets::picture::{Slice, SliceKey, Tag};
use tilecram_gfx::sprites::corners;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: String,
    /// An animation's frames lie side by side.
    pub size: Size,
    pub frame: Size,
    /// For each frame, if the file is an animation.
    pub delays: Vec<Option<Duration>>,
    /// Their frames count from the sheet's first.
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub sheet: &'a Sheet,
    /// Among the sheet's.
    pub number: usize,
    corner: (usize, usize),
}

impl Sheet {
    /// A still picture, with nothing but its pixels.
    pub fn new(name: &str, size: Size, frame: Size) -> Self {
        let (delays, tags, slices) = Default::default();
        Self { name: name.into(), size, frame, delays, tags, slices }
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        corners(self.size, self.frame).enumerate().map(|(number, corner)| Frame {
            sheet: self,
            number,
            corner,
        })
    }
}

impl Frame<'_> {
    pub fn delay(&self) -> Option<Duration> {
        *self.sheet.delays.get(self.number)?
    }

    /// The slices of this name, placed from the frame's corner. On a still sheet, a slice belongs to the frame that
    /// its middle is in.
    pub fn slices(&self, name: &str) -> impl Iterator<Item = SliceKey> {
        let Sheet { size, frame, delays, slices, .. } = self.sheet;
        let is_cut = delays.is_empty() && size != frame;
        let key = move |slice: &Slice| {
            if !is_cut {
                return slice.in_frame(self.number).copied();
            }
            let key = *slice.in_frame(0)?;
            let moved = |at: i32, corner: usize, length: usize, side: usize| {
                let at = at.saturating_sub(corner as i32);
                (0..side as i64).contains(&(i64::from(at) + length as i64 / 2)).then_some(at)
            };
            let x = moved(key.corner.0, self.corner.0, key.size.width, frame.width)?;
            let y = moved(key.corner.1, self.corner.1, key.size.height, frame.height)?;
            Some(SliceKey { corner: (x, y), ..key })
        };
        slices.iter().filter(move |slice| slice.name == name).filter_map(key)
    }
}

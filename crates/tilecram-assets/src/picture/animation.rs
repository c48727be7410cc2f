//! The parts of a clip.

use std::ops::Range;
use std::time::Duration;

use super::Picture;
use crate::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The whole canvas, as shown.
    pub picture: Picture,
    /// How long it is shown, if the file says.
    pub delay: Option<Duration>,
}

/// An Aseprite layer or group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    /// False too inside a hidden group, and for reference layers.
    pub visible: bool,
    pub is_group: bool,
}

/// A named range of frames in an Aseprite file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    pub frames: Range<usize>,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

impl Tag {
    /// The frames of one cycle, in the order that they play.
    pub fn sequence(&self) -> Vec<usize> {
        let mut frames: Vec<_> = self.frames.clone().collect();
        if matches!(self.direction, Direction::Reverse | Direction::PingPongReverse) {
            frames.reverse();
        }
        if matches!(self.direction, Direction::PingPong | Direction::PingPongReverse) {
            let back: Vec<_> = frames.iter().skip(1).rev().skip(1).copied().collect();
            frames.extend(back);
        }
        frames
    }
}

/// A named rectangle in an Aseprite file, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    pub name: String,
    /// By frame.
    pub keys: Vec<SliceKey>,
}

/// Where a slice is, from one frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SliceKey {
    pub frame: usize,
    /// Its top-left pixel, which may be off the canvas.
    pub corner: (i32, i32),
    pub size: Size,
    /// From its corner.
    pub pivot: Option<(i32, i32)>,
}

impl Slice {
    /// None before its first key, and while it is hidden.
    pub fn in_frame(&self, frame: usize) -> Option<&SliceKey> {
        let begun = &self.keys[..self.keys.partition_point(|key| key.frame <= frame)];
        begun.last().filter(|key| key.size.area() > 0)
    }
}

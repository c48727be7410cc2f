//! The canvas on which APNG and GIF frames are painted.

use super::Rgba;
use crate::{Grid, Size};

/// What becomes of a patch once it has been shown.
#[derive(Clone, Copy)]
pub enum Disposal {
    Keep,
    Clear,
    Restore,
}

/// The part of the canvas that one frame changes.
pub struct Patch {
    pub left: usize,
    pub top: usize,
    pub pixels: Grid<Rgba>,
    /// Paint over what is there, instead of replacing it.
    pub blend: bool,
    pub disposal: Disposal,
}

pub struct Canvas(Grid<Rgba>);

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self(Grid::filled(size, Rgba::CLEAR))
    }

    /// The frame that `patch` makes. What lies outside the canvas is cut off.
    pub fn show(&mut self, patch: &Patch) -> Grid<Rgba> {
        let mut shown = self.0.clone();
        let width = patch.pixels.width().min(shown.width().saturating_sub(patch.left));
        let height = patch.pixels.height().min(shown.height().saturating_sub(patch.top));
        for (x, y) in Size::new(width, height).positions() {
            let (at, pixel) = ((patch.left + x, patch.top + y), patch.pixels[(x, y)]);
            shown[at] = if patch.blend { pixel.over(shown[at]) } else { pixel };
            match patch.disposal {
                Disposal::Keep => self.0[at] = shown[at],
                Disposal::Clear => self.0[at] = Rgba::CLEAR,
                Disposal::Restore => {}
            }
        }
        shown
    }
}

//! The clip as the Game Boy should show it: distinct pictures, each for a whole number of frames.

use crate::flaw::{Flaw, Limit};
use crate::interner::Interner;
use crate::screen::{Colour, SHADES, Screen, brightness, first_pixel};

/// The longest scene: a little over 18 minutes.
pub const MAX_FRAMES: usize = 1 << 16;
/// The most pictures in a clip, which bounds memory: over two minutes of constant motion.
pub const MAX_PICTURES: usize = 1 << 13;

#[derive(Debug, thiserror::Error)]
pub enum LengthError {
    #[error(
        "it lasts more than the limit of {MAX_FRAMES} frames (18 minutes); cut it into several scenes"
    )]
    TooLong,
    #[error("it changes more than the limit of {MAX_PICTURES} times; cut it into several scenes")]
    TooManyPictures,
}

/// What an artist's layers say about a picture, so that it need not be guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LayerHints {
    /// The picture without its sprites.
    pub backdrop: Option<Screen>,
    /// The top-left corner of the window.
    pub window: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Still {
    pub screen: Screen,
    pub hints: LayerHints,
    /// The frame on which it appears, from 0.
    pub start: usize,
    pub frames: usize,
    /// The first pixel whose colour has had to share a shade with another.
    pub lost_colour: Option<(usize, usize)>,
}

impl Still {
    pub fn end(&self) -> usize {
        self.start + self.frames
    }

    pub fn backdrop(&self) -> &Screen {
        self.hints.backdrop.as_ref().unwrap_or(&self.screen)
    }

    fn recolour(&mut self, new: impl Fn(Colour) -> Colour) {
        for screen in [&mut self.screen].into_iter().chain(&mut self.hints.backdrop) {
            screen.cells_mut().iter_mut().for_each(|colour| *colour = new(*colour));
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Footage {
    pub(crate) stills: Vec<Still>,
}

impl Footage {
    /// Adds a 160x144 picture that lasts some frames.
    pub fn push(
        &mut self,
        screen: Screen,
        hints: LayerHints,
        frames: usize,
    ) -> Result<(), LengthError> {
        let start = self.frames();
        match self.stills.last_mut() {
            _ if frames == 0 => {}
            Some(last) if last.screen == screen => last.frames += frames,
            _ => self.stills.push(Still { screen, hints, start, frames, lost_colour: None }),
        }
        match () {
            () if self.frames() > MAX_FRAMES => Err(LengthError::TooLong),
            () if self.stills.len() > MAX_PICTURES => Err(LengthError::TooManyPictures),
            () => Ok(()),
        }
    }

    pub fn frames(&self) -> usize {
        self.stills.last().map_or(0, Still::end)
    }

    /// Replaces colours by the original Game Boy's shades. Unless `lossy`, it fails at the fifth colour.
    pub(crate) fn shade(&mut self, lossy: bool) -> Result<(), Flaw> {
        let mut colours = Interner::default();
        for still in &self.stills {
            for run in still.screen.cells().chunk_by(|a, b| a == b) {
                if colours.intern(run[0]) == SHADES.len() && !lossy {
                    let (x, y) = first_pixel(&still.screen, |_, colour| colour == run[0])
                        .expect("it is there");
                    return Err(Flaw { frame: still.start, frames: 1, x, y, limit: Limit::Shades });
                }
            }
        }
        let shades = shade_table(colours.to_vec());
        let shade = |colour: Colour| shades[usize::from(colour)];
        let kept =
            SHADES.map(|wanted| colours.iter().copied().find(|&colour| shade(colour) == wanted));
        for still in &mut self.stills {
            still.lost_colour =
                first_pixel(&still.screen, |_, colour| !kept.contains(&Some(colour)));
            still.recolour(shade);
        }
        Ok(())
    }
}

/// The shade of every colour: the nearest, except that up to four `colours` all stay different.
fn shade_table(mut colours: Vec<Colour>) -> Vec<Colour> {
    colours.sort_by_key(|&colour| std::cmp::Reverse(brightness(colour)));
    let nearest = |colour| (3 - (brightness(colour) * 3 + 155) / 310) as usize;
    let mut table: Vec<_> = (0..=0x7FFF).map(|colour| SHADES[nearest(colour)]).collect();
    if let Some(spare) = SHADES.len().checked_sub(colours.len()) {
        let mut lightest_left = 0;
        for (rank, &colour) in colours.iter().enumerate() {
            let shade = nearest(colour).clamp(lightest_left, rank + spare);
            table[usize::from(colour)] = SHADES[shade];
            lightest_left = shade + 1;
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn close_colours_get_different_shades() {
        let table = shade_table(vec![0x0842, 0x0421, 0]);
        assert_eq!([table[0x0842], table[0x0421], table[0]], SHADES[1..]);
    }
}

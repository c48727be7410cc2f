//! The clip as the Game Boy should show it: distinct pictures, each for a whole number of frames.

use std::collections::BTreeMap;

use crate::flaw::{Flaw, Limit};
use crate::game_box::GameBox;
use crate::interner::Interner;
use crate::packed_screen::PackedScreen;
use crate::screen::{Colour, SHADES, Screen, UNSEEN, brightness, first_pixel};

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
    pub backdrop: Option<PackedScreen>,
    /// The top-left corner of the window.
    pub window: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Still {
    pub screen: PackedScreen,
    pub hints: LayerHints,
    /// The frame on which it appears, from 0.
    pub start: usize,
    pub frames: usize,
    /// The game's box is on screen, and its pixels are [`UNSEEN`].
    pub shows_box: bool,
    /// The first pixel whose colour has had to share a shade with another.
    pub lost_colour: Option<(usize, usize)>,
}

impl Still {
    pub fn end(&self) -> usize {
        self.start + self.frames
    }

    pub fn backdrop(&self) -> &PackedScreen {
        self.hints.backdrop.as_ref().unwrap_or(&self.screen)
    }

    fn redraw(&mut self, change: impl Fn(&mut Screen)) {
        for packed in [&mut self.screen].into_iter().chain(&mut self.hints.backdrop) {
            let mut screen = packed.unpack();
            change(&mut screen);
            *packed = PackedScreen::new(&screen);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Footage {
    pub(crate) stills: Vec<Still>,
    /// The frame that follows the last.
    pub loop_from: Option<usize>,
    /// Each frame that has a cue, and the cue's number, from 1.
    pub cues: BTreeMap<usize, u8>,
}

impl Footage {
    /// Adds a 160x144 picture that lasts some frames.
    pub fn push(
        &mut self,
        screen: PackedScreen,
        hints: LayerHints,
        frames: usize,
    ) -> Result<(), LengthError> {
        self.add(Still { screen, hints, start: 0, frames, shows_box: false, lost_colour: None });
        match () {
            () if self.frames() > MAX_FRAMES => Err(LengthError::TooLong),
            () if self.stills.len() > MAX_PICTURES => Err(LengthError::TooManyPictures),
            () => Ok(()),
        }
    }

    fn add(&mut self, still: Still) {
        let start = self.frames();
        match self.stills.last_mut() {
            _ if still.frames == 0 => {}
            Some(last) if last.screen == still.screen => last.frames += still.frames,
            _ => self.stills.push(Still { start, ..still }),
        }
    }

    pub fn frames(&self) -> usize {
        self.stills.last().map_or(0, Still::end)
    }

    pub(crate) fn still(&self, frame: usize) -> &Still {
        &self.stills[self.stills.partition_point(|still| still.end() <= frame)]
    }

    /// Drops the last frame if it only repeats an earlier `frame`.
    pub fn drop_repeat_of(&mut self, frame: usize) {
        let last = self.frames() - 1;
        if frame < last && self.still(frame).screen == self.still(last).screen {
            self.stills.last_mut().expect("a still").frames -= 1;
            self.stills.pop_if(|still| still.frames == 0);
        }
    }

    /// Leaves a box to the game on the frames that `shows_box` picks.
    pub fn hide(&mut self, game_box: GameBox, shows_box: impl Fn(usize) -> bool) {
        for still in std::mem::take(&mut self.stills) {
            let frames = Vec::from_iter(still.start..still.end());
            for part in frames.chunk_by(|&a, &b| shows_box(a) == shows_box(b)) {
                let mut part =
                    Still { frames: part.len(), shows_box: shows_box(part[0]), ..still.clone() };
                if part.shows_box {
                    part.redraw(|screen| game_box.hide(screen));
                }
                self.add(part);
            }
        }
    }

    /// Replaces colours by the original Game Boy's shades. Unless `lossy`, it fails at the fifth colour.
    pub(crate) fn shade(&mut self, lossy: bool) -> Result<(), Flaw> {
        let mut colours = Interner::default();
        for still in &self.stills {
            for &new in still.screen.colours().iter().filter(|&&colour| colour != UNSEEN) {
                if colours.intern(new) == SHADES.len() && !lossy {
                    let (x, y) = first_pixel(&still.screen.unpack(), |_, colour| colour == new)
                        .expect("it is there");
                    return Err(Flaw { frame: still.start, frames: 1, x, y, limit: Limit::Shades });
                }
            }
        }
        let shades = shade_table(colours.to_vec());
        let shade = |colour: Colour| shades.get(usize::from(colour)).copied().unwrap_or(UNSEEN);
        let kept =
            SHADES.map(|wanted| colours.iter().copied().find(|&colour| shade(colour) == wanted));
        let is_lost = |colour| colour != UNSEEN && !kept.contains(&Some(colour));
        for still in &mut self.stills {
            still.lost_colour = first_pixel(&still.screen.unpack(), |_, colour| is_lost(colour));
            still.redraw(|screen| *screen = screen.map(|&colour| shade(colour)));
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

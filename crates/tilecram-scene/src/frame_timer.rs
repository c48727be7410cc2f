//! Turns a file's delays into the Game Boy's frames.

use std::time::Duration;

use crate::footage::{LengthError, MAX_FRAMES};

/// 70,224 dots at 4,194,304 a second.
const FRAME_NANOSECONDS: u128 = 16_742_706;

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTimer {
    nanoseconds: u128,
    frames: usize,
}

impl FrameTimer {
    /// How many frames the next picture lasts. With no delay, or one of zero, that is one.
    ///
    /// Files count in milliseconds or sixtieths, so a delay within 2% of a whole number of frames means that number.
    /// Any other is rounded with the error carried forward, which keeps the clip's length.
    pub fn frames(&mut self, delay: Option<Duration>) -> Result<usize, LengthError> {
        let asked = delay
            .filter(|delay| !delay.is_zero())
            .map_or(FRAME_NANOSECONDS, |delay| delay.as_nanos());
        let whole = in_frames(asked) * FRAME_NANOSECONDS;
        let is_whole = whole.abs_diff(asked) * 50 <= whole;
        self.nanoseconds += if is_whole { whole } else { asked };
        if in_frames(self.nanoseconds) > MAX_FRAMES as u128 {
            return Err(LengthError::TooLong);
        }
        let end = (in_frames(self.nanoseconds) as usize).max(1);
        Ok(end - std::mem::replace(&mut self.frames, end))
    }
}

fn in_frames(nanoseconds: u128) -> u128 {
    (nanoseconds + FRAME_NANOSECONDS / 2) / FRAME_NANOSECONDS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(microseconds: u64, pictures: usize) -> Vec<usize> {
        let (mut timer, delay) = (FrameTimer::default(), Duration::from_micros(microseconds));
        (0..pictures).map(|_| timer.frames(Some(delay)).unwrap()).collect()
    }

    #[test]
    fn sixtieths_are_frames_and_other_delays_keep_the_length() {
        assert_eq!(lengths(16_667, 300), [1; 300]);
        assert_eq!(lengths(40_000, 5), [2, 3, 2, 3, 2]);
        assert_eq!(lengths(10_000, 5), [1, 0, 1, 0, 1]);
    }
}

//! The path of the screen across a larger picture.

use std::str::FromStr;

use tilecram_assets::Size;
use tilecram_assets::text::number;
use tilecram_scene::SCREEN;

use super::error::Problem;

/// At least one stop, in order of time. It parses from text such as `0,0 480,0@300`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera(Vec<Stop>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stop {
    corner: [usize; 2],
    frame: usize,
}

impl FromStr for Camera {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // People put spaces after commas too.
        let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let mut stops: Vec<Stop> = Vec::new();
        for word in text.split([' ', '\t', '\r', '\n', ';', ':']).filter(|word| !word.is_empty()) {
            let stop = stop(word, stops.last())
                .ok_or_else(|| format!("expected X,Y or X,Y@FRAME, and not {word:?}"))?;
            if let Some(last) = stops.last().filter(|last| stop.frame <= last.frame) {
                return Err(format!("{word:?} must come later than frame {}", last.frame));
            }
            stops.push(stop);
        }
        if stops.is_empty() {
            Err("expected stops such as \"0,0 480,0@300\"".into())
        } else {
            Ok(Self(stops))
        }
    }
}

/// With no frame, the camera gets there at a pixel a frame.
fn stop(word: &str, last: Option<&Stop>) -> Option<Stop> {
    let count = |text| number::<u32>(text).ok().map(|count| count as usize);
    let (place, frame) = word.split_once('@').map_or((word, None), |(a, b)| (a, Some(b)));
    let (x, y) = place.split_once(',')?;
    let corner = [count(x)?, count(y)?];
    let arrival = |last: &Stop| {
        let [across, down] = [0, 1].map(|axis| corner[axis].abs_diff(last.corner[axis]));
        last.frame.saturating_add(across.max(down))
    };
    Some(Stop { corner, frame: frame.map_or(Some(last.map_or(0, arrival)), count)? })
}

impl Camera {
    pub(super) fn frames(&self) -> usize {
        self.0[self.0.len() - 1].frame.saturating_add(1)
    }

    pub(super) fn check(&self, picture: Size) -> Result<(), Problem> {
        let (right, bottom) = (picture.width - SCREEN.width, picture.height - SCREEN.height);
        for &Stop { corner: [x, y], .. } in &self.0 {
            if x > right || y > bottom {
                return Err(Problem::PastEdge { x, y, picture });
            }
        }
        Ok(())
    }

    /// The screen's top-left corner, to the nearest pixel.
    pub(super) fn corner(&self, frame: usize) -> [usize; 2] {
        let next = self.0.partition_point(|stop| stop.frame <= frame);
        let from = self.0[next.saturating_sub(1)];
        let Some(to) = self.0.get(next).filter(|_| next > 0) else { return from.corner };
        let (gone, left) = ((frame - from.frame) as u64, (to.frame - frame) as u64);
        [0, 1].map(|axis| {
            let sum = from.corner[axis] as u64 * left + to.corner[axis] as u64 * gone;
            ((sum + (gone + left) / 2) / (gone + left)) as usize
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_waits_glides_and_stays() {
        let camera: Camera = "8, 0@2; 0,4@6 0,6".parse().unwrap();
        let corners = [0, 2, 3, 6, 7, 8, 99].map(|frame| camera.corner(frame));
        assert_eq!(corners, [[8, 0], [8, 0], [6, 1], [0, 4], [0, 5], [0, 6], [0, 6]]);
        assert_eq!(camera.frames(), 9);
    }

    #[test]
    fn time_only_runs_forwards() {
        let error = "0,0@5 8,0@5".parse::<Camera>().unwrap_err();
        assert_eq!(error, "\"8,0@5\" must come later than frame 5");
    }
}

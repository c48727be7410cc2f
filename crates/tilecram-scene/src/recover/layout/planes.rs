//! Follows planes through the clip. A plane is a set of lines that scroll together: a field, a status bar, a text box.

use std::ops::Range;

use super::lines::{Bands, Origin, origins};
use super::motion::{Change, Shift};
use super::window::Window;
use crate::screen::HEIGHT;

/// What a line of the screen shows: its pixel `(x, y)` is the plane's `(x, y) + scroll`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub plane: usize,
    pub scroll: Shift,
}

pub type Lines = [Line; HEIGHT];

pub struct Plane {
    /// The plane that had its lines before, and whose scroll it starts from.
    pub parent: Option<usize>,
    pub stills: Range<usize>,
}

pub struct Planes {
    pub planes: Vec<Plane>,
    pub lines: Vec<Lines>,
    bands: Bands,
}

impl Planes {
    pub fn new(bands: Bands) -> Self {
        Self { planes: Vec::new(), lines: Vec::new(), bands }
    }

    /// Adds the next picture. One that follows a blank screen has no `change`.
    pub fn push(&mut self, change: Option<&Change>, window: Option<Window>) {
        let lines = match (change, self.lines.last()) {
            (Some(change), Some(&before)) => {
                let origins = origins(change, &before.map(|line| line.plane), window, self.bands);
                self.follow(&origins, &before)
            }
            _ => [Line { plane: self.start(None), scroll: Shift::default() }; HEIGHT],
        };
        self.lines.push(lines);
        lines.iter().for_each(|line| self.planes[line.plane].stills.end = self.lines.len());
    }

    fn start(&mut self, parent: Option<usize>) -> usize {
        self.planes.push(Plane { parent, stills: self.lines.len()..self.lines.len() });
        self.planes.len() - 1
    }

    fn follow(&mut self, origins: &[Origin; HEIGHT], before: &Lines) -> Lines {
        let height = |origin: Origin| origins.iter().filter(|&&other| other == origin).count();
        let mut moves: Vec<(Origin, Line)> = Vec::new();
        let mut tallest_first: Vec<_> =
            origins.chunk_by(|a, b| a == b).map(|band| band[0]).collect();
        tallest_first.sort_by_key(|&origin| HEIGHT - height(origin));
        for origin in tallest_first {
            let Origin::Moved { plane, shift } = origin else { continue };
            if moves.iter().all(|&(done, _)| done != origin) {
                let scroll = scroll_of(before, plane).expect("the plane was on screen") + shift;
                let is_taken = moves.iter().any(|(_, line)| line.plane == plane);
                let sources = (0..HEIGHT)
                    .filter(|&y| origins[y] == origin)
                    .filter_map(|y| shift.source_line(y));
                let plane = if is_taken { self.split(plane, sources.collect()) } else { plane };
                moves.push((origin, Line { plane, scroll }));
            }
        }
        let mut lines = Vec::with_capacity(HEIGHT);
        for band in origins.chunk_by(|a, b| a == b) {
            let line = moves.iter().find(|(origin, _)| *origin == band[0]).map(|&(_, line)| line);
            let line = line.unwrap_or_else(|| {
                let old = before[lines.len() + band.len() / 2];
                let parent = moves
                    .iter()
                    .map(|&(_, line)| line)
                    .find(|line| line.plane == old.plane)
                    .unwrap_or(old);
                Line { plane: self.start(Some(parent.plane)), ..parent }
            });
            lines.extend(std::iter::repeat_n(line, band.len()));
        }
        lines.try_into().expect("every line is in one band")
    }

    /// Makes a plane of some lines that have parted from `parent`.
    /// A status bar only shows itself when the field first scrolls, so it is given those lines in earlier pictures too.
    fn split(&mut self, parent: usize, lines: Vec<usize>) -> usize {
        let plane = self.start(Some(parent));
        let scroll = self.lines.last().and_then(|last| scroll_of(last, parent));
        for (still, earlier) in self.lines.iter_mut().enumerate().rev() {
            if scroll_of(earlier, parent) != scroll {
                break;
            }
            for &y in &lines {
                if earlier[y].plane == parent {
                    earlier[y].plane = plane;
                }
            }
            self.planes[plane].stills.start = still;
        }
        plane
    }
}

pub fn scroll_of(lines: &Lines, plane: usize) -> Option<Shift> {
    lines.iter().find(|line| line.plane == plane).map(|line| line.scroll)
}

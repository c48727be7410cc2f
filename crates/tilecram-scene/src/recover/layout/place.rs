//! Gives each plane rows of its own in one of the two maps.

use rustc_hash::FxHashMap;

use super::lines::absorb_thin_bands;
use super::planes::{Line, Lines};
use super::window::Window;
use super::{Band, Layout, WINDOW_MAP};
use crate::screen::HEIGHT;

#[derive(Clone, Copy, PartialEq)]
struct Place {
    map: usize,
    /// Added to the plane's row numbers.
    rows: u32,
}

/// Remembers where planes are, since one that moves has to be written again.
pub struct Maps {
    most_bands: usize,
    /// The rows of the window's map that have the game's box, whether it is shown or not.
    box_rows: usize,
    places: FxHashMap<usize, Place>,
}

impl Maps {
    pub fn new(most_bands: usize, box_rows: usize) -> Self {
        Self { most_bands, box_rows, places: FxHashMap::default() }
    }

    pub fn place(&mut self, lines: &Lines, window: Option<Window>) -> Layout {
        let mut lines = *lines;
        absorb_thin_bands(&mut lines);
        // Turning the window off is a split too, and no other can be on the line before or after.
        if let Some(end) = window.map(|window| window.bottom).filter(|&end| end < HEIGHT) {
            lines[end - 1] = lines[end - 2];
            lines[end] = lines[(end + 1).min(HEIGHT - 1)];
        }
        let mut planes: Vec<Line> = Vec::new();
        for band in lines.chunk_by(|a, b| a == b) {
            planes.extend((!planes.contains(&band[0])).then_some(band[0]));
        }
        planes.sort_by_key(|plane| lines.iter().filter(|&line| line != plane).count());
        let fits = lines.chunk_by(|a, b| a == b).count() <= self.most_bands
            && self.fit(&planes, &lines, window);
        if !fits {
            lines.fill(planes[0]);
            self.fit(&planes[..1], &lines, window);
        }
        let tops = (0..HEIGHT).filter(|&y| y == 0 || lines[y] != lines[y - 1]);
        let band = |top: usize| {
            let (Line { scroll, .. }, Place { map, rows }) =
                (lines[top], self.places[&lines[top].plane]);
            Band { top, map, x: scroll.x as u8, y: (scroll.y + 8 * rows as i32) as u8 }
        };
        Layout { bands: tops.map(band).collect(), window }
    }

    /// Places `planes`, the tallest first. That one has the first map to itself if it can, to scroll freely.
    fn fit(&mut self, planes: &[Line], lines: &Lines, window: Option<Window>) -> bool {
        let mut taken = [0u32; 2];
        let window_rows = window.map_or(0, |window| (window.bottom - window.top).div_ceil(8));
        taken[WINDOW_MAP] = (1 << window_rows.max(self.box_rows)) - 1;
        for (rank, plane) in planes.iter().enumerate() {
            let own_lines = (0..HEIGHT).filter(|&y| lines[y] == *plane);
            let rows =
                own_lines.fold(0u32, |rows, y| rows | 1 << ((y as i32 + plane.scroll.y) >> 3 & 31));
            let maps = if rank == 0 { [0, 1] } else { [1, 0] };
            let others =
                maps.into_iter().flat_map(|map| (0..32).map(move |rows| Place { map, rows }));
            let mut places = self.places.get(&plane.plane).copied().into_iter().chain(others);
            let Some(place) =
                places.find(|place| taken[place.map] & rows.rotate_left(place.rows) == 0)
            else {
                return false;
            };
            taken[place.map] |= rows.rotate_left(place.rows);
            self.places.insert(plane.plane, place);
        }
        true
    }
}

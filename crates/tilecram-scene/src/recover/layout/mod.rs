//! Which pixel of which map each pixel of the screen shows: scroll, bands and the window.

mod grid;
mod lines;
mod motion;
mod place;
mod planes;
mod window;

use rayon::prelude::*;

use self::lines::Bands;
use self::motion::Change;
use self::planes::Planes;
pub use self::window::{Window, background_width};
use crate::console::{CELLS, Console};
use crate::footage::Still;
use crate::packed_screen::PackedScreen;
use crate::screen::{Block, HEIGHT, Screen, UNSEEN, WIDTH, line};

pub const WINDOW_MAP: usize = 1;
/// A row of sprites can look like a band, and a band with little in it like sprites. Only a trial tells.
const BOUNDARY_WEIGHTS: [u32; 2] = [3, 1];

/// The lines from `top` to the next band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Band {
    pub top: usize,
    pub map: usize,
    pub x: u8,
    pub y: u8,
}

/// A blank screen has no bands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub bands: Vec<Band>,
    pub window: Option<Window>,
}

/// Up to eight pixels of a line that come from one cell.
pub struct PixelRun {
    pub x: usize,
    pub y: usize,
    pub length: usize,
    pub cell: usize,
    /// The first of them, counting through the cell in rows.
    pub pixel: usize,
}

/// What the screen shows of a cell.
pub struct VisibleCell {
    pub cell: usize,
    /// The first line that it is on.
    pub line: usize,
    pub block: Block,
}

impl Layout {
    pub fn for_each_run(&self, mut visit: impl FnMut(PixelRun)) {
        let mut cut = |y, mut x, end, map: usize, mut map_x: usize, map_y: usize| {
            while x < end {
                let length = (8 - map_x % 8).min(end - x);
                let cell = map * CELLS / 2 + map_y / 8 % 32 * 32 + map_x / 8 % 32;
                visit(PixelRun { x, y, length, cell, pixel: map_y % 8 * 8 + map_x % 8 });
                (x, map_x) = (x + length, map_x + length);
            }
        };
        for (number, band) in self.bands.iter().enumerate() {
            for y in band.top..self.bands.get(number + 1).map_or(HEIGHT, |next| next.top) {
                let left = background_width(self.window, y);
                cut(y, 0, left, band.map, band.x.into(), y + usize::from(band.y));
                if let Some(Window { top, box_width, .. }) = self.window {
                    cut(y, left + box_width, WIDTH, WINDOW_MAP, box_width, y.saturating_sub(top));
                }
            }
        }
    }

    /// Cuts a picture into cells, from the top down.
    pub fn visible_cells(&self, screen: &Screen) -> Vec<VisibleCell> {
        let mut places = [u16::MAX; CELLS];
        let mut cells = Vec::with_capacity(CELLS / 4);
        self.for_each_run(|PixelRun { x, y, length, cell, pixel }| {
            if places[cell] == u16::MAX {
                places[cell] = cells.len() as u16;
                cells.push(VisibleCell { cell, line: y, block: [UNSEEN; 64] });
            }
            cells[usize::from(places[cell])].block[pixel..][..length]
                .copy_from_slice(&line(screen, y)[x..][..length]);
        });
        cells
    }
}

/// One or two interpretations of the footage, each with a layout for every picture. The second has more bands.
/// The game's box, or else the windows that the artist has declared, replace the search for one.
pub fn recover(
    screens: &[&PackedScreen],
    stills: &[Still],
    blank: &[bool],
    console: Console,
) -> Vec<Vec<Layout>> {
    let change = |still: usize| {
        Change::between(&screens[still.saturating_sub(1)].unpack(), &screens[still].unpack())
    };
    let changes: Vec<_> = (0..screens.len()).into_par_iter().map(change).collect();
    let declared = |still: &Still| match console.game_box {
        Some(game_box) => still.shows_box.then(|| Window::for_box(game_box)),
        None => still.hints.window.map(Window::from_corner),
    };
    let mut windows = Vec::from_iter(stills.iter().map(declared));
    if console.game_box.is_none() && windows.iter().all(Option::is_none) {
        windows = window::find(screens, &changes);
    }
    let interpretation = |boundary_weight: u32| {
        let mut planes = Planes::new(Bands { most: console.most_bands(), boundary_weight });
        for (still, change) in changes.iter().enumerate() {
            planes.push((still > 0 && !blank[still - 1]).then_some(change), windows[still]);
        }
        let mut maps = place::Maps::new(
            console.most_bands(),
            console.game_box.map_or(0, |game_box| game_box.rows()),
        );
        let lines = grid::align(planes, screens, &windows);
        let layout = |still: usize| {
            if blank[still] { Layout::default() } else { maps.place(&lines[still], windows[still]) }
        };
        (0..screens.len()).map(layout).collect()
    };
    let mut interpretations: Vec<Vec<_>> =
        BOUNDARY_WEIGHTS.into_par_iter().map(interpretation).collect();
    interpretations.dedup();
    interpretations
}

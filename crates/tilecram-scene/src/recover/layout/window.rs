//! Finds a panel at the right of the screen that stays put while the rest scrolls.

use std::ops::Range;

use tilecram_assets::Grid;

use super::motion::{Change, GROUPS, Shift, total};
use crate::game_box::GameBox;
use crate::packed_screen::PackedScreen;
use crate::screen::{HEIGHT, SCREEN, Screen, WIDTH, line};

type Corner = (usize, usize);

/// It reaches to the right of the screen, and is turned off from the line `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub left: usize,
    pub top: usize,
    pub bottom: usize,
    /// How many pixels at its left are the game's.
    pub box_width: usize,
}

impl Window {
    pub fn from_corner((left, top): Corner) -> Self {
        Self { left, top, bottom: HEIGHT, box_width: 0 }
    }

    pub fn for_box(GameBox { x, y, width, height }: GameBox) -> Self {
        Self { left: x, top: y, bottom: y + height, box_width: width }
    }

    pub fn has_line(self, y: usize) -> bool {
        (self.top..self.bottom).contains(&y)
    }
}

/// How much of a line the window leaves.
pub fn background_width(window: Option<Window>, y: usize) -> usize {
    window.filter(|window| window.has_line(y)).map_or(WIDTH, |window| window.left)
}

/// A pixel that scrolls counts against the window this many times more than one that stays counts for it.
const SCROLL_WEIGHT: i64 = 3;

/// The window of each picture. It keeps its place from one cut to the next.
pub fn find(screens: &[&PackedScreen], changes: &[Change]) -> Vec<Option<Window>> {
    let is_cut = |still: usize| {
        let change = &changes[still];
        change.main().total_misses() > total(&change.detail) * 2 / 3 + 10 * GROUPS as u32
    };
    let stills = Vec::from_iter(0..screens.len());
    let shots = stills.chunk_by(|_, &next| !is_cut(next));
    let window = |shot: &[usize]| best_corner(screens, changes, shot[0] + 1..shot[0] + shot.len());
    shots.flat_map(|shot| vec![window(shot).map(Window::from_corner); shot.len()]).collect()
}

fn best_corner(
    screens: &[&PackedScreen],
    changes: &[Change],
    stills: Range<usize>,
) -> Option<Corner> {
    let scrolling: Vec<_> =
        stills.filter(|&still| changes[still].main().shift != Shift::default()).collect();
    if scrolling.is_empty() {
        return None;
    }
    let mut evidence = Grid::filled(SCREEN, 0);
    for &still in &scrolling {
        weigh(
            &screens[still - 1].unpack(),
            &screens[still].unpack(),
            &changes[still],
            &mut evidence,
        );
    }
    sum_to_bottom_right(&mut evidence);
    let (x, y) = SCREEN.positions().max_by_key(|&corner| evidence[corner])?;
    let best = evidence[(x, y)];
    // A plain border gives no evidence either way, and artists keep to the grid.
    let aligned = [(x & !7, 0), (x & !7, y & !7), (x & !7, y), (x, 0), (x, y & !7), (x, y)];
    let corner = aligned.into_iter().find(|&corner| evidence[corner] >= best - best / 32)?;
    (corner.0 > 0 && best >= 256 + 16 * scrolling.len() as i64).then_some(corner)
}

fn weigh(before: &Screen, after: &Screen, change: &Change, evidence: &mut Grid<i64>) {
    const LEFT_HALF: u32 = (1 << (GROUPS / 2)) - 1;
    let (standing, main) = (&change.motions[0], change.main());
    for y in 0..HEIGHT {
        let is_band = (standing.misses[y] & LEFT_HALF).count_ones()
            < (main.misses[y] & LEFT_HALF).count_ones();
        let Some(source) = main.shift.source_line(y).filter(|_| !is_band) else { continue };
        let (new, old, source) = (line(after, y), line(before, y), line(before, source));
        for x in 0..WIDTH {
            let moved = x.checked_add_signed(main.shift.x as isize).and_then(|x| source.get(x));
            evidence[(x, y)] += match moved.map(|&moved| (old[x] == new[x], moved == new[x])) {
                Some((true, false)) => 1,
                Some((false, true)) => -SCROLL_WEIGHT,
                Some((false, false)) => -1,
                _ => 0,
            };
        }
    }
}

fn sum_to_bottom_right(grid: &mut Grid<i64>) {
    for y in (0..HEIGHT).rev() {
        let mut to_the_right = 0;
        for x in (0..WIDTH).rev() {
            to_the_right += grid[(x, y)];
            grid[(x, y)] = to_the_right + grid.get(x, y + 1).unwrap_or(&0);
        }
    }
}

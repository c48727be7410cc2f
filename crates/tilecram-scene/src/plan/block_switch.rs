//! Decides when the top of the screen takes its tiles from the sprites' block, by switching LCDC's tile data area.

use rustc_hash::FxHashSet;

use crate::recover::{Cell, View};
use crate::screen::HEIGHT;

/// More new tiles than this in one step make a cut.
const CUT: usize = 48;
/// The switch is between rows of cells, and a tile that is on both sides of the line is loaded twice.
const SLACK: usize = 48;

/// Those that have more tiles than `slots`. With `across_cuts`, also each shot that would otherwise have no room to
/// load behind the one before.
pub fn stills(views: &[&View], slots: usize, across_cuts: bool) -> Vec<bool> {
    let (mut before, mut shot_switches) = (FxHashSet::default(), false);
    let switches = |view: &&View| {
        let tiles = tiles(&view.background.cells);
        let new = tiles.difference(&before).count();
        if across_cuts && new > CUT {
            shot_switches = !shot_switches && before.len() + new > slots;
        }
        before = tiles;
        !before.is_empty() && (shot_switches || before.len() > slots)
    };
    views.iter().map(switches).collect()
}

/// The most slots that any still would like in the sprites' block.
pub fn most_wanted(views: &[&View], slots: usize) -> usize {
    let most = views.iter().map(|view| distinct_tiles(&view.background.cells)).max();
    (most.unwrap_or(0) + SLACK).saturating_sub(slots)
}

fn tiles(cells: &[Cell]) -> FxHashSet<u32> {
    cells.iter().map(|cell| cell.tile).collect()
}

fn distinct_tiles(cells: &[Cell]) -> usize {
    tiles(cells).len()
}

/// The lowest top of a row of cells that has no more than `most` tiles above it.
pub fn line(view: &View, most: usize) -> usize {
    let (cells, layout) = (&view.background.cells, &view.background.layout);
    let starts_row = |y: usize| {
        let band = layout
            .bands
            .iter()
            .rfind(|band| band.top <= y)
            .expect("the first band starts at the top");
        let others = layout.bands.iter().map(|band| band.top);
        let mut others = others.chain(layout.window.map(|window| window.bottom));
        let window = layout.window.filter(|window| window.has_line(y));
        others.all(|top| top == HEIGHT || top.abs_diff(y) != 1)
            && (y + usize::from(band.y)).is_multiple_of(8)
            && window.is_none_or(|window| (y - window.top).is_multiple_of(8))
    };
    let above = |y: usize| &cells[..cells.partition_point(|cell| usize::from(cell.line) < y)];
    (2..HEIGHT).rev().find(|&y| starts_row(y) && distinct_tiles(above(y)) <= most).unwrap_or(0)
}

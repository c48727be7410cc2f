//! Finds where each plane's grid of tiles lies, and merges the planes that turn out to share one.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::motion::Shift;
use super::planes::{Lines, Planes, scroll_of};
use super::window::{Window, background_width};
use crate::packed_screen::PackedScreen;
use crate::screen::{Block, Colour, HEIGHT, Screen, UNSEEN, WIDTH, line};

/// Pictures looked at for each plane.
const SAMPLES: usize = 5;
/// Costs are in rows of a tile.
const TILE: usize = 8;
const TOO_MANY_COLOURS: usize = 4 * TILE;

/// Renumbers planes, and moves them so that their cells start at multiples of eight.
pub fn align(planes: Planes, screens: &[&PackedScreen], windows: &[Option<Window>]) -> Vec<Lines> {
    let costs: Vec<_> = (0..planes.planes.len())
        .into_par_iter()
        .map(|plane| phase_costs(&planes, plane, screens, windows))
        .collect();
    let mut merged: Vec<(usize, Shift)> = Vec::new();
    for (number, (plane, costs)) in planes.planes.iter().zip(&costs).enumerate() {
        let lives = &planes.lines[plane.stills.clone()];
        let first = lives.iter().find_map(|lines| scroll_of(lines, number)).unwrap_or_default();
        // Ties go to a plane that starts unscrolled.
        let cost = |offset: Shift| costs[(offset.y & 7) as usize * 8 + (offset.x & 7) as usize];
        let offsets = (0..64).map(|phase| Shift { x: phase % 8 - first.x, y: phase / 8 - first.y });
        let best = offsets.min_by_key(|&offset| cost(offset)).expect("64 phases");
        let moves_with = |group: usize| {
            lives.iter().all(|lines| {
                let mut kin = lines
                    .iter()
                    .filter(|line| merged.get(line.plane).is_some_and(|other| other.0 == group));
                scroll_of(lines, number).is_none_or(|scroll| kin.all(|line| line.scroll == scroll))
            })
        };
        let inherited = plane.parent.map(|parent| merged[parent]).filter(|&(group, offset)| {
            cost(offset) <= cost(best) + cost(best) / 8 + 6 * TILE && moves_with(group)
        });
        merged.push(inherited.unwrap_or((number, best)));
    }
    let mut lines = planes.lines;
    for line in lines.iter_mut().flatten() {
        let (plane, offset) = merged[line.plane];
        (line.plane, line.scroll) = (plane, line.scroll + offset);
    }
    lines
}

/// What the plane's tiles would cost with each of the 64 offsets added to its scroll.
fn phase_costs(
    planes: &Planes,
    plane: usize,
    screens: &[&PackedScreen],
    windows: &[Option<Window>],
) -> [usize; 64] {
    let stills = &planes.planes[plane].stills;
    let count = SAMPLES.min(stills.len().div_ceil(4));
    let samples =
        (0..count).map(|sample| stills.start + stills.len() * (2 * sample + 1) / (2 * count));
    let samples: Vec<_> = samples
        .filter_map(|still| {
            let lines = &planes.lines[still];
            Some((
                scroll_of(lines, plane)?,
                padded(&screens[still].unpack(), lines, plane, windows[still]),
            ))
        })
        .collect();
    std::array::from_fn(|phase| {
        let mut seen = FxHashSet::default();
        let offset = Shift { x: phase as i32 % 8, y: phase as i32 / 8 };
        let blocks = samples.iter().flat_map(|(scroll, pixels)| blocks(pixels, *scroll + offset));
        blocks
            .filter(|block| seen.insert(FxBuildHasher.hash_one(block)))
            .map(|block| block_cost(&block))
            .sum()
    })
}

const PADDED_WIDTH: usize = WIDTH + 16;

/// The plane's own pixels, with a margin of eight all round.
fn padded(screen: &Screen, lines: &Lines, plane: usize, window: Option<Window>) -> Vec<Colour> {
    let mut pixels = vec![UNSEEN; PADDED_WIDTH * (HEIGHT + 16)];
    for y in (0..HEIGHT).filter(|&y| lines[y].plane == plane) {
        let width = background_width(window, y);
        pixels[(y + 8) * PADDED_WIDTH + 8..][..width].copy_from_slice(&line(screen, y)[..width]);
    }
    pixels
}

fn blocks(padded: &[Colour], scroll: Shift) -> impl Iterator<Item = Block> {
    let corner = (8 - (scroll.y & 7) as usize) * PADDED_WIDTH + 8 - (scroll.x & 7) as usize;
    let rows = (0..=HEIGHT / 8).map(move |row| corner + row * 8 * PADDED_WIDTH);
    rows.flat_map(|row| (0..=WIDTH / 8).map(move |column| row + column * 8)).map(|corner| {
        let mut block = [UNSEEN; 64];
        for (row, pixels) in block.chunks_mut(8).enumerate() {
            pixels.copy_from_slice(&padded[corner + row * PADDED_WIDTH..][..8]);
        }
        block
    })
}

/// A cell cut by the edge is charged for its share, so that no phase gains by lining up with the screen.
fn block_cost(block: &Block) -> usize {
    let mut colours = [UNSEEN; 5];
    let (mut count, mut seen) = (0, 0usize);
    for run in block.chunk_by(|a, b| a == b).filter(|run| run[0] != UNSEEN) {
        seen += run.len();
        if count < colours.len() && !colours.contains(&run[0]) {
            colours[count] = run[0];
            count += 1;
        }
    }
    (seen * (TILE + count)).div_ceil(64) + if count > 4 { TOO_MANY_COLOURS } else { 0 }
}

//! Frames made of sprites.
//!
//! `stack` finds which colours one hardware sprite may have together, and `cover` places the sprites of each frame.
//! Those pieces go one above another in a strip, which is then converted like any other picture.

pub(crate) mod cover;
mod cut;
mod options;
pub(crate) mod stack;

use tilecram_assets::{Grid, Size};

pub(crate) use cut::Cut;
pub use options::{Engine, SpriteOptions};

use crate::painted::{Painted, units};
use crate::tiles::{Cell, Tile};

/// The longest side of a frame, so that an offset fits a byte.
pub const MAX_FRAME_SIDE: usize = 240;

/// Placed from its frame's top-left corner, which it may overhang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub x: i32,
    pub y: i32,
    pub cell: Cell,
}

/// The most sprites on one line, and the first such line, given the top line of each.
pub fn busiest_line(tops: impl Iterator<Item = i32> + Clone, height: usize) -> (usize, i32) {
    let on =
        |line: i32| tops.clone().filter(|&top| (top..top + height as i32).contains(&line)).count();
    let lines = tops.clone().map(|top| (on(top), top.max(0)));
    lines.max_by_key(|&(count, line)| (count, -line)).unwrap_or_default()
}

/// The top-left pixel of each frame of a sheet, left to right and then down.
pub fn corners(sheet: Size, frame: Size) -> impl Iterator<Item = (usize, usize)> {
    units(sheet, frame).positions().map(move |(x, y)| (x * frame.width, y * frame.height))
}

/// A sheet, from each frame's number and a place in it.
pub(crate) fn join<T>(
    sheet: Size,
    frame: Size,
    pixel: impl Fn(usize, (usize, usize)) -> T,
) -> Grid<T> {
    let across = units(sheet, frame).width;
    Grid::from_fn(sheet, |x, y| {
        pixel(y / frame.height * across + x / frame.width, (x % frame.width, y % frame.height))
    })
}

/// A sheet in which each pixel has its own palette.
pub(crate) fn join_painted(sheet: Size, frame: Size, frames: &[Painted]) -> Painted {
    Painted {
        pixels: join(sheet, frame, |number, at| frames[number].pixels[at]),
        palettes: join(sheet, frame, |number, (x, y)| frames[number].palette_at(x, y)),
        area: Size::new(1, 1),
    }
}

/// Where a pixel of a sprite that is at `(left, top)` lies in its frame, if it does.
fn in_frame(
    (left, top): (i32, i32),
    (x, y): (usize, usize),
    frame: Size,
) -> Option<(usize, usize)> {
    let x = x.checked_add_signed(left as isize).filter(|&x| x < frame.width)?;
    Some((x, y.checked_add_signed(top as isize).filter(|&y| y < frame.height)?))
}

/// Draws frames in rows. Earlier sprites are in front, as on the hardware.
pub(crate) fn draw_sheet<'a>(
    size: Size,
    frame: Size,
    frames: impl IntoIterator<Item = &'a Vec<Sprite>>,
    tiles: &[Tile],
    sprite_size: Size,
) -> Painted {
    let (mut pixels, mut palettes) = (Grid::filled(size, 0), Grid::filled(size, 0));
    for ((left, top), sprites) in corners(size, frame).zip(frames) {
        for &Sprite { x, y, cell } in sprites.iter().rev() {
            let tile = cell.flip.apply_to(&tiles[cell.tile as usize], sprite_size);
            for (at, index) in sprite_size.positions().zip(tile).filter(|&(_, index)| index != 0) {
                let place = in_frame((x, y), at, frame).map(|(x, y)| (left + x, top + y));
                if let Some(place) = place.filter(|&(x, y)| pixels.get(x, y).is_some()) {
                    (pixels[place], palettes[place]) = (index.into(), cell.palette);
                }
            }
        }
    }
    Painted { pixels, palettes, area: Size::new(1, 1) }
}

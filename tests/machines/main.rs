//! What tilecram writes, built by real toolchains and booted in whole-machine emulators.

mod assemblers;
mod games;
mod init;
mod map_demos;
mod picture_demos;
mod ports;
mod toolchains;

use tilecram_assets::level::{self, Hints, Level};
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::machines::Art;
use tilecram_testkit::{Disk, Scratch, repository, scratch};

/// Pixels on a side of the sample's tiles.
const CELL: usize = 16;

fn sample() -> Scratch {
    let scratch = scratch!();
    scratch.copy(repository("examples/sample"), ".");
    scratch
}

fn picture(name: &str) -> Art {
    Picture::read(&Disk, &repository("examples/sample").join(name)).unwrap().into_rgba()
}

fn level() -> Level {
    let world = level::read(&Disk, &[repository("examples/sample/world.tmx")], &Hints::default());
    world.unwrap().levels.remove(0)
}

/// The sample's whole world, as Tiled draws its tiles.
fn world() -> Art {
    world_in(&picture("tiles.png"))
}

fn world_in(tiles: &Art) -> Art {
    let (cells, columns) = (level().layers.remove(0).cells, tiles.width() / CELL);
    Grid::from_fn(Size::new(cells.width() * CELL, cells.height() * CELL), |x, y| {
        let id = cells[(x / CELL, y / CELL)].map_or(0, |tile| tile.id as usize);
        tiles[(id % columns * CELL + x % CELL, id / columns * CELL + y % CELL)]
    })
}

/// The sample's tileset with three inks in place of its cyan, so that it needs several palettes.
fn tinted() -> Art {
    let (tiles, inks) = (picture("tiles.png"), [0x00FFFF, 0xFF0000, 0x0000FF].map(Rgba::hex));
    Grid::from_fn(tiles.size(), |x, y| match tiles[(x, y)] {
        cyan if cyan == inks[0] => inks[(x / CELL + y / CELL) % 3],
        other => other,
    })
}

/// The sample's art as a target's emulator draws it, near enough to tell its colours apart.
fn as_drawn(target: &str, art: &Art) -> Art {
    let shade = |colour: &Rgba| match colour.rgb() {
        _ if colour.is_clear() => *colour,
        [0, 0, 0] | [255, 255, 255] => *colour,
        [0, ..] => Rgba::hex(0x555555),
        _ => Rgba::hex(0xAAAAAA),
    };
    match target {
        "gb" => art.map(shade),
        // Mode 1's pixels are two of the emulator's wide.
        "cpc" => Grid::from_fn(Size::new(2 * art.width(), art.height()), |x, y| art[(x / 2, y)]),
        _ => art.clone(),
    }
}

/// A test of `check` for each target.
macro_rules! for_targets {
    ($check:ident: $($target:ident),*) => {
        mod $check {
            $(#[test]
            #[ignore = "needs the emulators"]
            fn $target() {
                super::$check(stringify!($target));
            })*
        }
    };
}
use for_targets;

//! The screen in other people's emulators, against Tiled's own picture of the map.

use tilecram_assets::picture::Picture;
use tilecram_testkit::machines::{Key, play};
use tilecram_testkit::{Disk, Ran, scratch};

use crate::art::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, World, palettes, picture};
use crate::*;

/// Mode 1's pixels are two of the emulator's wide.
pub fn as_shown(target: Target, art: Grid<Rgba>) -> Grid<Rgba> {
    let scale = if target == Target::Cpc { 2 } else { 1 };
    Grid::from_fn(Size::new(scale * art.width(), art.height()), |x, y| art[(x / scale, y)])
}

#[test]
#[ignore = "needs Tiled and the emulators"]
fn a_map_is_what_tiled_draws_on_every_machine() {
    for target in TARGETS {
        let (scratch, cell, screen) = (scratch!(), Size::new(16, 16), Size::new(10, 9));
        let flips = [0, FLIP_X, FLIP_Y, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y];
        let mut world = World::new(&palettes(target), cell, 8, Size::new(20, 9)).flipped(&flips);
        world.sheets.push(picture(&palettes(target), Size::new(64, 16), cell, 5));
        world.gids.cells_mut()[..3].copy_from_slice(&[9, 10 | FLIP_Y, 12]);
        world.save(&scratch, "a");
        let mut tiled = scratch.command("tmxrasterizer");
        Ran::from(tiled.env("QT_QPA_PLATFORM", "offscreen").args(["a.tmx", "a.png"])).succeeds();
        let view = Picture::read(&Disk, &scratch.path("a.png")).unwrap().into_rgba();
        assert!(view == world.view((0, 0), world.gids.size()));

        let flags = format!("--screen {screen} --draw --codec zx0 --effort 1 --target {target}");
        scratch.run(&format!("tilecram map a.tmx {flags} --demo demo -o a")).succeeds();
        for (number, shown) in
            play(target.name(), &scratch.read("demo"), &[Key::Right], 60).iter().enumerate()
        {
            let art = view.crop(160 * number, 0, Size::new(160, 144));
            shown.must_show(&as_shown(target, art), &format!("{target}'s screen {number}"));
        }
    }
}

//! The example game, built by its Makefile.

use tilecram_assets::picture::Picture;
use tilecram_testkit::clips::{Art, SCREEN};
use tilecram_testkit::libretro::{Button, Console};
use tilecram_testkit::{Disk, Ran, repository, scratch};

use crate::{as_drawn, next_frame, wrong_frames};

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn it_plays_its_scene_and_carries_on_with_its_own_tiles() {
    let scratch = scratch!();
    scratch.copy(repository("examples/games/cutscene"), ".");
    Ran::from(scratch.command("make").env("TILECRAM", env!("CARGO_BIN_EXE_tilecram"))).succeeds();
    let [valley, balloon] = ["valley.png", "balloon.png"]
        .map(|name| Picture::read(&Disk, &scratch.path(name)).unwrap().into_rgba());
    let view = |camera: usize, left: usize| -> Art {
        let mut art = valley.crop(camera, 0, SCREEN);
        for (x, y) in balloon.size().positions() {
            art[(left + x, 24 + y)] = balloon[(x, y)].over(art[(left + x, 24 + y)]);
        }
        art
    };
    let frames = Vec::from_iter(
        (0..700usize).map(|frame| view(((frame.clamp(30, 630) - 30) * 4 + 1) / 3, 72)),
    );
    let rom = scratch.read("build/game.gb");
    assert_eq!(wrong_frames(&rom, "gb", &frames), [0; 0]);

    let mut console = Console::boot("gambatte", "a.gb", &rom);
    console.run(760);
    console.hold(&[Button::Left]);
    console.run(80);
    assert!(
        next_frame(&mut console, "gb") == as_drawn("gb", &view(800, 0)),
        "the balloon has not flown left"
    );
}

//! The example game, built by its Makefile.

use tilecram_assets::picture::{Clip, Picture};
use tilecram_testkit::clips::{Art, SCREEN};
use tilecram_testkit::libretro::{Button, Console};
use tilecram_testkit::{Disk, Ran, repository, scratch};

use crate::{as_drawn, next_frame};

/// Where start.s counts the timer's interrupts, in work RAM.
const TICKS: usize = 0xA0;

/// Every frame must be shown on time, after some delay at the start. Gives how many frames the console ran.
#[track_caller]
fn must_play(console: &mut Console, frames: impl Iterator<Item = Art>) -> usize {
    let wanted = Vec::from_iter(frames.map(|frame| as_drawn("gb", &frame)));
    let shown = Vec::from_iter((0..wanted.len() + 90).map(|_| next_frame(console, "gb")));
    assert!(shown.windows(wanted.len()).any(|frames| frames == wanted));
    shown.len()
}

fn press_a(console: &mut Console) {
    console.hold(&[Button::A]);
    console.run(3);
    console.hold(&[]);
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn it_plays_its_scenes_beside_a_tune_and_carries_on_with_its_own_tiles() {
    let scratch = scratch!();
    scratch.copy(repository("examples/games/cutscene"), ".");
    Ran::from(scratch.command("make").env("TILECRAM", env!("CARGO_BIN_EXE_tilecram"))).succeeds();
    let [valley, balloon, dialogue] = ["valley.png", "balloon.png", "dialogue.png"]
        .map(|name| Picture::read(&Disk, &scratch.path(name)).unwrap().into_rgba());
    let view = |camera: usize, left: usize| -> Art {
        let mut art = valley.crop(camera, 0, SCREEN);
        for (x, y) in balloon.size().positions() {
            art[(left + x, 24 + y)] = balloon[(x, y)].over(art[(left + x, 24 + y)]);
        }
        art
    };
    let mut console = Console::boot("gambatte", "a.gb", &scratch.read("build/game.gb"));
    let title = Clip::open(&Disk, &scratch.path("title.gif")).unwrap();
    let title = title.frames().unwrap().map(|frame| frame.unwrap().picture.into_rgba());
    let title = Vec::from_iter(title.flat_map(|art| vec![art; 30]));
    must_play(&mut console, title.iter().cycle().take(200).cloned());

    press_a(&mut console);
    let mut talk = view(0, 72);
    dialogue.size().positions().for_each(|(x, y)| talk[(x, 112 + y)] = dialogue[(x, y)]);
    must_play(&mut console, std::iter::repeat_n(talk, 100));

    press_a(&mut console);
    let ticks = console.ram()[TICKS];
    let played = must_play(
        &mut console,
        (25..700usize).map(|frame| view(((frame.clamp(30, 630) - 30) * 4 + 1) / 3, 72)),
    );
    // The timer overflows every 262,144 clocks, and a frame is 70,224.
    let lost =
        ((played * 70_224 / 262_144) as u8).wrapping_sub(console.ram()[TICKS].wrapping_sub(ticks));
    assert!(lost == 0 || lost == u8::MAX, "the tune lost {lost} ticks");

    console.hold(&[Button::Left]);
    console.run(80);
    assert!(
        next_frame(&mut console, "gb") == as_drawn("gb", &view(800, 0)),
        "the balloon has not flown left"
    );
}

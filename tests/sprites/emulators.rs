//! An animation, loaded and drawn from C by our routines, in other people's emulators.

use tilecram_testkit::Ran;
use tilecram_testkit::libretro::Screen;
use tilecram_testkit::machines::{Key, play};

use crate::art::{COLOURS, aseprite, figures, mirrored, tag};
use crate::*;

const FRAME: Size = Size::new(22, 20);
/// Around the frame, where only the background may show.
const MARGIN: usize = 8;

/// Each key goes to the next step. After those of each side, it shows the first frame across the right and left edges.
const GAME: &str = r#"
#include "hero.h"
#include "machine.h"
#include "rooms.h"

static void show(uint8_t frame, int16_t x) {
    hero_hide(hero_draw(frame, x, 100, 0));
    machine_begin_update();
    machine_copy_sprites();
    machine_end_update();
    machine_next_key();
}

void play(void) {
    uint8_t step;
    rooms_load();
    hero_load();
    machine_show();
    for (step = 0; step < HERO_TAG_WALK_STEPS; step++) show(hero_steps_walk[step], 80);
    for (step = 0; step < HERO_TAG_WALK_STEPS; step++) show(hero_steps_walk[step] + HERO_MIRRORED, 80);
    show(0, SCREEN_WIDTH);
    for (;;) show(0, 0);
}
"#;

/// The start-up code and the Makefile are those that `init` writes.
fn screens(target: &str, frames: &[Art]) -> Vec<Screen> {
    let scratch = scratch!();
    let sample = scratch.run(&format!("tilecram init . --target {target} --json")).json();
    scratch.write("hero.ase", aseprite(frames, &[100; 3], &[tag("walk", (0, 2), 2)]));
    let manifest = scratch
        .text("tilecram.toml")
        .replace("hero.png", "hero.ase")
        .replace("sprites = \"16x16\"", "origin = \"bottom\"");
    let lines = manifest
        .lines()
        .filter(|line| !["tag", "demo", "base-tile = 224"].iter().any(|key| line.starts_with(key)));
    let base = if target.starts_with("gb") { "base-tile = 180" } else { "" };
    scratch.write(
        "tilecram.toml",
        format!("effort = 1\n{}\n{base}", Vec::from_iter(lines).join("\n")),
    );
    scratch.write(
        "game.c",
        GAME.replace("SCREEN_WIDTH", if matches!(target, "gbc" | "gg") { "160" } else { "256" }),
    );
    Ran::from(scratch.command("make").env("TILECRAM", env!("CARGO_BIN_EXE_tilecram"))).succeeds();
    play(target, &scratch.read(sample["game"].as_str().unwrap()), &[Key::Fire; 9], 30)
}

/// Black stands for the blank background.
fn on_background(art: &Art) -> Art {
    Grid::from_fn(Size::new(art.width() + 2 * MARGIN, art.height() + 2 * MARGIN), |x, y| {
        let pixel = art
            .get(x.wrapping_sub(MARGIN), y.wrapping_sub(MARGIN))
            .filter(|pixel| !pixel.is_clear());
        pixel.copied().unwrap_or(Rgba::BLACK)
    })
}

fn every_step_is_shown_plain_and_mirrored(target: &str, colours: usize) {
    let frames = figures(3, FRAME, &COLOURS[1..=colours]);
    let (screens, steps) =
        (screens(target, &frames), [0, 1, 2, 1].map(|frame| frames[frame].clone()));
    let backdrop =
        |screen: &Screen| screen.pixels[screen.height / 4 * screen.width + screen.width / 2];
    let shown = |screen: &Screen, art: &Art| {
        let [r, g, b] = backdrop(screen);
        let backdrop = if target == "gbc" { Rgba::opaque(r, g, b) } else { Rgba::BLACK };
        on_background(art).map(|&pixel| if pixel == Rgba::BLACK { backdrop } else { pixel })
    };
    for (step, art) in steps.iter().cloned().chain(steps.iter().map(mirrored)).enumerate() {
        screens[step].must_show(&shown(&screens[step], &art), &format!("step {step} on {target}"));
    }
    // The origin is at the edge, so half of the frame shows, and nothing wraps round to the other side.
    let (half, lit) = (Size::new(FRAME.width / 2, FRAME.height), |screen: &Screen| {
        screen.pixels.iter().filter(|&&pixel| pixel != backdrop(screen)).count()
    });
    let opaque = |art: &Art| art.cells().iter().filter(|pixel| !pixel.is_clear()).count();
    let (left, right) = (frames[0].crop(0, 0, half), frames[0].crop(half.width, 0, half));
    screens[8].must_show(&left, "the left half");
    assert_eq!(lit(&screens[8]), opaque(&left));
    if matches!(target, "nes" | "sms") {
        // These chips cannot start a sprite left of the screen.
        assert!(lit(&screens[9]) <= opaque(&right));
    } else {
        screens[9].must_show(&right, "the right half");
        assert_eq!(lit(&screens[9]), opaque(&right));
    }
}

macro_rules! on {
    ($($target:ident: $colours:literal),*) => {
        $(#[test]
        #[ignore = "needs the compilers and the emulators"]
        fn $target() {
            every_step_is_shown_plain_and_mirrored(stringify!($target), $colours);
        })*
    };
}

on!(nes: 4, gbc: 4, sms: 4, gg: 4, msx: 2);

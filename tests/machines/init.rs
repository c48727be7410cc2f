//! `init`, and then `build` or `make`.

use tilecram_assets::Size;
use tilecram_assets::picture::Rgba;
use tilecram_testkit::libretro::{Button, Console};
use tilecram_testkit::machines::Key::{Down, Left, Right};
use tilecram_testkit::machines::{Art, play};
use tilecram_testkit::{Ran, Scratch, scratch};

use crate::{CELL, as_drawn, for_targets, picture, world};

/// The project, and what `init` said of it.
fn project(target: &str) -> (Scratch, serde_json::Value) {
    let scratch = scratch!();
    let sample = scratch.run(&format!("tilecram init . --target {target} --json")).json();
    scratch.write("tilecram.toml", format!("effort = 1\n{}", scratch.text("tilecram.toml")));
    (scratch, sample)
}

/// The room that holds a cell.
fn room(target: &str, world: &Art, (x, y): (usize, usize)) -> Art {
    let (width, height) = if matches!(target, "gb" | "gbc" | "gg") { (8, 8) } else { (16, 12) };
    let size = Size::new(width * CELL, height * CELL);
    as_drawn(target, &world.crop(x / width * size.width, y / height * size.height, size))
}

fn with_tile(mut world: Art, id: usize, (left, top): (usize, usize)) -> Art {
    let tiles = picture("tiles.png");
    for (x, y) in Size::new(CELL, CELL).positions() {
        world[(left * CELL + x, top * CELL + y)] = tiles[(id % 8 * CELL + x, id / 8 * CELL + y)];
    }
    world
}

fn hero(frame: usize, is_mirrored: bool) -> Art {
    let sheet = picture("hero.png");
    Art::from_fn(Size::new(CELL, CELL), |x, y| {
        sheet[(frame * CELL + if is_mirrored { CELL - 1 - x } else { x }, y)]
    })
}

/// On the Spectrum, what is behind the player takes its colours.
fn with_player(target: &str, mut world: Art, player: &Art, (left, top): (usize, usize)) -> Art {
    for (x, y) in player.size().positions().filter(|&at| target == "zx" || !player[at].is_clear()) {
        world[(left * CELL + x, top * CELL + y)] =
            if player[(x, y)].is_clear() { Rgba::CLEAR } else { player[(x, y)] };
    }
    world
}

/// The file that `make` builds.
fn game(target: &str) -> Vec<u8> {
    let (scratch, sample) = project(target);
    let made = Ran::from(scratch.command("make").env("TILECRAM", env!("CARGO_BIN_EXE_tilecram")));
    assert_eq!(made.stderr, "");
    made.succeeds();
    scratch.read(sample["game"].as_str().unwrap())
}

for_targets!(the_player_goes_through_its_walk: nes, gbc);
fn the_player_goes_through_its_walk(target: &str) {
    let core = if target == "nes" { "nestopia" } else { "gambatte" };
    let mut console = Console::boot(core, &format!("a.{target}"), &game(target));
    console.run(135);
    console.hold(&[Button::Right]);
    let mut shown = Vec::from_iter((0..16).flat_map(|_| {
        let screen = console.run(1);
        (0..3).find(|&frame| screen.shows(&hero(frame, false)))
    }));
    shown.dedup();
    assert_eq!(shown[..4], [0, 1, 2, 0]);
}

for_targets!(the_sample_builds_a_report_and_a_demo_that_boots: zx, nes, gb);
fn the_sample_builds_a_report_and_a_demo_that_boots(target: &str) {
    let (scratch, sample) = project(target);
    scratch.run("tilecram build").succeeds();
    assert!(scratch.text("build/report.html").contains("Sample game"));
    let screens = play(target, &scratch.read(sample["demo"].as_str().unwrap()), &[], 70);
    screens[0].must_show(&room(target, &world(), (0, 0)), "the first room");
}

for_targets!(the_game_opens_a_door_and_leaves_the_room: zx, cpc, msx, sms, gg, sg1000, coleco, nes, gb, gbc);
fn the_game_opens_a_door_and_leaves_the_room(target: &str) {
    let keys = [&[Right, Down][..], &[Right; 9], &[Left]].concat();
    let screens = play(target, &game(target), &keys, 45);
    let open = with_tile(world(), 0, (10, 8));
    for (step, world, player) in [
        (0, world(), (8, 7)),
        (2, world(), (9, 8)),
        (3, open.clone(), (9, 8)),
        (5, open, (11, 8)),
        (10, world(), (16, 8)),
        (12, world(), (16, 8)),
    ] {
        let art = room(target, &with_player(target, world, &hero(0, step == 12), player), player);
        screens[step].must_show(&art, &format!("step {step}"));
    }
}

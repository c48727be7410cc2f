//! `init`, and then `build` or `make`.

use tilecram_assets::Size;
use tilecram_testkit::machines::Key::{Down, Right};
use tilecram_testkit::machines::{Art, play};
use tilecram_testkit::{Ran, Scratch, scratch};

use crate::{CELL, as_drawn, for_targets, picture, world};

const PLAYER: usize = 38;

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
    let (scratch, sample) = project(target);
    let made = Ran::from(scratch.command("make").env("TILECRAM", env!("CARGO_BIN_EXE_tilecram")));
    assert_eq!(made.stderr, "");
    made.succeeds();

    let keys = [&[Right, Down][..], &[Right; 8]].concat();
    let screens = play(target, &scratch.read(sample["game"].as_str().unwrap()), &keys, 45);
    let open = with_tile(world(), 0, (10, 8));
    for (step, world, player) in [
        (0, world(), (8, 7)),
        (2, world(), (9, 8)),
        (3, open.clone(), (9, 8)),
        (5, open, (11, 8)),
        (10, world(), (16, 8)),
    ] {
        let art = room(target, &with_tile(world, PLAYER, player), player);
        screens[step].must_show(&art, &format!("step {step}"));
    }
}

//! `map --demo`.

use tilecram_assets::Size;
use tilecram_assets::picture::Picture;
use tilecram_testkit::machines::Key::{self, Down, Fire, Left, Right, Up};
use tilecram_testkit::machines::play;

use crate::{CELL, as_drawn, for_targets, sample, tinted, world, world_in};

/// Runs the demo of the sample's world, and looks for the `view` of cells at each corner in turn.
fn tour(target: &str, flags: &str, view: Size, keys: &[Key], corners: &[(usize, usize)]) {
    let (scratch, world) = (sample(), world());
    let line =
        format!("tilecram map world.tmx --target {target} {flags} --effort 1 --demo demo -o a");
    scratch.run(&line).succeeds();
    let screens = play(target, &scratch.read("demo"), keys, 70);
    assert_eq!(screens.len(), corners.len());
    for (screen, &(x, y)) in screens.iter().zip(corners) {
        let art = world.crop(x * CELL, y * CELL, Size::new(view.width * CELL, view.height * CELL));
        screen.must_show(&as_drawn(target, &art), &format!("the view from cell {x},{y}"));
    }
}

for_targets!(each_key_leads_to_the_next_screen: zx, cpc, msx, sms, gg, sg1000, coleco, nes, gb, gbc);
fn each_key_leads_to_the_next_screen(target: &str) {
    let corners = [(0, 0), (8, 0), (8, 6), (0, 6), (0, 6), (0, 0), (8, 0)];
    let keys = [Right, Down, Left, Left, Up, Fire];
    tour(target, "--screen 8x6 --codec tokens", Size::new(8, 6), &keys, &corners);
}

for_targets!(a_streamed_level_is_shown_a_display_at_a_time: sms, nes, gb);
fn a_streamed_level_is_shown_a_display_at_a_time(target: &str) {
    let (strips, (width, height)) = match target {
        "sms" => ("rows", (16, 12)),
        "nes" => ("columns", (16, 15)),
        _ => ("rows", (10, 9)),
    };
    let (flags, view) = (format!("--stream {strips} --codec rle-flag"), Size::new(width, height));
    tour(target, &flags, view, &[Down, Right], &[(0, 0), (0, height), (width, height)]);
}

for_targets!(screens_past_the_256th_can_be_reached: msx, nes, gbc);
fn screens_past_the_256th_can_be_reached(target: &str) {
    let corners = Vec::from_iter((0..12).map(|row| (0, 4 * row)));
    tour(target, "--screen 4x4 --codec zx0", Size::new(4, 4), &[Down; 11], &corners);
}

for_targets!(a_decoder_for_video_ram_has_a_demo_too: sms, coleco, nes);
fn a_decoder_for_video_ram_has_a_demo_too(target: &str) {
    let flags = "--screen 16x12 --to vram --codec tokens";
    tour(target, flags, Size::new(16, 12), &[Right], &[(0, 0), (16, 0)]);
}

// The Game Gear's display starts some way into its name table.
for_targets!(drawing_starts_at_the_top_left_of_the_display: gg);
fn drawing_starts_at_the_top_left_of_the_display(target: &str) {
    tour(
        target,
        "--screen 10x9 --pad 0 --draw --codec zx0",
        Size::new(10, 9),
        &[Right],
        &[(0, 0), (10, 0)],
    );
}

#[test]
fn what_a_demo_cannot_do_is_said() {
    let scratch = sample();
    let run = |flags: &str| scratch.run(&format!("tilecram map {flags} --codec raw -o a"));
    assert!(run("world.tmx --target z80 --demo a.tap").fails(2).contains("demos only for zx"));
    assert!(run("world.tmx --target gb --to vram").fails(2).contains("coleco and nes"));
    scratch.write("bare.csv", "1,2\n3,4\n");
    let warnings = run("bare.csv --target nes --demo a.rom").stderr;
    assert!(warnings.contains("--tileset") && warnings.contains("end in .nes"), "{warnings}");

    scratch.write("big.bin", Vec::from_iter((0..40_000).map(|at| (at / 250 + at % 3) as u8)));
    let error = run("big.bin --size 25x10 --target gb --demo a.gb").fails(1);
    assert!(error.contains("has room for 32432") && !scratch.path("a.gb").exists(), "{error}");
}

for_targets!(each_cell_has_its_own_palette: nes, gbc);
fn each_cell_has_its_own_palette(target: &str) {
    let (scratch, tiles) = (sample(), tinted());
    scratch.write("tiles.png", Picture::Direct(tiles.clone()).to_png());
    for (command, art) in [
        (
            "map world.tmx --screen 8x6 --codec zx0",
            world_in(&tiles).crop(0, 96, Size::new(128, 96)),
        ),
        ("gfx tiles.png", tiles),
    ] {
        scratch.run(&format!("tilecram {command} --target {target} --demo demo -o a")).succeeds();
        play(target, &scratch.read("demo"), &[Down], 30)[1].must_show(&art, command);
    }
}

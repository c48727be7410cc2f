//! What cannot be drawn.

use tilecram_testkit::scratch;

use crate::art::{World, palettes};
use crate::*;

fn world(cell: usize, size: Size) -> World {
    World::new(&palettes(Target::Nes), Size::new(cell, cell), 8, size)
}

#[track_caller]
fn must_refuse(world: &World, flags: &str, status: i32, parts: &[&str]) -> Scratch {
    let scratch = scratch!();
    world.save(&scratch, "a");
    let said =
        scratch.run(&format!("tilecram map a.tmx --draw --codec raw {flags} -o out")).fails(status);
    assert!(parts.iter().all(|part| said.contains(part)), "{parts:?} are not in: {said}");
    assert!(!scratch.path("out.asm").exists());
    scratch
}

#[test]
fn a_screen_must_fit_the_name_table() {
    let large = world(16, Size::new(17, 4));
    must_refuse(
        &large,
        "--target nes",
        1,
        &["a.tmx, from cell 0,0 is 34x8 tiles", "32x30", "--screen"],
    );
    must_refuse(&world(16, Size::new(16, 4)), "--target nes --at 2,0", 1, &["30x30 from --at 2,0"]);
}

#[test]
fn too_many_colours_are_marked_in_the_tilesets_picture() {
    let mut world = world(16, Size::new(8, 2));
    world.sheets[0][(35, 20)] = Rgba::hex(0x804000);
    let scratch = must_refuse(
        &world,
        "--target nes",
        1,
        &["tiles0.png", "pixel (35, 20)", "--lossy", "out.errors.png"],
    );
    assert!(scratch.path("out.errors.png").exists());
    scratch.run("tilecram map a.tmx --draw --codec raw --target nes --lossy -o out").succeeds();
}

#[test]
fn cells_that_cannot_share_a_palette_are_found_in_the_map() {
    let mut world = world(8, Size::new(6, 4));
    world.gids = Grid::filled(world.gids.size(), 1);
    world.gids[(3, 2)] = 2;
    must_refuse(&world, "--target nes", 1, &["a.tmx, cell 2,2 and the three beside it"]);
    must_refuse(
        &self::world(24, Size::new(4, 2)),
        "--target nes",
        1,
        &["8x8 or a multiple of 16x16"],
    );
}

#[test]
fn the_art_must_be_there_and_be_whole_tiles() {
    must_refuse(&world(12, Size::new(2, 2)), "--target gbc", 1, &["tiles0.png has tiles of 12x12"]);
    let mut world = world(16, Size::new(3, 2));
    world.gids[(2, 1)] = 9;
    let scratch = must_refuse(&world, "--target gbc", 1, &["a.tmx, cell 2,1", "no tile 8"]);
    std::fs::remove_file(scratch.path("tiles0.png")).unwrap();
    scratch.write("b.csv", "1,2");
    for (input, part) in [("a.tmx", "tiles0.png"), ("b.csv", "--tileset")] {
        assert!(
            scratch
                .run(&format!("tilecram map {input} --draw --target gb -o out"))
                .fails(1)
                .contains(part)
        );
    }
}

#[test]
fn flags_that_cannot_work_are_wrong_usage() {
    let world = world(16, Size::new(2, 2));
    for (flags, part) in [
        ("--target z80", "--draw is for zx"),
        ("--target gb --map-at 0x9000", "--map-at can be $9800 or $9C00"),
        ("--target zx --tiles-at 0", "no memory for tiles"),
        ("--target nes --to vram", "--to"),
    ] {
        must_refuse(&world, flags, 2, &[part]);
    }
    must_refuse(&world, "--target nes --max-cycles 300", 1, &["before any decoding"]);
}

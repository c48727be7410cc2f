//! `gfx --draw`.

use tilecram_assets::picture::Picture;
use tilecram_testkit::machines::play;
use tilecram_testkit::scratch;

use crate::art::{palettes, picture};
use crate::emulators::as_shown;
use crate::*;

fn save(scratch: &Scratch, target: Target, size: Size, patterns: u64) -> Grid<Rgba> {
    let art = picture(&palettes(target), size, Size::new(16, 16), patterns);
    scratch.write("title.png", Picture::Direct(art.clone()).to_png());
    art
}

fn whole_screen(target: Target) -> Size {
    match target.video.chip {
        Chip::Gb | Chip::Gbc => Size::new(160, 144),
        Chip::Nes => Size::new(256, 240),
        Chip::Cpc => Size::new(320, 200),
        _ => Size::new(256, 192),
    }
}

#[test]
fn one_call_shows_a_whole_screen() {
    for target in TARGETS {
        let scratch = scratch!();
        let art = save(&scratch, target, whole_screen(target), 9);
        let mut game = Game::new(&scratch, target, "gfx title.png --codec zx0");
        let call = game.run("draw", Arguments::default());
        game.must_show((0, 0), &art);
        assert!(call.cycles <= game.json["cycles"]["worst"].as_u64().unwrap(), "{target}");
        scratch.run("tilecram gfx --reverse out -o back.png").succeeds();
        let back = Picture::read(&tilecram_testkit::Disk, &scratch.path("back.png")).unwrap();
        assert!(back.into_rgba() == art, "{target}'s other files are not of the same picture");
    }
}

#[test]
fn a_small_picture_goes_where_it_is_told() {
    for target in TARGETS {
        let scratch = scratch!();
        let art = save(&scratch, target, Size::new(48, 32), 5);
        let mut game = Game::new(&scratch, target, "gfx title.png --at 4,6");
        game.run("draw", Arguments::default());
        game.must_show((4, 6), &art);
    }
}

#[test]
fn a_build_draws_pictures_too() {
    for target in [Target::Nes, Target::Gbc, Target::Zx] {
        let scratch = scratch!();
        let art = save(&scratch, target, Size::new(64, 32), 6);
        let top =
            format!("version = 1\ntarget = '{target}'\neffort = 1\n{}", building::linked(target));
        scratch
            .write("tilecram.toml", top + "\n[picture.title]\ninput = 'title.png'\ndraw = true\n");
        // The second time, it follows the lock file.
        for _ in 0..2 {
            let mut game = building::built(&scratch, target, "title");
            game.run("draw", Arguments::default());
            game.must_show((0, 0), &art);
            std::fs::remove_dir_all(scratch.path("build")).unwrap();
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let scratch = scratch!();
    save(&scratch, Target::Nes, Size::new(272, 16), 3);
    let said = scratch.run("tilecram gfx title.png --draw --target nes -o out").fails(1);
    assert!(said.contains("title.png is 34x2 tiles") && said.contains("crop it"), "{said}");
    let said = scratch.run("tilecram gfx title.png title.png --draw --target nes -o out").fails(2);
    assert!(said.contains("one picture"), "{said}");
    scratch.run("tilecram gfx title.png --draw --target snes -o out").fails(2);
}

#[test]
#[ignore = "needs the emulators"]
fn the_demo_calls_draw_on_every_machine() {
    for target in TARGETS {
        let scratch = scratch!();
        let art = save(&scratch, target, whole_screen(target), 9);
        let flags = format!("--draw --codec zx0 --effort 1 --target {target} --demo demo -o out");
        scratch.run(&format!("tilecram gfx title.png {flags}")).succeeds();
        // Emulators crop the NES's first and last eight lines.
        let art = if target == Target::Nes { art.crop(0, 8, Size::new(256, 224)) } else { art };
        play(target.name(), &scratch.read("demo"), &[], 120)[0]
            .must_show(&as_shown(target, art), target.name());
    }
}

#[test]
#[ignore = "needs the emulators"]
fn a_game_boy_shows_360_different_tiles() {
    let scratch = scratch!();
    let art = save(&scratch, Target::Gb, Size::new(160, 144), 361);
    let ran = scratch.run("tilecram gfx title.png --draw --codec zx0 --effort 1 --target gb --demo demo -o out --json");
    assert!(ran.stderr.contains("must call `split`"), "{}", ran.stderr);
    assert_eq!(ran.json()["tiles"], 360);
    play("gb", &scratch.read("demo"), &[], 120)[0].must_show(&art, "the title");
}

#[test]
fn tables_and_whole_screens_can_go_through_a_model() {
    for (target, size, place, part) in [
        (Target::Gbc, Size::new(112, 112), (3, 2), "names pixels"),
        (Target::Gb, Size::new(160, 144), (0, 0), "names pixels"),
        (Target::Nes, Size::new(256, 240), (0, 0), "names pixels"),
        (Target::Msx, Size::new(256, 192), (0, 0), "bitmap rice"),
    ] {
        let scratch = scratch!();
        // Rings, whose tiles are all unlike but easy to guess.
        let colours = &palettes(target)[0];
        let art = Grid::from_fn(size, |x, y| {
            let radius = (5 * x.abs_diff(53).pow(2) + 4 * y.abs_diff(58).pow(2)).isqrt();
            colours[if radius < 110 { radius / 11 % 2 } else { 0 }]
        });
        scratch.write("title.png", Picture::Direct(art.clone()).to_png());
        let at =
            if place == (0, 0) { String::new() } else { format!("--at {},{}", place.0, place.1) };
        let line = format!("gfx title.png {at}");
        let all = Game::new(&scratch, target, line.trim_end()).json["candidates"].clone();
        let mut all = all.as_array().unwrap().iter();
        let modelled = all.find(|one| one["pipeline"].as_str().unwrap().contains(part));
        let flag =
            modelled.unwrap_or_else(|| panic!("{target} has no {part}"))["flag"].as_str().unwrap();
        let mut game = Game::new(&scratch, target, &format!("{} {flag}", line.trim_end()));
        game.run("draw", Arguments::default());
        game.must_show(place, &art);
    }
}

//! Other people's pictures.

use tilecram_testkit::corpus;

use crate::*;

const GAME_BOY_AND_NES: [&str; 8] = [
    "gb_cave",
    "gb_town",
    "gbc_gus",
    "gbc_overworld",
    "gbc_parallax",
    "gbc_town",
    "nes_gus_bg",
    "nes_gus_portrait",
];

fn images() -> Scratch {
    let scratch = scratch!();
    scratch.copy(corpus("images"), ".");
    scratch
}

fn target(name: &str) -> &str {
    name.split('_').next().unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn every_picture_comes_back_from_its_own_machine() {
    let scratch = images();
    let others = ["gba_beach.aseprite", "gba_land.bmp", "gba_mountain.bmp", "gba_village.bmp"];
    for file in GAME_BOY_AND_NES
        .map(|name| format!("{name}.png"))
        .into_iter()
        .chain(others.map(String::from))
    {
        exactly(&scratch, &file, &format!("--target {}", target(&file)));
    }
    for entry in std::fs::read_dir(scratch.path("tight")).unwrap() {
        exactly(
            &scratch,
            &format!("tight/{}", entry.unwrap().file_name().display()),
            "--target gbc",
        );
    }
    gfx(&scratch, "gb_player_sheet.png --target gb --sprites 8x16 --sprite-size 8x16");
    let sheet = read(&scratch.path("gb_player_sheet.png"));
    let keyed = sheet.map(|&pixel| if pixel == sheet[(0, 0)] { Rgba::CLEAR } else { pixel });
    assert!(reversed(&scratch) == keyed);
    assert_eq!(gfx(&scratch, "gba_wizard_sprites.aseprite --target gba --sprites")["frames"], 65);
    let first = read(&scratch.path("gba_wizard_sprites.aseprite"));
    assert!(reversed(&scratch).crop(0, 0, first.size()) == first);

    // These have colours that the machine cannot tell apart, so each channel may move by one of its steps.
    for (file, flags, step) in
        [("sms_logo.png", "sms", 85), ("bmpsuite_pal8rle.bmp", "gba --bitmap", 8)]
    {
        gfx(&scratch, &format!("{file} --target {flags}"));
        let channels = |art: Art| art.into_cells().into_iter().flat_map(Rgba::rgb);
        let mut pairs = channels(read(&scratch.path(file))).zip(channels(reversed(&scratch)));
        assert!(pairs.all(|(drawn, back)| drawn.abs_diff(back) <= step), "{file}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_machines_own_files_come_back_byte_for_byte() {
    let scratch = scratch!();
    scratch.copy(corpus("tiles"), ".");
    for (file, output) in [
        ("gb_tobu_allbg.2bpp", "out.tiles"),
        ("gb_tobu_title.2bpp", "out.tiles"),
        ("gb_ucity_sprites.2bpp", "out.tiles"),
        ("nes_nesdoug.chr", "out.tiles"),
        ("zx_blackstar_menu.scr", "out.scr"),
    ] {
        gfx(&scratch, &format!("{file} --target {}", target(file)));
        assert!(scratch.read(output) == scratch.read(file), "{file}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn fifteen_colour_art_takes_the_fewest_palettes() {
    let scratch = images();
    assert_eq!(gfx(&scratch, "gba_village.bmp --target snes --backdrop top-left")["palettes"], 7);
    assert_eq!(gfx(&scratch, "gba_land.bmp --target gba --backdrop top-left")["palettes"], 9);
}

#[test]
#[ignore = "needs the corpus"]
fn packed_tiles_are_smaller_than_plain_zx0() {
    let (scratch, mut ours, mut zx0) = (images(), 0, 0);
    for name in GAME_BOY_AND_NES {
        let summary =
            gfx(&scratch, &format!("{name}.png --target {} --compress --effort 1", target(name)));
        ours += number(&summary["bytes"]["total"]);
        gfx(&scratch, &format!("{name}.png --target {}", target(name)));
        let line = format!(
            "tilecram compress out.tiles --codec zx0 --target {} -o zx0 --json",
            target(name)
        );
        zx0 += number(&scratch.run(&line).json()["bytes"]["total"]);
    }
    assert!(100 * ours <= 96 * zx0, "{ours} against {zx0}");
}

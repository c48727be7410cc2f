//! What does not fit, and flags that cannot be met.

use crate::*;

#[track_caller]
fn refusal(scratch: &Scratch, flags: &str) -> String {
    let error = scratch.run(&format!("tilecram gfx in.png {flags} -o out")).fails(1);
    assert!(!scratch.path("out.tiles").exists());
    error
}

#[test]
fn a_stray_colour_is_placed_named_and_marked() {
    let colours = [0, 0xFF0000, 0x00FF00, 0x0000FF];
    let scratch = drawing(16, 16, |x, y| if (x, y) == (9, 10) { 0xF00000 } else { colours[x % 4] });
    let error = refusal(&scratch, "--target gbc");
    for part in ["(9, 10)", "#F00000", "#FF0000", "only 4 colours", "--lossy", "out.errors.png"] {
        assert!(error.contains(part), "{part} is not in {error}");
    }
    assert!(read(&scratch.path("out.errors.png")) != read(&scratch.path("in.png")));
}

#[test]
fn ten_places_are_shown_and_the_rest_counted() {
    let mut random = fastrand::Rng::with_seed(1);
    let error = refusal(&drawing(64, 64, |_, _| random.u32(..1 << 24)), "--target gbc");
    assert!(error.lines().count() <= 14 && error.contains("54 more"), "{error}");
}

#[test]
fn each_machines_own_limit_is_named() {
    let stripes = |colours: &'static [u32]| drawing(16, 16, |x, _| colours[x % 8 % colours.len()]);
    assert!(refusal(&stripes(&[0xFF0000, 0x0000D7]), "--target zx").contains("both bright"));
    assert!(refusal(&stripes(&[0, 0xFF0000, 0xFFFFFF]), "--target msx").contains("8x1 pixels"));
    let hues = [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF];
    let quarters = drawing(16, 16, |x, y| if x % 2 == 0 { 0 } else { hues[y / 8 * 2 + x / 8] });
    assert!(refusal(&quarters, "--target nes").contains("16x16 pixels"));
    assert!(refusal(&quarters, "--target gbc --max-palettes 1").contains("the limit is 4"));
    assert!(refusal(&quarters, "--target gb").contains("the limit is 4"));
    assert!(refusal(&quarters, "--target msx --max-tiles 3").contains("4 different tiles"));
    assert!(refusal(&drawing(9, 8, |_, _| 0), "--target gb").contains("--pad"));
}

#[test]
fn flags_that_cannot_be_met_are_wrong_usage() {
    let scratch = sample();
    for (flags, cause) in [
        ("--target snes --compress --codec zx0", "snes has one decoder, in C"),
        ("--target md --compress --max-ram 9", "md has one decoder, in C"),
        ("--target ps1 --compress --depth 15", "give --depth 4 or 8"),
        ("--target gba --demo a.gba", "demos only for"),
        ("--target gb --compress --to vram", "coleco and nes"),
        ("--target nes --to vram", "--compress"),
        ("--target nes --max-cycles 9", "--compress"),
        ("--target nes --dither ordered", "--lossy"),
        ("--target ps1 --sprites", "ps1 has no"),
        ("--target nes --depth 4", "but not 4"),
    ] {
        let error = scratch.run(&format!("tilecram gfx tiles.png {flags} -o out")).fails(2);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn reverse_refuses_files_that_are_cut_short() {
    let scratch = sample();
    for part in ["tiles", "map", "attr", "gfx.json"] {
        gfx(&scratch, "tiles.png --target gbc");
        let name = format!("out.{part}");
        scratch.write(&name, &scratch.read(&name)[..50]);
        assert!(scratch.run("tilecram gfx --reverse out -o back.png").fails(1).contains("out"));
    }
}

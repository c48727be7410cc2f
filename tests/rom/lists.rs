//! Slot lists.

use super::round_trips::stripe;
use super::*;

const LIST: &str = r#"version = 1

[[slot]]
picture = "title.png"
at = 0x200
size = "64x48"
pixels = "ps1-15"
codec = "rle-flag"

[[slot]]
picture = 'art\font.png'
at = "$700"
size = "8x8"
pixels = "GB"
palette = "inks.hex"
"#;

fn listed(list: &str) -> Scratch {
    let scratch = game();
    scratch.write("work/slots.toml", list);
    scratch.write("work/inks.hex", "000000 ff0000 00ff00 0000ff");
    scratch
}

const EXTRACT: &str = "tilecram rom extract game.bin --slots work/slots.toml";
const INSERT: &str = "tilecram rom insert game.bin --slots work/slots.toml";

#[test]
fn a_list_goes_in_whole_or_not_at_all() {
    let scratch = listed(&format!("\u{FEFF}{}", LIST.replace('\n', "\r\n")));
    let mut expected = scratch.read("game.bin");
    scratch.run(EXTRACT).succeeds();
    assert_eq!(scratch.read("work/title.png"), scratch.read("title.png"));
    paint(&scratch, "work/art/font.png", |pixels| pixels.cells_mut().fill(Rgba::BLACK));
    paint(&scratch, "work/title.png", stripe);
    assert_says(&scratch.run(&format!("{INSERT} --in-place --patch a.ips")).fails(1), "105 over");
    assert!(scratch.read("game.bin") == expected && !scratch.path("a.ips").exists());

    scratch.copy(scratch.path("title.png"), "work/title.png");
    scratch.run(&format!("{INSERT} --in-place")).succeeds();
    expected[0x700..0x710].fill(0);
    assert_eq!(scratch.read("game.bin"), expected);
}

#[test]
fn edited_pictures_are_not_extracted_over() {
    let scratch = listed(LIST);
    scratch.run(EXTRACT).succeeds();
    scratch.run(EXTRACT).succeeds();
    paint(&scratch, "work/title.png", stripe);
    assert_says(&scratch.run(EXTRACT).fails(1), "may hold your edits");
    scratch.run(&format!("{EXTRACT} -o fresh")).succeeds();
    scratch.run(&format!("{INSERT} fresh -o new.bin")).succeeds();
    assert_eq!(scratch.read("new.bin"), scratch.read("game.bin"));
    scratch.run(&format!("{EXTRACT} --force")).succeeds();
    assert_eq!(scratch.read("work/title.png"), scratch.read("title.png"));
}

#[test]
fn overlaps_are_refused() {
    for (from, to, message) in [
        ("\"$700\"", "0x67F", "(0x200 to 0x680) overlaps the slot of"),
        ("codec =", "room = 0x501\ncodec =", "(0x200 to 0x701) overlaps the slot of"),
        ("palette = \"inks.hex\"", "palette-at = 0x300", "overlaps the palette of"),
    ] {
        let scratch = listed(&LIST.replace(from, to));
        for command in [EXTRACT, &format!("{INSERT} -o new.bin")] {
            assert_says(&scratch.run(command).fails(1), message);
        }
    }
    listed(&LIST.replace("\"$700\"", "0x680")).run(EXTRACT).succeeds();
}

#[test]
fn slots_share_a_palette_that_only_one_writes() {
    let slot = |at, flag| {
        format!(
            "[[slot]]\npicture = '{at}.png'\nat = {at}\nsize = '8x8'\npixels = 'gbc'\npalette-at = 0\nwrite-palette = {flag}\n"
        )
    };
    listed(&format!("version = 1\n{}{}", slot(16, true), slot(32, false))).run(EXTRACT).succeeds();
    let both = listed(&format!("version = 1\n{}{}", slot(16, true), slot(32, true)));
    assert_says(&both.run(EXTRACT).fails(1), "overlaps the palette");
}

#[test]
fn mistakes_are_shown_in_place() {
    for (from, to, message) in [
        (
            "pixels = \"GB\"",
            "pixles = \"GB\"",
            ":14:1: there is no key `pixles`; did you mean `pixels`?\n   14 | pixles",
        ),
        ("palette =", "palette_at =", "did you mean `palette-at`?"),
        ("[[slot]]", "[[slots]]", "did you mean `slot`?"),
        ("\"GB\"", "\"gb2\"", ":14:10: there is no layout `gb2`; the layouts are gb, "),
        ("\"rle-flag\"", "\"rle\"", ":8:9: there is no format called `rle`"),
        ("0x200", "-1", ":5:6: expected a number"),
        ("codec =", "tag = 0x0012\ncodec =", ":8:7: expected text in quotes"),
        ("size = \"8x8\"", "", ":10:1: the slot needs a `size`"),
        ("'art\\font.png'", "\"art\\font.png\"", ":11:11: between double quotes a backslash"),
        ("'art\\font.png'", "'TITLE.png'", "would both write"),
        ("'art\\font.png'", "'../game.bin'", "must end in .png"),
        ("version = 1", "version = 2", "update it to read version 2"),
    ] {
        let scratch = listed(&LIST.replace(from, to));
        assert_says(&scratch.run(EXTRACT).fails(1), message);
        assert!(!scratch.path("work/title.png").exists());
    }
}

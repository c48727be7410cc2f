//! Origins, animations and hit boxes, and the routines that go beside them.

use crate::art::{COLOURS, aseprite, figures, sheet, slice, tag};
use crate::*;

fn hero() -> Scratch {
    let chunks = [
        tag("Walk", (0, 2), 2),
        slice("feet", &[&[0, 4, 12, 8, 4, 3, 4], &[2, 5, 12, 8, 4, 3, 4]]),
        slice("sword", &[&[1, 10, 2, 6, 3], &[2, 0, 0, 0, 0]]),
    ];
    let scratch = scratch!();
    scratch.write(
        "in.ase",
        aseprite(&figures(3, Size::new(16, 16), &COLOURS[..3]), &[100, 250, 5], &chunks),
    );
    scratch
}

#[test]
fn an_aseprite_file_gives_steps_delays_origins_and_boxes() {
    let scratch = hero();
    let summary =
        gfx(&scratch, "in.ase --sprites --origin pivot --mirror --target gbc --org 0x200");
    assert_eq!(summary["origins"], json!([[7, 16], [7, 16], [8, 16], [9, 16], [9, 16], [8, 16]]));
    let (image, symbols) = (scratch.read("out.bin"), &summary["symbols"]);
    let table = |name: &str, length: usize| &image[number(&symbols[name]) - 0x200..][..length];
    assert_eq!(
        (table("steps_walk", 4), table("delays_walk", 4)),
        (&[0, 1, 2, 1][..], &[6, 15, 1, 15][..])
    );
    assert_eq!(
        ["TAG_WALK_STEPS", "TAG_WALK_DIRECTION", "BOX_BYTES_SWORD"]
            .map(|name| number(&symbols[name])),
        [4, 2, 4]
    );
    let sword = [[0; 4], [3, -14, 6, 3], [0; 4], [0; 4], [-9, -14, 6, 3], [0; 4]];
    assert_eq!(
        table("box_sword", 24),
        Vec::from_iter(sword.concat().into_iter().map(i8::cast_unsigned))
    );
    assert_eq!(
        gfx(&scratch, "in.ase --sprites --target nes --refresh 50")["delays"],
        json!([5, 13, 1])
    );
}

#[test]
fn a_machine_with_no_source_gets_the_tables_in_its_header() {
    let scratch = hero();
    let warnings = scratch.run("tilecram gfx in.ase --sprites --target gba -o out").stderr;
    assert!(
        warnings.contains("\"feet\" has a pivot, which only --origin pivot uses"),
        "{warnings}"
    );
    assert!(scratch.text("out.h").contains("#define OUT_DELAYS_WALK {6, 15, 1, 15}\n"));
}

#[test]
fn a_still_sheet_takes_its_tags_from_flags_and_its_slices_by_place() {
    let (scratch, art) = (scratch!(), sheet(&figures(3, Size::new(16, 16), &COLOURS[..3])));
    let slices = [slice("hit", &[&[0, 18, 1, 4, 5]]), slice("hit", &[&[0, 31, 2, 6, 7]])];
    scratch.write("in.ase", aseprite(&[art], &[100], &slices));
    let summary =
        gfx(&scratch, "in.ase --sprites 16x16 --target sms --tag run=1-2@4:reverse --tag rest=0");
    assert_eq!(summary["boxes"][0]["frames"], json!([[0, 0, 0, 0], [2, 1, 4, 5], [-1, 2, 6, 7]]));
    let steps = |tag: usize| {
        json!([summary["animations"][tag]["steps"], summary["animations"][tag]["delays"]])
    };
    assert_eq!([steps(0), steps(1)], [json!([[2, 1], [4, 4]]), json!([[0], [6]])]);
}

/// Nothing is written unless the routines pass their proof in the linked image.
#[test]
fn the_routines_are_proved_for_many_frames_and_for_full_ones() {
    let many = with(&sheet(&figures(70, Size::new(8, 8), &COLOURS[..1])));
    let full = shape(64, 64, |x, y| x + y > 0);
    for (scratch, flags) in [
        (&many, "8x8 --mirror --target nes --oam 0x200 --org 0x8000"),
        (&many, "8x8 --mirror --target msx --oam 0xD000 --org 0x4000 --draw --codec zx0"),
        (
            &many,
            "8x8 --mirror --target gbc --oam 0xD000 --org 0x200 --draw --codec zx0 --base-tile 230",
        ),
        (&full, "64x64 --target nes --oam 0x200 --org 0x8000 --origin centre"),
        (&full, "64x64 --target sms --oam 0xD000 --org 0x4000"),
        (
            &full,
            "64x64 --target gb --oam 0xD000 --org 0x200 --sprite-size 8x16 --draw --codec zx0 --base-palette 1",
        ),
    ] {
        let summary = gfx(scratch, &format!("in.png --sprites {flags}"));
        assert!(
            summary["symbols"]["draw"].is_number() && number(&summary["oam"]["bytes"]) < 180,
            "{flags}"
        );
        assert_eq!(summary["symbols"]["load"].is_number(), flags.contains("--draw"));
    }
}

#[test]
fn a_repeated_tag_and_an_opaque_sheet_are_kept_with_a_warning() {
    let scratch = hero();
    scratch.write("twin.ase", scratch.read("in.ase"));
    scratch.write("wall.png", Picture::Direct(Grid::filled(Size::new(8, 8), Rgba::WHITE)).to_png());
    let ran = scratch.run("tilecram gfx in.ase twin.ase wall.png --sprites --origin centre --target nes -o out --json");
    assert!(
        ran.stderr.contains("twin.ase: another tag is called \"Walk\"")
            && ran.stderr.contains("wall.png has no transparent pixel")
    );
    assert_eq!(ran.json()["symbols"]["TAG_WALK_2_FIRST"], 3);
}

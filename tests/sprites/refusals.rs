//! What is refused, and where the message points.

use crate::art::{COLOURS, aseprite, figures, slice};
use crate::*;

#[track_caller]
fn refuses(scratch: &Scratch, arguments: &str, status: i32, words: &str) {
    let message = scratch.run(&format!("tilecram gfx {arguments} -o out")).fails(status);
    assert!(
        message.contains(words) && !scratch.path("out.tiles").exists(),
        "{arguments}: {message}"
    );
}

#[test]
fn a_background_in_doubt_must_be_named() {
    let art = Grid::from_fn(Size::new(16, 8), |x, y| COLOURS[usize::from(x > 2 || y > 2)]);
    let scratch = with(&art);
    refuses(
        &scratch,
        "in.png --sprites 8x8 --target nes",
        1,
        "first pixel is #FFFFFF, but most of its frames' corners and edges are #FF0000, as at (3, 0)",
    );
    assert_eq!(
        gfx(&scratch, "in.png --sprites 8x8 --target nes --transparent FF0000")["sprites"],
        1
    );
}

#[test]
fn frames_that_do_not_fit_are_located() {
    let scratch = shape(400, 72, |x, _| x >= 200);
    for (flags, words) in [
        ("24x24 --target nes", "the one at (384, 0) is cut short"),
        ("200x72 --target gb", "the frame at (200, 0) needs 225 sprites"),
        ("200x72 --target gba --sprite-size 64x64", "the limit is 192 pixels a side"),
        (
            "200x8 --target nes --engine neslib",
            "the frame at (200, 0) has a sprite 192 pixels from its origin",
        ),
        ("200x8 --target nes --oam 0x200", "frame 1 has a sprite 128 pixels from its origin"),
        ("8x8 --target nes --oam 0x200", "at most 256 frames, and there are 450"),
        (
            "40x8 --target nes --oam 0x300 --org 0x8000 --ram 0x300 --draw --codec zx0 --tag a=0-90",
            "numbered from 0 to 89",
        ),
        ("40x8 --target gb --oam 0xC000 --org 0x200", "overlaps the code or its variables"),
        ("40x8 --target gb --tag a=0 --tag a=1", "two tags are called \"a\""),
        ("40x8 --target gb --origin pivot", "no slice has a pivot"),
    ] {
        refuses(&scratch, &format!("in.png --sprites {flags}"), 1, words);
    }
    let colour = |x: usize, y: usize| {
        if x + y == 0 { Rgba::CLEAR } else { Rgba::opaque(32 * x.min(6) as u8, 0, 0) }
    };
    let words = "7 colours besides transparency, and the limit is 6";
    refuses(
        &with(&Grid::from_fn(Size::new(8, 8), colour)),
        "in.png --sprites --target gbc --max-palettes 2",
        1,
        words,
    );
}

#[test]
fn a_pivot_must_be_in_every_frame_and_of_one_slice() {
    let (scratch, key) = (scratch!(), |frame| [frame, 0, 0, 4, 4, 1, 1]);
    let slices = [slice("hand", &[&key(1)]), slice("foot", &[&key(0)])];
    scratch
        .write("in.ase", aseprite(&figures(2, Size::new(8, 8), &COLOURS[..1]), &[9, 9], &slices));
    refuses(
        &scratch,
        "in.ase --sprites --target nes --origin pivot",
        1,
        "\"foot\" and \"hand\" have pivots",
    );
    refuses(
        &scratch,
        "in.ase --sprites --target nes --origin pivot:hand",
        1,
        "in.ase: frame 0 has no pivot",
    );
    refuses(&scratch, "in.ase --sprites --target nes --origin pivot:fot", 1, "did you mean `foot`");
}

#[test]
fn flags_for_another_machine_are_refused() {
    let scratch = shape(16, 16, |x, y| x > y);
    for (flags, words) in [
        ("msx --sprite-size 8x16", "can be 8x8 or 16x16"),
        ("nes --sprite-size 16x16", "can be 8x8 or 8x16"),
        ("msx --sprite-size 16x16 --base-tile 2", "a multiple of 4"),
        ("nes --mask", "for software sprites"),
        ("nes --backdrop 000000", "have no backdrop"),
        ("nes --engine smslib", "can be neslib or gbdk"),
        ("zx --shifts 3", "must divide 8"),
        ("zx --shifts 0", "must divide 8"),
        ("zx --shifts 2 --engine sp1", "leave out --shifts"),
        ("zx --oam 0x8000", "no hardware sprites"),
        ("zx --draw", "no video memory for sprites"),
        ("gb --oam 0xC010", "a multiple of 256"),
        ("sms --draw --tiles-at 0x1000", "can be $2000 or $0000"),
        ("gb --tag walk", "expected a name and frames"),
    ] {
        refuses(&scratch, &format!("in.png --sprites --target {flags}"), 2, words);
    }
}

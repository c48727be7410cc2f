//! What cannot be exact is refused, with the frame, the place and the limit.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_testkit::Scratch;
use tilecram_testkit::clips::*;

use crate::{compile, with_clip, with_still};

#[track_caller]
fn refusal(scratch: &Scratch, flags: &str, status: i32) -> String {
    let message = scratch.run(&format!("tilecram scene clip -o a {flags}")).fails(status);
    assert!(!scratch.path("a.asm").exists());
    message
}

#[track_caller]
fn must_say(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

fn plain() -> Art {
    Grid::from_fn(SCREEN, |x, y| texture(1, 9, GREYS, (x, y)))
}

#[test]
fn a_fifth_colour_on_gb() {
    let mut frames = [plain(), plain(), plain()];
    frames[2][(30, 7)] = Rgba::hex(0xFF0000);
    let scratch = with_clip(&frames);
    assert_eq!(
        refusal(&scratch, "--target gb", 1),
        "error: clip: frame 2, from pixel (30, 7): too many colours: the original Game Boy has 4 \
         for the whole clip. Simplify it, or pass --lossy to approximate it\n"
    );
    let summary = compile(&scratch, "gb", "--lossy");
    assert_eq!(summary["exact_frames"], 2);
    assert_eq!(
        summary["flaws"][0].to_string(),
        r#"{"frame":2,"frames":1,"x":30,"y":7,"limit":"shades"}"#
    );
}

#[test]
fn too_many_colours_on_gbc() {
    let wash = Grid::from_fn(SCREEN, |x, y| Rgba::opaque(x as u8, y as u8, (x * y) as u8));
    must_say(
        &refusal(&with_still(&wash), "--target gbc", 1),
        &["frame 0, from pixel (", "too many colours"],
    );
}

#[test]
fn too_many_sprites_on_a_line() {
    let mut still = noise(1, SCREEN, SKY);
    (0..160).step_by(2).for_each(|x| still[(x, 50)] = Rgba::hex(0xFF0000));
    let message = refusal(&with_still(&still), "--target gbc", 1);
    must_say(&message, &["frame 0, from pixel (", ", 50): too many sprites on a line"]);
}

#[test]
fn too_many_tiles() {
    let message = refusal(&with_still(&noise(1, SCREEN, GREYS)), "--target gb --reserve 100", 1);
    must_say(&message, &["frame 0, from pixel (", "too many different tiles"]);
}

#[test]
fn too_little_bandwidth_never_stretches_time() {
    let scratch = with_clip(&[1, 1, 2, 2].map(|seed| noise(seed, SCREEN, GREYS)));
    must_say(
        &refusal(&scratch, "--target gb", 1),
        &["frames 2 to 3, from pixel (", "too little bandwidth"],
    );
    let ran = scratch.run("tilecram scene clip -o a --target gb --lossy");
    must_say(&ran.stderr, &["warning: approximated frames 2 to 3"]);
    must_say(&ran.succeeds(), &["2 of 4 frames exact"]);
}

#[test]
fn sizes_and_cameras_that_do_not_fit() {
    for (width, height, flags, advice) in [
        (160, 128, "", "does not fill the screen's 160x144"),
        (480, 432, "", "export it at 100% and not 300%"),
        (200, 144, "", "--camera \"0,0 40,0\""),
        (200, 144, "--camera 0,0;41,0", "the farthest that it can go is 40,0"),
        (200, 144, "--camera 0,0;40,0@70000", "the limit of 65536 frames"),
        (4300, 144, "--camera 0,0;4100,0;0,0", "the limit of 8192 times"),
    ] {
        let scratch = with_still(&noise(1, Size::new(width, height), GREYS));
        must_say(&refusal(&scratch, &format!("--target gb {flags}"), 1), &[advice]);
    }
}

#[test]
fn flags_that_cannot_be_met() {
    let scratch = with_still(&plain());
    for (flags, status, cause) in [
        ("--target nes", 2, "scenes are for gb and gbc"),
        ("--target gb --reserve palettes=3", 2, "the most on gb is 2"),
        ("--target gb --reserve tyles=3", 2, "expected any of tiles=N"),
        ("--target gb --camera 4", 2, "expected X,Y or X,Y@FRAME"),
        ("--target gb --fps 0", 2, "from 0.01 to 60"),
        ("--target gb --bank 0", 2, "from 1 to 255"),
        ("--target gb --max-ram 500", 1, "raise --max-ram"),
        ("--target gb --max-cycles 100", 1, "raise --max-cycles"),
        ("--target gb --interrupt-cycles 5000", 2, "the most on gb is 4389"),
        ("--target gb --loop 1", 1, "--loop names frame 1"),
        ("--target gb --loop idle --cue go@0", 1, "no cue \"idle\" to loop from"),
        ("--target gb --loop --max-ram 1400", 1, "at least 1850 bytes"),
        ("--target gb --cue go", 2, "expected NAME@FRAME"),
        ("--target gb --cue go@7", 1, "are 0 to 0"),
        ("--target gb --box 0,120,160x40", 2, "inside the screen"),
        ("--target gb --box 0,0,20x40", 2, "a multiple of 8"),
        ("--target gb --box 0,0,24x40@5..", 1, "--box names frame 5"),
        ("--target gb --tag walk", 1, "no tag \"walk\""),
        ("--target gb --sprite-layer hero", 1, "hero"),
        ("--target gb --demo clip", 1, "is an input"),
    ] {
        must_say(&refusal(&scratch, flags, status), &[cause]);
    }
}

//! A scene that loops shows every pass as exactly as the first.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_testkit::Scratch;
use tilecram_testkit::clips::*;

use crate::{COLOURS, clip, compile, with_clip, with_still, wrong_frames};

#[track_caller]
fn must_loop(scratch: &Scratch, target: &str, flags: &str, frames: &[Art], from: usize) {
    let summary = compile(scratch, target, &format!("--effort 1 {flags}"));
    assert_eq!([&summary["frames"], &summary["exact_frames"]], [frames.len(); 2]);
    let passes = frames[from..].iter().cycle().take((2 * (frames.len() - from)).max(80) + 5);
    let shown = Vec::from_iter(frames.iter().chain(passes).cloned());
    assert_eq!(wrong_frames(&scratch.read(&format!("a.{target}")), target, &shown), [0; 0]);
}

#[test]
#[ignore = "needs Gambatte"]
fn from_the_start_the_middle_and_the_last_frame() {
    for (target, palettes) in [("gb", [GREYS; 4]), ("gbc", COLOURS)] {
        let frames = clip(70, |frame| side_scroller(frame / 2 * 3, palettes));
        let scratch = with_clip(&frames);
        for (flags, from) in [("--loop", 0), ("--loop 31 --bank 2", 31), ("--loop 69", 69)] {
            must_loop(&scratch, target, flags, &frames, from);
        }
    }
}

#[test]
#[ignore = "needs Gambatte"]
fn a_panorama_that_wraps_round_with_more_tiles_than_fit() {
    for width in [256, 328] {
        let art = Grid::from_fn(Size::new(width + 160, 144), |x, y| match y {
            ..80 => texture(1, usize::MAX, GREYS, (x % width, y)),
            _ => texture(2, 9, GREYS, (x % width, y)),
        });
        let frames = clip(width / 2, |frame| art.crop(2 * frame, 0, SCREEN));
        let flags = format!("--camera 0,0;{width},0@{} --loop", width / 2);
        must_loop(&with_still(&art), "gb", &flags, &frames, 0);
    }
}

#[test]
#[ignore = "needs Gambatte"]
fn slides_with_a_blank_between_passes() {
    let frames = clip(100, |frame| match frame / 25 {
        0 => Grid::filled(SCREEN, Rgba::hex(SKY[3])),
        slide => Grid::from_fn(SCREEN, |x, y| texture(slide, 180, COLOURS[slide - 1], (x, y))),
    });
    must_loop(&with_clip(&frames), "gbc", "--loop", &frames, 0);
    must_loop(&with_clip(&frames), "gbc", "--loop 60", &frames, 60);
}

#[test]
#[ignore = "needs Gambatte"]
fn a_still_and_a_blink() {
    let frames = clip(2, |frame| {
        let mut art = Grid::filled(SCREEN, Rgba::hex(GREYS[3]));
        stamp(&mut art, frame, GREYS, (80, 70));
        art
    });
    must_loop(&with_clip(&frames), "gb", "--loop", &frames, 0);
    must_loop(&with_still(&frames[0]), "gb", "--loop", &frames[..1], 0);
}

//! `tilecram scene`, on clips of our own. What it says is exact is checked in Gambatte.

mod controls;
mod corpus;
mod files;
mod game;
mod game_box;
mod harness;
mod interrupts;
mod loops;
mod playing;
mod refusals;
mod sharing;

use serde_json::Value;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_testkit::clips::{Art, BIRD, BRICK, FIELD, Palette, SKY};
use tilecram_testkit::libretro::{Console, gambatte_colour};
use tilecram_testkit::{Scratch, scratch};

const START_WITHIN: usize = 120;
const COLOURS: [Palette; 4] = [SKY, FIELD, BRICK, BIRD];

fn clip(frames: usize, frame: impl Fn(usize) -> Art) -> Vec<Art> {
    (0..frames).map(frame).collect()
}

/// A folder that holds the frames as numbered files in `clip`.
fn with_clip(frames: &[Art]) -> Scratch {
    let scratch = scratch!();
    for (number, frame) in frames.iter().enumerate() {
        scratch.write(&format!("clip/{number}.png"), Picture::Direct(frame.clone()).to_png());
    }
    scratch
}

fn with_still(still: &Art) -> Scratch {
    let scratch = scratch!();
    scratch.write("clip", Picture::Direct(still.clone()).to_png());
    scratch
}

/// Compiles `clip`, with a demo named for the target.
#[track_caller]
fn compile(scratch: &Scratch, target: &str, flags: &str) -> Value {
    let line =
        format!("tilecram scene clip --target {target} -o a --demo a.{target} --json {flags}");
    scratch.run(&line).json()
}

/// On the original Game Boy, only the four shades can be told.
fn shade(green: u8) -> [u8; 3] {
    [(green / 42).div_ceil(2); 3]
}

fn as_drawn(target: &str, art: &Art) -> Vec<[u8; 3]> {
    let colour = |pixel: &Rgba| {
        let [r, g, b] = pixel.rgb().map(|channel| u16::from(channel >> 3));
        if target == "gb" { shade(pixel.g) } else { gambatte_colour(r | g << 5 | b << 10) }
    };
    art.cells().iter().map(colour).collect()
}

fn next_frame(console: &mut Console, target: &str) -> Vec<[u8; 3]> {
    let pixels = console.frame().pixels;
    if target == "gb" { pixels.iter().map(|pixel| shade(pixel[1])).collect() } else { pixels }
}

/// The frames that Gambatte does not show exactly and on time, under the best single delay at the start.
fn wrong_frames(rom: &[u8], target: &str, frames: &[Art]) -> Vec<usize> {
    let mut console = Console::boot("gambatte", &format!("a.{target}"), rom);
    let shown =
        Vec::from_iter((0..frames.len() + START_WITHIN).map(|_| next_frame(&mut console, target)));
    let wanted = Vec::from_iter(frames.iter().map(|frame| as_drawn(target, frame)));
    let wrong =
        |shown: &[_]| Vec::from_iter((0..wanted.len()).filter(|&at| shown[at] != wanted[at]));
    shown.windows(frames.len()).map(wrong).min_by_key(Vec::len).unwrap()
}

/// Compiles `clip`, and checks that the demo shows `frames`.
#[track_caller]
fn must_play(scratch: &Scratch, target: &str, flags: &str, frames: &[Art]) -> Value {
    let summary = compile(scratch, target, flags);
    assert_eq!([&summary["frames"], &summary["exact_frames"]], [frames.len(); 2]);
    assert_eq!(wrong_frames(&scratch.read(&format!("a.{target}")), target, frames), [0; 0]);
    summary
}

fn figure(summary: &Value, pointer: &str) -> u64 {
    summary.pointer(pointer).and_then(Value::as_u64).unwrap_or_else(|| panic!("no {pointer}"))
}

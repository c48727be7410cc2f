//! The scenes of a build have one player and one buffer.

use tilecram_assets::Grid;
use tilecram_assets::picture::Picture;
use tilecram_testkit::clips::*;
use tilecram_testkit::scratch;

use crate::harness::{Game, PLAY, TIMER};
use crate::{clip, figure, wrong_frames};

const MANIFEST: &str = r#"
version = 1
target = "gb"
asm = "sdas"

[scene.a]
input = "a"
effort = 1
bank = 2
interrupt-cycles = 500
cue = ["end@39"]

[scene.b]
input = "b"
effort = 1
bank = 3
interrupt-cycles = 900
reserve = "sprites=4,palettes=1"
loop = 4
"#;

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn two_unlike_scenes_play_in_turn() {
    let a = clip(40, |frame| side_scroller(frame, [GREYS; 4]));
    let b = clip(20, |frame| Grid::from_fn(SCREEN, |x, y| texture(1, 30, GREYS, (x, y + frame))));
    let scratch = scratch!();
    for (name, frames) in [("a", &a), ("b", &b)] {
        for (number, frame) in frames.iter().enumerate() {
            scratch.write(&format!("{name}/{number}.png"), Picture::Direct(frame.clone()).to_png());
        }
    }
    scratch.write("tilecram.toml", MANIFEST);
    let summary = scratch.run("tilecram build --json").json();
    assert_eq!(summary["shared"][0]["users"], 2, "{summary}");
    assert!(figure(&summary, "/ram") + figure(&summary, "/zp") <= 2048, "{summary}");

    let main = format!("call first\n {}\nfirst: {PLAY}", PLAY.replace("a_", "b_"));
    let game = Game { interrupts: TIMER, cycles: 500, main: &main, ..Game::default() };
    let rom = game.link(&scratch, "gb", &["build/shared", "build/bank2", "build/bank3"]);
    let passes = Vec::from_iter(b.iter().chain(b[4..].iter().cycle().take(70)).cloned());
    assert_eq!([a, passes].map(|frames| wrong_frames(&rom, "gb", &frames)), [[0; 0]; 2]);
}

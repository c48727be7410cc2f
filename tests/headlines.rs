//! The kinds of size that the README quotes must not get worse on the project's own samples.

use tilecram_testkit::{repository, scratch};

/// Each command, and its total with the decoder. Lower a figure when it improves.
const SIZES: [(&str, u64); 8] = [
    ("map sample/world.tmx --screen 16x12 --target zx --effort 1", 1189),
    ("map sample/world.tmx --screen 16x12 --target zx --effort 1 --max-cycles 48000", 1292),
    ("map platformer/levels.tmx --screen 16x12 --target nes --effort 1", 956),
    ("gfx sample/tiles.png --target gb --compress", 942),
    ("gfx sample/tiles.png --target sms --compress", 894),
    ("gfx translation/english.png --target gb --draw", 715),
    ("scene games/cutscene/title.gif --target gb --effort 1", 2565),
    ("compress sample/tiles.tsx --codec zx0 --target z80", 359),
];

#[test]
fn no_headline_size_grows() {
    let scratch = scratch!();
    scratch.copy(repository("examples"), ".");
    for (command, most) in SIZES {
        let summary = scratch.run(&format!("tilecram {command} -o out --json")).json();
        let bytes = summary["bytes"]["total"].as_u64().unwrap();
        assert!(bytes <= most, "`{command}` takes {bytes} bytes, and took {most}");
    }
}

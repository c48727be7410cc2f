//! `init`, and then `build`.

use tilecram_assets::Size;
use tilecram_testkit::machines::play;
use tilecram_testkit::scratch;

use crate::{CELL, as_drawn, for_targets, world};

for_targets!(the_sample_builds_a_report_and_a_demo_that_boots: zx, cpc, msx, sms, nes, gb, gbc);
fn the_sample_builds_a_report_and_a_demo_that_boots(target: &str) {
    let scratch = scratch!();
    let sample = scratch.run(&format!("tilecram init . --target {target} --json")).json();
    scratch.write("tilecram.toml", format!("effort = 1\n{}", scratch.text("tilecram.toml")));
    let built = scratch.run("tilecram build");
    assert_eq!(built.stderr, "");
    built.succeeds();
    assert!(scratch.text("build/report.html").contains("Sample game"));

    let screens = play(target, &scratch.read(sample["demo"].as_str().unwrap()), &[], 70);
    let (width, height) = if target.starts_with("gb") { (10, 9) } else { (16, 12) };
    let room = world().crop(0, 0, Size::new(width * CELL, height * CELL));
    screens[0].must_show(&as_drawn(target, &room), "the first room");
}

// A `build.rs` that packs a game's rooms whenever their map changes.

use std::env;
use std::error::Error;

const WORLD: &str = "examples/sample/world.tmx";

fn main() -> Result<(), Box<dyn Error>> {
    let prefix = format!("{}/rooms", env::var("OUT_DIR")?);
    let flags = ["--screen", "16x12", "--target", "nes", "--codec", "tokens", "-o", &prefix];
    let summary = tilecram::run(["map", WORLD].into_iter().chain(flags))?;
    summary.warnings().for_each(|warning| println!("cargo::warning={warning}"));
    println!("cargo::rerun-if-changed={WORLD}");
    Ok(())
}

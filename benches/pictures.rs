//! Palettes, tiles, packed sizes and times of `tilecram gfx` on the corpus.
//!
//! `cargo bench --bench pictures -- CORPUS`

use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;
use tilecram_testkit::{Ran, scratch};

const ART: [&str; 8] = [
    "gb_cave",
    "gb_town",
    "gbc_gus",
    "gbc_overworld",
    "gbc_parallax",
    "gbc_town",
    "nes_gus_bg",
    "nes_gus_portrait",
];
const PHOTOS: [&str; 4] =
    ["photo_astronaut.png", "photo_cat.png", "photo_coffee.png", "photo_andrews.bmp"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corpus = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let images =
        PathBuf::from(corpus.ok_or("name the corpus folder")?).join("images").canonicalize()?;
    let scratch = scratch!();
    let gfx = |file: &str, flags: &str| {
        let mut command = scratch.command("tilecram");
        command.arg("gfx").arg(images.join(file)).args(["-o", "out", "--json", "--target"]);
        let start = Instant::now();
        let summary = Ran::from(command.args(flags.split(' '))).json();
        let seconds = start.elapsed().as_secs_f64();
        let keys = ["palettes", "tiles", "psnr"].into_iter().filter(|&key| !summary[key].is_null());
        let figures: String = keys.map(|key| format!(" {} {key},", summary[key])).collect();
        println!("{file:22}{flags:26}{figures} {seconds:.3} s");
        summary
    };

    let (mut packed, mut lz, mut plain) = (0, 0, 0);
    for name in ART {
        let (file, target) = (format!("{name}.png"), name.split('_').next().unwrap_or(name));
        gfx(&file, target);
        gfx(&file, &format!("{target} --minimize tiles"));
        let summary = gfx(&file, &format!("{target} --compress"));
        let least = |wanted: fn(&str) -> bool| {
            let all = summary["candidates"].as_array().into_iter().flatten();
            let some = all.filter(|one: &&Value| one["pipeline"].as_str().is_some_and(wanted));
            some.filter_map(|one| one["bytes"]["total"].as_u64()).min().unwrap_or(0)
        };
        packed += least(|_| true);
        lz += least(|pipeline| !pipeline.ends_with("pixels"));
        plain += least(|pipeline| pipeline == "zx0");
    }
    for file in ["gba_village.bmp", "gba_land.bmp"] {
        gfx(file, "gba --backdrop top-left");
    }
    for file in PHOTOS {
        gfx(file, "gbc --lossy");
    }
    println!("tiles and decoders: {packed} bytes, {lz} without pixels, {plain} as plain ZX0");
    Ok(())
}

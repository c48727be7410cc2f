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
/// For the Master System, which they do not all fit without `--lossy`.
const SIXTEEN_COLOURS: [&str; 4] =
    ["gba_land.bmp", "gba_mountain.bmp", "gba_village.bmp", "sms_logo.png"];
const PHOTOS: [&str; 4] =
    ["photo_astronaut.png", "photo_cat.png", "photo_coffee.png", "photo_andrews.bmp"];

/// One picture's tiles and their decoder, in bytes.
struct Packed {
    least: u64,
    /// Without the slow `pixels` stage.
    quick: u64,
    zx0: u64,
}

impl Packed {
    fn of(summary: &Value) -> Self {
        let least = |wanted: fn(&str) -> bool| {
            let all = summary["candidates"].as_array().into_iter().flatten();
            let some = all.filter(|one: &&Value| one["pipeline"].as_str().is_some_and(wanted));
            some.filter_map(|one| one["bytes"]["total"].as_u64()).min().expect("such a candidate")
        };
        Self {
            least: least(|_| true),
            quick: least(|pipeline| !pipeline.ends_with("pixels")),
            zx0: least(|pipeline| pipeline == "zx0"),
        }
    }

    fn print(kind: &str, all: &[Self]) {
        let line = |what: &str, bytes: fn(&Self) -> u64| {
            let ratios = all.iter().map(|one| bytes(one) as f64 / one.zx0 as f64);
            let mean = (ratios.clone().map(f64::ln).sum::<f64>() / all.len() as f64).exp();
            let (low, high) = (ratios.clone().fold(f64::MAX, f64::min), ratios.fold(0.0, f64::max));
            let total: u64 = all.iter().map(bytes).sum();
            println!(
                "{kind} tiles {what}: {total} bytes, {mean:.2} of ZX0 ({low:.2} to {high:.2})"
            );
        };
        line("packed", |one| one.least);
        line("without pixels", |one| one.quick);
        line("as plain ZX0", |one| one.zx0);
    }
}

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

    let (mut four, mut sixteen, mut tiles) = (Vec::new(), Vec::new(), [0, 0]);
    for name in ART {
        let (file, target) = (format!("{name}.png"), name.split('_').next().unwrap_or(name));
        for (total, flags) in tiles.iter_mut().zip(["", " --minimize tiles"]) {
            *total += gfx(&file, &format!("{target}{flags}"))["tiles"].as_u64().unwrap_or(0);
        }
        four.push(Packed::of(&gfx(&file, &format!("{target} --compress"))));
    }
    for file in SIXTEEN_COLOURS {
        sixteen.push(Packed::of(&gfx(file, "sms --lossy --compress")));
    }
    for file in ["gba_village.bmp", "gba_land.bmp"] {
        gfx(file, "gba --backdrop top-left");
    }
    for file in PHOTOS {
        gfx(file, "gbc --lossy");
    }
    println!("four-colour art: {} tiles, or {} with --minimize tiles", tiles[0], tiles[1]);
    Packed::print("four-colour", &four);
    Packed::print("16-colour", &sixteen);
    Ok(())
}

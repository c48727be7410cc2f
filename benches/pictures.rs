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

/// Each row of the table of size against speed, and the endings of the pipelines that it may choose from.
const ROWS: [(&str, &[&str]); 4] = [
    ("LZ", &["zx0", "aplib", "nrv2b", "nrv2d", "nrv2e"]),
    ("rice", &["rice"]),
    ("pixels", &["pixels"]),
    ("the default", &[""]),
];

/// The bytes, with the decoder, and the cycles a tile of the smallest candidate whose pipeline is `wanted`.
fn smallest(summary: &Value, wanted: impl Fn(&str) -> bool) -> Option<(f64, f64)> {
    let mut all = summary["candidates"].as_array()?.iter();
    let one = all.find(|one| one["pipeline"].as_str().is_some_and(&wanted))?;
    Some((
        one["bytes"]["total"].as_f64()?,
        one["cycles"]["worst"].as_f64()? / summary["tiles"].as_f64()?,
    ))
}

fn size_against_speed(kind: &str, summaries: &[Value]) {
    let row = |name: &str, wanted: &dyn Fn(&str) -> bool| {
        let against_zx0 = |summary| {
            let (bytes, cycles) = smallest(summary, wanted)?;
            Some([bytes / smallest(summary, |pipeline| pipeline == "zx0")?.0, cycles])
        };
        let all = summaries.iter().map(against_zx0).collect::<Option<Vec<_>>>()?;
        let mean = |side: usize| {
            (all.iter().map(|one| one[side].ln()).sum::<f64>() / all.len() as f64).exp()
        };
        println!("{kind:10}{name:12}{:.2} of ZX0, {:.0} cycles a tile", mean(0), mean(1));
        Some(())
    };
    row("plain ZX0", &|pipeline| pipeline == "zx0");
    for (name, endings) in ROWS {
        row(name, &|pipeline| endings.iter().any(|ending| pipeline.ends_with(ending)));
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

    let (mut game_boy, mut nes, mut tiles) = (Vec::new(), Vec::new(), [0, 0]);
    for name in ART {
        let (file, target) = (format!("{name}.png"), name.split('_').next().unwrap_or(name));
        for (total, flags) in tiles.iter_mut().zip(["", " --minimize tiles"]) {
            *total += gfx(&file, &format!("{target}{flags}"))["tiles"].as_u64().unwrap_or(0);
        }
        let group = if target == "nes" { &mut nes } else { &mut game_boy };
        group.push(gfx(&file, &format!("{target} --compress")));
    }
    let sixteen = SIXTEEN_COLOURS.map(|file| gfx(file, "sms --lossy --compress"));
    for file in ["gba_village.bmp", "gba_land.bmp"] {
        gfx(file, "gba --backdrop top-left");
    }
    for file in PHOTOS {
        gfx(file, "gbc --lossy");
    }
    println!("four-colour art: {} tiles, or {} with --minimize tiles", tiles[0], tiles[1]);
    size_against_speed("Game Boy", &game_boy);
    size_against_speed("NES", &nes);
    size_against_speed("sms", &sixteen);
    Ok(())
}

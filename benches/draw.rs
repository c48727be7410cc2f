//! The time that `map --draw` takes to show a decoded screen, and the sizes of `gfx --draw`.
//!
//! `cargo bench --bench draw -- CORPUS`

use std::error::Error;
use std::path::{Path, PathBuf};

use tilecram::Target;
use tilecram_testkit::{Ran, repository, scratch};

/// A whole display of the sample's cells, which are 16x16.
const SCREENS: [(Target, &str); 7] = [
    (Target::Nes, "16x15"),
    (Target::Gb, "10x9"),
    (Target::Gbc, "10x9"),
    (Target::Sms, "16x12"),
    (Target::Msx, "16x12"),
    (Target::Zx, "16x12"),
    (Target::Cpc, "20x12"),
];
const PICTURES: [(&str, Target); 6] = [
    ("images/gbc_gus.png", Target::Gbc),
    ("images/nes_gus_bg.png", Target::Nes),
    ("images/nes_gus_portrait.png", Target::Nes),
    ("images/sms_logo.png", Target::Sms),
    ("editors/castaway-zx/loading.png", Target::Zx),
    ("editors/castaway-zx/loading.png", Target::Msx),
];

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let corpus = PathBuf::from(corpus.ok_or("name the corpus folder")?).canonicalize()?;
    let scratch = scratch!();
    let run = |words: &str, file: &Path, target: Target| {
        let mut command = scratch.command("tilecram");
        command.args(words.split(' ')).arg(file);
        Ran::from(command.args(["--draw", "--json", "-o", "out", "--target", target.name()])).json()
    };
    let frames = |cycles: &serde_json::Value, target: Target| {
        cycles.as_f64().unwrap_or(f64::NAN) / target.cycles_per_frame().unwrap_or(1) as f64
    };

    println!("target  cells   frames for show  cycles for put  bytes of both and the tables");
    let sample = SCREENS.map(|(target, screen)| {
        (
            target,
            "16x16",
            format!("--screen {screen} --pad 0"),
            repository("examples/sample/world.tmx"),
        )
    });
    let small = PICTURES[..2]
        .iter()
        .map(|&(file, target)| (target, "8x8", "--cell 8x8".into(), corpus.join(file)));
    for (target, cell, flags, file) in sample.into_iter().chain(small) {
        let draw = &run(&format!("map --codec zx0 {flags}"), &file, target)["draw"];
        let (show, put) = (frames(&draw["show_cycles"], target), draw["put_cycles"].to_string());
        println!("{target:8}{cell:8}{show:15.2}{put:>16}  {}", draw["bytes"]["total"]);
    }
    println!("\npicture                           target  bytes  frames");
    for (file, target) in PICTURES {
        let summary = run("gfx", &corpus.join(file), target);
        let (bytes, time) =
            (&summary["bytes"]["total"], frames(&summary["cycles"]["worst"], target));
        println!("{file:34}{target:8}{:>5}{time:8.0}  {}", bytes.to_string(), summary["pipeline"]);
    }
    Ok(())
}

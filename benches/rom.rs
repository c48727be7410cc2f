//! What `rom scan` finds in binaries with planted pictures, and how long it and `bnk add` take.
//!
//! `cargo bench --bench rom [-- FIRST_SEED [FOLDER]]`. The last binary and its contact sheet are copied to the folder.

#[path = "../tests/rom/planted.rs"]
mod planted;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::time::Instant;

use serde_json::Value;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::{Scratch, scratch};

const FILES: u64 = 3;
const LENGTH: usize = 1 << 20;

/// The command's JSON summary, and the seconds that it took.
fn timed(scratch: &Scratch, line: &str) -> (Value, f64) {
    let start = Instant::now();
    (scratch.run(&format!("{line} --json")).json(), start.elapsed().as_secs_f64())
}

fn scan(scratch: &Scratch, file: &[u8]) -> (Vec<Value>, f64) {
    scratch.write("game.bin", file);
    let (summary, seconds) =
        timed(scratch, "tilecram rom scan game.bin -o found --top 4096 --force");
    (summary["finds"].as_array().cloned().unwrap_or_default(), seconds)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let first = words.next().map_or(Ok(100), |word| word.parse())?;
    let scratch = scratch!();
    let mut counts = BTreeMap::<&str, [usize; 4]>::new();
    for seed in first..first + FILES {
        let (file, planted) = planted::binary(seed, LENGTH, 3);
        let (finds, seconds) = scan(&scratch, &file);
        for plant in &planted {
            let checks = [
                planted::Planted::is_near,
                planted::Planted::is_exactly,
                planted::Planted::is_pictured,
            ];
            let [near, exact, pictured] =
                checks.map(|check| finds.iter().any(|find| check(plant, find)));
            let row = counts.entry(plant.format.map_or("TIM", |format| format.name())).or_default();
            row.iter_mut()
                .zip([true, near, exact, pictured])
                .for_each(|(count, yes)| *count += usize::from(yes));
        }
        // Some of what lies between the plants is raw tiles, which are rightly found.
        let streams = Vec::from_iter(finds.iter().filter(|find| find["codec"] != "raw"));
        let others = streams.iter().filter(|find| !planted.iter().any(|plant| plant.is_near(find)));
        println!(
            "seed {seed}: {seconds:.2} s, {} streams, {} of them false or partial",
            streams.len(),
            others.count()
        );
    }
    println!("format      planted  found  exact  with layout and width");
    for (name, [planted, near, exact, pictured]) in counts {
        println!("{name:12}{planted:7}{near:7}{exact:7}{pictured:7}");
    }
    if let Some(folder) = words.next() {
        for name in ["game.bin", "found.png", "found.toml"] {
            fs::copy(scratch.path(name), format!("{folder}/{name}"))?;
        }
    }
    for (name, file) in [
        ("nothing planted", planted::binary(first, LENGTH, 0).0),
        ("a repeating pattern", [1, 2, 3, 4].repeat(LENGTH / 4)),
    ] {
        let (finds, seconds) = scan(&scratch, &file);
        println!("{name}: {seconds:.2} s, {} finds", finds.len());
    }
    add_bitmaps(&scratch)
}

fn add_bitmaps(scratch: &Scratch) -> Result<(), Box<dyn Error>> {
    let (size, mut random) = (Size::new(4096, 4096), fastrand::Rng::with_seed(0));
    let palette = Vec::from_iter((0..=255).map(|level| Rgba::opaque(level, level, 0)));
    let tiles = Grid::from_fn(size, |x, y| (x / 8 * 7 + y / 8) as u8);
    for (name, pixels) in [("tiles", tiles), ("noise", Grid::from_fn(size, |_, _| random.u8(..)))] {
        let indexed = Picture::Indexed { pixels, palette: palette.clone() };
        for (bits, picture) in [(24, Picture::Direct(indexed.to_rgba())), (8, indexed)] {
            scratch.write("big.bmp", picture.to_bmp());
            let (_, seconds) = timed(scratch, "tilecram bnk add big.bnk big.bmp");
            fs::remove_file(scratch.path("big.bnk"))?;
            println!("bnk add, {size} of {name} at {bits} bits: {seconds:.2} s");
        }
    }
    Ok(())
}

//! How long `build` takes on the corpus's map sets and Game Boy pictures, and whether two builds are identical.
//!
//! `cargo bench --bench build -- CORPUS [FOLDER]`. The project is copied to the folder afterwards.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use serde_json::Value;
use tilecram_testkit::{Scratch, scratch};

/// The largest picture's maps alone are over 16 KB.
const PICTURES: &str = "
[picture.art]
each = 'images/gb*.png'
compress = true

[banks]
size = 0x8000
";

/// With the names of its map sets.
fn project(corpus: &Path) -> Result<(Scratch, Vec<String>), Box<dyn Error>> {
    let (scratch, mut names) = (scratch!(), Vec::new());
    let mut manifest = String::from("version = 1\ntarget = 'gbc'\ntitle = 'The corpus'\n");
    for row in fs::read_to_string(corpus.join("maps/baseline.tsv"))?.lines().skip(1) {
        let [name, width, height, ..] = Vec::from_iter(row.split('\t'))[..] else { continue };
        manifest +=
            &format!("\n[map.{name}]\ninput = 'maps/{name}.bin'\nsize = '{width}x{height}'\n");
        names.push(name.into());
    }
    for folder in ["maps", "images"] {
        scratch.copy(corpus.join(folder), folder);
    }
    scratch.write("tilecram.toml", manifest + PICTURES);
    Ok((scratch, names))
}

/// The summary, and the milliseconds.
fn build(scratch: &Scratch) -> (Value, u128) {
    let start = Instant::now();
    (scratch.run("tilecram build --json").json(), start.elapsed().as_millis())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let corpus = words.next().ok_or("name the corpus folder")?;
    let ((one, names), (other, _)) = (project(corpus.as_ref())?, project(corpus.as_ref())?);
    let ((summary, first), _) = (build(&one), build(&other));
    let files = summary["files"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let different = Vec::from_iter(files.filter(|name| one.read(name) != other.read(name)));
    println!(
        "clean: {first} ms, {} bytes; a second differs in {different:?}",
        summary["bytes"]["total"]
    );
    fs::remove_dir_all(other.path("build"))?;
    println!("from the lock alone: {} ms", build(&other).1);
    let mut idle = [(); 9].map(|()| build(&one).1);
    idle.sort_unstable();
    println!("no change: {} ms, the median of {}", idle[idle.len() / 2], idle.len());

    for name in names {
        let path = format!("maps/{name}.bin");
        let mut cells = one.read(&path);
        // Near the middle, a cell takes the tile beside it.
        let at = (cells.len() / 2..cells.len())
            .find(|&at| cells[at] != cells[at - 1])
            .ok_or("a blank map")?;
        cells[at] = cells[at - 1];
        one.write(&path, cells);
        let (summary, time) = build(&one);
        let row =
            summary["assets"].as_array().into_iter().flatten().find(|row| row["name"] == *name);
        let row = row.ok_or("a map is split")?;
        println!("one cell of {name:22}{time:6} ms  {} {}", row["work"], row["pipeline"]);
    }
    if let Some(folder) = words.next() {
        one.copy(one.path(""), &std::path::absolute(folder)?.display().to_string());
    }
    Ok(())
}

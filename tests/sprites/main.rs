//! `tilecram gfx --sprites`, as a user runs it.

mod art;
mod covers;
mod emulators;
mod engines;
mod refusals;
mod sizes;
mod software;
mod tables;

use serde_json::{Value, json};
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::{Disk, Scratch, scratch};

type Art = Grid<Rgba>;

/// A folder with `in.png`.
fn with(art: &Art) -> Scratch {
    let scratch = scratch!();
    scratch.write("in.png", Picture::Direct(art.clone()).to_png());
    scratch
}

/// The same, from white where `shows` and transparency elsewhere.
fn shape(width: usize, height: usize, shows: impl Fn(usize, usize) -> bool) -> Scratch {
    with(&Grid::from_fn(Size::new(width, height), |x, y| {
        if shows(x, y) { Rgba::WHITE } else { Rgba::CLEAR }
    }))
}

fn read(scratch: &Scratch, name: &str) -> Art {
    let art = Picture::read(&Disk, &scratch.path(name)).unwrap().into_rgba();
    art.map(|&pixel| if pixel.is_clear() { Rgba::CLEAR } else { pixel })
}

/// Converts to the prefix `out`, and gives the summary.
#[track_caller]
fn gfx(scratch: &Scratch, arguments: &str) -> Value {
    scratch.run(&format!("tilecram gfx {arguments} -o out --json")).json()
}

/// Converts `in.png`, which `--reverse` must then give back.
#[track_caller]
fn exactly(scratch: &Scratch, flags: &str) -> Value {
    let summary = gfx(scratch, &format!("in.png {flags}"));
    scratch.run("tilecram gfx --reverse out -o back.png").succeeds();
    assert!(read(scratch, "back.png") == read(scratch, "in.png"), "{flags}");
    summary
}

#[track_caller]
fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}

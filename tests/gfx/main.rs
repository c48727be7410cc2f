//! `tilecram gfx`, as a user runs it.

mod colours;
mod corpus;
mod fitting;
mod layouts;
mod native;
mod packing;
mod portable;
mod refusals;
mod tilesets;
mod warnings;

use std::path::Path;

use serde_json::Value;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::{Disk, Scratch, repository, scratch};

type Art = Grid<Rgba>;

fn sample() -> Scratch {
    let scratch = scratch!();
    scratch.copy(repository("examples/sample"), ".");
    scratch
}

/// A folder with `in.png`, whose pixels are given as `0xRRGGBB`.
fn drawing(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> u32) -> Scratch {
    let scratch = scratch!();
    let art = Grid::from_fn(Size::new(width, height), |x, y| Rgba::hex(pixel(x, y)));
    scratch.write("in.png", Picture::Direct(art).to_png());
    scratch
}

fn read(path: &Path) -> Art {
    let art = Picture::read(&Disk, path).unwrap().into_rgba();
    art.map(|&pixel| if pixel.is_clear() { Rgba::CLEAR } else { pixel })
}

/// Converts to the prefix `out`, and gives the summary.
#[track_caller]
fn gfx(scratch: &Scratch, arguments: &str) -> Value {
    scratch.run(&format!("tilecram gfx {arguments} -o out --json")).json()
}

/// What `--reverse` draws from the last conversion.
#[track_caller]
fn reversed(scratch: &Scratch) -> Art {
    scratch.run("tilecram gfx --reverse out -o back.png").succeeds();
    read(&scratch.path("back.png"))
}

/// Converts `file`, which `--reverse` must then give back.
#[track_caller]
fn exactly(scratch: &Scratch, file: &str, flags: &str) -> Value {
    let summary = gfx(scratch, &format!("{file} {flags}"));
    assert!(reversed(scratch) == read(&scratch.path(file)), "{file} {flags}");
    summary
}

/// What the conversion warns of.
#[track_caller]
fn warnings(scratch: &Scratch, arguments: &str) -> String {
    let ran = scratch.run(&format!("tilecram gfx {arguments} -o out"));
    let warnings = ran.stderr.clone();
    ran.succeeds();
    warnings
}

/// Writes an indexed picture.
fn indexed(
    scratch: &Scratch,
    name: &str,
    size: Size,
    palette: &[Rgba],
    index: impl FnMut(usize, usize) -> u8,
) {
    let pixels = Grid::from_fn(size, index);
    scratch.write(name, Picture::Indexed { pixels, palette: palette.to_vec() }.to_png());
}

#[track_caller]
fn number(value: &Value) -> u64 {
    value.as_u64().expect("a number")
}

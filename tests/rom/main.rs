//! `tilecram rom`, and the C decoders for its hooks.

mod c_decoders;
mod checksums;
mod colours;
mod commands;
mod discs;
mod hook;
mod lists;
mod maps;
mod moving;
mod patches;
mod planted;
mod refusals;
mod round_trips;
mod scan;
mod sheets;
mod tims;
mod translation;

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_codec::Effort;
use tilecram_codec::stream::Format;
use tilecram_testkit::{Disk, Scratch, scratch};

/// The slot in [`game`].
const TITLE: &str = "--at 0x200 --size 64x48 --pixels ps1-15 --codec rle-flag";

fn pack(codec: &str, data: &[u8]) -> Vec<u8> {
    codec.parse::<Format>().unwrap().compress(data, Effort::default()).unwrap()
}

fn words(codes: impl IntoIterator<Item = u16>) -> Vec<u8> {
    codes.into_iter().flat_map(u16::to_le_bytes).collect()
}

/// Squares of transparency, opaque black, red and semi-transparent green.
fn title() -> Vec<u8> {
    let codes = [0, 0x8000, 0x001F, 0x83E0];
    words(Size::new(64, 48).positions().map(|(x, y)| codes[(x / 8 + y / 8) % 4]))
}

/// A folder with `game.bin`, and its 1,152-byte title extracted to `title.png`.
fn game() -> Scratch {
    let scratch = scratch!();
    scratch.write(
        "game.bin",
        [vec![0xEE; 0x200], pack("rle-flag:unit=2", &title()), vec![0xDD; 4000]].concat(),
    );
    scratch.run(&format!("tilecram rom extract game.bin {TITLE} -o title.png")).succeeds();
    scratch
}

fn picture(scratch: &Scratch, name: &str) -> Picture {
    Picture::read(&Disk, &scratch.path(name)).unwrap()
}

/// Saves the picture again as RGBA, after `change`.
fn paint(scratch: &Scratch, name: &str, change: impl FnOnce(&mut Grid<Rgba>)) {
    let mut pixels = picture(scratch, name).into_rgba();
    change(&mut pixels);
    scratch.write(name, Picture::Direct(pixels).to_png());
}

#[track_caller]
fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{part:?} is not in: {message}");
}

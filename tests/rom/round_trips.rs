//! Extract, edit and insert.

use rayon::prelude::*;
use tilecram_codec::stream::{Extent, Unit};
use tilecram_gfx::PixelLayout;

use super::*;

/// Runs of random lengths, so that every kind of packet turns up.
fn random_bytes(random: &mut fastrand::Rng, length: usize) -> Vec<u8> {
    let longest = 4 + length / 32;
    let runs = std::iter::repeat_with(|| {
        vec![random.u8(..); if random.bool() { 1 } else { random.usize(1..longest) }]
    });
    runs.flatten().take(length).collect()
}

fn round_trip(layout: PixelLayout, format: Option<Format>, seed: u64) {
    let (scratch, mut random) = (scratch!(), fastrand::Rng::with_seed(seed));
    let mut side = || if layout.is_tiled() { 8 * random.usize(1..4) } else { random.usize(1..30) };
    let size = layout.screen().unwrap_or(Size::new(side(), side()));
    let data = random_bytes(&mut random, layout.byte_length(size).unwrap());
    if format.is_some_and(|format| !data.len().is_multiple_of(format.block())) {
        return;
    }
    let format = format.map(|format| format.settled([data.as_slice()]));
    let codec = format.map_or("raw".into(), |format| format.to_string());
    let unit = if layout.is_direct() { Unit::Word } else { Unit::Byte };
    let format = format.map(|format| format.with_unit(unit).unwrap_or(format));
    let stream =
        format.map_or(data.clone(), |format| format.compress(&data, Effort::LEAST).unwrap());
    let (at, room) = (random.usize(..100), stream.len() + 100);
    let old = [random_bytes(&mut random, at), stream, random_bytes(&mut random, 120)].concat();
    scratch.write("old.bin", &old);

    let slot = format!("--at {at} --size {size} --pixels {} --codec {codec}", layout.name);
    scratch.run(&format!("tilecram rom extract old.bin {slot} -o a.png")).succeeds();
    scratch.run(&format!("tilecram rom insert old.bin a.png {slot} -o same.bin")).succeeds();
    assert_eq!(scratch.read("same.bin"), old, "{slot}");

    let (mut edited, mut values) =
        (picture(&scratch, "a.png"), layout.decode(&data, size).unwrap());
    for _ in 0..3 {
        let place = (random.usize(..size.width), random.usize(..size.height));
        let value = random.u16(..) >> (16 - layout.bits);
        match &mut edited {
            Picture::Indexed { pixels, .. } => {
                (pixels[place], values[place]) = (value as u8, value)
            }
            Picture::Direct(pixels) => {
                // Where bit 15 is no part of the colour, it stays.
                let unseen = if layout == PixelLayout::PS1_15 { 0 } else { 0x8000 };
                (pixels[place], values[place]) =
                    (layout.colours.decode(value), value & !unseen | values[place] & unseen);
            }
        }
    }
    scratch.write("a.png", edited.to_png());
    scratch
        .run(&format!("tilecram rom insert old.bin a.png {slot} --room {room} -o new.bin"))
        .succeeds();
    let (new, mut expected) = (scratch.read("new.bin"), data.clone());
    layout.encode_over(&values, &mut expected).unwrap();
    let unpacked = format.map_or_else(
        || new[at..][..data.len()].to_vec(),
        |format| format.decompress(&new[at..], Extent::Exactly(data.len())).unwrap().bytes,
    );
    assert_eq!(unpacked, expected, "{slot}");
    assert_eq!((&new[..at], &new[at + room..]), (&old[..at], &old[at + room..]), "{slot}");
}

#[test]
fn every_layout_and_every_codec() {
    let formats = || Format::ALL.map(Some).into_iter().chain([None]);
    let cases =
        PixelLayout::ALL.iter().flat_map(|&layout| formats().map(move |format| (layout, format)));
    // Each is in several of the pairs that this leaves.
    Vec::from_iter(cases.zip(0..).step_by(5))
        .into_par_iter()
        .for_each(|((layout, format), seed)| round_trip(layout, format, seed));
}

#[test]
fn an_unedited_picture_keeps_even_a_wasteful_stream() {
    let scratch = scratch!();
    let old = [1, 7, 1, 7, 1, 7, 1, 7];
    scratch.write("a.bin", old);
    let slot = "--at 0 --size 4x2 --pixels linear-8 --codec rle-flag";
    scratch.run(&format!("tilecram rom extract a.bin {slot} -o a.png")).succeeds();
    assert_says(
        &scratch.run(&format!("tilecram rom insert a.bin a.png {slot} -o b.bin")).succeeds(),
        "unchanged",
    );
    assert_eq!(scratch.read("b.bin"), old);
}

#[test]
fn runs_can_end_with_each_row() {
    let scratch = scratch!();
    scratch.write("a.bin", [0x84, 1, 2, 3, 4, 4, 9]);
    let slot = "--at 0 --size 4x2 --pixels linear-8 --codec rle-flag:bias=0 --per-row";
    scratch.run(&format!("tilecram rom extract a.bin {slot} -o a.png")).succeeds();
    paint(&scratch, "a.png", |pixels| pixels.cells_mut().fill(Rgba::hex(0x05_0505)));
    scratch.run(&format!("tilecram rom insert a.bin a.png {slot} --in-place")).succeeds();
    assert_eq!(scratch.read("a.bin"), [4, 5, 4, 5, 4, 4, 9]);
}

#[test]
fn bytes_around_the_pixels_stay_in_the_stream() {
    for (codec, length) in [("zx0", ""), ("rle-signed", "--length 16")] {
        let scratch = scratch!();
        scratch.write("a.bin", pack(codec, b"head12345678tail"));
        let slot = format!("--at 0 --size 4x2 --pixels linear-8 --codec {codec} --skip 4 {length}");
        scratch.run(&format!("tilecram rom extract a.bin {slot} -o a.png")).succeeds();
        paint(&scratch, "a.png", |pixels| pixels.cells_mut().fill(Rgba::hex(0x2E_2E2E)));
        scratch.run(&format!("tilecram rom insert a.bin a.png {slot} -o b.bin")).succeeds();
        let unpacked = codec
            .parse::<Format>()
            .unwrap()
            .decompress(&scratch.read("b.bin"), Extent::Exactly(16));
        assert_eq!(unpacked.unwrap().bytes, b"head........tail");
    }
}

#[test]
fn a_sheet_of_tiles_may_stop_in_its_last_row() {
    let scratch = scratch!();
    scratch.write("a.bin", pack("zx0", &[0x55; 3 * 16]));
    let slot = "--at 0 --size 16x16 --pixels gb --codec zx0";
    scratch.run(&format!("tilecram rom extract a.bin {slot} -o a.png")).succeeds();
    let insert = format!("tilecram rom insert a.bin a.png {slot} -o b.bin");
    assert_says(&scratch.run(&insert).succeeds(), "unchanged");
    paint(&scratch, "a.png", |pixels| pixels[(15, 15)] = Rgba::BLACK);
    assert_says(&scratch.run(&insert).fails(1), "drawn on past that");
}

/// Stripes that cost a run-length format dearly, and LZO little.
pub fn stripe(pixels: &mut Grid<Rgba>) {
    pixels.cells_mut()[..64].iter_mut().step_by(2).for_each(|pixel| *pixel = Rgba::WHITE);
}

#[test]
fn a_picture_that_is_too_big_goes_in_behind_a_tag() {
    let scratch = game();
    let old = scratch.read("game.bin");
    paint(&scratch, "title.png", stripe);
    let insert = format!("tilecram rom insert game.bin title.png {TITLE} -o new.bin");
    let error = scratch.run(&insert).fails(1);
    assert_says(&error, "1257 bytes as rle-flag:unit=2, which is 105 over the room of 1152");
    assert!(error.contains("  lzo1x") && !error.contains("rle-pairs"), "{error}");
    assert!(!scratch.path("new.bin").exists());
    scratch.run(&format!("{insert} --room 1256")).fails(1);
    scratch.run(&format!("{insert} --room 1257")).succeeds();

    let hook = "--as lzo1x --tag 004C5A4F";
    scratch.run(&format!("{insert} {hook}")).succeeds();
    let new = scratch.read("new.bin");
    assert_eq!(new[0x200..0x204], *b"\0LZO");
    assert!(Format::Lzo1x.measure(&new[0x204..], Extent::Exactly(64 * 48 * 2)).is_ok());
    assert_eq!(scratch.read("game.bin"), old);
    for (file, tagged) in [("game.bin", false), ("new.bin", true)] {
        let summary = scratch
            .run(&format!("tilecram rom extract {file} {TITLE} {hook} -o back.png --json"))
            .json();
        assert_eq!(summary["slots"][0]["tagged"], tagged);
        assert_eq!(picture(&scratch, "back.png") == picture(&scratch, "title.png"), tagged);
    }
    scratch
        .run(&format!("tilecram rom insert new.bin back.png {TITLE} {hook} -o again.bin"))
        .succeeds();
    assert_eq!(scratch.read("again.bin"), new);
}

#[test]
fn a_picture_can_move_to_free_space() {
    let scratch = game();
    let moved = TITLE.replace("0x200", "0x700").replace("rle-flag", "lzo1x");
    let insert = format!("tilecram rom insert game.bin title.png {moved} -o new.bin");
    scratch.run(&insert).fails(1);
    assert_says(&scratch.run(&format!("{insert} --room 500")).fails(0), "taken as free");
    scratch.run(&format!("tilecram rom extract new.bin {moved} -o back.png")).succeeds();
    assert_eq!(picture(&scratch, "back.png"), picture(&scratch, "title.png"));
}

//! Sprites for the Spectrum and the CPC.

use crate::art::{COLOURS, figures, sheet};
use crate::*;

/// Two transparent pixels, two black and four white, on two lines.
fn bar() -> Scratch {
    with(&Grid::from_fn(Size::new(8, 2), |x, _| {
        [Rgba::CLEAR, Rgba::BLACK, Rgba::WHITE, Rgba::WHITE][x / 2]
    }))
}

fn bytes(scratch: &Scratch, flags: &str) -> Vec<u8> {
    gfx(scratch, &format!("in.png --sprites --target {flags}"));
    scratch.read("out.tiles")
}

#[test]
fn a_mask_byte_comes_before_each_byte_of_pixels() {
    let scratch = bar();
    assert_eq!(bytes(&scratch, "zx"), [0x0F; 2]);
    assert_eq!(bytes(&scratch, "zx --mask"), [0xC0, 0x0F].repeat(2));
    assert_eq!(scratch.read("out.attr"), [0x47]);
    assert_eq!(bytes(&scratch, "zx --mask --backdrop FFFFFF"), [0xC0, 0x30].repeat(2));
    assert_eq!(
        bytes(&scratch, "cpc --mask --depth 2 --engine cpctelera"),
        [0xCC, 0, 0, 0xF0].repeat(2)
    );
    assert_eq!(
        bytes(&scratch, "cpc --mask --depth 4"),
        [0xFF, 0, 0, 0, 0, 0xC0, 0, 0xC0].repeat(2)
    );
    // With no mask, pen 0 is kept for transparency.
    assert_eq!(bytes(&scratch, "cpc"), [0x30, 0x0F].repeat(2));
}

#[test]
fn each_shifted_copy_is_further_right() {
    let copies = [
        [0xC0, 0x0F, 0xFF, 0],
        [0xF0, 0x03, 0x3F, 0xC0],
        [0xFC, 0, 0x0F, 0xF0],
        [0xFF, 0, 0x03, 0x3C],
    ];
    assert_eq!(bytes(&bar(), "zx --mask --shifts 4"), copies.map(|line| line.repeat(2)).concat());
    assert_eq!(bytes(&bar(), "zx --mask --shifts 1"), [0xC0, 0x0F].repeat(2));
}

#[test]
fn sp1_gets_columns_between_blank_lines() {
    let (scratch, blank) = (shape(16, 8, |x, _| x == 0 || x == 15), [0xFF, 0].repeat(8));
    let columns = [&blank[..], &[0x7F, 0x80].repeat(8), &blank, &[0xFE, 1].repeat(8), &blank];
    assert_eq!(bytes(&scratch, "zx --mask --engine sp1"), columns.concat());
    let symbols =
        &exactly(&scratch, "--sprites --target zx --mask --engine sp1 --org 0x8000")["symbols"];
    let first = &scratch.read("out.bin")[number(&symbols["frames"]) - 0x8000..][..2];
    assert_eq!(
        (first, &symbols["COLUMN_BYTES"]),
        (&(number(&symbols["tiles"]) as u16 + 16).to_le_bytes()[..], &json!(32))
    );
}

#[test]
fn frames_of_any_size_come_back() {
    for (flags, colours) in [
        ("zx --shifts 8", &[Rgba::WHITE, Rgba::BLACK][..]),
        ("zx --engine sp1 --compress --codec zx0 --effort 1", &[Rgba::BLACK]),
        ("cpc --shifts 4", &COLOURS[..4]),
        ("cpc --shifts 2 --demo demo", &COLOURS[..]),
    ] {
        let scratch = with(&sheet(&figures(3, Size::new(13, 11), colours)));
        assert_eq!(
            exactly(&scratch, &format!("--sprites 13x11 --mask --mirror --target {flags}"))["frames"],
            6
        );
    }
}

#[test]
fn kept_indices_are_the_pens_and_only_the_first_is_masked() {
    let (scratch, palette) = (scratch!(), [&[Rgba::CLEAR], &COLOURS[..3]].concat());
    let pixels = Grid::from_fn(Size::new(4, 1), |x, _| x as u8);
    scratch.write("in.png", Picture::Indexed { pixels, palette }.to_png());
    assert_eq!(bytes(&scratch, "cpc --mask --keep-indices"), [0x88, 0x53]);
}

//! Palettes, and what editors do to them.

use super::*;

const RED: Rgba = Rgba::hex(0xFF_0000);
const GREEN: Rgba = Rgba::hex(0x00_FF00);
const BLUE: Rgba = Rgba::hex(0x00_00FF);
const SLOT: &str = "--at 8 --size 4x1 --pixels linear-2 --palette-at 0";

/// Black, red, red again with a stray bit 15, and green; then one pixel of each.
fn small_game() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.bin", [words([0, 0x001F, 0x801F, 0x03E0]), vec![0b00_01_10_11]].concat());
    scratch.run(&format!("tilecram rom extract a.bin {SLOT} -o a.png")).succeeds();
    scratch
}

fn indexed(indices: [u8; 4], palette: &[Rgba]) -> Picture {
    Picture::Indexed { pixels: Grid::new(Size::new(4, 1), indices.into()), palette: palette.into() }
}

/// The palette's codes, the pixels and the warnings after inserting `picture`.
fn inserted(picture: Picture, flags: &str) -> (Vec<u8>, u8, String) {
    let scratch = small_game();
    scratch.write("a.png", picture.to_png());
    let warnings =
        scratch.run(&format!("tilecram rom insert a.bin a.png {SLOT} {flags} --in-place")).fails(0);
    let file = scratch.read("a.bin");
    (file[..8].to_vec(), file[8], warnings)
}

fn direct(colours: [Rgba; 4]) -> Picture {
    Picture::Direct(Grid::new(Size::new(4, 1), colours.into()))
}

#[test]
fn the_palette_comes_from_the_binary_a_file_or_is_grey() {
    let scratch = small_game();
    scratch.write("two.hex", "0000ff\n00ff00\n");
    let grey = [0, 0x55_5555, 0xAA_AAAA, 0xFF_FFFF].map(Rgba::hex);
    for (flags, palette) in [
        ("--palette-at 0", [Rgba::BLACK, RED, RED, GREEN]),
        ("--palette-at 0 --swap-red-blue", [Rgba::BLACK, BLUE, BLUE, GREEN]),
        (
            "--palette-at 6 --palette-size 1 --colour-format md",
            [Rgba::hex(0x24_0000), grey[1], grey[2], grey[3]],
        ),
        ("--palette two.hex", [BLUE, GREEN, grey[2], grey[3]]),
        ("", grey),
    ] {
        scratch
            .run(&format!(
                "tilecram rom extract a.bin --at 8 --size 4x1 --pixels linear-2 {flags} -o b.png"
            ))
            .succeeds();
        assert_eq!(picture(&scratch, "b.png"), indexed([0, 1, 2, 3], &palette), "{flags}");
    }
}

#[test]
fn a_picture_saved_as_rgb_keeps_the_indices_of_repeated_colours() {
    assert_eq!(inserted(direct([GREEN, RED, RED, Rgba::CLEAR]), "").1, 0b11_01_10_00);
}

#[test]
fn a_reordered_palette_is_matched_by_colour() {
    let (_, pixels, warnings) = inserted(indexed([0, 0, 1, 2], &[GREEN, RED, Rgba::BLACK]), "");
    assert_eq!(pixels, 0b11_11_10_00);
    assert_says(&warnings, "matched by colour");
}

#[test]
fn a_rebuilt_palette_gives_what_its_rgb_twin_does() {
    for picture in [
        // The two reds have been merged, and green painted over.
        indexed([0, 1, 1, 0], &[Rgba::BLACK, RED]),
        // The colours are numbered as first seen, which happens to give the old indices.
        indexed([0, 1, 2, 3], &[GREEN, RED, RED, Rgba::BLACK]),
        indexed([2, 1, 1, 0], &[GREEN, RED, Rgba::BLACK]),
    ] {
        let twin = inserted(Picture::Direct(picture.to_rgba()), "");
        let (palette, pixels, _) = inserted(picture, "");
        assert_eq!((palette, pixels), (twin.0, twin.1));
    }
    let sorted = indexed([2, 1, 1, 0], &[BLUE, RED, Rgba::BLACK]);
    let (palette, pixels, _) = inserted(sorted, "--write-palette");
    assert_eq!((palette, pixels), (words([0, 0x001F, 0x801F, 0x7C00]), 0b00_01_10_11));
}

#[test]
fn a_rebuilt_palette_with_other_colours_is_refused_unless_its_indices_are_asked_for() {
    let dimmed = [0x00_E000, 0xE0_0000, 0x10_1010].map(Rgba::hex);
    for palette in [[BLUE, RED, Rgba::BLACK], dimmed] {
        let (scratch, picture) = (small_game(), indexed([2, 1, 1, 0], &palette));
        scratch.write("a.png", picture.to_png());
        let error = scratch.run(&format!("tilecram rom insert a.bin a.png {SLOT} -o b")).fails(1);
        assert_says(&error, "palette seems to have been rebuilt");
        assert_eq!(inserted(picture, "--keep-indices").1, 0b10_01_01_00);
    }
}

#[test]
fn the_palette_changes_only_when_asked() {
    let recoloured = || indexed([0, 1, 2, 1], &[Rgba::BLACK, BLUE, RED, Rgba::BLACK]);
    let (palette, pixels, warnings) = inserted(recoloured(), "");
    assert_eq!((palette, pixels), (words([0, 0x001F, 0x801F, 0x03E0]), 0b00_01_10_01));
    assert_says(&warnings, "--write-palette");
    assert_eq!(
        inserted(recoloured(), "--write-palette"),
        (words([0, 0x7C00, 0x801F, 0x03E0]), pixels, String::new())
    );
}

#[test]
fn new_colours_take_the_entries_that_fell_out_of_use() {
    let (palette, pixels, _) =
        inserted(direct([Rgba::BLACK, BLUE, RED, Rgba::WHITE]), "--write-palette");
    assert_eq!((palette, pixels), (words([0, 0x7C00, 0x801F, 0x7FFF]), 0b00_01_10_11));
}

#[test]
fn colours_that_do_not_fit_are_refused() {
    let scratch = small_game();
    scratch.write("a.png", direct([RED, GREEN, BLUE, RED]).to_png());
    let insert = |flags| {
        scratch.run(&format!("tilecram rom insert a.bin a.png {SLOT} {flags} -o b.bin")).fails(1)
    };
    assert_says(&insert(""), "pixel (2, 0) is #0000FF, which is not in the slot's palette");
    assert_says(&insert("--write-palette --palette-size 1"), "more colours than the 1 of");
}

#[test]
fn bit_15_shows_as_alpha_and_its_loss_is_noticed() {
    let scratch = game();
    let shown = [0, 8, 16, 24].map(|x| picture(&scratch, "title.png").colour(x, 0));
    assert_eq!(shown, [Rgba::CLEAR, Rgba::BLACK, RED, Rgba { a: 0xC0, ..GREEN }]);
    paint(&scratch, "title.png", |pixels| {
        pixels.cells_mut().iter_mut().for_each(|pixel| pixel.a = 255)
    });
    let warnings =
        scratch.run(&format!("tilecram rom insert game.bin title.png {TITLE} -o new.bin")).fails(0);
    assert_says(&warnings, "saved without alpha");
}

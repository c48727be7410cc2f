//! `rom sheet`.

use super::*;

#[test]
fn every_tile_is_drawn_under_its_offset() {
    let (scratch, mut rom) = (scratch!(), vec![0; 0x8000]);
    rom[0x4110..0x4120].fill(0xFF);
    scratch.write("a.gb", rom);
    assert_eq!(scratch.run("tilecram rom sheet a.gb -o a.png --json").json()["tiles"], 2048);
    let sheet = picture(&scratch, "a.png").into_rgba();
    let black =
        Vec::from_iter(sheet.size().positions().filter(|&place| sheet[place] == Rgba::BLACK));
    // The second strip's second row and second tile, after two margins of four digits.
    assert_eq!((black.len(), black[0]), (64, (8 + 172 + 36 + 8, 16)));
    assert_ne!(sheet.crop(8, 8, Size::new(8, 10)), sheet.crop(180, 8, Size::new(8, 10)));
}

#[test]
fn a_file_of_no_machine_or_too_many_tiles_is_refused() {
    let scratch = scratch!();
    scratch.write("a.bin", vec![0; 5 << 20]);
    for (flags, status, message) in [
        ("", 2, "give --pixels"),
        ("--pixels ps1-4", 2, "not a layout in tiles"),
        ("--pixels msx", 1, "choose a part with --at and --length"),
        ("--pixels gb --at 0x4FFFFF", 1, "not one whole tile"),
    ] {
        assert_says(
            &scratch.run(&format!("tilecram rom sheet a.bin -o a.png {flags}")).fails(status),
            message,
        );
    }
}

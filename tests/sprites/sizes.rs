//! Hardware sprites over 8x8.

use tilecram::Target;

use crate::art::{COLOURS, figures, sheet};
use crate::*;

/// One sprite, in which each 8x8 tile has as many pixels as its place in rows, from 1.
fn counted_tiles(width: usize, height: usize) -> Scratch {
    shape(width, height, |x, y| y % 8 * 8 + x % 8 <= y / 8 * (width / 8) + x / 8)
}

#[test]
fn tiles_and_entries_are_as_each_chip_reads_them() {
    let grid = [&[1, 2][..], &[0; 14], &[3, 4], &[0; 14]].concat();
    for (target, (width, height), order, meta) in [
        ("msx", (16, 16), &[1, 3, 2, 4][..], &[1, 0, 0, 0, 15][..]),
        ("snes", (16, 16), &grid, &[1, 0, 0, 0, 0]),
        ("md", (24, 16), &[1, 4, 2, 5, 3, 6], &[0, 1, 0, 0, 0b1001, 0, 0, 0, 0, 0]),
        ("md", (8, 16), &[1, 2], &[0, 1, 0, 0, 0b0001, 0, 0, 0, 0, 0]),
        ("gba", (32, 16), &[1, 2, 3, 4, 5, 6, 7, 8], &[1, 0, 0, 0x40, 0, 0x80, 0, 0]),
        ("gba", (8, 32), &[1, 2, 3, 4], &[1, 0, 0, 0x80, 0, 0x40, 0, 0]),
    ] {
        let scratch = counted_tiles(width, height);
        exactly(&scratch, &format!("--target {target} --sprites --sprite-size {width}x{height}"));
        let tiles = scratch.read("out.tiles");
        let pixels = tiles
            .chunks(tiles.len() / order.len())
            .map(|tile| tile.iter().map(|byte| byte.count_ones()).sum::<u32>());
        assert_eq!(
            (&Vec::from_iter(pixels)[..], &scratch.read("out.meta")[..]),
            (order, meta),
            "{target}"
        );
    }
}

#[test]
fn every_size_comes_back() {
    let scratch = with(&sheet(&figures(2, Size::new(40, 36), &COLOURS[..2])));
    for (target, count) in
        [(Target::Msx, 2), (Target::Snes, 6), (Target::Md, 16), (Target::Gba, 12)]
    {
        let sizes = target.video.chip.sprite_sizes();
        assert_eq!(sizes.len(), count);
        for size in sizes.into_iter().filter(|size| size.area() > 64) {
            exactly(
                &scratch,
                &format!(
                    "--target {target} --sprites 40x36 --sprite-size {size} --mirror --origin centre"
                ),
            );
        }
    }
}

#[test]
fn a_file_of_tiles_keeps_its_bytes_and_lossy_meets_a_limit() {
    let scratch = with(&sheet(&figures(6, Size::new(24, 24), &COLOURS[..3])));
    let bytes = Vec::from_iter(0..=255);
    scratch.write("t.1bpp", &bytes);
    gfx(&scratch, "t.1bpp --target msx --sprites 16x16 --sprite-size 16x16");
    assert_eq!(scratch.read("out.tiles"), bytes);
    let flags = "in.png --target md --sprites 24x24 --sprite-size 24x24 --max-tiles 40";
    assert!(
        scratch
            .run(&format!("tilecram gfx {flags} -o out"))
            .fails(1)
            .contains("54 different tiles")
    );
    assert_eq!(gfx(&scratch, &format!("{flags} --lossy"))["tiles"], 36);
}

//! `--keep-tiles`, `--tileset`, `--tile-size` and fonts.

use crate::*;

const WITH_TILES: [&str; 10] = ["zx", "cpc", "msx", "sms", "nes", "gb", "gbc", "snes", "md", "gba"];

/// Whether a pixel of the tile called `mark` is set. The mark is its first row, and no tile is another's mirror image.
fn is_set(mark: usize, x: usize, y: usize) -> bool {
    y == 0 && mark >> (7 - x) & 1 == 1 || y == 7 && x < 3
}

/// Writes a sheet of black tiles with white marks.
fn sheet(scratch: &Scratch, name: &str, across: usize, marks: &[usize]) {
    let size = Size::new(8 * across, 8 * marks.len() / across);
    let index = |x: usize, y: usize| u8::from(is_set(marks[y / 8 * across + x / 8], x % 8, y % 8));
    indexed(scratch, name, size, &[Rgba::BLACK, Rgba::WHITE], index);
}

fn with_sheet(across: usize, marks: &[usize]) -> Scratch {
    let scratch = scratch!();
    sheet(&scratch, "in.png", across, marks);
    scratch
}

/// The first byte of each tile that was written.
fn marks(scratch: &Scratch, tile_bytes: usize) -> Vec<u8> {
    scratch.read("out.tiles").into_iter().step_by(tile_bytes).collect()
}

#[test]
fn kept_tiles_are_not_merged_on_any_machine() {
    let scratch = with_sheet(2, &[5, 5, 1, 5]);
    for target in WITH_TILES {
        let summary = exactly(&scratch, "in.png", &format!("--target {target} --keep-tiles"));
        assert!(summary["tiles"] == 4 && summary["keeps_numbers"][0] == true, "{target}");
        assert_eq!(
            gfx(&scratch, &format!("in.png --target {target} --tiled"))["keeps_numbers"][0],
            false
        );
    }
    assert_eq!(
        gfx(&scratch, "in.png --target nes --keep-tiles --base-tile 8")["keeps_numbers"][0],
        false
    );
    assert_eq!(scratch.read("out.map"), [8, 9, 10, 11]);
    assert_eq!(gfx(&with_sheet(2, &[4, 3, 2, 1]), "in.png --target nes")["keeps_numbers"][0], true);
}

#[test]
fn packing_does_not_move_kept_tiles() {
    let scratch = sample();
    let [plain, packed] = ["", "--compress --effort 1"].map(|flags| {
        exactly(&scratch, "tiles.png", &format!("--target nes --keep-tiles {flags}"));
        (scratch.read("out.tiles"), scratch.read("out.map"))
    });
    assert!(plain == packed && plain.1.iter().copied().eq(0..160));
}

#[test]
fn padding_is_numbered_and_a_new_column_is_warned_of() {
    let [short, narrow] = [(16, 12), (12, 16)]
        .map(|(width, height)| drawing(width, height, |x, _| x as u32 % 2 * 0xFFFFFF));
    let flags = "--target gb --keep-tiles --pad";
    assert_eq!(warnings(&short, &format!("in.png {flags}")), "");
    assert!(warnings(&narrow, &format!("in.png {flags}")).contains("padded last column"));
    assert_eq!(exactly(&short, "in.png", flags)["keeps_numbers"][0], true);
    assert_eq!(exactly(&narrow, "in.png", flags)["keeps_numbers"][0], false);
    assert_eq!(
        exactly(
            &drawing(24, 8, |_, _| 0),
            "in.png",
            "--target gb --tile-size 16x16 --keep-tiles --pad"
        )["tiles"],
        8
    );
}

#[test]
fn a_sheet_may_hold_more_than_a_map_can_name() {
    let scratch = with_sheet(16, &Vec::from_iter((0..512).map(|tile| tile % 251)));
    assert!(
        warnings(&scratch, "in.png --target nes --keep-tiles").contains("all 512 tiles are kept")
    );
    exactly(&scratch, "in.png", "--target nes --keep-tiles");
    assert!(marks(&scratch, 16).into_iter().eq((0..512).map(|tile| (tile % 251) as u8)));
    let refusal = |flags: &str| {
        scratch
            .run(&format!("tilecram gfx in.png --target nes --keep-tiles {flags} -o no"))
            .fails(1)
    };
    assert!(
        refusal("--max-tiles 33").contains("pixel (8, 16) in tile (1, 2): it would be tile 33")
    );
    assert!(refusal("--demo no.nes").contains("512 tiles"));

    let screen = with_sheet(32, &[7; 768]);
    assert_eq!(warnings(&screen, "in.png --target msx --keep-tiles"), "");
    assert_eq!(exactly(&screen, "in.png", "--target msx --keep-tiles")["tiles"], 768);
}

#[test]
fn large_tiles_come_in_each_order() {
    let scratch = with_sheet(4, &[1, 2, 1, 2, 3, 4, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    let order = |flags: &str| {
        exactly(&scratch, "in.png", &format!("--target nes {flags}"));
        marks(&scratch, 16)
    };
    assert_eq!(
        order("--keep-tiles --tile-size 16x16"),
        [1, 2, 3, 4, 1, 2, 3, 4, 5, 6, 9, 10, 7, 8, 11, 12]
    );
    assert_eq!(order("--keep-tiles --tile-size 8x16")[..6], [1, 3, 2, 4, 1, 3]);
    assert_eq!(
        order("--tile-size 16x16 --tile-order columns"),
        [1, 3, 2, 4, 5, 9, 6, 10, 7, 11, 8, 12]
    );
    assert_eq!(scratch.read("out.map")[..8], [0, 2, 0, 2, 1, 3, 1, 3]);
    let grid = order("--keep-tiles --tile-size 16x16 --tile-order grid");
    assert_eq!(grid, [1, 2, 1, 2, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0, 3, 4, 3, 4, 9, 10, 11, 12]);
    for size in ["12x8", "0x8", "512x8", "24x8 --tile-order grid"] {
        scratch.run(&format!("tilecram gfx in.png --target nes --tile-size {size} -o no")).fails(2);
    }
}

#[test]
fn kept_sprites_stay_on_their_grid() {
    let scratch = scratch!();
    // Two frames of 16x16. The top-right quarter of each is empty, and the other quarters differ in one pixel.
    let index = |x: usize, y: usize| {
        u8::from((x % 16 < 8 || y >= 8) && (x % 8, y % 8) == (x / 8 % 2 + y / 8 * 2, 0))
    };
    indexed(&scratch, "in.png", Size::new(32, 16), &[Rgba::CLEAR, Rgba::WHITE], index);
    for (target, bytes) in [("msx", 8), ("nes", 16)] {
        let flags = format!(
            "--target {target} --sprites 16x16 --keep-tiles --tile-size 16x16 --tile-order columns"
        );
        assert_eq!(exactly(&scratch, "in.png", &flags)["sprites"], 6);
        assert_eq!(marks(&scratch, bytes), [0x80, 0x20, 0, 0x10].repeat(2));
    }
    exactly(&scratch, "in.png", "--target nes --sprites 16x16 --sprite-size 8x16 --keep-tiles");
    assert_eq!(marks(&scratch, 16), [0x80, 0x20, 0, 0x10].repeat(2));
}

#[test]
fn pictures_are_numbered_by_a_tileset() {
    let scratch = with_sheet(2, &[3, 2, 2, 0]);
    sheet(&scratch, "tiles.png", 5, &[0, 1, 2, 3, 2]);
    for target in WITH_TILES {
        gfx(&scratch, &format!("tiles.png --target {target} --keep-tiles"));
        let alone = scratch.read("out.tiles");
        exactly(&scratch, "in.png", &format!("--target {target} --tileset tiles.png"));
        assert_eq!(scratch.read("out.tiles"), alone, "{target}");
        let mut map = scratch.read("out.map");
        map.retain(|&byte| byte != 0);
        assert_eq!(map, [3, 2, 2], "{target}");
    }
}

#[test]
fn a_tilesets_tiles_may_be_flipped_and_take_its_other_palettes() {
    let inks = [0xFF0000, 0x00FF00];
    let scratch = drawing(16, 8, |x, y| if is_set(2, 7 - x % 8, y) { inks[x / 8] } else { 0 });
    let palette = [0, inks[0], 0x0000FF, 0xFFFFFF, 0, inks[1], 0x0000FF, 0xFFFFFF].map(Rgba::hex);
    indexed(&scratch, "tiles.png", Size::new(16, 8), &palette, |x, y| {
        u8::from(is_set(1 + x / 8, x % 8, y))
    });
    exactly(&scratch, "in.png", "--target gbc --tileset tiles.png --keep-indices");
    assert_eq!((scratch.read("out.map"), scratch.read("out.attr")), (vec![1, 1], vec![0x20, 0x21]));
    scratch
        .run("tilecram gfx in.png --target gbc --tileset tiles.png --keep-indices --no-flips -o no")
        .fails(1);

    let scratch = drawing(16, 8, |x, y| if is_set(2, x % 8, y) { inks[x / 8] } else { 0 });
    indexed(&scratch, "tiles.png", Size::new(8, 8), &palette, |x, y| u8::from(is_set(2, x, y)));
    let error = scratch
        .run("tilecram gfx in.png --target nes --tileset tiles.png --keep-indices -o no")
        .fails(1);
    assert!(error.contains("not in one palette"), "{error}");
}

#[test]
fn a_cell_that_the_tileset_lacks_is_placed_and_marked() {
    let scratch = with_sheet(2, &[8, 8, 8, 9]);
    sheet(&scratch, "tiles.png", 2, &[0x70, 8]);
    let error = scratch.run("tilecram gfx in.png --target gb --tileset tiles.png -o out").fails(1);
    for part in ["in.png", "tiles.png lacks", "pixel (15, 8) in tile (1, 1)", "1 pixel from tile 1"]
    {
        assert!(error.contains(part), "{part} is not in {error}");
    }
    assert!(scratch.path("out.errors.png").exists() && !scratch.path("out.map").exists());
}

#[test]
fn a_fonts_bits_are_its_letters_on_every_machine() {
    let scratch = scratch!();
    let (black, white, clear) = (Rgba::BLACK, Rgba::WHITE, Rgba::CLEAR);
    // The first letter has more ink than paper, and the last is all ink.
    let rows = [0xFE, 0x10, 0x00, 0x00, 0x00, 0xFF];
    for palette in [[black, white], [white, black], [clear, black], [clear, white]] {
        indexed(&scratch, "in.png", Size::new(48, 8), &palette, |x, _| {
            rows[x / 8] >> (7 - x % 8) & 1
        });
        for target in WITH_TILES {
            let flags = format!("in.png --target {target} --depth 1 --keep-tiles");
            assert_eq!(warnings(&scratch, &flags), "");
            assert_eq!(
                scratch.read("out.tiles"),
                rows.map(|row| [row; 8]).concat(),
                "{target} {palette:?}"
            );
            assert!(
                palette[0] == clear || reversed(&scratch) == read(&scratch.path("in.png")),
                "{target}"
            );
        }
    }
}

#[test]
fn a_font_can_be_packed_and_shown() {
    let scratch = with_sheet(4, &[1, 2, 3, 4]);
    for target in ["nes", "gb", "gbc", "sms"] {
        gfx(&scratch, &format!("in.png --target {target} --backdrop 000000 --demo wide.{target}"));
        gfx(
            &scratch,
            &format!(
                "in.png --target {target} --depth 1 --keep-tiles --compress --effort 1 --demo font.{target}"
            ),
        );
        assert_eq!(marks(&scratch, 8), [1, 2, 3, 4]);
        assert!(
            scratch.read(&format!("font.{target}")) == scratch.read(&format!("wide.{target}")),
            "{target}"
        );
    }
}

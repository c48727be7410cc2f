//! What is written, against bytes worked out from each machine's specification.

use crate::*;

/// A black tile with a white top-left pixel, and then that tile turned half round.
fn dots() -> Scratch {
    drawing(16, 8, |x, y| if [(0, 0), (15, 7)].contains(&(x, y)) { 0xFFFFFF } else { 0 })
}

#[test]
fn map_entries_have_each_machines_fields() {
    let scratch = dots();
    for (target, palette, map, attr) in [
        ("gb", 0, &[5, 6][..], &[][..]),
        ("gbc", 3, &[5, 5], &[0x03, 0x63]),
        ("nes", 3, &[5, 6], &[0x03]),
        ("sms", 1, &[5, 0x08, 5, 0x0E], &[]),
        ("snes", 3, &[5, 0x0C, 5, 0xCC], &[]),
        ("md", 3, &[0x60, 5, 0x78, 5], &[]),
        ("gba", 3, &[5, 0x30, 5, 0x3C], &[]),
        ("zx", 0, &[5, 6], &[0x47, 0x47]),
        ("msx", 0, &[5, 6], &[0xF1; 16]),
    ] {
        let flags = format!("--target {target} --base-tile 5 --base-palette {palette}");
        let summary = exactly(&scratch, "in.png", &flags);
        assert_eq!(scratch.read("out.map"), map, "{target}");
        let has_attr = summary["parts"]["attr"].is_number();
        assert_eq!(if has_attr { scratch.read("out.attr") } else { vec![] }, attr, "{target}");
    }
}

#[test]
fn sprite_entries_have_each_machines_fields() {
    let scratch = drawing(8, 8, |x, y| if x == 7 || y == 7 { 0xFFFFFF } else { 0 });
    for (target, palette, meta) in [
        ("gb", 1, &[1, 0, 0, 6, 0x10][..]),
        ("gbc", 3, &[1, 0, 0, 6, 0x03]),
        ("nes", 3, &[1, 0, 6, 0x03, 0]),
        ("sms", 0, &[1, 0, 0, 6]),
        ("msx", 0, &[1, 0, 0, 6, 15]),
        ("snes", 3, &[1, 0, 0, 6, 0x06]),
        ("md", 3, &[0, 1, 0, 0, 0, 0, 0x60, 6, 0, 0]),
        ("gba", 3, &[1, 0, 0, 0, 0, 0, 6, 0x30]),
    ] {
        let flags = format!(
            "--sprites --transparent 000000 --target {target} --base-tile 6 --base-palette {palette}"
        );
        gfx(&scratch, &format!("in.png {flags}"));
        assert_eq!(scratch.read("out.meta"), meta, "{target}");
    }
}

#[test]
fn the_257th_colour_tile_is_in_bank_one() {
    let scratch = drawing(8 * 257, 8, |x, y| {
        let (tile, bit) = (x / 8, y * 8 + x % 8);
        // The full last row keeps a tile from being another's mirror image.
        if bit < 9 && tile >> bit & 1 == 1 || y == 7 && bit != 63 { 0xFFFFFF } else { 0 }
    });
    exactly(&scratch, "in.png", "--target gbc");
    assert_eq!(scratch.read("out.map")[255..], [255, 0]);
    assert_eq!(scratch.read("out.attr")[255..], [0, 8]);
}

#[test]
fn the_sample_comes_back_from_every_target() {
    let scratch = sample();
    for target in ["zx", "cpc", "msx", "sms", "nes", "gb", "gbc", "snes", "md", "gba", "ps1", "z80"]
    {
        exactly(&scratch, "tiles.png", &format!("--target {target}"));
    }
    assert_eq!(exactly(&scratch, "tiles.png", "--target gba --bitmap")["depth"], 2);
    assert_eq!(
        exactly(&scratch, "tiles.png", "--target gba --bitmap --depth 15")["parts"]["tiles"],
        20480
    );
}

#[test]
fn sprites_drop_what_is_empty_and_share_what_is_mirrored() {
    let scratch = sample();
    let [flipped, plain] = ["", "--no-flips"]
        .map(|flag| gfx(&scratch, &format!("sprites.png --target nes --sprites 16x16 {flag}")));
    assert_eq!((number(&flipped["frames"]), number(&flipped["sprites"])), (6, 20));
    assert!(number(&flipped["tiles"]) < number(&plain["tiles"]));
    let keyed = |pixel: &Rgba| Some(pixel.rgb()).filter(|&rgb| rgb != [0; 3] && !pixel.is_clear());
    assert!(reversed(&scratch).map(keyed) == read(&scratch.path("sprites.png")).map(keyed));

    let scratch = drawing(72, 8, |x, y| if x + y == 0 { 0 } else { 0xFFFFFF });
    let warning = scratch
        .run("tilecram gfx in.png --target nes --sprites --transparent top-left -o out")
        .stderr;
    assert!(warning.contains("has 9 sprites on line"), "{warning}");
}

#[test]
fn pictures_share_their_tiles() {
    let scratch = sample();
    let alone = gfx(&scratch, "tiles.png --target nes");
    scratch.copy(scratch.path("tiles.png"), "twin.png");
    assert_eq!(gfx(&scratch, "tiles.png twin.png --target nes")["tiles"], alone["tiles"]);
    assert!(scratch.text("out.asm").contains("out_map_twin:"));
}

#[test]
fn an_artists_own_order_of_colours_can_be_kept_or_given() {
    let scratch = scratch!();
    let palette = [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF].map(Rgba::hex).to_vec();
    let pixels = Grid::from_fn(Size::new(8, 8), |x, _| if x == 0 { 3 } else { 1 });
    scratch.write("in.png", Picture::Indexed { pixels, palette }.to_png());
    scratch.write("own.hex", "ff0000\r\n00ff00\r\n0000ff\r\nffffff\r\n");
    for flag in ["--keep-indices", "--palette own.hex"] {
        exactly(&scratch, "in.png", &format!("--target gbc {flag}"));
        assert_eq!(scratch.read("out.pal"), [0x1F, 0, 0xE0, 0x03, 0, 0x7C, 0xFF, 0x7F]);
        assert_eq!(scratch.read("out.tiles"), [0xFF, 0x80].repeat(8));
    }
}

#[test]
fn a_report_shows_the_pictures_and_their_tiles() {
    let scratch = sample();
    scratch.copy(scratch.path("tiles.png"), "a&b.png");
    for target in ["zx", "msx", "gbc", "gba"] {
        gfx(&scratch, &format!("a&b.png --target {target} --report out.html"));
        let page = scratch.text("out.html");
        let figures = page.split("Suggested edits").next().unwrap();
        assert!(page.contains("a&amp;b") && figures.matches("<img").count() == 2, "{target}");
    }
}

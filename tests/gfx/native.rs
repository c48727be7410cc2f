//! The machines' own files as input.

use crate::*;

fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(..)).collect()
}

fn with(name: &str, bytes: &[u8]) -> Scratch {
    let scratch = scratch!();
    scratch.write(name, bytes);
    scratch
}

/// With the header that a CPC's disc gives it.
fn on_disc(bytes: &[u8]) -> Vec<u8> {
    let mut header = [0; 128];
    header[1..12].copy_from_slice(b"TITLE   SCR");
    header[64..66].copy_from_slice(&(bytes.len() as u16).to_le_bytes());
    let sum: u16 = header.iter().map(|&byte| u16::from(byte)).sum();
    header[67..69].copy_from_slice(&sum.to_le_bytes());
    [&header, bytes, &[0x1A; 17]].concat()
}

#[test]
fn tiles_come_back_with_their_duplicates() {
    // A prime number of tiles, and then more than a map can name.
    for tiles in [[noise(16 * 7), vec![0; 16 * 3], noise(16 * 7)].concat(), noise(8192)] {
        for (name, targets) in [
            ("t.CHR", &["nes"][..]),
            ("t.2bpp", &["gb", "gbc", "snes"]),
            ("t.1bpp", &["zx", "cpc", "msx", "sms", "nes", "gb", "md"]),
        ] {
            let scratch = with(name, &tiles);
            for target in targets {
                gfx(&scratch, &format!("{name} --target {target}"));
                assert!(scratch.read("out.tiles") == tiles, "{name} on {target}");
                assert_eq!(
                    reversed(&scratch).size().area(),
                    tiles.len() * if name == "t.1bpp" { 8 } else { 4 }
                );
            }
        }
    }
}

#[test]
fn tiles_keep_their_bytes_as_sprites_or_packed_and_can_be_merged() {
    let tiles = noise(256).repeat(2);
    let scratch = with("t.chr", &tiles);
    for flags in [
        "--sprites 16x16",
        "--sprites 16x16 --sprite-size 8x16",
        "--tile-size 16x16 --tile-order columns",
        "--compress --codec zx0 --effort 1",
        "--lossy",
    ] {
        gfx(&scratch, &format!("t.chr --target nes {flags}"));
        assert!(scratch.read("out.tiles") == tiles, "{flags}");
    }
    assert_eq!(warnings(&scratch, "t.chr --target nes --minimize tiles"), "");
    assert!(scratch.read("out.tiles") == tiles[..256]);
}

#[test]
fn tiles_go_to_other_machines_with_their_indices() {
    let scratch = with("t.chr", &[[0xF0; 8], [0xCC; 8]].concat());
    scratch.write("bg.pal", [0x0F, 0x16, 0x2A, 0x30]);
    gfx(&scratch, "t.chr --palette bg.pal --target gbc");
    assert_eq!(scratch.read("out.tiles"), [0xF0, 0xCC].repeat(8));
    assert_eq!(
        reversed(&scratch).cells()[..8],
        [0xFFFFFF, 0xB53120, 0x5CE430, 0].map(|rgb| [Rgba::hex(rgb); 2]).concat()
    );
}

#[test]
fn raw_palettes_come_back_with_their_odd_colours() {
    let nes =
        [[0x0D, 0x20, 0x16, 0x16], [0x3F, 1, 2, 3], [0x1D; 4], [0x0F, 0x2D, 0x3D, 0x30]].concat();
    let both = [&nes[..], &[0x21; 16]].concat();
    for (name, flags, palette, written) in [
        ("t.chr", "nes", &nes[..], &nes[..]),
        ("t.chr", "nes", &both, &both),
        ("t.chr", "nes --sprites 8x8", &both, &both[16..]),
        ("t.2bpp", "gb", &[0xD0], &[0xD0]),
        ("t.2bpp", "gbc", &noise(16), &noise(16)),
    ] {
        let scratch = with(name, &noise(256));
        scratch.write("in.pal", palette);
        gfx(&scratch, &format!("{name} --palette in.pal --target {flags}"));
        assert_eq!(
            (scratch.read("out.pal"), scratch.read("out.tiles")),
            (written.into(), noise(256)),
            "{flags}"
        );
    }
}

#[test]
fn a_picture_takes_a_raw_palette_by_colour_or_by_index() {
    // White, and FCEUX's $17.
    let scratch = drawing(8, 8, |x, _| if x < 4 { 0xFCFCFC } else { 0xC84C0C });
    let palettes = [0x0D, 1, 2, 3, 0x0D, 0x17, 0x20, 3];
    scratch.write("bg.pal", palettes);
    exactly(&scratch, "in.png", "--target nes --palette bg.pal");
    assert_eq!((scratch.read("out.pal"), scratch.read("out.attr")), (palettes.into(), vec![1]));
    assert_eq!(scratch.read("out.tiles"), [[0x0F; 8], [0xF0; 8]].concat());

    indexed(&scratch, "grey.png", Size::new(8, 8), &[Rgba::BLACK; 16], |_, _| 5);
    gfx(&scratch, "grey.png --target nes --keep-indices --palette bg.pal");
    assert_eq!(scratch.read("out.tiles"), [[0xFF; 8], [0; 8]].concat());
    scratch.write("short.pal", &palettes[..4]);
    let error = scratch
        .run("tilecram gfx grey.png --target nes --keep-indices --palette short.pal -o no")
        .fails(1);
    assert!(error.contains("pixel (0, 0) has index 5"), "{error}");
}

#[test]
fn an_emulators_palette_says_how_the_colours_look() {
    let mut colours = noise(768);
    colours[3 * 0x2A..][..3].copy_from_slice(&[0x12, 0x34, 0x56]);
    let scratch = drawing(8, 8, |_, _| 0x123456);
    scratch.write("editor.pal", colours);
    gfx(&scratch, "in.png --target nes --palette editor.pal");
    assert_eq!(scratch.read("out.pal")[0], 0x2A);
}

#[test]
fn a_level_is_numbered_by_a_file_of_tiles() {
    let scratch = drawing(16, 16, |x, _| if x % 8 < 4 { 0xC84C0C } else { 0 });
    scratch.write("t.chr", [[0; 8], [0; 8], [0; 8], [0xF0; 8]].concat());
    scratch.write("bg.pal", [0x0F, 1, 2, 3, 0x0F, 0x30, 0x17, 3]);
    exactly(&scratch, "in.png", "--target nes --tileset t.chr --palette bg.pal");
    assert_eq!((scratch.read("out.map"), scratch.read("out.attr")), (vec![1; 4], vec![1]));
}

#[test]
fn a_spectrum_screen_keeps_its_attributes() {
    let screen = noise(6912);
    let scratch = with("in.scr", &screen);
    assert_eq!(warnings(&scratch, "in.scr --target zx"), "");
    assert!(scratch.read("out.scr") == screen);
    let drawn = reversed(&scratch);
    assert!(warnings(&scratch, "in.scr --target gba --bitmap").contains("flash"));
    assert!(reversed(&scratch) == drawn);

    scratch.write("bare.scr", &screen[..6144]);
    gfx(&scratch, "in.scr bare.scr --target zx");
    assert!(
        scratch.read("out.1.scr") == screen
            && scratch.read("out.2.scr") == [&screen[..6144], &[0x38; 768]].concat()
    );
}

#[test]
fn a_cpc_screen_is_read_however_it_was_saved() {
    let mut screen = noise(16384);
    screen[..300].fill(1);
    let inks = [0x54, 0x41, 0x4C, 0x4B];
    let studio: Vec<_> =
        [1, 0, 0].into_iter().chain((0..236).map(|at| inks[at / 12 % 4])).collect();
    let block = |bytes: &[u8]| {
        let runs = bytes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(256));
        let runs = runs.flat_map(|run| {
            if run.len() > 1 || run[0] == 1 { vec![1, run.len() as u8, run[0]] } else { run.into() }
        });
        b"MJH\x00\x10".iter().copied().chain(runs).collect::<Vec<_>>()
    };
    let packed: Vec<_> = screen.chunks(4096).flat_map(block).collect();
    for (file, palette) in [
        (screen.clone(), inks.into()),
        (on_disc(&screen), on_disc(&studio)),
        (on_disc(&packed), studio),
    ] {
        let scratch = with("in.scr", &file);
        scratch.write("in.pal", palette);
        assert_eq!(warnings(&scratch, "in.scr --palette in.pal --target cpc"), "");
        assert!(scratch.read("out.tiles") == screen && scratch.read("out.pal") == inks);
        assert_eq!(reversed(&scratch).size(), Size::new(320, 200));
    }

    let scratch = with("in.scr", &screen);
    assert!(warnings(&scratch, "in.scr --target cpc").contains("mode 1"));
    screen[0x7D0..][..4].copy_from_slice(&[0x3A, 0xD0, 0xD7, 0xCD]);
    screen[0x17D0..][..3].copy_from_slice(&[2, 0, 26]);
    scratch.write("in.scr", &screen);
    assert_eq!(gfx(&scratch, "in.scr --target cpc")["depth"], 1);
    assert_eq!(scratch.read("out.pal"), [0x54, 0x4B]);
}

#[test]
fn an_msx_screen_keeps_its_three_tables() {
    let memory = noise(0x3800);
    let scratch = with("in.sc2", &[&[0xFE, 0, 0, 0xFF, 0x37, 0, 0], &memory[..]].concat());
    gfx(&scratch, "in.sc2 --target msx");
    for (part, range) in [("tiles", 0..0x1800), ("map", 0x1800..0x1B00), ("attr", 0x2000..0x3800)] {
        assert!(scratch.read(&format!("out.{part}")) == memory[range], "{part}");
    }
    let drawn = reversed(&scratch);
    gfx(&scratch, "in.sc2 --target msx --minimize tiles");
    assert!(reversed(&scratch) == drawn && scratch.read("out.tiles").len() < 0x1800);
}

#[test]
fn a_damaged_file_is_named_with_its_fault() {
    for (name, bytes, fault) in [
        ("a.chr", vec![], "empty"),
        ("a.chr", noise(40), "the tile at byte 32 has only 8 of its 16"),
        ("a.chr", [&b"NES\x1A"[..], &[0; 28]].concat(), "cartridge"),
        ("a.1bpp", vec![0; 8 << 20], "the limit is 524288"),
        ("a.scr", noise(6976), "this has 6976"),
        ("a.scr", b"MJH\x00\x10ab\x01".into(), "damaged at byte 7"),
        ("a.sc2", [&[0xFE, 0, 0, 0xFF, 0x37, 0, 0][..], &[0; 256]].concat(), "$0000 to $00FF"),
        ("a.sc2", vec![0; 100], "$FE"),
    ] {
        let error =
            with(name, &bytes).run(&format!("tilecram gfx {name} --target nes -o out")).fails(1);
        assert!(error.contains(name) && error.contains(fault), "{error}");
    }
    let scratch = with("a.chr", &[0; 16]);
    for (palette, fault) in [
        (&b"\x0F\x00\x90\x30"[..], "byte 2 of the palette is $90"),
        (b"JASC-PAL\n0100\n2\n1 2 3\n", "but 1 follow"),
    ] {
        scratch.write("bg.pal", palette);
        let error = scratch.run("tilecram gfx a.chr --palette bg.pal --target nes -o out").fails(1);
        assert!(error.contains("bg.pal") && error.contains(fault), "{error}");
    }
}

#[test]
fn indices_with_128_added_give_mega_drive_tiles_priority() {
    let scratch = scratch!();
    let palette: Vec<_> = (0..256).map(|index| Rgba::hex(index % 8 * 0x200000)).collect();
    let priorities = |flags: &str| {
        gfx(&scratch, &format!("{flags} --target md"));
        Vec::from_iter(scratch.read("out.map").into_iter().step_by(2).map(|high| high >> 7))
    };
    // The transparent pixels of the last tile are not marked, which does not matter.
    indexed(&scratch, "in.png", Size::new(24, 8), &palette, |x, _| {
        [3, 131, 128 + 19, 0][x / 8 + x / 20]
    });
    assert_eq!(priorities("in.png"), [0, 1, 1]);
    assert_eq!(priorities("in.png --keep-indices"), [0, 1, 1]);
    let map = scratch.read("out.map");
    assert_eq!(map, [0, 0, 0x80, 0, 0xA0, 1]);
    reversed(&scratch);
    gfx(&scratch, "back.png --keep-indices --target md");
    assert_eq!(scratch.read("out.map"), map);

    indexed(
        &scratch,
        "in.png",
        Size::new(8, 8),
        &palette,
        |x, y| if (x, y) == (2, 5) { 3 } else { 131 },
    );
    let error = scratch.run("tilecram gfx in.png --keep-indices --target md -o no").fails(1);
    assert!(error.contains("pixel (2, 5)") && error.contains("index 131"), "{error}");

    let ordinary: Vec<_> = (0..256).map(|index| Rgba::hex(index << 8)).collect();
    indexed(&scratch, "in.png", Size::new(8, 8), &ordinary, |_, _| 131);
    assert_eq!(priorities("in.png"), [0]);
}

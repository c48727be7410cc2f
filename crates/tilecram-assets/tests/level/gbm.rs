//! Game Boy Map Builder's maps, and Tile Designer's tilesets.

use tilecram_assets::Size;

use crate::*;

const RED: Rgba = Rgba::hex(0xFF0000);

fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    [bytes, &vec![0; length - bytes.len()]].concat()
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn container(version: u8, objects: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![b'G', b'B', b'O', b'0' + version];
    for (kind, data) in objects {
        let header = match version {
            0 => words(&[*kind, 1]),
            _ => [&b"HPJMTL"[..], &words(&[*kind, 1, 0, 0, 0])].concat(),
        };
        file.extend([&header[..], &(data.len() as u32).to_le_bytes(), data].concat());
    }
    file
}

/// 300 tiles, where tile n is filled with n % 4 and shade 1 shows as black. Tile 1 has palette 2, whose colour 1 is red.
fn gbr(colour_set: u8) -> Vec<u8> {
    let pixels = (0..300 * 64).map(|at| (at / 64 % 4) as u8);
    let tiles = [padded(b"", 30), words(&[8, 8, 300]), vec![0, 3, 2, 1], pixels.collect()].concat();
    let mut palettes = padded(&words(&[1, 8]), 262);
    palettes[4 + 2 * 16 + 4] = 255;
    let settings = [&[0; 11][..], &[colour_set]].concat();
    container(
        0,
        &[
            (0xFF, vec![9; 5]),
            (2, tiles),
            (3, settings),
            (0x0D, palettes),
            (0x0E, words(&[1, 2, 0, 0, 2, 0])),
        ],
    )
}

/// A row of three cells: tile 1; tile 299, flipped both ways; and tile 1 in palette 4, flipped across.
fn gbm(tile_file: &str, colour_set: u8) -> Vec<u8> {
    let map = [
        padded(b"", 128),
        words(&[3, 0, 1, 0, 1, 0]),
        padded(tile_file.as_bytes(), 256),
        words(&[2, 0, 0, 0]),
    ];
    let cells = vec![0, 0, 1, 0xC0, 1, 43, 0x40, 5 << 2, 1, 9, 9, 9];
    let property = [vec![0; 8], padded(b"solid", 32)].concat();
    let settings = [&[0; 15][..], &[colour_set, 0]].concat();
    container(
        1,
        &[
            (3, cells),
            (2, map.concat()),
            (4, property),
            (5, words(&[0, 7, 0])),
            (6, words(&[0, 1])),
            (7, settings),
        ],
    )
}

#[test]
fn a_tileset_is_a_picture_in_the_colours_that_it_is_set_to_show() {
    let greys = Picture::decode(&gbr(1)).unwrap();
    assert_eq!(greys.size(), Size::new(15 * 8, 20 * 8));
    assert_eq!([0, 8, 16].map(|x| greys.colour(x, 0).r), [0xFF, 0, 0x55]);
    assert_eq!(Picture::decode(&gbr(2)).unwrap().colour(8, 0), RED);
    assert!(
        Picture::decode(&gbr(2)[..99])
            .unwrap_err()
            .to_string()
            .contains("the object at byte 17 runs past")
    );
}

#[test]
fn a_map_has_flips_palettes_properties_and_over_256_tiles() {
    let files = [("a.gbm", gbm("t.gbr", 2)), ("t.gbr", gbr(0))];
    let world = try_read(&files).unwrap();
    let layers =
        world.levels[0].layers.iter().map(|layer| format!("{}: {}", layer.name, drawn(layer)));
    assert_eq!(Vec::from_iter(layers), ["cells: 1 299f3 1f1p4", "palettes: 2 0 4", "solid: 0 7 0"]);
    assert_eq!(spelt(&world.tilesets[0].properties[&1]), " palette=2 solid=1");
    assert_eq!(art(&world, &files).0.colour(8, 0), RED);
    assert_eq!(
        cells(&try_read(&[("a.gbm", gbm("t.gbr", 0)), ("t.gbr", gbr(2))]).unwrap()),
        "1 299f3 1f1"
    );
}

#[test]
fn the_tileset_is_found_from_its_authors_own_path() {
    for (saved, real) in [
        (r"C:\Users\me\TILES.GBR", "maps/tiles.gbr"),
        (r"D:\game\art\t.gbr", "art/t.gbr"),
        (r"..\x\y\t.gbr", "x/y/t.gbr"),
    ] {
        let world = try_read(&[("maps/a.gbm", gbm(saved, 0)), (real, gbr(0))]).unwrap();
        assert!(
            world.tilesets[0].sheet.as_ref().unwrap().path.ends_with(real)
                && world.warnings.is_empty()
        );
    }
    let files = [("a.gbm", gbm("gone.gbr", 0)), ("t.gbr", gbr(0))];
    assert!(
        try_read(&files).unwrap().warnings[0].starts_with("a.gbm: its tileset gone.gbr is missing")
    );
    let given = try_with(&files, &with_tileset("t.gbr")).unwrap();
    assert_eq!((given.tilesets.len(), given.warnings.len()), (1, 0));
}

#[test]
fn a_map_from_before_version_1_has_eight_words_for_a_cell() {
    let map = [
        padded(b"", 30),
        words(&[2, 1]),
        padded(b"\x05t.gbrx", 128),
        padded(&[5, 0, 3], 16),
        padded(&[6], 16),
    ];
    let properties = [words(&[1, 1]), padded(b"\0\x04wall", 28)].concat();
    let file =
        container(0, &[(1, b"Gameboy Map Builder".into()), (8, map.concat()), (9, properties)]);
    let world = try_read(&[("a.gbm", file), ("t.gbr", gbr(0))]).unwrap();
    let [cells, wall] = &world.levels[0].layers[..] else { panic!("two layers") };
    assert_eq!([drawn(cells), wall.name.clone(), drawn(wall)], ["5 6", "wall", "3 0"]);
}

#[test]
fn damaged_files_are_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let whole = [("a.gbm", gbm("t.gbr", 2)), ("t.gbr", gbr(2))];
    assert!(
        error("a.gbm", &whole[0].1[..60])
            .ends_with("the object at byte 36 runs past the end of the file")
    );
    let refused = (0..600).filter(|round| {
        let mut files = whole.clone();
        let file = &mut files[round % 2].1;
        let at = random.usize(..if round % 2 == 0 { file.len() } else { 70 });
        file[at] = random.u8(..);
        try_read(&files).is_err()
    });
    assert!((1..600).contains(&refused.count()));
}

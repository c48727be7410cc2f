//! Applies the suggested edits to the files, and looks for the savings.

use tilecram_assets::Size;
use tilecram_testkit::clips::{BRICK, FIELD, GREYS, SKY, noise};

use crate::*;

fn edits(owner: &Value) -> &[Value] {
    let edits = owner["edits"].as_array().unwrap();
    assert!(!edits.is_empty(), "nothing is suggested");
    edits
}

/// For a Tiled map of one layer and one tileset, with a line for each row.
fn with_cell_changed(map: &str, edit: &Value) -> String {
    let gid = |tile: &Value| if tile.is_null() { 0 } else { number(&tile["id"]) + 1 }.to_string();
    let data = between(map, "<data encoding=\"csv\">\n", "</data>");
    let mut rows =
        Vec::from_iter(data.lines().map(|row| Vec::from_iter(row.split(',').map(String::from))));
    let cell = &mut rows[number(&edit["y"]) as usize][number(&edit["x"]) as usize];
    assert_eq!(std::mem::replace(cell, gid(&edit["to"])), gid(&edit["from"]), "{edit}");
    map.replace(data, &String::from_iter(rows.iter().map(|row| row.join(",") + "\n")))
}

/// Builds the sample's world with these keys, and again with each of the first `count` edits.
fn must_save_in_builds(target: &str, keys: &str, count: usize) {
    let scratch = sample();
    let table = format!("[map.rooms]\ninput = 'world.tmx'\n{keys}");
    scratch
        .write("tilecram.toml", format!("version = 1\ntarget = '{target}'\neffort = 1\n{table}"));
    // A tile of the tileset that the world lacks is put in one cell.
    let original = scratch.text("world.tmx");
    let data = between(&original, "<data encoding=\"csv\">\n", "</data>");
    let unused =
        (1..=40).find(|gid| data.split([',', '\n']).all(|it| it != gid.to_string())).unwrap();
    let map = original.replacen(",1,1,1,1,1,1,", &format!(",1,1,1,{unused},1,1,"), 1);
    scratch.write("world.tmx", &map);
    let ((first, page), lock) = (build(&scratch), scratch.read("tilecram.lock"));
    assert_eq!(scratch.text("world.tmx"), map);

    let all = edits(&first["assets"][0]);
    let is_stray = |edit: &&Value| edit["from"]["id"] == unused - 1;
    let stray = all.iter().find(is_stray).expect("the tile that is used once has a price");
    let promise = format!("<strong>Saves {} byte", stray["saving"]);
    assert!(between(&page, "Used only once", "tiles in use").contains(&promise), "{keys}: {stray}");
    for edit in all.iter().filter(|edit| !is_stray(edit)).take(count).chain([stray]) {
        assert_eq!((&edit["file"], &edit["layer"]), (&"world.tmx".into(), &"Rooms".into()));
        scratch.write("world.tmx", with_cell_changed(&map, edit));
        scratch.write("tilecram.lock", &lock);
        let (after, _) = build(&scratch);
        let saved = number(&first["bytes"]["total"]) - number(&after["bytes"]["total"]);
        assert_eq!(
            (saved, &edit["exact"]),
            (number(&edit["saving"]), &true.into()),
            "{keys}: {edit}"
        );
    }
}

#[test]
fn every_cell_edit_saves_what_it_promised() {
    must_save_in_builds("zx", "screen = '16x12'\ncodec = 'model'", usize::MAX);
}

#[test]
fn so_do_those_under_other_codecs_and_ways_to_decode() {
    must_save_in_builds("gb", "screen = '16x12'\ncodec = 'meta+zx0'", 2);
    must_save_in_builds("zx", "stream = 'columns'\ncodec = 'rle-flag'", 2);
    must_save_in_builds("sms", "screen = '16x12'\nto = 'vram'\ncodec = 'rle-flag'", 2);
    must_save_in_builds("zx", "scroll = '16x12'\ncodec = 'zx0'", 1);
}

#[test]
fn so_do_those_of_a_map_that_is_drawn() {
    must_save_in_builds(
        "nes",
        "screen = '16x12'\ncodec = 'tokens'\ndraw = true\nentities = true",
        1,
    );
}

#[test]
fn a_wall_is_not_offered_for_a_floor() {
    let scratch = sample();
    let (json, _) = report(&scratch, "map world.tmx --screen 16x12 --codec zx0 --target zx");
    let (tileset, map) = (scratch.text("tiles.tsx"), scratch.text("world.tmx"));
    let properties = |tile: &Value| {
        let start = format!("<tile id=\"{}\">", tile["id"]);
        tileset.contains(&start).then(|| between(&tileset, &start, "</tile>"))
    };
    let uses = |tile: &Value| {
        let gid = (number(&tile["id"]) + 1).to_string();
        between(&map, "csv\">", "</data>").split([',', '\n']).filter(|it| *it == gid).count()
    };
    let common = Vec::from_iter(edits(&json).iter().filter(|edit| uses(&edit["from"]) > 1));
    assert!(!common.is_empty());
    for edit in common {
        assert_eq!(properties(&edit["from"]), properties(&edit["to"]), "{edit}");
    }
}

#[test]
fn without_a_report_nothing_is_priced() {
    let scratch = sample();
    let line = "tilecram map world.tmx --screen 16x12 --codec zx0 --target zx -o out --json";
    assert!(scratch.run(line).json().get("edits").is_none());
}

/// Noise in three palettes, with a tile that is another flipped but for two pixels, and one that has a stray colour.
fn flawed_picture() -> Grid<Rgba> {
    let halves = [SKY, FIELD].map(|palette| noise(palette[0] as usize, Size::new(32, 32), palette));
    let mut art = Grid::from_fn(Size::new(64, 32), |x, y| halves[x / 32][(x % 32, y)]);
    for (x, y) in Size::new(8, 8).positions() {
        art[(16 + x, 8 + y)] = art[(7 - x, y)];
        art[(40 + x, 16 + y)] = Rgba::hex(FIELD[x % 2]);
    }
    for at in [(17, 9), (20, 13)] {
        art[at] = Rgba::hex(SKY[usize::from(art[at] == Rgba::hex(SKY[0]))]);
    }
    art[(43, 21)] = Rgba::hex(BRICK[2]);
    art
}

fn repainted(art: &Grid<Rgba>, edit: &Value) -> Grid<Rgba> {
    let mut art = art.clone();
    for pixel in edit["pixels"].as_array().unwrap() {
        let at = (number(&pixel["x"]) as usize, number(&pixel["y"]) as usize);
        assert_eq!(
            (&pixel["file"], &pixel["from"]),
            (&"a.png".into(), &art[at].to_string().into())
        );
        art[at] = Rgba::from_hex(pixel["to"].as_str().unwrap()).unwrap();
    }
    art
}

#[test]
fn merging_tiles_and_sparing_a_palette_save_what_they_promised() {
    let (scratch, art) = (scratch!(), flawed_picture());
    for keys in ["", "compress = true\nkeep-order = true\ncodec = 'zx0'"] {
        let table = format!("[picture.a]\ninput = 'a.png'\n{keys}");
        scratch.write("tilecram.toml", format!("version = 1\ntarget = 'gbc'\neffort = 1\n{table}"));
        write_png(&scratch, "a.png", &art);
        let (first, page) = build(&scratch);
        assert!(page.contains("differ by 2 pixels once one is flipped: merge them"));
        assert!(page.contains("This pixel forces 3 palettes, where 2 would do"));
        assert!(page.contains("<p>a.png, x 43, y 21: #A04020 to "));
        assert_eq!(edits(&first["assets"][0]).len(), 2);
        for edit in edits(&first["assets"][0]) {
            write_png(&scratch, "a.png", &repainted(&art, edit));
            let saved =
                number(&first["bytes"]["total"]) - number(&build(&scratch).0["bytes"]["total"]);
            assert_eq!(
                (saved, &edit["exact"]),
                (number(&edit["saving"]), &true.into()),
                "{keys}: {edit}"
            );
        }
    }
}

#[test]
fn an_edit_is_shown_before_and_after_and_is_inexact_if_the_order_of_tiles_is_searched() {
    let (scratch, mut art) = (scratch!(), noise(1, Size::new(32, 8), GREYS));
    Size::new(8, 8).positions().for_each(|(x, y)| art[(24 + x, y)] = art[(x, y)]);
    let mended = art.clone();
    art[(27, 2)] = Rgba::hex(GREYS[usize::from(art[(27, 2)] == Rgba::WHITE)]);
    write_png(&scratch, "a.png", &art);
    let (json, page) = report(&scratch, "gfx a.png --target gb");
    assert_eq!(
        (&edits(&json)[0]["saving"], &edits(&json)[0]["kind"]),
        (&16.into(), &"merge".into())
    );
    assert_eq!(picture(&page, "before"), art.crop(19, 0, Size::new(13, 8)));
    assert_eq!(picture(&page, "after"), mended.crop(19, 0, Size::new(13, 8)));

    let (json, page) = report(&scratch, "gfx a.png --target gb --draw --effort 1 --codec zx0");
    assert!(edits(&json)[0]["exact"] == false && page.contains("Saves about"));
}

#[test]
fn edits_to_a_maps_tileset_spare_a_tile_and_a_palette() {
    let (scratch, art) = (scratch!(), flawed_picture());
    write_png(&scratch, "a.png", &art);
    scratch.write("a.csv", "0,1,2,3");
    let flags = "a.csv --tileset a.png --cell 16x16 --draw --codec raw --effort 1 --target gbc";
    let (first, _) = report(&scratch, &format!("map {flags}"));
    let table =
        "[map.a]\ninput = 'a.csv'\ntileset = 'a.png'\ncell = '16x16'\ndraw = true\ncodec = 'raw'";
    scratch.write("tilecram.toml", format!("version = 1\ntarget = 'gbc'\neffort = 1\n{table}"));
    assert_eq!(build(&scratch).0["assets"][1]["edits"], first["edits"]);
    assert_eq!(edits(&first).len(), 2);
    for edit in edits(&first) {
        write_png(&scratch, "a.png", &repainted(&art, edit));
        let after = scratch.run(&format!("tilecram map {flags} -o out --json")).json();
        let saved = |key| number(first.pointer(key).unwrap()) - number(after.pointer(key).unwrap());
        assert_eq!(
            saved(if edit["kind"] == "merge" { "/draw/tiles" } else { "/draw/palettes" }),
            1
        );
        // The order of the tiles has been searched for again.
        let error = saved("/bytes/total") - number(&edit["saving"]);
        assert!(edit["exact"] == false && error.abs() <= 4, "{edit} is out by {error}");
    }
}

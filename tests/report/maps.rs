//! Screens and tiles, and their places in the editor.

use tilecram_testkit::Ran;

use crate::*;

#[test]
fn the_page_gives_the_dearest_screens_and_the_rare_tiles() {
    let (twin, busy) = ("1,2,".repeat(6) + "1,1,1,1,", "2,3,".repeat(7) + "2,7,");
    let scratch = scratch!();
    scratch.write("a.csv", [&*twin, &busy, &twin, &"3,".repeat(16)].concat());
    let (_, page) = report(&scratch, "map a.csv --screen 16x1 --codec rle-pairs --target zx");
    let dearest = page.split_once("The dearest screens").unwrap().1;
    let place = |screen| dearest.find(&format!("<figcaption>screen {screen}:")).unwrap();
    assert!([1, 0, 3, 2].map(place).is_sorted());
    assert!(page.contains("screen 2: repeats another"));
    let once = between(&page, "Used only once", "tiles in use");
    assert!(once.contains("from tile 7 to") && once.contains("<p>a.csv, x 31, y 0</p>"), "{once}");
    assert_eq!(once.matches("<strong>").count(), 1);
}

#[test]
fn a_world_gives_each_file_layer_and_cell_as_the_editor_shows_them() {
    let scratch = scratch!();
    let floor = layer("Floor", "2,2,2,2/2,2,2,2");
    scratch.write("maps/a.tmx", tmx(&(floor.clone() + &layer("Walls", "3,3,3,3/3,3,3,3"))));
    // The stray is tile 8, flipped across. `--renumber` gives it some other byte.
    let walls = layer("Walls", "3,3,3,0/3,3,2147483657,0");
    scratch.write("maps/b.tmx", tmx(&format!(r#"{floor}<group name="Near">{walls}</group>"#)));
    let maps = r#"{"fileName": "maps/a.tmx", "x": 0, "y": 0}, {"fileName": "maps/b.tmx", "x": 64, "y": 0}"#;
    scratch.write("all.world", format!(r#"{{"type": "world", "maps": [{maps}]}}"#));
    let flags = "--layer Floor --layer Walls --screen 2x2 --renumber --codec rle-pairs --target zx";
    let (json, page) = report(&scratch, &format!("map all.world {flags}"));

    let page = page.replace("&#x2f;", "/");
    let dearest = between(between(&page, "The dearest screens", "</figure>"), "<br>", "<");
    assert_eq!(dearest, "maps/b.tmx, layer Near/Walls, x 2, y 0");
    let once = between(&page, "Used only once", "tiles in use");
    assert!(once.contains("(flipped across) to"), "{once}");
    assert!(once.contains("<p>maps/b.tmx, layer Near/Walls, x 2, y 1</p>"), "{once}");
    let edits = json["edits"].as_array().unwrap();
    let edit = edits.iter().find(|edit| edit["from"]["id"] == 8).unwrap();
    assert_eq!((&edit["from"]["flips"], &edit["exact"]), (&1.into(), &false.into()));
}

#[test]
fn an_infinite_map_keeps_its_own_coordinates_and_padding_is_not_offered() {
    let scratch = scratch!();
    let chunk = r#"<chunk x="-4" y="-2" width="3" height="2">2,2,2,2,9,2</chunk>"#;
    let map = tmx(&format!(r#"<layer name="Sea"><data encoding="csv">{chunk}</data></layer>"#));
    scratch.write("a.tmx", map.replace("<map ", r#"<map infinite="1" "#));
    let (json, page) =
        report(&scratch, "map a.tmx --screen 4x2 --pad 5 --codec rle-pairs --target zx");
    assert!(page.contains("<p>a.tmx, layer Sea, x -3, y -1</p>"));
    assert!(json["edits"].as_array().unwrap().iter().all(|edit| number(&edit["x"]) < -1));
}

#[test]
fn a_build_names_files_from_its_manifest() {
    let scratch = scratch!();
    scratch.write("game/maps/a.csv", "1,1,1,7,1,1");
    let table = "[map.a]\ninput = 'maps/a.csv'\ncodec = 'rle-pairs'";
    scratch.write("game/tilecram.toml", format!("version = 1\ntarget = 'zx'\n{table}"));
    let json = scratch.run("tilecram build game --json").json();
    assert_eq!(json["assets"][0]["edits"][0]["file"], "maps/a.csv");
}

#[test]
fn a_long_strip_of_screens_is_folded() {
    let scratch = scratch!();
    scratch.write("a.csv", "1,".repeat(32));
    let (_, page) = report(&scratch, "map a.csv --screen 1x1 --codec raw --target zx");
    assert!(page.contains("aspect-ratio:64/35"));
}

#[test]
fn the_page_is_the_same_on_one_thread() {
    let scratch = sample();
    let line = "map world.tmx --screen 16x12 --codec zx0 --target zx";
    let (_, page) = report(&scratch, line);
    let (mut command, line) =
        (scratch.command("tilecram"), format!("{line} -o out --report b.html"));
    Ran::from(command.args(line.split(' ')).env("RAYON_NUM_THREADS", "1")).succeeds();
    assert!(page == scratch.text("b.html"));
}

#[test]
fn a_missing_tileset_picture_is_only_a_warning() {
    let scratch = scratch!();
    scratch.write("a.csv", "1,2");
    let ran = scratch.run("tilecram map a.csv --tileset lost.png --target zx --report a.html -o a");
    assert!(ran.stderr.starts_with("warning: \"lost\" cannot be drawn: "), "{}", ran.stderr);
    ran.succeeds();
    assert!(scratch.text("a.html").contains("2 tiles in use"));
}

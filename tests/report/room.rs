//! Adds as many rooms as the report has room for.

use crate::*;

fn promised(page: &str) -> usize {
    figure(between(page, "there is room for <b>", "</b>")) as usize
}

fn free(summary: &Value) -> i64 {
    number(&summary["banks"][0]["size"]) - number(&summary["banks"][0]["used"])
}

/// The sample's world of six by four rooms as a strip, with `more` after them. Each of those has the left of one room,
/// the right of another, and the entities of the first.
fn with_rooms(map: &str, more: usize) -> String {
    let data = between(map, "<data encoding=\"csv\">", "</data>");
    let cells = Vec::from_iter(data.split(',').map(str::trim));
    let count = 24 + more;
    let cell = |x: usize, y: usize| {
        let room = (x / 16 + if x % 16 < 8 { 0 } else { x / 16 / 24 }) % 24;
        cells[(room / 6 * 12 + y) * 96 + room % 6 * 16 + x % 16]
    };
    let strip = Grid::from_fn(tilecram_assets::Size::new(16 * count, 12), cell);
    let objects = between(map, "name=\"Entities\">", "</objectgroup>");
    let mut placed = String::new();
    for object in objects.split("<object ").skip(1) {
        let [x, y] = [" x=\"", " y=\""].map(|key| figure(between(object, key, "\"")) as usize);
        // A tile object's y is that of its foot.
        let (column, row) = (x / 256, (y - 1) / 192);
        for room in (row * 6 + column..count).step_by(24) {
            let place = format!("x=\"{}\" y=\"{}\"", x % 256 + room * 256, y - row * 192);
            placed +=
                &format!("<object {}", object.replace(&format!("x=\"{x}\" y=\"{y}\""), &place));
        }
    }
    let size = format!("width=\"{}\" height=\"12\"", strip.width());
    let map = map.replace(data, &strip.cells().join(",")).replace(objects, &placed);
    map.replace("width=\"96\" height=\"48\"", &size)
}

#[test]
fn the_sample_game_holds_the_rooms_that_it_promises() {
    let scratch = scratch!();
    scratch.run("tilecram init . --target nes").succeeds();
    // The search, and a demo of every room, would only take time.
    let manifest =
        scratch.text("tilecram.toml").replace("demo = true", "codec = 'model'\neffort = 1");
    scratch.write("tilecram.toml", manifest);
    let (before, page) = build(&scratch);
    scratch.write("world.tmx", with_rooms(&scratch.text("world.tmx"), promised(&page)));
    let (after, _) = build(&scratch);
    assert_eq!(after["assets"][0]["screens"], 24 + promised(&page));
    assert!(free(&after) < free(&before) / 4, "{} of {} are left", free(&after), free(&before));
}

#[test]
fn the_figure_allows_for_screen_numbers_that_become_words() {
    let scratch = scratch!();
    let table = "[map.a]\ninput = 'a.csv'\nscreen = '4x4'\ncodec = 'raw'\nneighbours = true";
    let banks = "[banks]\nnumbers = 1\nsize = 8192";
    scratch.write("tilecram.toml", format!("version = 1\ntarget = 'zx'\n{banks}\n{table}"));
    let rooms = |count: usize| {
        let row = |row: usize| format!("{},{},1,2\n", row % 256, row / 256);
        scratch.write("a.csv", String::from_iter((0..4 * count).map(row)));
    };
    rooms(10);
    let more = promised(&build(&scratch).1);
    assert!(more > 256);
    rooms(10 + more);
    let left = free(&build(&scratch).0);
    assert!(left < 160, "{left} bytes are left");
}

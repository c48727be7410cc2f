//! `--draw` in a build.

use serde_json::json;
use tilecram_testkit::scratch;

use crate::art::{FLIP_X, FLIP_Y, World, palettes};
use crate::*;

const SIZE: Size = Size::new(5, 4);

/// Two maps of one tileset, which use different flips of it.
fn project(target: Target, top: &str) -> (Scratch, [World; 2]) {
    let scratch = scratch!();
    let worlds = [FLIP_X, FLIP_Y]
        .map(|flip| World::new(&palettes(target), Size::new(16, 16), 8, SIZE).flipped(&[0, flip]));
    let mut manifest = format!("version = 1\ntarget = '{target}'\neffort = 1\n{top}\n");
    for (world, name) in worlds.iter().zip(["a", "b"]) {
        world.save(&scratch, name);
        manifest += &format!(
            "[map.{name}]\ninput = '{name}.tmx'\ndraw = true\ncodec = 'zx0'\ntile-table = 'solid'\n"
        );
    }
    scratch.write("tilecram.toml", manifest);
    (scratch, worlds)
}

/// The keys for a game whose one bank follows the shared file.
pub fn linked(target: Target) -> String {
    let Placement { org, ram, zp } = placement(target).0;
    let zp = if zp > 0 { format!("zp = {zp}") } else { String::new() };
    format!("org = {org}\nram = {ram}\n{zp}\n[banks]\nnumbers = 1\norg = {}", org + 0x1000)
}

/// With the symbols of the map called `name`.
pub fn built(scratch: &Scratch, target: Target, name: &str) -> Game {
    let mut json = scratch.run("tilecram build --json").json();
    let mut image = scratch.read("build/shared.bin");
    image.resize(0x1000, 0);
    image.extend(scratch.read("build/bank1.bin"));
    json["symbols"] = json!({});
    for line in scratch.text("build/symbols.inc").lines().skip(1) {
        let words = Vec::from_iter(line.trim_start_matches("DEF ").split(' '));
        if let Some((_, symbol)) =
            words[0].split_once('_').filter(|(prefix, _)| prefix.eq_ignore_ascii_case(name))
        {
            json["symbols"][symbol] = words[2].parse::<u16>().unwrap().into();
        }
    }
    Game::of_image(target, &image, json)
}

#[test]
fn maps_of_one_tileset_share_its_tiles_tables_and_code() {
    for target in TARGETS {
        let (scratch, worlds) = project(target, &linked(target));
        let (mut first, second) = (built(&scratch, target, "a"), built(&scratch, target, "b"));
        for symbol in ["load", "put", "cell_tiles", "tile_solid"] {
            assert_eq!(first.symbol(symbol), second.symbol(symbol), "{target}: {symbol}");
        }
        first.call("load", 0);
        for (world, json) in worlds.iter().zip([first.json.clone(), second.json]) {
            first.json = json;
            first.call("draw", 0);
            first.must_show((0, 0), &world.view((0, 0), SIZE));
        }
    }
}

#[test]
fn a_new_flip_in_one_map_reaches_the_others() {
    let (scratch, [first, mut second]) = project(Target::Gb, &linked(Target::Gb));
    built(&scratch, Target::Gb, "a");
    second.gids[(0, 0)] = 1 | FLIP_X | FLIP_Y;
    second.save(&scratch, "b");
    let mut game = built(&scratch, Target::Gb, "a");
    assert_eq!(game.symbol("load"), built(&scratch, Target::Gb, "b").symbol("load"));
    game.call("load", 0);
    game.call("draw", 0);
    game.must_show((0, 0), &first.view((0, 0), SIZE));
}

#[test]
fn max_bytes_counts_the_tiles() {
    let (scratch, _) = project(Target::Gb, "");
    let assets = scratch.run("tilecram build --json").json()["assets"].clone();
    let own = number(&assets[0]["bytes"]["total"]);
    let manifest = scratch
        .text("tilecram.toml")
        .replace("[map.a]", &format!("[map.a]\nmax-bytes = {}", own + 20));
    scratch.write("tilecram.toml", manifest);
    assert!(scratch.run("tilecram build").fails(1).contains("over its `max-bytes`"));
}

#[test]
fn a_map_and_a_picture_that_disagree_about_numbers_get_a_warning() {
    let scratch = scratch!();
    let mut world = World::new(&palettes(Target::Gb), Size::new(8, 8), 16, SIZE);
    world.sheets[0] = art::picture(&palettes(Target::Gb), world.sheets[0].size(), world.cell, 5);
    world.save(&scratch, "a");
    let warnings = |map: &str, picture: &str| {
        let map = format!("[map.a]\ninput = 'a.tmx'\ncodec = 'raw'\n{map}");
        let picture = format!("[picture.tiles]\ninput = './tiles0.png'\n{picture}");
        scratch.write("tilecram.toml", format!("version = 1\ntarget = 'gb'\n{map}\n{picture}\n"));
        let ran = scratch.run("tilecram build");
        let said = ran.stderr.clone();
        ran.succeeds();
        said
    };
    // The second build comes from the cache.
    for _ in 0..2 {
        assert!(warnings("", "").contains("give `tiles` keep-tiles = true"));
    }
    assert_eq!(warnings("", "keep-tiles = true"), "");
    assert_eq!(warnings("draw = true", ""), "");
}

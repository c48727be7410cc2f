//! Real games' files, as their authors saved them.

use std::fs;

use tilecram_testkit::corpus;

use crate::*;

fn project(name: &str) -> Scratch {
    let scratch = scratch!();
    scratch.copy(corpus(&format!("editors/{name}")), ".");
    scratch
}

/// The maps in a folder of the project.
fn maps(scratch: &Scratch, folder: &str) -> String {
    let names = fs::read_dir(scratch.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut maps: Vec<_> = names.map(|name| format!("{folder}/{}", name.display())).collect();
    maps.retain(|name| name.ends_with(".tmx"));
    maps.sort();
    maps.join(" ")
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_projects_give_the_corpus_screens() {
    for (name, arguments) in [
        ("castaway-zx", "maps/stage.json --screen 16x10"),
        (
            "fire-of-rebellion",
            "assets/dungeon/dungeon.world --neighbours --entities --tile-table collision",
        ),
        ("nesdoug-platformer", "BG/Level1.csv BG/Level2.csv BG/Level3.csv --screen 16x15"),
        ("redplanet-cpc", "src/map/mapa.MAP --size 75x60 --screen 15x10"),
    ] {
        let screens = Game::plain(&project(name), arguments).screens().concat();
        assert!(screens == fs::read(corpus(&format!("maps/{name}.bin"))).unwrap(), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn other_corpus_projects_convert() {
    for (name, arguments, screens) in [
        ("ubox-demo", "game/data/map.json --entity-field param", 1),
        ("fire-of-rebellion", "assets/nametables/title.nam assets/nametables/hud.nam", 2),
        (
            "ldtk-topdown",
            "Typical_TopDown_example.ldtk --layer Collisions --neighbours --entities",
            3,
        ),
        (
            "ldtk-topdown",
            "Typical_TopDown_example.ldtk --layer Collisions/tiles --renumber --screen 16x16",
            4,
        ),
    ] {
        assert_eq!(Game::plain(&project(name), arguments).screens().len(), screens, "{name}");
    }
    for (name, folder, flags, levels) in [
        ("transball-msx", "graphics", "", 8),
        ("xracing-msx", "tiled", "--entity-field direction,speed", 13),
    ] {
        let scratch = project(name);
        let arguments = format!("{} --codec rle-escape {flags}", maps(&scratch, folder));
        assert_eq!(Game::build(&scratch, Cpu::Z80, &arguments).screens().len(), levels);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_levels_stream_in_far_less_than_zx0_takes_for_them_whole() {
    for (name, folder) in [("transball-msx", "graphics"), ("xracing-msx", "tiled")] {
        let scratch = project(name);
        let total = |flags| {
            let line =
                format!("tilecram map {} {flags} --target msx --json -o a", maps(&scratch, folder));
            number(&scratch.run(&line).json()["bytes"]["total"])
        };
        assert!(total("--stream rows --effort 2") * 100 <= total("--codec zx0") * 85, "{name}");
    }
}

/// A record as the game should get it: its type, x, y, width and height, and then its properties.
fn castaway_record(object: &Value, game: &Game, properties: &[&str]) -> Vec<u8> {
    let word = |property: &str, word: &str| {
        game.symbol(&format!("{property}_{word}").replace('-', "_").to_uppercase())
    };
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| number(&object[key]));
    let own = object["properties"].as_object().unwrap();
    assert!(own.keys().all(|key| properties.contains(&key.as_str())));
    let values = properties.iter().map(|&name| match own.get(name).and_then(Value::as_str) {
        Some(text) => text.parse().unwrap_or_else(|_| word(name, text)),
        None => 0,
    });
    let fixed = [word("type", object["type"].as_str().unwrap()), x % 256, y % 160, width, height];
    fixed.into_iter().chain(values).map(|value| value.try_into().unwrap()).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_castaways_entities_take_under_four_bytes_each_with_nothing_lost() {
    let scratch = project("castaway-zx");
    let fields = "width,height,id,delay,property.type,dir,direction";
    let mut game =
        Game::plain(&scratch, &format!("maps/stage.json --screen 16x10 --entity-field {fields}"));
    let entities = &game.json["entities"];
    assert_eq!(entities["count"], 104);
    assert!(number(&entities["total"]) < 4 * 104, "{entities}");

    let map: Value = serde_json::from_slice(&scratch.read("maps/stage.json")).unwrap();
    let mut wanted = vec![Vec::new(); 30];
    for object in map["layers"][1]["objects"].as_array().unwrap() {
        let screen = number(&object["y"]) / 160 * 5 + number(&object["x"]) / 256;
        let properties = ["id", "delay", "type", "dir", "direction"];
        wanted[screen].push(castaway_record(object, &game, &properties));
    }
    assert_eq!((0..30).map(|screen| game.entities(screen)).collect::<Vec<_>>(), wanted);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_nexxt_files_give_what_their_authors_exported() {
    let scratch = project("nesdoug-platformer");
    let exported = scratch.read("NES_ST/metatiles.nam");
    let layer = |name| {
        Game::plain(&scratch, &format!("NES_ST/metatiles.nss --layer {name}")).screens().concat()
    };
    assert!([layer("cells"), layer("attributes")].concat() == exported);

    let scratch = project("fire-of-rebellion");
    let screens = Game::plain(&scratch, "assets/metatiles.map").screens();
    assert_eq!(screens, [&scratch.read("assets/metatiles.map")[..64]]);
}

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
fn corpus_castaways_entities_take_under_four_bytes_each_with_everything_counted() {
    let fields = "width,height,id,delay,property.type,dir,direction";
    let game = Game::plain(
        &project("castaway-zx"),
        &format!("maps/stage.json --screen 16x10 --entity-field {fields}"),
    );
    let entities = &game.json["entities"];
    assert_eq!(entities["count"], 104);
    assert!(number(&entities["total"]) < 4 * 104, "{entities}");
}

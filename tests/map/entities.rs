//! Entities, as a game gets them from the routines.

use crate::*;

fn object(kind: &str, x: i32, y: i32, properties: &[(&str, &str)]) -> String {
    let property =
        |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    let properties: String = properties.iter().map(property).collect();
    format!(
        r#"<object type="{kind}" x="{x}" y="{y}" width="16" height="16"><properties>{properties}</properties></object>"#
    )
}

/// A row of `cells` cells.
fn level(cells: usize, objects: &[String]) -> Scratch {
    let objects = format!(r#"<objectgroup name="Things">{}</objectgroup>"#, objects.concat());
    scratch_with(&[("a.tmx", &tmx(&(layer("L", &vec!["2"; cells].join(",")) + &objects)))])
}

fn three() -> Scratch {
    level(
        12,
        &[
            object("Gem", 16, 0, &[]),
            object("Bat", 144, 8, &[("speed", "-2"), ("faces", "up"), ("type", "300")]),
            object("Bat", 160, 0, &[("speed", "3"), ("faces", "left")]),
        ],
    )
}

#[test]
fn each_screen_has_its_own_list_on_every_cpu() {
    for cpu in Cpu::ALL {
        let arguments =
            "a.tmx --screen 4x1 --codec raw --entity-field speed,faces,property.type,width";
        let mut game = Game::build(&three(), cpu, arguments);
        assert_eq!(game.entities(2), [[0, 16, 8, 254, 2, 44, 1, 16], [0, 32, 0, 3, 1, 0, 0, 16]]);
        assert_eq!(game.entities(0), [[1, 16, 0, 0, 0, 0, 0, 16]]);
        assert!(game.entities(1).is_empty());
        let constants = ["TYPE_BAT", "TYPE_GEM", "FACES_UP", "ENTITY_WIDTH", "MOST_ENTITIES"];
        assert_eq!(constants.map(|name| game.symbol(name)), [0, 1, 2, 7, 2]);
    }
}

#[test]
fn fixed_fields_are_stored_as_an_engine_expects_them() {
    let arguments = "a.tmx --screen 4x1 --entity-field x:4/16,y:4/8,type:8,speed:8 --number Bat=7";
    let mut game = Game::plain(&three(), arguments);
    assert_eq!(game.table("entity_lists", 12), [3, 0x10, 0, 0, 0, 6, 0x11, 7, 254, 0x20, 7, 3]);
    assert_eq!(game.entities(2)[0], [16, 8, 7, 254]);
    assert_eq!(
        refusal(&three(), "a.tmx --screen 4x1 --entity-field y:4/16"),
        "error: \"Bat\" at 16,8 of screen 2 (a.tmx, from cell 8,0): y is 8, but its 4 bits hold 0 to 240 in steps of 16\n"
    );
}

#[test]
fn a_crowded_screen_is_named() {
    assert_eq!(
        refusal(&three(), "a.tmx --screen 4x1 --max-entities 4,Bat=1"),
        "error: screen 2 (a.tmx, from cell 8,0) has 2 entities of type \"Bat\", and --max-entities allows 1\n"
    );
    Game::plain(&three(), "a.tmx --screen 4x1 --max-entities 2,Gem=1");
}

#[test]
fn a_mistyped_name_lists_the_real_ones() {
    for (flag, known) in [
        ("--entity-field sped", r#""faces", "speed", "type""#),
        ("--entity-layer Stuff", r#""Things""#),
        ("--max-entities bat=1", r#""Bat", "Gem""#),
        ("--entities --number bat=1", r#""Bat", "Gem""#),
    ] {
        let message = refusal(&three(), &format!("a.tmx {flag}"));
        assert!(message.contains(known), "{message}");
    }
    assert!(refusal(&level(1, &[]), "a.tmx --entities").contains("there are no entities"));
}

#[test]
fn types_that_make_the_same_constant_are_an_error() {
    let scratch = level(1, &[object("Big bat", 0, 0, &[]), object("big-bat", 0, 0, &[])]);
    assert!(refusal(&scratch, "a.tmx --entities").contains("TYPE_BIG_BAT"));
}

#[test]
fn an_entity_may_overhang_the_map_but_one_outside_is_reported() {
    let mut game = Game::plain(
        &level(2, &[object("A", -4, 0, &[]), object("B", 32, 0, &[])]),
        "a.tmx --entities",
    );
    assert_eq!(game.entities(0), [[0, 252, 0]]);
    assert!(game.warnings.contains(r#"left out 1 entity outside the map, such as "B" at 32,0"#));
    assert!(
        game.warnings.contains(r#"negative for 1 entity over the map's edge, such as "A" at -4,0"#)
    );
}

#[test]
fn random_entities_come_back_whole() {
    let mut random = fastrand::Rng::with_seed(6);
    // Many screens, long lists, a lone entity, and so many that masks for each type and bases pay.
    for (screens, count, types) in
        [(300, 200, 3), (2, 400, 5), (1, 1, 1), (256, 40, 30), (20, 300, 4)]
    {
        let mut lists = vec![Vec::new(); screens];
        let mut objects = Vec::new();
        for number in 0..count {
            let (kind, screen) = (number % types, random.usize(..screens));
            let (x, y) = (random.u8(..4) * 8, random.u8(..16));
            let [a, b] =
                [0, 1].map(|owner| if number % types == owner { random.u8(..) } else { 77 });
            let properties = [("a", &*a.to_string()), ("b", &*b.to_string())];
            objects.push(object(
                &format!("T{kind:02}"),
                screen as i32 * 32 + i32::from(x),
                y.into(),
                &properties,
            ));
            lists[screen].push(vec![kind as u8, x, y, a, b]);
        }
        let scratch = level(2 * screens, &objects);
        for cpu in Cpu::ALL {
            let mut game =
                Game::build(&scratch, cpu, "a.tmx --screen 2x1 --codec raw --entity-field a,b");
            assert_eq!(
                (0..screens).map(|screen| game.entities(screen)).collect::<Vec<_>>(),
                lists,
                "{cpu}"
            );
        }
    }
}

#[test]
fn the_routines_count_against_the_ram_budget() {
    assert!(refusal(&three(), "a.tmx --entities --max-ram 2").contains("take 3 bytes of RAM"));
    assert_eq!(Game::plain(&three(), "a.tmx --entities --max-ram 3").json["ram"], 3);
}

#[test]
fn a_property_may_be_called_size() {
    let scratch = level(1, &[object("Bat", 0, 0, &[("size", "9")])]);
    let mut game = Game::plain(&scratch, "a.tmx --entity-field size");
    assert_eq!(game.entities(0)[0][game.symbol("ENTITY_PROPERTY_SIZE")], 9);
}

#[test]
fn positions_count_from_where_the_editor_shows_the_cells() {
    let moved =
        |name| layer(name, "2,2").replacen("<layer", r#"<layer offsetx="8" opacity="0.5""#, 1);
    let objects = format!("<objectgroup>{}</objectgroup>", object("Key", 28, 0, &[]));
    let scratch = scratch_with(&[("a.tmx", &tmx(&(moved("L") + &layer("M", "2,2") + &objects)))]);
    let mut game = Game::plain(&scratch, "a.tmx --screen 1x1 --layer L --entities");
    assert_eq!(game.entities(1), [[0, 4, 0]]);
    assert_eq!(game.warnings, "warning: a.tmx, layer \"L\": its opacity is not applied\n");
    assert_eq!(Game::plain(&scratch, "a.tmx --layer M").warnings, "");
    let both = Game::plain(&scratch, "a.tmx --layer M --layer L").warnings;
    assert!(both.contains(r#"its offset of 8,0 pixels from "M" is not applied"#), "{both}");
}

#[test]
fn the_editors_own_attributes_give_way_to_properties() {
    let path =
        r#"<object id="9" type="Bat" x="4"><polyline points="0,0 6,2"/></object>"#.to_owned();
    let fields = "a.tmx --entity-field id,points.1.x";
    assert_eq!(
        Game::plain(&level(1, std::slice::from_ref(&path)), fields).entities(0),
        [[0, 4, 0, 9, 6]]
    );
    let both = level(1, &[path, object("Bat", 0, 0, &[("id", "3")])]);
    assert_eq!(Game::plain(&both, fields).entities(0), [[0, 4, 0, 0, 6], [0, 0, 0, 3, 0]]);
}

//! The defaults that a project's classes give.

use serde_json::{Value as Json, json};

use crate::*;

fn class(name: &str, uses: &[&str], members: Json) -> Json {
    json!({"name": name, "type": "class", "useAs": uses, "members": members})
}

fn project() -> String {
    let patrol =
        json!({"name": "patrol", "type": "class", "propertyType": "Patrol", "value": {"range": 4}});
    let types = [
        json!({"name": "Way", "type": "enum", "values": ["up", "down"]}),
        class(
            "Pace",
            &["property"],
            json!([{"name": "slow", "value": 1}, {"name": "fast", "value": 2}]),
        ),
        class(
            "Patrol",
            &["property"],
            json!([{"name": "range", "value": 1}, {"name": "way", "propertyType": "Way", "value": "up"},
            {"name": "pace", "type": "class", "propertyType": "Pace", "value": {}}]),
        ),
        class(
            "Bat",
            &["object", "tile"],
            json!([{"name": "speed", "value": 3}, {"name": "awake", "value": true}]),
        ),
        class("Guard", &["object"], json!([patrol])),
        class("Cave", &["map", "layer"], json!([{"name": "music", "value": "drip"}])),
    ];
    json!({"folders": ["."], "propertyTypes": types}).to_string()
}

fn objects(objects: &str) -> String {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="Bat">
        <properties><property name="speed" value="4"/></properties></tile></tileset>"#;
    tmx("", &format!("{tileset}<objectgroup>{objects}</objectgroup>"))
}

fn in_project(map: &str) -> World {
    try_read(&[("game/maps/a.tmx", map), ("game/game.tiled-project", &project())]).unwrap()
}

#[test]
fn an_object_outranks_its_tile_which_outranks_its_class() {
    let world = in_project(&objects(
        r#"<object type="Bat"/><object gid="1" y="16"/><object class="Cave"/>
        <object gid="1" y="16"><properties><property name="speed" value="5"/></properties></object>
        <object gid="1" y="16" type="Moth"/>"#,
    ));
    assert_eq!(
        entities(&world),
        [
            "Bat 0,0 0x0 awake=1 speed=3",
            "Bat 0,0 16x16 awake=1 flips=0 speed=4 tile=0",
            "Cave 0,0 0x0",
            "Bat 0,0 16x16 awake=1 flips=0 speed=5 tile=0",
            "Moth 0,0 16x16 flips=0 speed=4 tile=0",
        ]
    );
    assert_eq!(spelt(&world.tilesets[0].properties[&0]), " awake=1 class=Bat speed=4");
}

#[test]
fn members_have_defaults_at_every_depth_in_xml_and_in_json() {
    let xml = objects(
        r#"<object type="Guard"/><object name="Own"><properties><property name="p" type="class" propertytype="Patrol">
        <properties><property name="pace" type="class" propertytype="Pace"><properties><property name="fast" value="9"/>
        </properties></property></properties></property></properties></object>"#,
    );
    let own = json!([{"name": "p", "type": "class", "propertytype": "Patrol", "value": {"pace": {"fast": 9}}}]);
    let layer = json!({"objects": [{"type": "Guard"}, {"name": "Own", "properties": own}]});
    for map in [xml, json!({"tilewidth": 8, "tileheight": 8, "layers": [layer]}).to_string()] {
        assert_eq!(
            entities(&in_project(&map)),
            [
                "Guard 0,0 0x0 patrol.pace.fast=2 patrol.pace.slow=1 patrol.range=4 patrol.way=up",
                "Own 0,0 0x0 p.pace.fast=9 p.pace.slow=1 p.range=1 p.way=up"
            ]
        );
        let alone = read("a.tmx", &map).warnings;
        assert!(
            alone.iter().any(|warning| warning.contains(r#"has the class "Patrol""#)),
            "{alone:?}"
        );
    }
}

#[test]
fn maps_and_layers_have_classes_and_properties() {
    let body = r#"<properties><property name="dark" value="1"/></properties><group name="G" class="Cave"/>"#;
    let world = in_project(&tmx(r#"class="Cave""#, body));
    assert_eq!(spelt(&world.levels[0].properties), " G.music=drip dark=1 music=drip");
}

#[test]
fn object_types_from_before_classes_give_defaults_too() {
    let map = objects(r#"<object type="Bat"/>"#);
    let xml = r#"<objecttypes><objecttype name="Bat"><property name="speed" default="7"/></objecttype></objecttypes>"#;
    let json = r#"[{"name": "Bat", "properties": [{"name": "speed", "value": 7}]}]"#;
    let project = r#"{"objectTypesFile": "kit/types.json"}"#;
    for more in
        [&[("objecttypes.xml", xml)][..], &[("a.tiled-project", project), ("kit/types.json", json)]]
    {
        let world = try_read(&[&[("a.tmx", &*map)], more].concat()).unwrap();
        assert_eq!(entities(&world), ["Bat 0,0 0x0 speed=7"]);
    }
}

#[test]
fn a_project_that_the_search_does_not_reach_may_be_named() {
    let files = [
        ("game/a.tmx", objects(r#"<object type="Bat"/>"#)),
        ("game/tilecram.toml", String::new()),
        ("p.tiled-project", project()),
    ];
    assert_eq!(entities(&try_read(&files).unwrap()), ["Bat 0,0 0x0"]);
    let named =
        level::read(&in_memory(&files), &["game/a.tmx", "p.tiled-project"], &Hints::default());
    assert_eq!(entities(&named.unwrap()), ["Bat 0,0 0x0 awake=1 speed=3"]);
    assert!(error("p.tiled-project", project()).contains("give a Tiled map"));
}

#[test]
fn a_broken_project_is_a_warning_and_a_class_inside_itself_an_error() {
    let map = objects(r#"<object type="Loop"/>"#);
    let world = try_read(&[("a.tmx", &*map), ("a.tiled-project", "{")]).unwrap();
    assert!(world.warnings[0].starts_with("a.tiled-project: its classes give no defaults"));
    let looped = class(
        "Loop",
        &["object", "property"],
        json!([{"name": "a", "propertyType": "Loop", "value": {}}]),
    );
    let files =
        [("a.tmx", map), ("a.tiled-project", json!({"propertyTypes": [looped]}).to_string())];
    assert!(try_read(&files).unwrap_err().contains("the limit of 32 levels of nesting"));
}

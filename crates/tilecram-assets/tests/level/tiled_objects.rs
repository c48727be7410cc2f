use crate::{TILESET, entities, read, tmx, try_read};

fn objects(objects: &str) -> Vec<String> {
    let body = format!(r#"{TILESET}<objectgroup name="Things">{objects}</objectgroup>"#);
    entities(&read("a.tmx", tmx("", &body)))
}

#[test]
fn the_kind_is_the_class_or_type_else_the_name_else_the_layer() {
    assert_eq!(
        objects(
            r#"<object class="A" name="n"/><object type="B"/><object type="" name="C"/><object/>"#
        ),
        ["A 0,0 0x0", "B 0,0 0x0", "C 0,0 0x0", "Things 0,0 0x0"]
    );
}

#[test]
fn positions_are_rounded_to_whole_pixels() {
    assert_eq!(objects(r#"<object x="15.9997" y="7.25" width="8.5"/>"#), ["Things 16,7 9x0"]);
}

#[test]
fn a_tile_object_hangs_from_its_bottom_left_corner_and_turns_about_it() {
    assert_eq!(
        objects(
            r#"<object gid="3" x="32" y="48"/>
            <object gid="2147483651" x="32" y="48" width="32" height="8" rotation="90"/>"#
        ),
        ["Things 32,32 16x16 flips=0 tile=2", "Things 32,48 8x32 flips=1 tile=2"]
    );
}

#[test]
fn a_tile_object_takes_its_tiles_class_properties_and_alignment() {
    let body = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="center">
        <tile id="0" type="Coin"><properties><property name="worth" value="5"/></properties></tile></tileset>
        <objectgroup><object gid="1" name="first" x="24" y="24"/></objectgroup>"#;
    assert_eq!(
        entities(&read("a.tmx", tmx("", body))),
        ["Coin 16,16 16x16 flips=0 tile=0 worth=5"]
    );
}

#[test]
fn offsets_add_up_and_what_is_hidden_is_skipped() {
    let body = r#"<group offsetx="8"><objectgroup offsetx="1" offsety="-2">
            <object name="Seen" x="1" y="4"/><object name="Hidden" visible="0"/></objectgroup></group>
        <group visible="0"><objectgroup><object name="Ruler"/></objectgroup></group>"#;
    assert_eq!(entities(&read("a.tmx", tmx("", body))), ["Seen 10,2 0x0"]);
}

#[test]
fn properties_are_the_same_in_xml_and_in_old_and_new_json() {
    let expected = ["Things 0,0 0x0 awake=1 path.speed=2 says=hello"];
    let xml = r#"<object><properties><property name="awake" type="bool" value="true"/>
        <property name="says">hello</property><property name="path" type="class"><properties>
        <property name="speed" type="int" value="2"/></properties></property></properties></object>"#;
    assert_eq!(objects(xml), expected);
    for properties in [
        r#"[{"name": "awake", "value": true}, {"name": "says", "value": "hello"}, {"name": "path", "value": {"speed": 2}}]"#,
        r#"{"awake": "true", "says": "hello", "path.speed": "2"}"#,
    ] {
        let map = format!(
            r#"{{"tilewidth": 8, "tileheight": 8, "layers": [{{"name": "Things", "objects": [{{"properties": {properties}}}]}}]}}"#
        );
        assert_eq!(entities(&read("a.json", map)), expected);
    }
}

#[test]
fn a_template_fills_in_what_the_object_leaves_out() {
    let map = tmx(
        "",
        r#"<objectgroup><object template="kit/bat.tx" x="8" y="40"/>
        <object template="kit/bat.tx" type="Boss" y="32" height="32">
            <properties><property name="speed" value="9"/></properties></object>
        <object template="kit/door.tj"/></objectgroup>"#,
    );
    let bat = r#"<template><tileset firstgid="1" source="t.tsx"/><object type="Bat" gid="4" width="16" height="8">
        <properties><property name="speed" value="1"/></properties></object></template>"#;
    let door = r#"{"type": "template", "object": {"class": "Door", "width": 4, "height": 5}}"#;
    let files =
        [("a.tmx", &*map), ("kit/bat.tx", bat), ("kit/door.tj", door), ("kit/t.tsx", "<tileset/>")];
    let world = try_read(&files).unwrap();
    assert_eq!(
        entities(&world),
        [
            "Bat 8,32 16x8 flips=0 speed=1 tile=3",
            "Boss 0,0 16x32 flips=0 speed=9 tile=3",
            "Door 0,0 4x5"
        ]
    );
}

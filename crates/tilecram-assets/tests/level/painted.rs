//! Entities that are painted in a tile layer.

use crate::*;

fn world(layers: &str) -> World {
    let tilesets = r#"<tileset firstgid="1" name="t"><tile id="1" type="Bat">
        <properties><property name="speed" value="2"/></properties></tile></tileset><tileset firstgid="9" name="u"/>"#;
    read("a.tmx", tmx("", &format!("{tilesets}{}{layers}", csv_layer("ground", "1,1,1,1"))))
}

#[test]
fn a_tile_gives_its_class_or_else_its_id() {
    let mut world = world(&format!(
        r#"<group name="G" offsety="4">{}</group>"#,
        csv_layer("Actors", "0,2,2147483654,0")
    ));
    world.add_painted_entities(&["actors".into()]).unwrap();
    assert_eq!(
        entities(&world),
        ["Bat 16,4 16x16 flips=0 speed=2 tile=1", "5 0,20 16x16 flips=1 tile=5"]
    );
    let level = &world.levels[0];
    assert_eq!(spelt(&level.entities[1].attributes), " type=5");
    assert_eq!(Vec::from_iter(level.layers.iter().map(|layer| layer.visible)), [true, false]);
}

#[test]
fn a_layer_of_objects_keeps_its_name_to_itself() {
    let mut world = world(r#"<objectgroup name="ground"><object name="Key"/></objectgroup>"#);
    world.add_painted_entities(&["ground".into()]).unwrap();
    assert_eq!(entities(&world), ["Key 0,0 0x0"]);
}

#[test]
fn two_tilesets_cannot_share_a_type() {
    let error = world(&csv_layer("actors", "1,0,0,9"))
        .add_painted_entities(&["actors".into()])
        .unwrap_err();
    assert!(
        error.to_string().starts_with(r#"a.tmx: layer "actors": cell 1,1: tile 0 has no class"#)
    );
}

use serde_json::json;
use tilecram_assets::Size;
use tilecram_assets::level::{Value, World};

use crate::*;

fn json_map(layer: serde_json::Value) -> String {
    let tilesets = json!([{"firstgid": 1, "name": "t"}]);
    json!({"tilewidth": 16, "tileheight": 16, "tilesets": tilesets, "layers": [layer]}).to_string()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let mut files = vec![
        ("a.tmx", simple_tmx(r#"encoding="csv""#, "\r\n1,2,\r\n0,300\r\n")),
        ("a.TMX", simple_tmx("", r#"<tile gid="1"/><tile gid="2"/><tile/><tile gid="300"/>"#)),
        ("a.tmj", json_map(json!({"width": 2, "height": 2, "data": [1, 2, 0, 300]}))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, [1, 2, 0, 300].map(u32::to_le_bytes).as_flattened());
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        files.push(("a.tmx", simple_tmx(&attributes, &format!("\n   {data}\n  "))));
        let layer = json!({"width": 2, "height": 2, "encoding": "base64", "compression": compression, "data": data});
        files.push(("a.json", format!("\u{FEFF}{}", json_map(layer))));
    }
    for (name, text) in files {
        assert_eq!(cells(&read(name, &text)), "0 1 / . 299", "{text}");
    }
}

#[test]
fn flip_bits_are_not_part_of_the_id() {
    let gids = [0x8000_0003_u32, 0x4000_0003, 0x2000_0003, 0xF000_0003].map(|gid| gid.to_string());
    let world = read("a.tmx", simple_tmx(r#"encoding="csv""#, &gids.join(",")));
    assert_eq!(cells(&world), "2f1 2f2 / 2f4 2f15");
}

#[test]
fn ids_count_from_their_own_tilesets_firstgid() {
    let body = format!(
        r#"{TILESET}<tileset firstgid="241" name="u"/>{}"#,
        csv_layer("a", "241,243,240,0")
    );
    let world = read("a.tmx", tmx("", &body));
    assert_eq!(cells(&world), "0 2 / 239 .");
    let tilesets: Vec<_> =
        world.levels[0].layers[0].cells.cells().iter().flatten().map(|tile| tile.tileset).collect();
    assert_eq!(tilesets, [Some(1), Some(1), Some(0)]);
}

#[test]
fn groups_name_and_hide_their_layers() {
    let (a, b) = (csv_layer("a", "1,1,1,1"), csv_layer("b", "2,2,2,2"));
    let body = format!(
        r#"{TILESET}<group name="G">{a}<imagelayer name="sky"/><group name="H" visible="0">{b}</group></group>"#
    );
    let world = read("a.tmx", tmx("", &body));
    let layers: Vec<_> =
        world.levels[0].layers.iter().map(|layer| (&*layer.name, layer.visible)).collect();
    assert_eq!(layers, [("G/a", true), ("G/H/b", false)]);
}

#[test]
fn an_infinite_map_is_the_rectangle_that_is_painted() {
    let body = format!(
        r#"{TILESET}<layer name="a" width="9" height="9"><data encoding="csv">
            <chunk x="-2" y="-2" width="2" height="2">0,0,0,4</chunk>
            <chunk x="0" y="0" width="2" height="2">5,6,0,0</chunk></data></layer>
        <objectgroup name="o"><object name="Bat" x="-16" y="0"/></objectgroup>"#
    );
    let world = read("a.tmx", tmx(r#"infinite="1""#, &body));
    assert_eq!(cells(&world), "3 . . / . 4 5");
    assert_eq!(world.levels[0].origin, (-1, -1));
    assert_eq!(entities(&world), ["Bat 0,16 0x0"]);

    let chunk = |x, data| json!({"x": x, "y": -4, "width": 2, "height": 1, "data": data});
    let text = json_map(json!({"chunks": [chunk(0, [3, 0]), chunk(-2, [1, 2])]}));
    assert_eq!(cells(&read("a.tmj", text.replacen('{', r#"{"infinite":true,"#, 1))), "0 1 2");
}

fn solid(world: &World) -> &Value {
    &world.tilesets[0].properties[&1]["solid"]
}

#[test]
fn an_external_tileset_is_found_through_backslashes_spaces_and_accents() {
    let body = format!(
        r#"<tileset firstgid="5" source="..\Mes décors\t.TSX"/>{}"#,
        csv_layer("a", "5,6,6,5")
    );
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="t.png"/>
        <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>"#;
    let world =
        try_read(&[("maps/a.tmx", &*tmx("", &body)), ("Mes décors/t.TSX", tileset)]).unwrap();
    assert_eq!(cells(&world), "0 1 / 1 0");
    assert_eq!(solid(&world), &Value::Number(1.0));

    let sheet = world.tilesets[0].sheet.as_ref().unwrap();
    assert!(sheet.path.ends_with("Mes décors/t.png"));
    let corners = [0, 3, 4].map(|id| sheet.corner(id, Size::new(20, 20)));
    assert_eq!(corners, [Some((1, 1)), Some((11, 11)), None]);
}

#[test]
fn a_missing_tileset_is_only_a_warning() {
    let body = format!(r#"<tileset firstgid="1" source="t.tsx"/>{}"#, csv_layer("a", "1,2,3,4"));
    let world = read("a.tmx", tmx("", &body));
    assert_eq!(cells(&world), "0 1 / 2 3");
    assert!(world.warnings[0].contains("t.tsx: this tileset is missing"));
}

#[test]
fn tile_properties_are_read_from_old_and_new_json() {
    let map = r#"{"tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "t.json"}], "layers": []}"#;
    for tileset in [
        r#"{"tiles": [{"id": 1, "properties": [{"name": "solid", "type": "int", "value": 3}]}]}"#,
        r#"{"tiles": {"1": {"terrain": [0, 0, 0, 0]}}, "tileproperties": {"1": {"solid": "3"}}}"#,
    ] {
        let world = try_read(&[("a.json", map), ("t.json", tileset)]).unwrap();
        assert_eq!(solid(&world), &Value::Number(3.0));
    }
}

#[test]
fn a_world_places_listed_maps_and_those_that_match_a_pattern() {
    let world = json!({
        "maps": [{"fileName": "rooms\\hall.tmx", "x": -32, "y": 8}],
        "patterns": [{"regexp": r"r_(\d+)_(\d+)\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetY": 8}],
    });
    let map = simple_tmx(r#"encoding="csv""#, "1,1,1,1");
    let mut files = vec![("a.world", world.to_string())];
    files.extend(
        ["rooms/hall.tmx", "r_0_1.tmx", "r_10_0.tmx", "r_2_0.tmx", "other.tmx"]
            .map(|name| (name, map.clone())),
    );
    let world = try_read(&files).unwrap();
    let places: Vec<_> = world
        .levels
        .iter()
        .map(|level| (&*level.name, level.place.map(|at| (at.x, at.y)).unwrap()))
        .collect();
    assert_eq!(
        places,
        [("hall", (-32, 8)), ("r_2_0", (64, 8)), ("r_10_0", (320, 8)), ("r_0_1", (0, 40))]
    );
}

#[test]
fn errors_name_the_file_the_layer_and_the_cause() {
    let csv = |data| error("a.tmx", simple_tmx(r#"encoding="csv""#, data));
    assert_eq!(csv("1,2,3"), r#"a.tmx: layer "a": the tile data holds 3 cells, but 2x2 needs 4"#);
    assert_eq!(
        csv("1,2,3,4,5"),
        r#"a.tmx: layer "a": the tile data holds more cells than 2x2 needs"#
    );
    assert_eq!(csv("1,2,x,4"), r#"a.tmx: layer "a": "x" is not a tile number"#);
    assert_eq!(
        error("a.tmx", tmx("", "\n<layer width='two'/>")),
        r#"a.tmx: line 2: <layer> needs a number for `width`, but has "two""#
    );
    assert_eq!(error("a.tmx", "<tileset/>"), "a.tmx: expected a Tiled <map>, but found <tileset>");
    assert_eq!(error("a.world", r#"{"maps": []}"#), "a.world: there are no maps in it");
    assert!(
        error("a.world", r#"{"maps": [{"fileName": "b.tmx"}]}"#)
            .starts_with("a.world: b.tmx: cannot read it")
    );
}

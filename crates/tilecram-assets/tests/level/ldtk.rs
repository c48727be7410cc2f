use serde_json::{Value, json};

use tilecram_assets::Size;

use crate::{drawn, entities, read, spelt, try_read};

fn layer(name: &str, kind: &str, rest: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 7});
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

fn level() -> Value {
    let tile = |x, y, id, flips| json!({"px": [x, y], "t": id, "f": flips});
    let bat = json!({"__identifier": "Bat", "__pivot": [0.5, 1], "px": [8, 16], "width": 8, "height": 4,
        "fieldInstances": [{"__identifier": "drops", "__value": "Key"}, {"__identifier": "none", "__value": null},
            {"__identifier": "path", "__value": [{"cx": 1, "cy": 0}]}]});
    json!({"identifier": "Cave", "worldX": -16, "worldY": 32, "pxWid": 16, "pxHei": 16, "layerInstances": [
        layer("Things", "Entities", json!({"entityInstances": [bat], "__pxTotalOffsetX": 1})),
        layer("Notes", "Entities", json!({"entityInstances": [bat], "visible": false})),
        layer("Walls", "IntGrid", json!({"intGridCsv": [0, 1, 2, 0], "autoLayerTiles": [tile(8, 0, 5, 0), tile(8, 0, 6, 2), tile(-8, 0, 1, 0)]})),
        layer("Floor", "Tiles", json!({"gridTiles": [tile(0, 8, 0, 0), tile(8, 8, 9, 1)]})),
    ]})
}

pub fn project(levels: Value) -> Value {
    let tileset = json!({"uid": 7, "identifier": "Rocks", "relPath": "art/rocks.png", "tileGridSize": 8,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [5]}], "customData": [{"tileId": 5, "data": "12"}]});
    json!({"defs": {"tilesets": [tileset]}, "worldLayout": "Free", "levels": levels})
}

pub fn sample() -> String {
    project(json!([level()])).to_string()
}

#[test]
fn layers_come_bottom_first_with_a_grids_values_apart_from_its_tiles() {
    let world = read("a.ldtk", sample());
    let layers = &world.levels[0].layers;
    let drawn: Vec<_> =
        layers.iter().map(|layer| format!("{}: {}", layer.name, drawn(layer))).collect();
    assert_eq!(drawn, ["Floor: . . / 0 9f1", "Walls: . 1 / 2 .", "Walls/tiles: . 6f2 / . ."]);
    assert_eq!(
        layers[2].lost,
        [
            "left out 1 tile under another in the same cell, such as at pixel 8,0",
            "left out 1 tile outside the level, such as at pixel -8,0"
        ]
    );
}

#[test]
fn entities_are_placed_by_their_pivots() {
    assert_eq!(
        entities(&read("a.json", sample())),
        ["Bat 5,12 8x4 drops=Key path.0.cx=1 path.0.cy=0"]
    );
}

#[test]
fn tags_and_custom_data_are_tile_properties() {
    let world = read("a.ldtk", sample());
    let properties = &world.tilesets[0].properties[&5];
    assert_eq!([&properties["Solid"], &properties["data"]].map(ToString::to_string), ["1", "12"]);
    assert!(world.tilesets[0].sheet.as_ref().unwrap().path.ends_with("art/rocks.png"));
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let stub =
        json!([{"identifier": "Cave", "layerInstances": null, "externalRelPath": "a/Cave.ldtkl"}]);
    let files = [("a.ldtk", project(stub).to_string()), ("a/Cave.ldtkl", level().to_string())];
    let world = try_read(&files).unwrap();
    assert_eq!(world.levels[0].layers.len(), 3);
    assert!(try_read(&files[..1]).unwrap_err().contains("Cave.ldtkl: cannot read it"));
}

#[test]
fn each_world_places_its_levels_apart_from_the_others() {
    let mut project = project(json!([]));
    project["worlds"] = json!([
        {"worldLayout": "GridVania", "levels": [level()]},
        {"worldLayout": "LinearHorizontal", "levels": [level(), level()]},
    ]);
    let world = read("a.ldtk", project.to_string());
    let places: Vec<_> = world.levels.iter().map(|level| level.place.unwrap()).collect();
    assert_eq!(
        places.iter().map(|at| (at.x, at.y)).collect::<Vec<_>>(),
        [(-16, 32), (0, 0), (16, 0)]
    );
    assert!(places[0].plane != places[1].plane && places[1].plane == places[2].plane);
}

fn one_layer(kind: &str, rest: Value) -> Value {
    project(json!([{"identifier": "Cave", "layerInstances": [layer("L", kind, rest)]}]))
}

#[test]
fn a_column_or_row_that_is_cut_short_counts() {
    let mut project = project(json!([level()]));
    let tileset = &mut project["defs"]["tilesets"][0];
    (tileset["padding"], tileset["spacing"]) = (json!(2), json!(1));
    let world = read("a.ldtk", project.to_string());
    let corner = |id| world.tilesets[0].sheet.as_ref().unwrap().corner(id, Size::new(24, 15));
    assert_eq!([2, 3, 6].map(corner), [Some((20, 2)), Some((2, 11)), None]);
}

#[test]
fn what_a_layer_does_to_its_tiles_gets_a_warning() {
    let rest = json!({"gridTiles": [{"px": [0, 3], "t": 1, "a": 0.5}], "layerDefUid": 4, "__gridSize": 16, "__pxTotalOffsetY": -2});
    let mut project = one_layer("Tiles", rest);
    project["defs"]["layers"] = json!([{"uid": 4, "parallaxFactorY": 0.5}]);
    project["levels"][0]["bgRelPath"] = json!("sky.png");
    let world = read("a.ldtk", project.to_string());
    let layer = &world.levels[0].layers[0];
    assert_eq!(layer.offset, (0, -2));
    assert_eq!(
        layer.lost,
        ["moved 1 tile from between cells to the nearest, such as at pixel 0,3"]
    );
    assert_eq!(
        layer.unshown,
        [
            "its opacity, or that of some tiles, is not applied",
            r#"the tiles of "Rocks" are 8x8, but each is taken as one 16x16 cell"#,
            "its parallax is not applied"
        ]
    );
    assert_eq!(world.warnings, [r#"a.ldtk: the background image of level "Cave" is left out"#]);
}

#[test]
fn an_old_integer_grid_lists_only_the_cells_that_are_set() {
    let project =
        one_layer("IntGrid", json!({"intGrid": [{"coordId": 1, "v": 0}, {"coordId": 2, "v": 4}]}));
    assert_eq!(crate::cells(&read("a.ldtk", project.to_string())), ". 1 / 5 .");
}

#[test]
fn a_levels_fields_are_its_properties_even_in_a_file_of_its_own() {
    let mut level = level();
    level["fieldInstances"] = json!([{"__identifier": "music", "__value": "Drip"}]);
    let stub = project(json!([{"identifier": "Cave", "externalRelPath": "Cave.ldtkl"}]));
    let world =
        try_read(&[("a.ldtk", stub.to_string()), ("Cave.ldtkl", level.to_string())]).unwrap();
    assert_eq!(spelt(&world.levels[0].properties), " music=Drip");
}

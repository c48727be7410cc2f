//! Fields that move things or change their looks, each in XML and in JSON.

use serde_json::{Value as Json, json};
use tilecram_assets::{Grid, Size};

use crate::*;

/// The same map in both formats, from the insides of its one tileset, and its layers.
fn both(tileset: (&str, Json), layers: (&str, Json)) -> [(&'static str, String); 2] {
    let xml = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" columns="2">{}</tileset>{}"#,
        tileset.0, layers.0
    );
    let mut set =
        json!({"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "columns": 2});
    set.as_object_mut().unwrap().extend(tileset.1.as_object().unwrap().clone());
    let json = json!({"tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": layers.1});
    [("a.tmx", tmx("", &xml)), ("a.tmj", json.to_string())]
}

fn worlds(tileset: (&str, Json), layers: (&str, Json)) -> [World; 2] {
    both(tileset, layers).map(|(name, text)| read(name, text))
}

fn json_layer() -> Json {
    json!({"name": "a", "width": 2, "height": 2, "data": [1, 2, 0, 0]})
}

#[test]
fn a_polygon_or_polyline_is_its_box_and_keeps_its_points() {
    let xml = r#"<objectgroup name="O"><object id="7" x="28" y="6"><polygon points="0,0 -24,0 -24,-5"/></object>
        <object name="Path" x="8" y="8" rotation="90"><polyline points="0,0 4,2"/></object></objectgroup>"#;
    let point = |x, y| json!({"x": x, "y": y});
    let json = json!([{"name": "O", "objects": [
        {"id": 7, "x": 28, "y": 6, "width": 0, "height": 0, "polygon": [point(0, 0), point(-24, 0), point(-24, -5)]},
        {"name": "Path", "x": 8, "y": 8, "rotation": 90, "polyline": [point(0, 0), point(4, 2)]}]}]);
    for world in worlds(("", json!({})), (xml, json)) {
        assert_eq!(entities(&world), ["O 4,1 24x5", "Path 6,8 2x4"]);
        let [zone, path] = [0, 1].map(|at| spelt(&world.levels[0].entities[at].attributes));
        assert!(zone.starts_with(" id=7 points.0.x=24 points.0.y=5"), "{zone}");
        assert_eq!(
            path,
            " name=Path points.0.x=2 points.0.y=0 points.1.x=0 points.1.y=4 rotation=90"
        );
    }
}

#[test]
fn a_template_gives_its_shape_and_a_list_is_replaced_whole() {
    let list = |items: &str| {
        format!(r#"<properties><property name="l" type="list">{items}</property></properties>"#)
    };
    let base = list(r#"<item value="1"/><item value="2"/>"#);
    let template =
        format!(r#"<template><object>{base}<polyline points="0,0 -3,4"/></object></template>"#);
    let object =
        format!(r#"<object template="t.tx" x="8">{}</object>"#, list(r#"<item value="9"/>"#));
    let own = json!([{"name": "l", "type": "list", "value": [{"type": "int", "value": 9}]}]);
    let json = json!([{"name": "O", "objects": [{"template": "t.tx", "x": 8, "properties": own}]}]);
    for map in
        both(("", json!({})), (&format!(r#"<objectgroup name="O">{object}</objectgroup>"#), json))
    {
        assert_eq!(
            entities(&try_read(&[map, ("t.tx", template.clone())]).unwrap()),
            ["O 5,0 3x4 l.0=9"]
        );
    }
}

#[test]
fn a_tilesets_offset_moves_objects_and_stretches_with_them() {
    let tileset = r#"<tileoffset x="4" y="2"/><tile id="1"><image width="8" height="4" source="b.png"/></tile>"#;
    let in_json = json!({"tileoffset": {"x": 4, "y": 2}, "tiles": [{"id": 1, "imagewidth": 8, "imageheight": 4}]});
    let xml = r#"<objectgroup name="O"><object gid="1" y="16" width="32" height="16"/><object gid="2" y="16"/></objectgroup>"#;
    let json = json!([{"name": "O", "objects": [{"gid": 1, "y": 16, "width": 32, "height": 16}, {"gid": 2, "y": 16}]}]);
    for world in worlds((tileset, in_json), (xml, json)) {
        assert_eq!(entities(&world), ["O 8,2 32x16 flips=0 tile=0", "O 4,14 8x4 flips=0 tile=1"]);
    }
}

#[test]
fn a_layer_takes_its_groups_offsets_and_effects() {
    let inner = csv_layer("a", "1,2,0,0").replacen(
        "<layer",
        r#"<layer offsetx="3" y="1" opacity="0.5" mode="add""#,
        1,
    );
    let xml = format!(r##"<group offsetx="5" tintcolor="#ff8080" parallaxy="2">{inner}</group>"##);
    let mut inner = json_layer();
    (inner["offsetx"], inner["y"], inner["opacity"], inner["mode"]) =
        (json!(3), json!(1), json!(0.5), json!("add"));
    let json = json!([{"offsetx": 5, "tintcolor": "#ff8080", "parallaxy": 2, "layers": [inner]}]);
    for world in worlds(("", json!({})), (&xml, json)) {
        let layer = &world.levels[0].layers[0];
        assert_eq!(layer.offset, (8, 16));
        assert_eq!(
            layer.unshown,
            ["blend mode", "opacity", "parallax", "tint colour"]
                .map(|it| format!("its {it} is not applied"))
        );
    }
}

#[test]
fn only_the_tiles_that_a_layer_uses_get_warnings() {
    let extras = |id| {
        let xml = format!(
            r#"<tile id="{id}"><animation><frame/></animation><objectgroup><object/></objectgroup></tile>"#
        );
        let json =
            json!({"tiles": [{"id": id, "animation": [{}], "objectgroup": {"objects": [{}]}}]});
        worlds((&xml, json), (&csv_layer("a", "1,2,0,0"), json!([json_layer()])))
    };
    for (used, unused) in extras(1).iter().zip(extras(2)) {
        let [animation, shapes] = &used.levels[0].layers[0].unshown[..] else {
            panic!("two warnings")
        };
        assert!(
            animation.starts_with("animations, such as that of tile 1")
                && shapes.starts_with("collision shapes")
        );
        assert!(unused.levels[0].layers[0].unshown.is_empty() && unused.warnings.is_empty());
    }
}

#[test]
fn an_image_layer_and_a_slanted_grid_get_warnings() {
    let xml = r#"<imagelayer name="sky"><image source="s.png"/></imagelayer><imagelayer visible="0"><image source="s.png"/></imagelayer>"#;
    let json = json!([{"name": "sky", "image": "s.png"}, {"visible": false, "image": "s.png"}]);
    for (name, text) in both(("", json!({})), (xml, json)) {
        let text = text.replacen("<map", r#"<map orientation="hexagonal""#, 1).replacen(
            '{',
            r#"{"orientation":"hexagonal","#,
            1,
        );
        let [grid, image] = &read(name, text).warnings[..] else { panic!("two warnings") };
        assert!(
            grid.contains("the map is hexagonal")
                && image.contains(r#"the image layer "sky" is left out"#)
        );
    }
}

#[test]
fn a_sheet_may_be_embedded_have_a_transparent_colour_or_have_grown() {
    let (magenta, size) = (Rgba::hex(0xFF00FF), Size::new(48, 16));
    let indexed = Picture::Indexed {
        pixels: Grid::from_fn(size, |x, _| x as u8 % 2),
        palette: vec![Rgba::BLACK, magenta],
    };
    for picture in [Picture::Direct(indexed.to_rgba()), indexed] {
        let data = packed("", &picture.to_png());
        let xml = format!(
            r#"<image format="png" trans="ff00ff"><data encoding="base64">{data}</data></image>"#
        );
        let json = json!({"image": format!("data:image/png;base64,{data}"), "transparentcolor": "#ff00ff"});
        for world in worlds((&xml, json), ("", json!([]))) {
            let (picture, warnings) = art(&world, &[("none", "")]);
            assert_eq!([0, 1].map(|x| picture.colour(x, 0).a), [255, 0]);
            assert!(warnings[0].contains("is 3 tiles wide, but was 2"), "{warnings:?}");
        }
    }
}

//! Files that are not what their names say.

use tilecram_assets::{Grid, Size};

use crate::*;

fn png() -> Vec<u8> {
    Picture::Direct(Grid::filled(Size::new(1, 1), Rgba::BLACK)).to_png()
}

#[test]
fn json_from_elsewhere_is_named() {
    for (text, name) in [
        (r#"{"ogmoVersion": "3.4", "layers": []}"#, "a file of Ogmo Editor's; export"),
        (
            r#"{"tilewidth": 8, "tileheight": 8, "tileswide": 2, "layers": []}"#,
            "a Pyxel Edit tilemap",
        ),
        (r#"{"frames": {}, "meta": {}}"#, "a sprite sheet's description"),
        (r#"{"layerInstances": []}"#, "an LDtk level; give the .ldtk project"),
        (r#"{"tilecount": 4, "tilewidth": 8}"#, "a Tiled tileset; give a Tiled map"),
        (
            r#"{"rooms": [], "levels": []}"#,
            r#"JSON, but not from Tiled or LDtk (its keys include "levels", "rooms")"#,
        ),
        ("[[1, 2], [3, 4]]", "a JSON list"),
    ] {
        let error = error("a.json", text);
        assert!(error.starts_with(&format!("a.json: this is {name}")), "{error}");
    }
    assert!(error("a.json", "{\n\"layers\": [,").contains("at line 2"));
}

#[test]
fn contents_that_belie_the_name_are_named() {
    let map = simple_tmx(r#"encoding="csv""#, "1,2,3,4").into_bytes();
    for (name, contents, message) in [
        ("a.tmx", png(), "a PNG picture; rename it to end in .png"),
        ("a.csv", png(), "a PNG picture"),
        ("a.map", png(), "a PNG picture"),
        ("a.tmj", ldtk::sample().into(), "an LDtk project; rename it to end in .ldtk"),
        ("a.ldtk", map.clone(), "XML; if it is a Tiled map"),
        ("a.csv", map.clone(), "XML; if it is a Tiled map"),
        ("a.png", map, "XML, not a picture"),
        ("a.tmx", b"1,2\n3,4\n".into(), "plain text; if it holds rows of tile ids"),
        ("a.csv", vec![0, 1, 2, 3], "binary data"),
        ("a.gbm", nexxt::sample("").into(), "a NEXXT session"),
        ("a.nss", b"NSTses00\0\0".into(), "a session in NES Screen Tool's old binary format"),
        ("a.nam", b"version https://git-lfs.github.com/spec/v1\n".into(), "a Git LFS pointer"),
    ] {
        let error = error(name, contents);
        assert!(error.starts_with(&format!("{name}: this is {message}")), "{error}");
    }
}

#[test]
fn what_passes_for_bare_cells_gets_a_warning() {
    let hints = Hints { size: Some(Size::new(1, 1)), ..Hints::default() };
    let warnings = |bytes: Vec<u8>| try_with(&[("a.bin", bytes)], &hints).unwrap().warnings;
    assert!(warnings(png())[0].contains("read as bare cells, but this is a PNG picture"));
    assert!(warnings(b"1,2\n3,4\n".into())[0].contains("rename it to end in .csv"));
    assert!(warnings(b"{{<<##..".into()).is_empty());
}

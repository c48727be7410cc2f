//! NEXXT's sessions and maps.

use tilecram_assets::Size;

use crate::*;

/// A screen of 4x4 cells, whose top right quarter is in palette 2. Tile 1 of the second bank has the left pixel 3.
pub fn sample(more: &str) -> String {
    format!(
        "NSTssTXT\r\n\r\n{more}VarNameW=4\r\nVarNameH=4\r\nVarBankActive=4096\r\nCheckpoint_NameTable=ff\r\n\
         Palette=0f0102032d1112132d2122232d313233\r\nCHRMain=00[1010]80[10]00[fe0]\r\n\
         NameTable=01[4]0000010200[8]\r\nAttrTable=08\r\n"
    )
}

const CELLS: &str = "1p0 1p0 1 1 / 0 0 1 2 / 0 0 0 0 / 0 0 0 0";

/// The numbers of the first two colours of tile 1.
fn colours(world: &World) -> [u8; 2] {
    let (picture, _) = art(world, &[("none", "")]);
    [8, 9].map(|x| picture.colour(x, 0).r)
}

#[test]
fn a_session_is_its_screen_with_each_tile_in_its_usual_palette() {
    let world = read("a.nss", sample(""));
    assert_eq!(cells(&world), CELLS);
    assert_eq!(drawn(&world.levels[0].layers[1]), "8");
    assert_eq!(colours(&world), [0x23, 0x0F]);
    assert_eq!(spelt(&world.tilesets[0].properties[&1]), " palette=2");
    assert_eq!(world.tilesets[0].sheet.as_ref().unwrap().recoloured(11, Some(0)), 3);
}

#[test]
fn the_tiles_are_those_of_the_bank_that_the_screen_is_shown_in() {
    let on_sprites = "VarBankActive_mapBuffer=0\nVarBankActive_msprBuffer=4096\n";
    assert_eq!(colours(&read("a.nss", sample(on_sprites))), [0x0F, 0x0F]);
    let switched = format!("{on_sprites}32_BankViewTable=00001000[40]00000000[1c0]\n");
    assert_eq!(colours(&read("a.nss", sample(&switched))), [0x23, 0x0F]);
}

#[test]
fn a_bank_that_lacks_the_screens_tiles_gives_way_to_the_first() {
    let world = read("a.nss", sample("").replace("00[1010]80[10]00[fe0]", "80[1000]00[1000]"));
    assert_eq!(colours(&world), [0x23, 0x0F]);
    assert!(world.warnings[0].ends_with("so the first bank is used"));
}

#[test]
fn a_tiles_bits_are_properties_named_by_their_labels() {
    let world = read(
        "a.nss",
        sample("propertyCHRlabel1=solid\n8_TileCollisionProperties=00[102]0200[fd]\n"),
    );
    assert_eq!(spelt(&world.tilesets[0].properties[&2]), " palette=2 solid=1");
}

#[test]
fn a_map_ends_with_its_size_and_may_take_a_sessions_tiles() {
    let map = [&[1, 1, 1, 1, 0, 0, 1, 2][..], &[0; 8], &[8, 4, 0, 4, 0]].concat();
    let files = [("a.map", map), ("s.nss", sample("").into())];
    assert_eq!(cells(&try_read(&files).unwrap()), CELLS.replace("p0", ""));
    let world = try_with(&files, &with_tileset("s.nss")).unwrap();
    assert_eq!((&*cells(&world), colours(&world)), (CELLS, [0x23, 0x0F]));
    let sized = Hints { size: Some(Size::new(7, 3)), ..Hints::default() };
    assert!(cells(&try_with(&files, &sized).unwrap()).ends_with("0 0 8 4 0 4 0"));
}

#[test]
fn a_fault_is_named_by_its_line() {
    for (from, to, message) in [
        ("VarNameW=4", "VarNameW=four", r#"line 3: VarNameW needs a number, but has "four""#),
        ("0200[8]", "0200[7]", "line 9: NameTable holds 15 values, but 16 are needed"),
        (
            "0200[8]",
            "02xx",
            r#"line 9: NameTable needs hexadecimal, such as 0f00[1e], but has "xx""#,
        ),
        ("00[fe0]", "", "line 8: CHRMain holds 4128 values, but 4144 are needed"),
        (
            "00[fe0]",
            "00[ffffffff]",
            "the input has more than the limit of 4194304 values in one line",
        ),
        ("AttrTable", "Attr", "the session has no line that starts AttrTable="),
    ] {
        let error = error("a.nss", sample("").replace(from, to));
        assert!(error.starts_with(&format!("a.nss: {message}")), "{error}");
    }
}

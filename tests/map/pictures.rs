//! Pictures as maps, and as the tilesets of maps that name none.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_target::video::ColourFormat;
use tilecram_testkit::Disk;

use crate::*;

/// A pixel for each digit, with a slash between rows. 0 is clear, over a colour that varies.
fn picture(rows: &str) -> Picture {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    Picture::Direct(Grid::from_fn(Size::new(rows[0].len(), rows.len()), |x, y| match rows[y][x] {
        b'0' => Rgba::new(x as u8, 0, 0, 0),
        digit => Rgba::opaque(digit, 0, 0),
    }))
}

#[test]
fn pictures_share_their_tiles_and_the_sheet_draws_them_back() {
    let scratch = scratch!();
    let (first, second) = (picture("123412/343434"), picture("3456/3456"));
    scratch.write("a.PNG", first.to_png());
    scratch.write("b.bmp", second.to_bmp());
    let screens = Game::plain(&scratch, "a.PNG b.bmp --cell 2x2").screens();
    assert_eq!((screens[0][0], screens[0][1]), (screens[0][2], screens[1][0]));

    let sheet = Picture::read(&Disk, &scratch.path("out.tiles.png")).unwrap();
    for (cells, source) in screens.iter().zip([first, second]) {
        let pixel = |x: usize, y| sheet.colour(usize::from(cells[x / 2]) * 2 + x % 2, y);
        assert_eq!(Grid::from_fn(source.size(), pixel), source.to_rgba());
    }
}

#[test]
fn the_colour_under_a_clear_pixel_makes_no_new_tile() {
    let scratch = scratch!();
    scratch.write("a.png", picture("0101").to_png());
    assert_eq!(Game::plain(&scratch, "a.png --cell 2x1").screens(), [[0, 0]]);
    assert_eq!(
        refusal(&scratch, "a.png"),
        "error: a.png: its 4x1 pixels are not a whole number of 8x8 cells; crop it, or check --cell\n"
    );
}

#[test]
fn bare_cells_take_their_looks_from_the_tileset_that_is_given() {
    let scratch = scratch_with(&[("a.csv", "2,2"), ("a.tmx", &tmx(&layer("L", "2")))]);
    scratch.write("t.png", picture("123").to_png());
    let byte = Game::plain(&scratch, "a.csv --tileset t.png --cell 1x1 --renumber").screens()[0][0];
    let sheet = Picture::read(&Disk, &scratch.path("out.tiles.png")).unwrap();
    assert_eq!(sheet.colour(byte.into(), 0), Rgba::opaque(b'3', 0, 0));
    assert!(refusal(&scratch, "a.tmx --tileset t.png").contains("maps that name no tileset"));
}

#[test]
fn a_tile_that_the_picture_cuts_short_is_clear_past_its_edge() {
    let tileset = r#"{"uid": 1, "identifier": "T", "relPath": "t.png", "tileGridSize": 2}"#;
    let layer = r#"{"__identifier": "L", "__type": "Tiles", "__cWid": 1, "__cHei": 1, "__gridSize": 2,
        "__tilesetDefUid": 1, "gridTiles": [{"px": [0, 0], "t": 1}]}"#;
    let project = format!(
        r#"{{"defs": {{"tilesets": [{tileset}]}}, "levels": [{{"layerInstances": [{layer}]}}]}}"#
    );
    let scratch = scratch_with(&[("a.ldtk", &project)]);
    scratch.write("t.png", picture("123/456").to_png());
    Game::plain(&scratch, "a.ldtk --renumber");
    let sheet = Picture::read(&Disk, &scratch.path("out.tiles.png")).unwrap();
    assert_eq!([0, 1].map(|x| sheet.colour(x, 1)), [Rgba::opaque(b'6', 0, 0), Rgba::CLEAR]);
}

#[test]
fn a_session_is_drawn_in_the_palettes_of_its_cells() {
    let session = "NSTssTXT\nVarNameW=4\nVarNameH=1\nPalette=0f300f0f0f160f[a]\nCHRMain=ff[8]00[ff8]\n\
                   NameTable=00[4]\nAttrTable=04\n";
    let scratch = scratch_with(&[("a.nss", session)]);
    assert_eq!(Game::plain(&scratch, "a.nss").screens(), [[0; 4]]);
    assert_eq!(Game::plain(&scratch, "a.nss --renumber").screens(), [[0, 0, 1, 1]]);
    let sheet = Picture::read(&Disk, &scratch.path("out.tiles.png")).unwrap();
    assert_eq!(
        [0, 8].map(|x| sheet.colour(x, 0)),
        [0x30, 0x16].map(|code| ColourFormat::Nes.decode(code))
    );
}

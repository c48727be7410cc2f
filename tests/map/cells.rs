//! From editors' cells to screens of bytes.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::Disk;

use crate::*;

const FLIPPED_1: u32 = 0x8000_0002;

#[test]
fn screens_run_left_to_right_then_down_and_then_on_to_the_next_file() {
    let scratch =
        scratch_with(&[("a.csv", "1,2,3,4\n5,6,7,8"), ("b.tmx", &tmx(&layer("a", "10,11")))]);
    let mut game = Game::plain(&scratch, "a.csv b.tmx --screen 2x1");
    assert_eq!(game.screens(), [[1, 2], [3, 4], [5, 6], [7, 8], [9, 10]]);
    assert_eq!([game.symbol("MAP_A"), game.symbol("MAP_B")], [0, 4]);
}

#[test]
fn each_letter_is_a_cell_and_short_lines_end_in_spaces() {
    let scratch =
        scratch_with(&[("a.txt", "\u{FEFF}# 1,\r\n\r\n@\r\n\r\n"), ("b.lvl", "####\n#. #\n####")]);
    let mut game = Game::plain(&scratch, "a.txt b.lvl --letters");
    assert_eq!(game.screens(), [b"# 1,    @   ", b"#####. #####"]);
    assert_eq!(
        game.warnings,
        "warning: a.txt: line 2 and 1 more are filled out with spaces, to 4 cells\n"
    );
}

#[test]
fn what_is_not_a_letter_is_pointed_out() {
    let scratch = scratch_with(&[
        ("tab.txt", "##\n#\t"),
        ("box.txt", "#█"),
        ("a.txt", "##\n@."),
        ("a.tmx", &tmx("")),
    ]);
    assert!(
        refusal(&scratch, "tab.txt --letters").contains("line 2, column 2: '\\t' cannot be a cell")
    );
    assert!(
        refusal(&scratch, "box.txt --letters").contains("line 1, column 2: '█' cannot be a cell")
    );
    assert!(refusal(&scratch, "a.txt").contains("--letters"));
    assert!(
        scratch
            .run("tilecram map a.tmx --letters --target zx -o a")
            .fails(2)
            .contains("typed as text")
    );
}

#[test]
fn a_ragged_map_needs_padding() {
    let scratch = scratch_with(&[("a.csv", "1,2,3\n4,5,6")]);
    assert_eq!(
        refusal(&scratch, "a.csv --screen 2x2"),
        "error: a.csv is 3x2 cells, which is not a whole number of 2x2 screens; \
         check --screen, or fill the rest with --pad ID\n"
    );
    assert_eq!(
        Game::plain(&scratch, "a.csv --screen 2x2 --pad 9").screens(),
        [[1, 2, 4, 5], [3, 9, 6, 9]]
    );
    assert!(refusal(&scratch, "a.csv --screen 99999x99999 --pad 0").contains("passes the limit"));
}

#[test]
fn padding_lines_an_infinite_map_up_with_its_origin() {
    let chunk = r#"<layer><data encoding="csv"><chunk x="-1" y="0" width="2" height="1">2,3</chunk></data></layer>"#;
    let scratch = scratch_with(&[("a.tmx", &tmx(chunk).replace("<map", r#"<map infinite="1""#))]);
    assert_eq!(Game::plain(&scratch, "a.tmx --screen 2x1").screens(), [[1, 2]]);
    assert_eq!(Game::plain(&scratch, "a.tmx --screen 2x1 --pad 9").screens(), [[9, 1], [2, 9]]);
}

#[test]
fn an_empty_cell_that_looks_like_tile_0_is_pointed_out() {
    let scratch = scratch_with(&[("a.csv", "-1,0,1")]);
    assert!(Game::plain(&scratch, "a.csv").warnings.contains("--empty"));
    let mut game = Game::plain(&scratch, "a.csv --empty $FF");
    assert_eq!((game.screens(), &*game.warnings), (vec![vec![255, 0, 1]], ""));
}

#[test]
fn several_layers_need_a_choice_and_may_share_a_decoder() {
    let map = tmx(&format!(
        r#"{}<group name="Top">{}</group>"#,
        layer("Floor", "2,3"),
        layer("Walls", "4,5")
    ));
    let hidden = map.replace("<group", r#"<group visible="0""#);
    let scratch = scratch_with(&[("a.tmx", &map), ("hidden.tmx", &hidden)]);
    assert_eq!(
        refusal(&scratch, "a.tmx"),
        "error: a.tmx has several tile layers; choose with --layer: \"Floor\", \"Top/Walls\"\n"
    );
    assert!(
        refusal(&scratch, "a.tmx --layer Roof").contains(r#"no tile layer "Roof"; it has "Floor""#)
    );
    assert_eq!(Game::plain(&scratch, "hidden.tmx").screens(), [[1, 2]]);
    assert_eq!(Game::plain(&scratch, "hidden.tmx --layer walls").screens(), [[3, 4]]);

    let mut game = Game::plain(&scratch, "a.tmx --screen 1x1 --layer Top/Walls --layer Floor");
    assert_eq!(game.screens(), [[3], [4], [1], [2]]);
    let constants = ["LAYER_TOP_WALLS", "LAYER_FLOOR", "SCREENS_PER_LAYER"];
    assert_eq!(constants.map(|name| game.symbol(name)), [0, 2, 2]);
}

#[test]
fn a_tile_that_is_not_a_byte_is_named_with_its_cell() {
    for (gid, cause) in [
        (FLIPPED_1, "tile 1 is flipped or turned"),
        (257, "tile 256 is over 255"),
        (500, r#"this tile is from the tileset "second", and earlier ones are from "first""#),
    ] {
        let body = format!(
            r#"<tileset firstgid="500" name="second"/>{}"#,
            layer("L", &format!("1,1/1,{gid}"))
        );
        assert_eq!(
            refusal(&scratch_with(&[("a.tmx", &tmx(&body))]), "a.tmx --screen 1x1"),
            format!(
                "error: a.tmx, layer \"L\", cell 1,1: {cause}; \
                 --renumber gives each distinct tile and flip a byte, and writes the table\n"
            )
        );
    }
}

/// Each cell as the `id,flips` that the written table gives for it.
fn looked_up(scratch: &Scratch, cells: &[u8]) -> Vec<String> {
    let table = scratch.text("out.tiles.csv");
    let row = |cell| table.lines().find_map(|line| line.strip_prefix(&format!("{cell},0,")));
    cells.iter().map(|cell| row(cell).unwrap_or("empty").to_owned()).collect()
}

#[test]
fn renumbering_tells_tiles_flips_and_empty_cells_apart() {
    let scratch =
        scratch_with(&[("a.tmx", &tmx(&layer("L", &format!("1,0,2,{FLIPPED_1},401,2"))))]);
    let mut game = Game::plain(&scratch, "a.tmx --renumber --tile-table flips");
    let cells = game.screens().concat();
    assert_eq!(looked_up(&scratch, &cells), ["0,0", "empty", "1,0", "1,1", "400,0", "1,0"]);
    assert_eq!(cells[1], 0);
    assert_eq!(game.table("tile_flips", 256)[usize::from(cells[3])], 1);
}

#[test]
fn kept_ids_stay_and_no_other_tile_takes_one() {
    let scratch = scratch_with(&[("a.csv", "300,2,40,41,50")]);
    let cells = Game::plain(&scratch, "a.csv --renumber --keep 0..7,41").screens().concat();
    assert_eq!(looked_up(&scratch, &cells), ["300,0", "2,0", "40,0", "41,0", "50,0"]);
    assert_eq!([cells[1], cells[3]], [2, 41]);
    assert!([0, 2, 4].iter().all(|&cell| cells[cell] > 7 && cells[cell] != 41));
    assert!(refusal(&scratch, "a.csv --renumber --keep 0..255").contains("only 0 values"));
}

#[test]
fn the_renumbered_picture_has_the_flips_drawn_and_keeps_its_palette() {
    let tileset =
        r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>"#;
    let gids = [2, FLIPPED_1, 0x4000_0002, 0xA000_0002].map(|gid| gid.to_string()).join(",");
    let map = format!(r#"<map tilewidth="2" tileheight="2">{tileset}{}</map>"#, layer("L", &gids));
    let scratch = scratch_with(&[("a.tmx", &map)]);
    assert!(Game::plain(&scratch, "a.tmx --renumber").warnings.contains("t.png"));

    let palette: Vec<_> = (0..5).map(|grey| Rgba::hex(grey * 0x11_1111)).collect();
    let pixels = Grid::new(Size::new(4, 2), vec![0, 0, 1, 2, 0, 0, 3, 4]);
    scratch.write("t.png", Picture::Indexed { pixels, palette: palette.clone() }.to_png());
    let cells = Game::plain(&scratch, "a.tmx --renumber").screens().concat();
    let Picture::Indexed { pixels, palette: kept } =
        Picture::read(&Disk, &scratch.path("out.tiles.png")).unwrap()
    else {
        panic!("the picture should be indexed");
    };
    let tiles: Vec<_> = cells
        .iter()
        .map(|&cell| pixels.crop(2 * usize::from(cell), 0, Size::new(2, 2)).into_cells())
        .collect();
    assert_eq!(tiles, [[1, 2, 3, 4], [2, 1, 4, 3], [3, 4, 1, 2], [3, 1, 4, 2]]);
    assert_eq!(kept, palette);
}

#[test]
fn size_is_only_for_headerless_files() {
    let scratch = scratch_with(&[("a.csv", "1,2"), ("a.map", "abcd")]);
    assert!(
        scratch
            .run("tilecram map a.csv --size 2x1 --target zx -o out")
            .fails(2)
            .contains("--screen")
    );
    assert_eq!(Game::plain(&scratch, "a.map --size 2x1").screens(), [b"ab", b"cd"]);
}

#[test]
fn a_layer_with_nothing_in_it_is_pointed_out() {
    let scratch = scratch_with(&[("a.tmx", &tmx(&layer("L", "0,0")))]);
    let warning = "warning: a.tmx, layer \"L\": nothing is drawn in it\n";
    assert_eq!(Game::plain(&scratch, "a.tmx").warnings, warning);
}

#[test]
fn a_flipped_tile_that_leaves_its_kept_range_is_pointed_out() {
    let scratch = scratch_with(&[("a.tmx", &tmx(&layer("L", &format!("2,{FLIPPED_1}"))))]);
    let warnings = Game::plain(&scratch, "a.tmx --renumber --keep 0..3").warnings;
    assert!(warnings.contains("--keep holds 1, but a flipped tile 1"), "{warnings}");
    assert!(!Game::plain(&scratch, "a.tmx --renumber --keep 0").warnings.contains("--keep"));
}

#[test]
fn a_kept_tile_is_listed_even_if_no_screen_shows_it() {
    let scratch = scratch_with(&[("a.csv", "0")]);
    scratch.write("t.png", Picture::Direct(Grid::filled(Size::new(24, 8), Rgba::hex(0))).to_png());
    Game::plain(&scratch, "a.csv --tileset t.png --renumber --keep 2..");
    assert_eq!(looked_up(&scratch, &[2, 3]), ["2,0", "empty"]);
}

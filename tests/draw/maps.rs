//! `map --draw`.

use tilecram_testkit::scratch;

use crate::art::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, World, palettes, picture};
use crate::*;

const SQUARE: Size = Size::new(16, 16);
const TILE: Size = Size::new(8, 8);
const FLIPS: [u32; 4] = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y];

/// With the tileset loaded.
#[track_caller]
fn game(world: &World, target: Target, flags: &str) -> Game {
    let scratch = scratch!();
    world.save(&scratch, "a");
    let mut game = Game::new(&scratch, target, &format!("map a.tmx --codec zx0 {flags}"));
    game.call("load", 0);
    game
}

/// The map is two screens wide.
#[track_caller]
fn must_draw(world: &World, target: Target, flags: &str, corner: (usize, usize)) -> Game {
    let size = Size::new(world.gids.width() / 2, world.gids.height());
    let mut game = game(world, target, &format!("--screen {size} {flags}"));
    for screen in [1, 0] {
        assert!(
            game.call("draw", screen).elapsed as usize <= number(&game.json["cycles"]["worst"])
        );
        game.must_show(corner, &world.view((screen * size.width, 0), size));
    }
    game
}

#[test]
fn cells_of_any_shape_are_exact_on_every_machine() {
    for target in TARGETS {
        for (width, height) in [(8, 8), (16, 16), (8, 16), (24, 24), (32, 32)] {
            // On the NES, only cells that are whole areas can each have any palette.
            let count = if target == Target::Nes && (width | height) % 16 != 0 { 1 } else { 3 };
            let palettes = Vec::from_iter(palettes(target).into_iter().take(count));
            let world = World::new(&palettes, Size::new(width, height), 8, Size::new(10, 5));
            let game = must_draw(&world.flipped(&FLIPS), target, "", (0, 0));
            assert_eq!(game.warnings, "", "{target}");
        }
    }
}

#[test]
fn cells_keep_their_ids_and_put_draws_any_tile_of_the_set() {
    for target in TARGETS {
        let mut world = World::new(&palettes(target), SQUARE, 12, Size::new(8, 3));
        world.gids = world.gids.map(|gid| gid % 5 + 1);
        let mut game = must_draw(&world, target, "--tile-table solid", (0, 0));
        let ids = world.gids.crop(0, 0, Size::new(4, 3)).map(|&gid| gid as u8 - 1);
        assert_eq!(game.cells(12), ids.cells());
        assert_eq!(
            game.emulator.read(game.symbol("tile_solid") as u16, 12),
            [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        );

        let blank = target.cycles_per_frame().unwrap() / 16;
        for (id, at) in [(11, (1, 1)), (6, (2, 0)), (7, (3, 2))] {
            assert!(game.put(id, at.0 as u8, at.1 as u8).elapsed < blank, "{target}");
            world.gids[at] = u32::from(id) + 1;
        }
        game.must_show((0, 0), &world.view((0, 0), Size::new(4, 3)));
    }
}

#[test]
fn the_tables_give_a_cells_tiles_to_a_game_that_draws_for_itself() {
    let world = World::new(&palettes(Target::Gbc), SQUARE, 8, Size::new(8, 3)).flipped(&FLIPS);
    let game = must_draw(&world, Target::Gbc, "--base-tile 20 --base-palette 3", (0, 0));
    let (cell, kinds) = (usize::from(game.cells(2)[1]), game.symbol("CELL_KINDS"));
    for (part, at) in Size::new(2, 2).positions().enumerate() {
        let entry =
            |table| game.emulator.read((game.symbol(table) + part * kinds + cell) as u16, 1)[0];
        let shown = Vec::from_iter(
            game.background.bytes_of((2 + at.0, at.1)).iter().map(|&at| game.memory.bytes()[at]),
        );
        assert_eq!(shown, [entry("cell_tiles"), entry("cell_attributes")]);
        assert!(shown[0] >= 20 && shown[1] & 7 >= 3);
    }
}

#[test]
fn turned_cells_a_second_tileset_and_empty_cells_need_no_flag() {
    for target in [Target::Zx, Target::Nes, Target::Gb] {
        let mut world = World::new(&palettes(target), SQUARE, 8, Size::new(8, 4));
        world.sheets.push(picture(&palettes(target), Size::new(64, 16), SQUARE, 5));
        world.gids.cells_mut()[..4].copy_from_slice(&[9, 12 | FLIP_X, 2 | FLIP_DIAGONAL, 0]);
        let game = must_draw(&world, target, "", (0, 0));
        assert_eq!(usize::from(game.cells(4)[3]), game.symbol("EMPTY_CELL"));
        assert!(game.cells(4).iter().all(|&cell| cell >= 8));
        assert_eq!(u32::from(game.cells(5)[4]), world.gids[(0, 1)] - 1);
    }
}

#[test]
fn cells_are_words_only_past_256_kinds() {
    for target in TARGETS {
        for cell in [TILE, SQUARE] {
            let palettes =
                &palettes(target)[..if cell == TILE { 1 } else { 2.min(palettes(target).len()) }];
            let mut world = World::new(palettes, cell, 300, Size::new(32, 10));
            world.gids = Grid::from_fn(world.gids.size(), |x, y| (y * 32 + x) as u32 % 300 + 1);
            let game = must_draw(&world, target, "", (0, 0));
            assert_eq!(game.cells(320)[2 * 16 * 9..][..4], [32, 1, 33, 1], "{target}");
        }
    }
    let mut world = World::new(&palettes(Target::Gb), TILE, 300, Size::new(8, 2));
    world.gids[(0, 0)] = 300;
    assert_eq!(must_draw(&world, Target::Gb, "", (0, 0)).json["draw"]["cell_bytes"], 1);
}

#[test]
fn more_tiles_than_a_byte_names_work_where_the_machine_has_them() {
    for target in [Target::Zx, Target::Cpc, Target::Sms, Target::Gbc] {
        let mut world = World::new(&palettes(target), SQUARE, 80, Size::new(16, 10));
        world.sheets[0] = picture(&palettes(target), world.sheets[0].size(), SQUARE, 331);
        assert!(must_draw(&world, target, "", (0, 0)).symbol("TILE_COUNT") > 256);
    }
}

#[test]
fn single_tiles_on_the_nes_share_their_areas_palette() {
    let palettes = palettes(Target::Nes);
    let mut world = World::new(&palettes, TILE, 12, Size::new(14, 5));
    // Tile 0 is blank. Tiles 2, 5 and 7 have one palette, and 1, 3 and 4 the other.
    TILE.positions().for_each(|at| world.sheets[0][at] = palettes[0][0]);
    world.gids = Grid::from_fn(world.gids.size(), |x, y| {
        [[0, 2, 5, 7], [0, 1, 3, 4]][(x % 7 / 2 + y / 2) % 2][(x * y + x / 3) % 4] + 1
    });
    let mut game = must_draw(&world, Target::Nes, "", (0, 0));
    assert_eq!(game.warnings, "");
    game.put(0, 3, 1);
    world.gids[(3, 1)] = 1;
    game.must_show((0, 0), &world.view((0, 0), Size::new(7, 5)));
}

#[test]
fn a_tile_that_the_nes_shows_in_two_palettes_gets_a_second_number() {
    let mut palettes = palettes(Target::Nes);
    palettes[1][1] = palettes[0][1];
    let mut world = World::new(&palettes, TILE, 4, Size::new(8, 2));
    TILE.positions().for_each(|(x, y)| world.sheets[0][(x, y)] = palettes[0][usize::from(x > y)]);
    world.gids = Grid::new(world.gids.size(), [1, 2, 1, 3].repeat(4));
    let game = must_draw(&world, Target::Nes, "", (0, 0));
    assert!(game.warnings.contains("more than one palette"), "{}", game.warnings);
}

#[test]
fn flags_move_the_cells_and_the_tables() {
    for (target, flags, tiles, map) in [
        (Target::Gb, "--tiles-at 0x8800 --map-at 0x9C00 --base-tile 120", 0x8800, 0x9C00),
        (Target::Nes, "--tiles-at 0x1000 --map-at 0x2400 --base-palette 2", 0x1000, 0x2400),
        (Target::Sms, "--map-at 0x3000 --base-tile 250 --base-palette 1", 0, 0x3000),
        (Target::Msx, "--tiles-at 0x2000 --map-at 0x3800 --base-tile 32", 0x2000, 0x3800),
    ] {
        let world = World::new(&palettes(target), SQUARE, 8, Size::new(6, 9));
        let mut game = game(&world, target, &format!("--at 6,4 {flags}"));
        (game.background.tiles, game.background.map) = (tiles, map);
        game.call("draw", 0);
        game.must_show((6, 4), &world.view((0, 0), world.gids.size()));
    }
    for target in [Target::Zx, Target::Cpc, Target::Nes] {
        let world = World::new(&palettes(target)[..1], SQUARE, 8, Size::new(10, 9));
        must_draw(&world, target, "--at 3,5", (3, 5));
    }
}

#[test]
fn screens_may_differ_in_size_and_be_more_than_256() {
    for target in [Target::Msx, Target::Nes, Target::Gb] {
        let (scratch, world) = (scratch!(), |size| World::new(&palettes(target), SQUARE, 8, size));
        let worlds = [world(Size::new(3, 2)), world(Size::new(2, 4))];
        worlds.iter().zip(["a", "b"]).for_each(|(world, name)| world.save(&scratch, name));
        for count in [1, 256] {
            let mut game = Game::new(
                &scratch,
                target,
                &format!("map {}b.tmx --codec raw", "a.tmx ".repeat(count)),
            );
            game.call("load", 0);
            for (screen, world) in [count - 1, count].into_iter().zip(&worlds) {
                game.call("draw", screen);
                game.must_show((0, 0), &world.view((0, 0), world.gids.size()));
            }
        }
    }
}

#[test]
fn a_tileset_that_is_too_large_loses_its_unused_tiles() {
    let mut world = World::new(&palettes(Target::Gb), SQUARE, 80, Size::new(8, 2));
    world.sheets[0] = picture(&palettes(Target::Gb), world.sheets[0].size(), SQUARE, 331);
    assert!(must_draw(&world, Target::Gb, "", (0, 0)).warnings.contains("--used-only"));
    let mut game = must_draw(&world, Target::Gb, "--used-only --keep 79", (0, 0));
    assert_eq!(game.warnings, "");
    game.put(79, 0, 0);
    world.gids[(0, 0)] = 80;
    game.must_show((0, 0), &world.view((0, 0), Size::new(1, 1)));
}

#[test]
fn budgets_cover_drawing_and_loading() {
    let (scratch, target) = (scratch!(), Target::Gb);
    scratch.copy(tilecram_testkit::repository("examples/sample"), ".");
    let flags = "--max-cycles 60000 --max-load-cycles 200000 --max-ram 40";
    let mut game = Game::new(&scratch, target, &format!("map world.tmx --screen 16x12 {flags}"));
    assert!(number(&game.json["ram"]) + number(&game.json["zp"]) <= 40);
    assert!(game.call("load", 0).elapsed <= 200_000);
    assert!((0..24).all(|screen| game.call("draw", screen).elapsed <= 60_000));
}

#[test]
fn a_decoded_screen_is_drawn_in_two_frames() {
    for (target, tiles) in [(Target::Nes, Size::new(32, 30)), (Target::Gbc, Size::new(20, 18))] {
        for side in [1, 2] {
            let cells = Size::new(tiles.width / side, tiles.height / side);
            let world =
                World::new(&palettes(target)[..side], Size::new(8 * side, 8 * side), 8, cells);
            let cycles = number(&game(&world, target, "").json["draw"]["show_cycles"]) as u64;
            assert!(cycles <= 2 * target.cycles_per_frame().unwrap(), "{target}, {side}: {cycles}");
        }
    }
}

#[test]
fn a_stream_gets_the_tileset_and_put() {
    let world = World::new(&palettes(Target::Nes), SQUARE, 8, Size::new(100, 4));
    let scratch = scratch!();
    world.save(&scratch, "a");
    let mut game = Game::new(&scratch, Target::Nes, "map a.tmx --stream columns --codec tokens");
    game.call("open", 0);
    game.call("next", 0);
    game.call("load", 0);
    game.call("next", 0);
    (0..4).for_each(|row| _ = game.put(game.cells(4)[usize::from(row)], 0, row));
    game.must_show((0, 0), &world.view((1, 0), Size::new(1, 4)));
}

//! `scroll` in a build.

use serde_json::json;

use crate::*;

fn manifest(target: Target, banks: &str, maps: &str) -> String {
    let Placement { org, ram, zp } = placement(target);
    let zp = if zp > 0 { format!("zp = {zp}") } else { String::new() };
    let top =
        format!("version = 1\ntarget = '{target}'\neffort = 1\norg = {org}\nram = {ram}\n{zp}");
    format!("{top}\n[banks]\norg = {}\n{banks}\n{maps}", org + 0x1000)
}

/// With the shared file and one bank in memory, and the symbols that start with `name`.
fn built(scratch: &Scratch, target: Target, name: &str, bank: usize) -> Game {
    let mut json = scratch.run("tilecram build --json").json();
    let mut image = std::fs::read(scratch.path("build/shared.bin")).unwrap_or_default();
    image.resize(0x1000, 0);
    image.extend(scratch.read(&format!("build/bank{bank}.bin")));
    json["symbols"] = json!({});
    for line in scratch.text("build/symbols.inc").to_lowercase().lines().skip(1) {
        let words = Vec::from_iter(line.trim_start_matches("def ").split(' '));
        if let Some(symbol) = words[0].strip_prefix(&format!("{name}_")) {
            let value = json!(words[2].parse::<u16>().unwrap());
            (json["symbols"][symbol], json["symbols"][symbol.to_uppercase()]) =
                (value.clone(), value);
        }
    }
    Game::of_image(target, &image, json)
}

#[test]
fn two_maps_of_one_tileset_each_have_a_camera() {
    for target in [Target::Nes, Target::Gbc, Target::Sms] {
        let (scratch, (mut world, view)) = (scratch!(), camera::world(target, Size::new(16, 16)));
        world.gids[(0, 0)] = world.gids[(1, 0)];
        world.save(&scratch, "a");
        world.gids[(0, 0)] = world.gids[(2, 0)];
        world.save(&scratch, "b");
        let map = |name| {
            format!(
                "[map.{name}]\ninput = '{name}.tmx'\nscroll = '{view}'\nchanges = 1\ndraw = true\n"
            )
        };
        scratch.write("tilecram.toml", manifest(target, "numbers = 1", &(map("a") + &map("b"))));
        camera::must_fly(built(&scratch, target, "b", 1), target, &mut world);
    }
}

#[test]
fn an_edit_is_packed_under_the_lock_and_a_new_view_is_not() {
    let (scratch, mut level) = (scratch!(), level(4, Size::new(60, 40)));
    for (codec, views) in [("meta:2x2", [12, 12, 30]), ("zx0", [12, 12, 30])] {
        for (turn, width) in views.into_iter().enumerate() {
            level[(turn, 20)] = 7;
            save(&scratch, "a.csv", &level);
            let map = format!("[map.a]\ninput = 'a.csv'\nscroll = '{width}x10'\ncodec = '{codec}'");
            scratch.write("tilecram.toml", manifest(Target::Gb, "numbers = 1", &map));
            built(&scratch, Target::Gb, "a", 1).must_read(0, &level, Size::new(width, 10));
        }
    }
}

#[test]
fn levels_that_outgrow_a_bank_are_spread_over_several() {
    let (scratch, view) = (scratch!(), Size::new(12, 10));
    let levels = [5, 6].map(|seed| level(seed, Size::new(40, 30)));
    save(&scratch, "a.csv", &levels[0]);
    save(&scratch, "b.csv", &levels[1]);
    let map = format!("[map.w]\ninput = ['a.csv', 'b.csv']\nscroll = '{view}'\ncodec = 'raw'");
    scratch.write("tilecram.toml", manifest(Target::Gb, "size = 2048", &map));
    for (piece, level) in levels.iter().enumerate() {
        built(&scratch, Target::Gb, &format!("w_{piece}"), piece + 1).must_read(0, level, view);
    }
}

#[test]
fn a_level_that_outgrows_a_bank_is_cut_into_parts_that_overlap() {
    let (scratch, view, level) = (scratch!(), Size::new(12, 10), level(8, Size::new(150, 30)));
    save(&scratch, "a.csv", &level);
    let map =
        format!("[map.w]\ninput = 'a.csv'\nscroll = '{view}'\nscreen = '48x99'\ncodec = 'raw'");
    scratch.write("tilecram.toml", manifest(Target::Gb, "size = 2048", &map));
    for (part, width) in [59, 59, 54].into_iter().enumerate() {
        let (mut game, cells) = (
            built(&scratch, Target::Gb, &format!("w_{part}"), part + 1),
            level.crop(48 * part, 0, Size::new(width, 30)),
        );
        game.must_read(0, &cells, view);
        assert_eq!(game.emulator.read(game.symbol("level_width"), 2), [width as u8, 0]);
    }
}

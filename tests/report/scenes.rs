//! Where a scene's bytes, banks and tile slots go.

use tilecram_testkit::clips::{GREYS, SCREEN, stamp, texture};

use crate::*;

/// Forty tiles that scroll, and if asked a sprite.
fn scene(flags: &str, has_sprite: bool) -> (Value, String) {
    let scratch = scratch!();
    for frame in 0..12 {
        let mut art = Grid::from_fn(SCREEN, |x, y| texture(1, 40, GREYS, (x + frame, y)));
        if has_sprite {
            stamp(&mut art, 0, [GREYS[1], GREYS[2], GREYS[3], GREYS[3]], (30 + 3 * frame, 60));
        }
        write_png(&scratch, &format!("clip/{frame}.png"), &art);
    }
    report(&scratch, &format!("scene clip --effort 1 {flags}"))
}

fn breakdown(page: &str) -> Vec<(String, i64)> {
    let rows = rows(between(page, "Where the bytes go</h3>", "</table>"));
    rows.into_iter().map(|row| (row[0].clone(), figure(&row[2]))).collect()
}

#[test]
fn the_parts_add_up_and_each_is_what_the_footage_calls_for() {
    let (json, page) = scene("--target gb", false);
    let parts = breakdown(&page);
    assert_eq!(parts.iter().map(|part| part.1).sum::<i64>(), number(&json["bytes"]["total"]));
    let part = |name: &str| parts.iter().find(|part| part.0.starts_with(name)).map(|part| part.1);
    // Noise does not pack: 16 bytes a tile, and nearly a byte for each of 22 by 18 cells.
    assert!((640..700).contains(&part("Tiles").unwrap()), "{parts:?}");
    assert!((330..520).contains(&part("Map cells").unwrap()), "{parts:?}");
    assert!(part("Scrolling").is_some() && part("Frame markers").unwrap() < 40, "{parts:?}");
    assert_eq!(part("Sprite"), None);
    assert!(page.contains("into 40 of the machine's 384 slots"));
}

#[test]
fn a_scene_in_banks_shows_each_and_counts_only_the_slots_in_use() {
    let (json, page) = scene("--target gbc --bank 3", true);
    assert!(breakdown(&page).iter().any(|part| part.0 == "Sprite positions"));
    let player = figure(between(&page, "<b>Always in memory</b> ", " bytes"));
    let stream = figure(between(&page, "<b>Bank 3</b> ", " of 16,384"));
    assert_eq!(player + stream, number(&json["bytes"]["total"]));
    let slots =
        figure(between(&page, "loads into ", " of the machine's 768 slots (2 banks of 384)"));
    assert!((41..=number(&json["tile_loads"])).contains(&slots), "{slots}");
}

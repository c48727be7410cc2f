//! The example that scrolls, built by its Makefile and played in Nestopia.

use tilecram_assets::level::{self, Hints};
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_testkit::libretro::{Button, Console};
use tilecram_testkit::{Disk, Ran, repository};

use crate::*;

const CELL: usize = 16;
const SHOWN: Size = Size::new(256, 224);

#[test]
#[ignore = "needs cc65 and Nestopia"]
fn the_bat_flies_eight_ways_and_eats_through_walls() {
    use Button::{A, Down, Left, Right, Up};
    let scratch = scratch!();
    scratch.copy(repository("examples"), ".");
    let mut make = scratch.command("make");
    Ran::from(make.args(["-C", "games/scroller"]).env("TILECRAM", env!("CARGO_BIN_EXE_tilecram")))
        .succeeds();
    let labels = scratch.text("games/scroller/build/game.labels");
    let word = |console: &Console, name: &str| {
        let line = labels.lines().find(|line| line.ends_with(&format!("._{name}"))).unwrap();
        let at = usize::from_str_radix(line.split(' ').nth(1).unwrap(), 16).unwrap();
        usize::from(u16::from_le_bytes([console.ram()[at], console.ram()[at + 1]]))
    };
    let tiles = Picture::read(&Disk, &scratch.path("sample/tiles.png")).unwrap().into_rgba();
    let mut world =
        level::read(&Disk, &[scratch.path("sample/world.tmx")], &Hints::default()).unwrap();
    let level = world.levels.remove(0);
    let mut cells = level.layers[0].cells.map(|tile| tile.map_or(0, |tile| tile.id as usize));
    let is_solid = |id: usize| {
        let collision =
            world.tilesets[0].properties.get(&(id as u32)).and_then(|it| it.get("collision"));
        collision == Some(&level::Value::Text("solid".into()))
    };

    let mut console =
        Console::boot("nestopia", "a.nes", &scratch.read("games/scroller/build/game.nes"));
    console.run(120);
    let (mut eaten, mut corners) = (0, Vec::new());
    let legs: [&[Button]; 10] = [
        &[Right, Up],
        &[Right],
        &[Down, A],
        &[Right, Down],
        &[Left, Down],
        &[Right, A],
        &[Up],
        &[Left],
        &[Left, Up],
        &[Down],
    ];
    for (leg, buttons) in legs.into_iter().enumerate() {
        console.hold(buttons);
        let mut bat = (0, 0);
        for frame in 0..100 {
            // A lets go first, so that the bat flies into whatever it has eaten.
            match frame {
                80 => console.hold(&buttons[..1]),
                90 => console.hold(&[]),
                _ => {}
            }
            console.frame();
            bat = (word(&console, "bat_x"), word(&console, "bat_y"));
            let cell = &mut cells[(bat.0 / CELL, bat.1 / CELL)];
            if is_solid(*cell) {
                assert!(matches!(buttons, [_, A]), "the bat is in a wall at {bat:?}");
                (*cell, eaten) = (0, eaten + 1);
            }
        }
        let corner = (word(&console, "world_camera_x"), word(&console, "world_camera_y"));
        let gems = level
            .entities
            .iter()
            .filter(|it| it.kind == "Gem")
            .map(|it| (it.x as usize, it.y as usize));
        let sprites = Vec::from_iter(gems.chain([(bat.0 - CELL / 2, bat.1 - CELL / 2)]));
        let art = Grid::from_fn(SHOWN, |x, y| {
            let (x, y) = (corner.0 + x, corner.1 + y);
            let (id, columns) = (cells[(x / CELL, y / CELL)], tiles.width() / CELL);
            let is_hidden =
                sprites.iter().any(|at| x.wrapping_sub(at.0) < CELL && y.wrapping_sub(at.1) < CELL);
            if is_hidden {
                Rgba::CLEAR
            } else {
                tiles[(id % columns * CELL + x % CELL, id / columns * CELL + y % CELL)]
            }
        });
        console.frame().must_show(&art, &format!("leg {leg}, at {corner:?},"));
        corners.push(corner);
    }
    let has_moved = |moved: fn(&[(usize, usize)]) -> bool| corners.windows(2).any(moved);
    assert!(
        eaten > 0 && has_moved(|it| it[1].0 > it[0].0) && has_moved(|it| it[1].0 < it[0].0),
        "{corners:?}"
    );
    assert!(has_moved(|it| it[1].1 > it[0].1) && has_moved(|it| it[1].1 < it[0].1), "{corners:?}");
}

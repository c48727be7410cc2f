//! The demo in other people's emulators, against Tiled's own picture of the level.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_testkit::libretro::{Button, Console};
use tilecram_testkit::machines::{Key, play};
use tilecram_testkit::{Disk, Ran};

use crate::*;

/// The demo's, in pixels a frame.
const SPEED: usize = 3;

/// The demo, and the editor's view of its level.
fn demo(target: Target, cell: usize, flags: &str) -> (Vec<u8>, Grid<Rgba>) {
    let (scratch, (world, view)) = (scratch!(), camera::world(target, Size::new(cell, cell)));
    world.save(&scratch, "a");
    let mut tiled = scratch.command("tmxrasterizer");
    Ran::from(tiled.env("QT_QPA_PLATFORM", "offscreen").args(["a.tmx", "a.png"])).succeeds();
    let flags = format!("--scroll {view} --draw --effort 1 {flags} --target {target}");
    scratch.run(&format!("tilecram map a.tmx {flags} --demo demo -o a")).succeeds();
    (scratch.read("demo"), Picture::read(&Disk, &scratch.path("a.png")).unwrap().into_rgba())
}

/// Goes to each edge, on slants both ways, and turns back and forth. No frame may be late or wrong.
fn every_frame_is_the_editors_view(
    target: Target,
    core: &str,
    shown: Size,
    cell: usize,
    flags: &str,
) {
    use Button::{Down, Left, Right, Up};
    let (rom, art) = demo(target, cell, flags);
    let last = [art.width() - shown.width, art.height() - shown.height];
    let mut legs = vec![(vec![Right, Down], 160), (vec![Left, Up], 45), (vec![Right, Up], 30)];
    legs.extend(
        [(vec![Left, Down], 2), (vec![Right, Up], 3), (vec![Down], 1)]
            .iter()
            .cycle()
            .take(18)
            .cloned(),
    );
    legs.extend([(vec![Left, Down], 80), (vec![Left, Up], 90)]);

    let mut console = Console::boot(core, &format!("a.{target}"), &rom);
    console.run(240);
    let (mut at, mut places) = ([0, 0], vec![[0, 0]; 3]);
    let mut screens = Vec::new();
    for (buttons, frames) in legs {
        console.hold(&buttons);
        for _ in 0..frames {
            for &button in &buttons {
                let axis = usize::from(matches!(button, Up | Down));
                at[axis] = match button {
                    Left | Up => usize::saturating_sub(at[axis], SPEED),
                    _ => last[axis].min(at[axis] + SPEED),
                };
            }
            places.push(at);
            screens.push(console.frame());
        }
    }
    assert!(places.contains(&last) && at == [0, 0]);
    // A press is seen a frame or two later, by the same delay throughout.
    let view = |[x, y]: [usize; 2]| art.crop(x, y, shown);
    let start = (0..4).find(|&start| screens[9].shows(&view(places[start + 9]))).expect("it moves");
    for (frame, (screen, &at)) in screens.iter().zip(&places[start..]).enumerate() {
        screen.must_show(&view(at), &format!("frame {frame}, at {at:?},"));
    }
}

#[test]
#[ignore = "needs Tiled and Gambatte"]
fn game_boy_color() {
    let shown = Size::new(160, 144);
    every_frame_is_the_editors_view(Target::Gbc, "gambatte", shown, 8, "--max-cycles 5000");
    every_frame_is_the_editors_view(
        Target::Gbc,
        "gambatte",
        shown,
        16,
        "--codec zx0 --max-cycles 10000",
    );
}

#[test]
#[ignore = "needs Tiled and Nestopia"]
fn nes() {
    let shown = Size::new(256, 224);
    every_frame_is_the_editors_view(Target::Nes, "nestopia", shown, 8, "--max-cycles 10000");
    every_frame_is_the_editors_view(
        Target::Nes,
        "nestopia",
        shown,
        16,
        "--codec zx0 --max-cycles 15000",
    );
}

/// These are seen only at rest, after each of some short presses.
#[test]
#[ignore = "needs Tiled and the emulators"]
fn the_other_consoles() {
    for (target, width, height) in
        [(Target::Sms, 248, 192), (Target::Gg, 160, 144), (Target::Gb, 160, 144)]
    {
        let ((rom, art), shown) = (demo(target, 16, "--codec meta"), Size::new(width, height));
        let keys = [[Key::Right; 10], [Key::Down; 10]].concat();
        let screens =
            play(target.name(), &rom, &[&keys[..], &[Key::Left, Key::Up, Key::Fire]].concat(), 50);
        let mut at = (0_usize, 0_usize);
        for (screen, key) in screens[1..].iter().zip(keys.iter().chain(&[Key::Left, Key::Up])) {
            let moved = |frames: usize| match key {
                Key::Right => (at.0 + SPEED * frames, at.1),
                Key::Down => (at.0, (at.1 + SPEED * frames).min(art.height() - height)),
                Key::Left => (at.0 - SPEED * frames, at.1),
                _ => (at.0, at.1 - SPEED * frames),
            };
            let found = (1..=8).map(moved).find(|&(x, y)| screen.shows(&art.crop(x, y, shown)));
            at = found.unwrap_or_else(|| panic!("{target} is wrong after {key:?} from {at:?}"));
        }
        screens[screens.len() - 1].must_show(&art.crop(0, 0, shown), "the level's start");
    }
}

#[test]
#[ignore = "needs the emulators"]
fn with_no_camera_each_key_moves_half_a_view() {
    for (target, flags) in [
        (Target::Zx, "--draw"),
        (Target::Nes, "--renumber --codec zx0"),
        (Target::Gb, "--renumber"),
    ] {
        let (scratch, (world, _)) = (scratch!(), camera::world(target, Size::new(16, 16)));
        world.save(&scratch, "a");
        scratch.run(&format!("tilecram map a.tmx --scroll 8x6 --effort 1 {flags} --target {target} --demo demo -o a")).succeeds();
        let screens =
            play(target.name(), &scratch.read("demo"), &[Key::Right, Key::Down, Key::Left], 90);
        for (screen, corner) in screens.iter().zip([(0, 0), (4, 0), (4, 3), (0, 3)]) {
            screen.must_show(
                &world.view(corner, Size::new(8, 6)),
                &format!("{target}'s view at {corner:?}"),
            );
        }
    }
}

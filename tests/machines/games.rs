//! The example games: built by their Makefiles, walked through, and compared with the source art at every step.

use std::collections::{HashMap, VecDeque};

use tilecram_assets::level::{self, Hints, Level, Value};
use tilecram_assets::{Grid, Size};
use tilecram_testkit::machines::{Art, Key, play};
use tilecram_testkit::{Disk, Ran, repository, scratch};

use crate::{CELL, as_drawn, picture, world};

const ROOM: Size = Size::new(16, 12);
const KEYS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];
const FRAMES: [&str; 6] = ["Bat", "Gem", "Ghost", "Key", "Player", "Slime"];

/// A cell of the whole world.
type Place = (usize, usize);

struct Sample {
    level: Level,
    is_solid: Grid<bool>,
}

fn room(place: Place) -> Place {
    (place.0 / ROOM.width, place.1 / ROOM.height)
}

impl Sample {
    fn read() -> Self {
        let path = repository("examples/sample/world.tmx");
        let mut world = level::read(&Disk, &[path], &Hints::default()).unwrap();
        let (level, solid) = (world.levels.remove(0), Value::Text("solid".into()));
        let collision = |id| world.tilesets[0].properties.get(&id)?.get("collision");
        let is_solid = level.layers[0]
            .cells
            .map(|tile| tile.and_then(|tile| collision(tile.id)) == Some(&solid));
        Self { level, is_solid }
    }

    fn things(&self) -> impl Iterator<Item = (&str, Place)> {
        let entities = self.level.entities.iter();
        entities.map(|one| (one.kind.as_str(), (one.x as usize / CELL, one.y as usize / CELL)))
    }

    fn after(&self, (x, y): Place, key: Key) -> Place {
        let to =
            [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)][key as usize];
        if self.is_solid.get(to.0, to.1) == Some(&false) { to } else { (x, y) }
    }

    /// The shortest walk whose last step, from one place to another with a key, is `wanted`.
    fn walk(&self, from: Place, wanted: impl Fn(Place, Place, Key) -> bool) -> Vec<Key> {
        let (mut walks, mut queue) = (HashMap::from([(from, Vec::new())]), VecDeque::from([from]));
        while let Some(place) = queue.pop_front() {
            for key in KEYS {
                let (to, walk) = (self.after(place, key), [&walks[&place][..], &[key]].concat());
                if wanted(place, to, key) {
                    return walk;
                }
                walks.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    walk
                });
            }
        }
        panic!("the sample has no such walk");
    }

    /// Bumps into a wall, and then leaves a room by each of its sides. Gives the keys, and every place passed.
    fn tour(&self) -> (Vec<Key>, Vec<Place>) {
        let start = self.things().find(|&(kind, _)| kind == "Player").unwrap().1;
        let (mut keys, mut places) = (Vec::new(), vec![start]);
        for side in [None].into_iter().chain(KEYS.map(Some)) {
            let wanted = |from, to, key| {
                side.map_or(from == to, |side| key == side && room(from) != room(to))
            };
            for key in self.walk(places[keys.len()], wanted) {
                places.push(self.after(places[keys.len()], key));
                keys.push(key);
            }
        }
        (keys, places)
    }

    /// The player's room. Sprites are opaque on the Spectrum, and the Game Boy's view follows the player.
    fn frame(&self, target: &str, world: &Art, player: Place) -> Art {
        let corner = (room(player).0 * ROOM.width, room(player).1 * ROOM.height);
        let mut art = world.crop(corner.0 * CELL, corner.1 * CELL, Size::new(256, 192));
        let others = self
            .things()
            .filter(|&(kind, at)| kind != "Player" && at != player && room(at) == room(player));
        let (sheet, inside) = (picture("sprites.png"), |at: Place| {
            ((at.0 - corner.0) * CELL, (at.1 - corner.1) * CELL)
        });
        for (kind, at) in others.chain([("Player", player)]) {
            let (frame, (left, top)) =
                (FRAMES.iter().position(|&name| name == kind).unwrap(), inside(at));
            for (x, y) in Size::new(CELL, CELL).positions() {
                let colour = sheet[(frame * CELL + x, y)];
                if target == "zx" || colour.rgb() != [0; 3] {
                    art[(left + x, top + y)] = colour;
                }
            }
        }
        if target == "gb" {
            let (x, y) = inside(player);
            art = art.crop(
                x.saturating_sub(72).min(96),
                y.saturating_sub(64).min(48),
                Size::new(160, 144),
            );
        }
        as_drawn(target, &art)
    }
}

fn walks_through_the_rooms(folder: &str, target: &str, ending: &str) {
    let (scratch, sample, world) = (scratch!(), Sample::read(), world());
    scratch.copy(repository("examples"), ".");
    let mut make = scratch.command("make");
    make.args(["-C", &format!("games/{folder}")]).env("TILECRAM", env!("CARGO_BIN_EXE_tilecram"));
    Ran::from(&mut make).succeeds();

    let (keys, places) = sample.tour();
    let screens =
        play(target, &scratch.read(&format!("games/{folder}/build/game.{ending}")), &keys, 45);
    for (step, (screen, &place)) in screens.iter().zip(&places).enumerate() {
        screen.must_show(
            &sample.frame(target, &world, place),
            &format!("step {step}, at {place:?},"),
        );
    }
}

#[test]
#[ignore = "needs pasmo and MAME"]
fn spectrum() {
    walks_through_the_rooms("spectrum", "zx", "tap");
}

#[test]
#[ignore = "needs cc65 and Nestopia"]
fn nes() {
    walks_through_the_rooms("nes", "nes", "nes");
}

#[test]
#[ignore = "needs sdcc and Gambatte"]
fn game_boy() {
    walks_through_the_rooms("gb", "gb", "gb");
}

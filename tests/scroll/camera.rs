//! The camera, on a model of video memory.

use tilecram_target::video::{Background, Mode};
use tilecram_target::{Chip, Format};

use crate::art::{FLIP_X, World, palettes};
use crate::*;

/// What the camera shows, and where that is on the chip's screen.
fn display(target: Target) -> (Size, (usize, usize)) {
    match target {
        Target::Nes => (Size::new(256, 224), (0, 8)),
        Target::Sms => (Size::new(248, 192), (8, 0)),
        Target::Gg => (Size::new(160, 144), (48, 24)),
        _ => (Size::new(160, 144), (0, 0)),
    }
}

/// A world that is wider and taller than the name tables, and the least view of it.
pub fn world(target: Target, cell: Size) -> (World, Size) {
    let (shown, size) = (display(target).0, Size::new(608 / cell.width, 352 / cell.height));
    let mut palettes = palettes(if target == Target::Gg { Target::Sms } else { target });
    let is_nes = target == Target::Nes;
    palettes.truncate(if is_nes && (cell.width == 8) != (cell.height == 8) { 1 } else { 2 });
    let mut world = World::new(&palettes, cell, 8, size);
    world.gids = Grid::from_fn(size, |x, y| {
        let random = |x: usize, y: usize| fastrand::Rng::with_seed((1000 * y + x) as u64).u32(..8);
        // Four small cells of the NES share a palette. Tiles 0, 2, 5 and 7 have the first.
        let pair = [[0, 2, 5, 7], [1, 3, 4, 6]][random(x / 2, y / 2 + 500) as usize % 2];
        1 + if is_nes && cell.area() == 64 { pair[random(x, y) as usize % 4] } else { random(x, y) }
    });
    let least = |shown: usize, cell: usize| (shown - 8) / cell + 2;
    (
        world.flipped(&[0, 0, FLIP_X]),
        Size::new(least(shown.width, cell.width), least(shown.height, cell.height)),
    )
}

struct Console {
    game: Game,
    background: Background,
    target: Target,
}

impl Console {
    fn new(mut game: Game, target: Target) -> Self {
        let layout = Format::new(target, Mode::Tiles, None).unwrap().layout;
        let background = Background::new(target, layout, None, None).unwrap();
        game.emulator.map(background.in_memory().start as u16, background.in_memory().len());
        game.memory.connect(&mut game.emulator);
        game.memory.allow_scrolling(&mut game.emulator);
        game.call("load", 0);
        game.call("open", 0);
        Self { game, background, target }
    }

    fn frame(&mut self, routine: &str, (x, y): (usize, usize)) {
        self.game.set("camera_x", x);
        self.game.set("camera_y", y);
        self.game.call(routine, 0);
        let cycles = self.game.call("camera_vblank", 0).elapsed;
        assert!(cycles <= self.game.symbol("CAMERA_VBLANK_CYCLES").into());
    }

    #[track_caller]
    fn must_show(&self, world: &World, at: (usize, usize)) {
        let (memory, (size, margin)) = (&self.game.memory, display(self.target));
        let tables = (0..1 + usize::from(self.background.chip == Chip::Nes)).map(|table| {
            let background =
                Background { map: self.background.map + 0x400 * table, ..self.background };
            background.render(memory, (0, 0), background.size())
        });
        let (tables, scroll, art) =
            (Vec::from_iter(tables), memory.scroll(), world.view((0, 0), world.gids.size()));
        let wrong = size.positions().find(|&(x, y)| {
            let (column, line) = (scroll.0 + margin.0 + x, scroll.1 + margin.1 + y);
            let table = &tables[column / 256 % tables.len()];
            table[(column % 256, line % table.height())] != art[(at.0 + x, at.1 + y)]
        });
        assert_eq!(wrong, None, "{} at {at:?}", self.target);
    }
}

/// Goes from corner to corner, changes a cell there, and comes part of the way back.
pub fn must_fly(game: Game, target: Target, world: &mut World) {
    let (mut console, shown) = (Console::new(game, target), display(target).0);
    let last = (608 - shown.width, 352 - shown.height);
    let place = |frame: usize| ((7 * frame).min(last.0), (5 * frame).min(last.1));
    console.frame("camera_draw", (0, 0));
    (0..70).for_each(|frame| console.frame("camera", place(frame)));
    console.must_show(world, last);

    // Cells that share a palette on the NES are changed to one that has it too.
    let word = |name| console.game.emulator.read(console.game.symbol(name), 1)[0] as usize;
    let at = ((word("x") + 4) & !1, word("y") + 3);
    let column = (at.0 - word("x")) as u8;
    let cell = console.game.call_at("cell", 0, (column + 1, 3));
    assert_eq!(console.game.call_at("change", cell, (column, 3)), 1);
    assert_eq!([0; 2].map(|_| console.game.call("camera_refresh", 3).registers.a), [1, 0]);
    world.gids[at] = world.gids[(at.0 + 1, at.1)];
    (0..4).for_each(|_| console.frame("camera", last));
    console.must_show(world, last);

    (9..70).rev().for_each(|frame| console.frame("camera", place(frame)));
    console.must_show(world, place(9));
}

fn flies_over_cells_of_each_size(target: Target) {
    for (width, height, spare) in [(8, 8, 0), (16, 16, 0), (32, 16, 1), (8, 32, 0)] {
        let (scratch, (mut world, view)) = (scratch!(), world(target, Size::new(width, height)));
        world.save(&scratch, "a");
        let view = Size::new(view.width + spare, view.height + spare);
        let game = Game::new(
            &scratch,
            target,
            &format!("a.tmx --scroll {view} --changes 1 --draw --codec raw"),
        );
        let camera = |key| number(&game.json["camera"][key]);
        // Copying the sprites, and an interrupt's entry.
        let sprites = match target.video.chip {
            Chip::Nes => 513 + 60,
            Chip::Sms => 192 * 21 + 500,
            _ => 160 + 50,
        };
        assert!(
            camera("vblank_cycles") + sprites <= camera("vblank_length"),
            "{}",
            game.json["camera"]
        );
        must_fly(game, target, &mut world);
    }
}

#[test]
fn nes() {
    flies_over_cells_of_each_size(Target::Nes);
}

#[test]
fn game_boys() {
    [Target::Gb, Target::Gbc].into_iter().for_each(flies_over_cells_of_each_size);
}

#[test]
fn sega() {
    [Target::Sms, Target::Gg].into_iter().for_each(flies_over_cells_of_each_size);
}

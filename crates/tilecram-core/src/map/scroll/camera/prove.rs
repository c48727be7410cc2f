//! Times the camera at every place in the name table, and flies it over the levels in a model of video memory.

use std::collections::HashSet;

use tilecram_asm::{Arguments, Call, Image, Module, Program, Space};
use tilecram_assets::{Grid, Size};
use tilecram_target::Chip;
use tilecram_target::video::Background;

use super::{Camera, Cost};
use crate::draw::{Bench, Error, Position, Tileset};

/// Shared among the levels. Each has at least the second.
const FRAMES: usize = 240;
const LEAST_FRAMES: usize = 4;
/// In a frame, each way.
const MOST_PIXELS: usize = 8;
/// What a game might give for the NES's PPUCTRL.
const CONTROL: u8 = 0xA8;

type Point = (usize, usize);

struct Flight<'a> {
    camera: &'a Camera,
    tileset: &'a Tileset,
    bench: Bench<'a>,
    /// A cell, which of its tiles, and what the name table had for that, once they have been seen to look alike.
    alike: HashSet<(u16, Point, [u8; 2])>,
    stack: usize,
}

impl Camera {
    /// With a decoder that does nothing. How long `camera_vblank` takes depends only on where the window is in the name
    /// table, so its figure is a bound.
    pub(super) fn measure(&self, tileset: &Tileset) -> Result<Cost, Error> {
        let cpu = tileset.position.cpu;
        let mut rest =
            Module::parse(cpu, &format!("move:\nrow:\ncolumn: {}", cpu.jump_call_return()[2]))?;
        rest.variable("view_x", Space::Ram, 2).variable("view_y", Space::Ram, 2);
        rest.append(&tilecram_codec::decoder::arguments(cpu, false)).append(&tileset.library);
        let (without, program) =
            (Program::new(cpu, &rest)?, Program::new(cpu, rest.append(&self.module))?);
        let image = tileset.position.image_to_prove(&program, None)?;
        let mut cost = Cost {
            bytes: program.sizes().total() - without.sizes().total(),
            ram: program.ram() + program.zp() - without.ram() - without.zp(),
            vblank_length: self.display.vblank,
            ..Cost::default()
        };
        let mut flight = Flight::new(self, tileset, &image)?;
        flight.call("camera_draw", (0, 0))?;
        // Finding a row of the name table takes longest at the foot of the tallest level.
        let (ring, foot) = (self.display.ring, super::MOST_PIXELS / 8 - 64);
        for (x, y) in ring.positions() {
            let (x, y) = (8 * x + 1, 8 * (y + foot) + 1);
            flight.call("camera", (x + 8, y - 8))?;
            cost.cycles = cost.cycles.max(flight.call("camera", (x, y))?.cycles);
            cost.vblank_cycles =
                cost.vblank_cycles.max(flight.call("camera_vblank", (x, y))?.cycles);
        }
        Ok(Cost { stack: flight.stack, ..cost })
    }

    /// Flies over each level at random, and compares each frame with the art.
    pub fn prove(
        &self,
        tileset: &Tileset,
        image: &Image,
        levels: &[Grid<u16>],
    ) -> Result<(), Error> {
        let (mut flight, mut luck) =
            (Flight::new(self, tileset, image)?, fastrand::Rng::with_seed(0));
        for (number, level) in levels.iter().enumerate() {
            let (tiles, shown) = (tileset.in_tiles(level.size()), self.display.pixels);
            let last = (8 * tiles.width - shown.width, 8 * tiles.height - shown.height);
            let frames = (FRAMES / levels.len()).max(LEAST_FRAMES);
            // From each of two corners, towards the other for the most part.
            for (mut at, sign) in [((0, 0), 1), (last, -1)] {
                flight.open(number, at)?;
                flight.show(level, at)?;
                for _ in 0..frames / 2 {
                    let mut moved = |at: usize, last| {
                        let pixels = luck.isize(-(MOST_PIXELS as isize)..=3 * MOST_PIXELS as isize);
                        at.saturating_add_signed(sign * pixels.min(MOST_PIXELS as isize)).min(last)
                    };
                    at = (moved(at.0, last.0), moved(at.1, last.1));
                    flight.call("camera", at)?;
                    flight.show(level, at)?;
                }
            }
        }
        Ok(())
    }
}

impl<'a> Flight<'a> {
    fn new(camera: &'a Camera, tileset: &'a Tileset, image: &'a Image) -> Result<Self, Error> {
        let mut bench = tileset.bench(image)?;
        bench.memory.allow_scrolling(&mut bench.emulator);
        Ok(Self { camera, tileset, bench, alike: HashSet::new(), stack: 0 })
    }

    fn call(&mut self, routine: &str, (x, y): Point) -> Result<Call, Error> {
        let values = [
            ("camera_x", &x.to_le_bytes()[..2]),
            ("camera_y", &y.to_le_bytes()[..2]),
            ("camera_control", &[CONTROL]),
        ];
        for (name, bytes) in values {
            self.bench
                .image
                .symbol(name)
                .inspect(|&address| self.bench.emulator.write(address, bytes));
        }
        let call = self.bench.call(routine, Arguments::default())?;
        self.stack = self.stack.max(call.stack);
        if routine == "camera" && !self.bench.memory.written().is_empty() {
            return Err(self.bench.failure("it wrote to video memory outside VBlank"));
        }
        Ok(call)
    }

    fn open(&mut self, level: usize, at: Point) -> Result<(), Error> {
        self.bench.emulator.scramble_variables(self.bench.image);
        self.bench.call("open", Arguments { a: Some(level as u8), ..Arguments::default() })?;
        self.call("camera_draw", at).map(drop)
    }

    /// Lets a VBlank pass. The display must then show the level from this pixel on.
    fn show(&mut self, level: &Grid<u16>, at: Point) -> Result<(), Error> {
        let cycles = self.call("camera_vblank", at)?.elapsed;
        let (display, background) = (self.camera.display, self.tileset.position.background);
        let (ring, scroll) = (display.ring, self.bench.memory.scroll());
        let first = (
            (scroll.0 + display.margin.0) % (8 * ring.width),
            (scroll.1 + display.margin.1) % (8 * ring.height),
        );
        if cycles > self.camera.cost.vblank_cycles
            || (first.0 % 8, first.1 % 8) != (at.0 % 8, at.1 % 8)
        {
            return Err(self
                .bench
                .failure(format!("at {at:?} it took {cycles} cycles and scrolled to {scroll:?}")));
        }
        let tiles = |at: usize, pixels: usize| (at % 8 + pixels).div_ceil(8);
        let tiles =
            Size::new(tiles(at.0, display.pixels.width), tiles(at.1, display.pixels.height));
        for (x, y) in tiles.positions() {
            let (column, row) = ((first.0 / 8 + x) % ring.width, (first.1 / 8 + y) % ring.height);
            let background = Background { map: background.map + column / 32 * 0x400, ..background };
            let position =
                Position { background, corner: (column % 32, row), ..self.tileset.position };
            self.must_show(level, (at.0 / 8 + x, at.1 / 8 + y), &position)?;
        }
        Ok(())
    }

    /// A place in a name table must look like this tile of the level.
    fn must_show(
        &mut self,
        level: &Grid<u16>,
        (x, y): Point,
        position: &Position,
    ) -> Result<(), Error> {
        let (size, Position { background, corner, .. }) = (self.tileset.cell, position);
        let (cell, tile) =
            (level[(x / size.width, y / size.height)], (x % size.width, y % size.height));
        let (bytes, addresses) = (self.bench.memory.bytes(), background.bytes_of(*corner));
        let mut entry =
            [addresses[0], addresses[addresses.len() - 1]].map(|address| bytes[address]);
        if background.chip == Chip::Nes {
            entry[1] = entry[1] >> background.attribute(*corner).1 & 3;
        }
        if self.alike.insert((cell, tile, entry)) {
            let look = self.tileset.view(&Grid::filled(Size::new(1, 1), cell));
            self.bench.must_show(position, &look.crop(8 * tile.0, 8 * tile.1, Size::new(8, 8)))?;
        }
        Ok(())
    }
}

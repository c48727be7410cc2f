//! `map --scroll`, as a user runs it.

#[path = "../draw/art.rs"]
mod art;
mod building;
mod camera;
mod cells;
mod compilers;
mod flights;
mod game;
mod refusals;

use serde_json::Value;
use tilecram::Target;
use tilecram_asm::{Arguments, Call, Cpu, Emulator, Placement, Program, byte_lines};
use tilecram_assets::{Grid, Size};
use tilecram_target::video::VideoMemory;
use tilecram_testkit::{Scratch, scratch};

const DESTINATION: u16 = 0xDEF3;

/// A few patterns, stamped at random.
fn level(seed: u64, size: Size) -> Grid {
    let random = |seed: usize| fastrand::Rng::with_seed(seed as u64).u8(..);
    Grid::from_fn(size, |x, y| match random(seed as usize + 1000 * (x / 4) + y / 4 * 7) % 12 {
        ..6 => 0,
        stamp => random(16 * usize::from(stamp) + y % 4 * 4 + x % 4) % 8,
    })
}

fn save(scratch: &Scratch, name: &str, level: &Grid) {
    let line = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(",") + "\n";
    scratch.write(name, String::from_iter(level.rows().map(line)));
}

/// Clear of video memory.
fn placement(target: Target) -> Placement {
    match target.processor().unwrap().cpu {
        Cpu::Mos6502 => Placement { org: 0x8000, ram: 0x300, zp: 0x20 },
        Cpu::Sm83 => Placement { org: 0x200, ram: 0xC000, zp: 0xFF90 },
        Cpu::Z80 => Placement { org: 0x4000, ram: 0xC000, zp: 0 },
    }
}

#[track_caller]
fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}

/// A linked image, known only by its JSON.
struct Game {
    emulator: Emulator,
    memory: VideoMemory,
    zp: u16,
    json: Value,
}

impl Game {
    #[track_caller]
    fn new(scratch: &Scratch, target: Target, command: &str) -> Self {
        let Placement { org, ram, zp } = placement(target);
        let zp = if zp > 0 { format!("--zp {zp}") } else { String::new() };
        let flags =
            format!("--effort 1 --target {target} --org {org} --ram {ram} {zp} -o out --json");
        let json = scratch.run(&format!("tilecram map {command} {flags}")).json();
        assert_eq!(json["bytes"]["total"], scratch.read("out.bin").len());
        Self::of_image(target, &scratch.read("out.bin"), json)
    }

    fn of_image(target: Target, bytes: &[u8], json: Value) -> Self {
        let (at, cpu) = (placement(target), target.processor().unwrap().cpu);
        let mut emulator =
            Emulator::new(&Program::parse(cpu, &byte_lines(bytes)).unwrap().link(&at).unwrap());
        emulator.allow(at.ram, number(&json["ram"]));
        emulator.allow(at.zp, number(&json["zp"]));
        emulator.allow(DESTINATION, 128);
        Self {
            emulator,
            memory: VideoMemory::new(target.video.chip, target.video.port),
            zp: at.zp,
            json,
        }
    }

    #[track_caller]
    fn symbol(&self, name: &str) -> u16 {
        number(&self.json["symbols"][name]) as u16
    }

    fn set(&mut self, name: &str, value: usize) {
        self.emulator.write(self.symbol(name), &(value as u16).to_le_bytes());
    }

    #[track_caller]
    fn run(&mut self, routine: &str, arguments: Arguments) -> Call {
        let entry = self.symbol(routine);
        let call = self.memory.call(&mut self.emulator, (entry, arguments, 1 << 30)).unwrap();
        assert!(
            self.json["stack"].as_u64().is_none_or(|stack| call.stack as u64 <= stack),
            "{routine}"
        );
        call
    }

    /// With a small number and the destination.
    #[track_caller]
    fn call(&mut self, routine: &str, number: usize) -> Call {
        if self.zp < 0x100 && self.zp > 0 {
            let word = self.json["symbols"]["dest"].as_u64().map_or(self.zp, |word| word as u16);
            self.emulator.write(word, &DESTINATION.to_le_bytes());
        }
        self.run(
            routine,
            Arguments { a: Some(number as u8), de: Some(DESTINATION), ..Arguments::default() },
        )
    }

    /// With a cell, and a place in the view. The result is A.
    #[track_caller]
    fn call_at(&mut self, routine: &str, cell: u8, (x, y): (u8, u8)) -> u8 {
        let de = Some(u16::from_be_bytes([y, x]));
        self.run(
            routine,
            Arguments { a: Some(cell), x: Some(x), y: Some(y), de, ..Arguments::default() },
        )
        .registers
        .a
    }

    fn move_to(&mut self, (x, y): (usize, usize)) -> Call {
        self.set("x", x);
        self.set("y", y);
        self.call("move", 0)
    }

    /// Crosses a level on a slant and comes back, and gives the slowest step.
    fn must_read(&mut self, number: usize, level: &Grid, view: Size) -> u64 {
        let (last, mut slowest) = ((level.width() - view.width, level.height() - view.height), 0);
        self.call("open", number);
        self.move_to((0, 0));
        let steps = 0..=last.0.max(last.1);
        for step in steps.clone().chain(steps.rev()) {
            let ((x, y), at) =
                ((step.min(last.0), step.min(last.1)), (step % view.width, step % view.height));
            let mut cycles = self.move_to((x, y)).elapsed + self.call("row", at.1).elapsed;
            let row = level.crop(x, y + at.1, Size::new(view.width, 1));
            assert_eq!(self.emulator.read(DESTINATION, view.width), row.cells());
            cycles += self.call("column", at.0).elapsed;
            let column = level.crop(x + at.0, y, Size::new(1, view.height));
            assert_eq!(self.emulator.read(DESTINATION, view.height), column.cells());
            assert_eq!(
                self.call_at("cell", 0, (at.0 as u8, at.1 as u8)),
                level[(x + at.0, y + at.1)]
            );
            slowest = cycles.max(slowest);
        }
        slowest
    }
}

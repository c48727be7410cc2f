//! `--draw`, as a user runs it. Its routines are run against a model of video memory, and in other people's emulators.

mod art;
mod building;
mod emulators;
mod maps;
mod pictures;
mod refusals;

use serde_json::Value;
use tilecram::Target;
use tilecram_asm::{Arguments, Call, Cpu, Emulator, Placement, Program, byte_lines};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};
use tilecram_target::video::{Background, Mode, VideoMemory};
use tilecram_target::{Chip, Format};
use tilecram_testkit::Scratch;

const TARGETS: [Target; 7] =
    [Target::Zx, Target::Cpc, Target::Msx, Target::Sms, Target::Nes, Target::Gb, Target::Gbc];

/// Where a test's image, variables and cells go, clear of video memory.
fn placement(target: Target) -> (Placement, u16) {
    match target.video.chip {
        Chip::Gb | Chip::Gbc => (Placement { org: 0x200, ram: 0xD000, zp: 0xFF90 }, 0xC0F3),
        Chip::Nes => (Placement { org: 0x8000, ram: 0x300, zp: 0x20 }, 0x60F3),
        Chip::Spectrum | Chip::Cpc => (Placement { org: 0x7000, ram: 0x5C00, zp: 0 }, 0x68F3),
        _ => (Placement { org: 0x4000, ram: 0xC000, zp: 0 }, 0xD0F3),
    }
}

/// A linked image on a model of its machine.
struct Game {
    target: Target,
    emulator: Emulator,
    memory: VideoMemory,
    background: Background,
    json: Value,
    warnings: String,
}

impl Game {
    #[track_caller]
    fn new(scratch: &Scratch, target: Target, command: &str) -> Self {
        let Placement { org, ram, zp } = placement(target).0;
        let zp = if zp > 0 { format!("--zp {zp}") } else { String::new() };
        let flags = format!(
            "--draw --effort 1 --target {target} --org {org} --ram {ram} {zp} -o out --json"
        );
        let ran = scratch.run(&format!("tilecram {command} {flags}"));
        let (warnings, json) = (ran.stderr.clone(), ran.json());
        let bytes = scratch.read("out.bin");
        assert_eq!(json["bytes"]["total"], bytes.len());
        Self { warnings, ..Self::of_image(target, &bytes, json) }
    }

    /// `json` has its `symbols`, `ram` and `zp`.
    fn of_image(target: Target, bytes: &[u8], json: Value) -> Self {
        let (at, cells) = placement(target);
        let cpu = target.processor().unwrap().cpu;
        let mut emulator =
            Emulator::new(&Program::parse(cpu, &byte_lines(bytes)).unwrap().link(&at).unwrap());
        emulator.allow(at.ram, number(&json["ram"]));
        emulator.allow(at.zp, number(&json["zp"]));
        emulator.allow(cells, 0x700);
        let depth = json["symbols"]["MODE"].as_u64().map(|mode| 4 >> mode);
        let layout = Format::new(target, Mode::Tiles, depth).unwrap().layout;
        let background = Background::new(target, layout, None, None).unwrap();
        let memory = VideoMemory::new(background.chip, target.video.port);
        emulator.map(background.in_memory().start as u16, background.in_memory().len());
        memory.connect(&mut emulator);
        Self { target, emulator, memory, background, json, warnings: String::new() }
    }

    #[track_caller]
    fn symbol(&self, name: &str) -> usize {
        number(&self.json["symbols"][name])
    }

    #[track_caller]
    fn run(&mut self, routine: &str, arguments: Arguments) -> Call {
        let entry = self.symbol(routine) as u16;
        let call = self.memory.call(&mut self.emulator, (entry, arguments, 1 << 30)).unwrap();
        assert!(
            self.json["stack"].as_u64().is_none_or(|stack| call.stack as u64 <= stack),
            "{routine}"
        );
        call
    }

    /// With the arguments of `decode`.
    #[track_caller]
    fn call(&mut self, routine: &str, screen: usize) -> Call {
        let (at, cells) = placement(self.target);
        let is_wide = self.json["screens"].as_array().is_some_and(|screens| screens.len() > 256);
        let ([low, high], none) = ((screen as u16).to_le_bytes().map(Some), Arguments::default());
        let arguments = match self.target.processor().unwrap().cpu {
            Cpu::Mos6502 => {
                self.emulator.write(at.zp, &cells.to_le_bytes());
                Arguments { a: low, x: high, ..none }
            }
            Cpu::Sm83 if is_wide => Arguments { de: Some(screen as u16), bc: Some(cells), ..none },
            _ => Arguments { a: low, hl: Some(screen as u16), de: Some(cells), ..none },
        };
        self.run(routine, arguments)
    }

    /// For cells that are bytes.
    fn put(&mut self, cell: u8, column: u8, row: u8) -> Call {
        let de = Some(u16::from_be_bytes([row, column]));
        self.run(
            "put",
            Arguments { a: Some(cell), x: Some(column), y: Some(row), de, ..Arguments::default() },
        )
    }

    fn cells(&self, bytes: usize) -> &[u8] {
        self.emulator.read(placement(self.target).1, bytes)
    }

    fn screen(&self, corner: (usize, usize), pixels: Size) -> Grid<Rgba> {
        let tiles = Size::new(pixels.width.div_ceil(8), pixels.height.div_ceil(8));
        self.background.render(&self.memory, corner, tiles).crop(0, 0, pixels)
    }

    /// A clear pixel of `art` may be anything.
    #[track_caller]
    fn must_show(&self, corner: (usize, usize), art: &Grid<Rgba>) {
        let shown = self.screen(corner, art.size());
        let wrong = art.size().positions().find(|&at| !art[at].is_clear() && art[at] != shown[at]);
        assert_eq!(wrong, None, "{} shows a wrong pixel", self.target);
    }
}

#[track_caller]
fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}

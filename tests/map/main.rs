//! `tilecram map`, as a user runs it. What it writes is run in the emulator.

mod cells;
mod corpus;
mod entities;
mod memory;
mod output;
mod pictures;
mod portable;
mod tables;

use serde_json::Value;
use tilecram_asm::{Arguments, Cpu, Emulator, Placement, Program, byte_lines};
use tilecram_testkit::{Scratch, repository, scratch};

const DESTINATION: u16 = 0xB123;

fn scratch_with(files: &[(&str, &str)]) -> Scratch {
    let scratch = scratch!();
    files.iter().for_each(|(name, contents)| drop(scratch.write(name, contents)));
    scratch
}

fn samples() -> Scratch {
    let scratch = scratch!();
    scratch.copy(repository("examples/sample"), "sample");
    scratch.copy(repository("examples/platformer"), "platformer");
    scratch
}

/// A Tiled map with 16-pixel tiles.
fn tmx(body: &str) -> String {
    format!(
        r#"<map tilewidth="16" tileheight="16"><tileset firstgid="1" name="first"/>{body}</map>"#
    )
}

/// `rows` holds global ids, with a slash between rows.
fn layer(name: &str, rows: &str) -> String {
    let (height, cells) = (rows.split('/').count(), rows.replace('/', ","));
    let width = cells.split(',').count() / height;
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#
    )
}

/// The message of a run that must fail with status 1.
#[track_caller]
fn refusal(scratch: &Scratch, arguments: &str) -> String {
    scratch.run(&format!("tilecram map {arguments} --target zx -o out")).fails(1)
}

/// A linked image in the emulator, and its summary.
struct Game {
    cpu: Cpu,
    emulator: Emulator,
    zp: u16,
    json: Value,
    warnings: String,
    /// The most cycles and stack that a call has taken.
    slowest: u64,
    stack: usize,
}

impl Game {
    /// With the quickest codec, for tests that are about something else.
    #[track_caller]
    fn plain(scratch: &Scratch, arguments: &str) -> Self {
        Self::build(scratch, Cpu::Z80, &format!("{arguments} --codec raw"))
    }

    #[track_caller]
    fn build(scratch: &Scratch, cpu: Cpu, arguments: &str) -> Self {
        Self::at(scratch, cpu, 0x1000, arguments)
    }

    #[track_caller]
    fn at(scratch: &Scratch, cpu: Cpu, org: u16, arguments: &str) -> Self {
        let (target, zp) = match cpu {
            Cpu::Z80 => ("z80", 0),
            Cpu::Mos6502 => ("nes", 0x20),
            Cpu::Sm83 => ("sm83", 0xFF90),
        };
        let zp_flag = cpu.zero_page().map(|_| format!("--zp {zp}")).unwrap_or_default();
        let ran = scratch.run(&format!(
            "tilecram map {arguments} --target {target} --org {org} --ram 0x400 {zp_flag} -o out --json"
        ));
        let (warnings, json) = (ran.stderr.clone(), ran.json());
        let bytes = scratch.read("out.bin");
        assert_eq!(json["bytes"]["total"], bytes.len());
        let program = Program::parse(cpu, &byte_lines(&bytes)).unwrap();
        let mut emulator =
            Emulator::new(&program.link(&Placement { org, ram: 0x400, zp }).unwrap());
        emulator.allow(0x400, number(&json["ram"]));
        emulator.allow(zp, number(&json["zp"]));
        emulator.allow(DESTINATION, 0x2000);
        Self { cpu, emulator, zp, json, warnings, slowest: 0, stack: 0 }
    }

    #[track_caller]
    fn symbol(&self, name: &str) -> usize {
        number(&self.json["symbols"][name])
    }

    fn table(&self, name: &str, length: usize) -> &[u8] {
        self.emulator.read(self.symbol(name) as u16, length)
    }

    /// Calls a routine with a screen's number and a destination, and gives A.
    fn call(&mut self, routine: &str, screen: usize, screens: usize) -> u8 {
        let [low, high] = (screen as u16).to_le_bytes().map(Some);
        let (word, to, none) = (Some(screen as u16), Some(DESTINATION), Arguments::default());
        let arguments = match (self.cpu, screens > 256) {
            (Cpu::Mos6502, wide) => {
                self.emulator.write(self.zp, &DESTINATION.to_le_bytes());
                Arguments { a: low, x: high.filter(|_| wide), ..none }
            }
            (_, false) => Arguments { a: low, de: to, ..none },
            (Cpu::Z80, true) => Arguments { hl: word, de: to, ..none },
            (Cpu::Sm83, true) => Arguments { de: word, bc: to, ..none },
        };
        let call = self.emulator.call(self.symbol(routine) as u16, arguments, 1 << 30).unwrap();
        (self.slowest, self.stack) = (self.slowest.max(call.elapsed), self.stack.max(call.stack));
        call.registers.a
    }

    fn written(&self, length: usize) -> Vec<u8> {
        self.emulator.read(DESTINATION, length).to_vec()
    }

    fn size(&self, screen: usize) -> (usize, usize) {
        let screen = &self.json["screens"][screen];
        (number(&screen["width"]), number(&screen["height"]))
    }

    fn screens(&mut self) -> Vec<Vec<u8>> {
        let count = self.symbol("SCREEN_COUNT");
        let decode = |screen| {
            self.call("decode", screen, count);
            let (width, height) = self.size(screen);
            self.written(width * height)
        };
        (0..count).map(decode).collect()
    }

    fn entities(&mut self, screen: usize) -> Vec<Vec<u8>> {
        self.call("entities_open", screen, self.symbol("SCREEN_COUNT"));
        let size = self.symbol("ENTITY_SIZE");
        std::iter::from_fn(|| (self.call("entities_next", 0, 1) != 0).then(|| self.written(size)))
            .collect()
    }
}

#[track_caller]
fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}

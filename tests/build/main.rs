//! `tilecram build`, as a user runs it. What it writes is run in the emulator.

mod banks;
mod manifests;
mod rebuilding;
mod sharing;
mod users_files;

use std::collections::BTreeMap;

use serde_json::Value;
use tilecram_asm::{Arguments, Cpu, Emulator, Placement, Program, byte_lines};
use tilecram_testkit::{Scratch, scratch};

const SIDE: usize = 8;
const CELLS: usize = SIDE * SIDE;
/// Where [`linked`] puts things.
const SHARED_AT: usize = 0x1000;
const BANK_AT: usize = 0x4000;
const RAM_AT: u16 = 0x400;
const DESTINATION: u16 = 0xB123;

/// Screens of short runs of a few tiles.
fn rooms(seed: u64, screens: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let runs = std::iter::repeat_with(|| vec![random.u8(..9); random.usize(1..12)]);
    runs.flatten().take(screens * CELLS).collect()
}

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

/// The table of a map that is read from `NAME.cells`.
fn map(name: &str, keys: &str) -> String {
    format!("[map.{name}]\ninput = '{name}.cells'\nsize = '{SIDE}x{SIDE}'\n{keys}\n")
}

/// The table of `NAME.dat`, stored as it is.
fn raw(name: &str, keys: &str) -> String {
    format!("[file.{name}]\ninput = '{name}.dat'\nraw = true\n{keys}\n")
}

fn manifest(scratch: &Scratch, target: &str, rest: &str) {
    scratch.write("tilecram.toml", format!("version = 1\ntarget = '{target}'\neffort = 1\n{rest}"));
}

/// Maps `a` and `b`, and the rest of the manifest.
fn project(target: &str, rest: &str) -> Scratch {
    let scratch = scratch!();
    scratch.write("a.cells", rooms(1, 4));
    scratch.write("b.cells", rooms(2, 4));
    manifest(&scratch, target, rest);
    scratch
}

fn zero_page(cpu: Cpu) -> u16 {
    if cpu == Cpu::Sm83 { 0xFF90 } else { 0x20 }
}

/// The start of a manifest whose outputs [`screens`] can run. It ends inside `[banks]`.
fn linked(cpu: Cpu) -> String {
    let zp = cpu.zero_page().map(|_| format!("zp = {}\n", zero_page(cpu))).unwrap_or_default();
    format!("org = {SHARED_AT}\nram = {RAM_AT}\n{zp}[banks]\norg = {BANK_AT}\n")
}

#[track_caller]
fn build(scratch: &Scratch) -> Value {
    scratch.run("tilecram build --json").json()
}

#[track_caller]
fn must_refuse(scratch: &Scratch, parts: &[&str]) {
    let said = scratch.run("tilecram build").fails(1);
    assert!(parts.iter().all(|part| said.contains(part)), "{parts:?} are not in: {said}");
}

#[track_caller]
fn row<'a>(summary: &'a Value, name: &str) -> &'a Value {
    let found = summary["assets"].as_array().unwrap().iter().find(|row| row["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {summary}"))
}

#[track_caller]
fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}

/// The contents of every file that a summary lists.
fn outputs(scratch: &Scratch, summary: &Value) -> BTreeMap<String, Vec<u8>> {
    let names = summary["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    names.map(|name| (name.into(), scratch.read(name))).collect()
}

#[track_caller]
fn symbol(scratch: &Scratch, name: &str) -> usize {
    let text = scratch.text("build/symbols.inc");
    let line = text.lines().find(|line| line.split([' ', ':']).any(|word| word == name));
    let value = line.unwrap_or_else(|| panic!("no {name}")).split(' ').next_back().unwrap();
    match value.strip_prefix('$').or(value.strip_prefix("0x")) {
        Some(digits) => usize::from_str_radix(digits, 16).unwrap(),
        None => value.parse().unwrap(),
    }
}

/// Every screen of a map, decoded by the images with the map's bank switched in.
fn screens(scratch: &Scratch, cpu: Cpu, summary: &Value, name: &str) -> Vec<u8> {
    let constant = |ending| symbol(scratch, &format!("{}_{ending}", name.to_uppercase()));
    let mut memory = scratch.read("build/shared.bin");
    memory.resize(BANK_AT - SHARED_AT, 0);
    memory.extend(scratch.read(&format!("build/bank{}.bin", constant("BANK"))));
    let at = Placement { org: SHARED_AT as u16, ram: RAM_AT, zp: zero_page(cpu) };
    let program = Program::parse(cpu, &byte_lines(&memory)).unwrap();
    let mut emulator = Emulator::new(&program.link(&at).unwrap());
    emulator.allow(at.ram, number(&summary["ram"]));
    emulator.allow(at.zp, number(&summary["zp"]));
    emulator.allow(DESTINATION, CELLS);
    let entry = symbol(scratch, &format!("{name}_decode")) as u16;
    let decode = |screen| {
        let mut arguments = Arguments { a: Some(screen as u8), ..Arguments::default() };
        match cpu {
            Cpu::Mos6502 => emulator.write(at.zp, &DESTINATION.to_le_bytes()),
            Cpu::Z80 | Cpu::Sm83 => arguments.de = Some(DESTINATION),
        }
        emulator.call(entry, arguments, 1 << 30).unwrap();
        emulator.read(DESTINATION, CELLS).to_vec()
    };
    (0..constant("SCREEN_COUNT")).flat_map(decode).collect()
}

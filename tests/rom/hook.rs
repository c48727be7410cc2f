//! The hook, in a small game that GNU's assembler builds and an R3000 runs.

use std::sync::Arc;

use rsemu::core::space::{AddressSpace, RamStore, Region};
use rsemu::cpu::mips::{Arch, Config, Cpu};

use super::round_trips::stripe;
use super::*;

const HOOK: &str =
    "--routine 0x80010100 --source a2 --destination $4 --returns destination-end --tag 4C5A4F21";
const FREE: &str = "--free 0x80010400-0x800107FF";
const LIST: &str = "version = 1
[hook]
routine = 0x80010100
source = 'a2'
destination = 'a0'
returns = 'destination-end'
free = '0x80010400-0x800107FF'
tag = '4C5A4F21'
[[slot]]
picture = 'title.png'
at = 0x1800
size = '64x48'
pixels = 'linear-8'
codec = 'rle-pairs'
tag = '4C5A4F21'
";

fn assembled(scratch: &Scratch, source: &str, flags: &str, address: u32) -> Vec<u8> {
    scratch
        .run(&format!("mipsel-linux-gnu-as -march=r3000 -no-pad-sections {flags} {source} -o a.o"))
        .succeeds();
    scratch.write(
        "a.ld",
        format!(
            "SECTIONS {{ .text {address:#X} : SUBALIGN(4) {{ *(.text) }} /DISCARD/ : {{ *(*) }} }}"
        ),
    );
    scratch.run("mipsel-linux-gnu-ld -T a.ld --oformat binary a.o -o a.raw").succeeds();
    scratch.read("a.raw")
}

/// The old data starts as the tag does.
fn pictures() -> [Vec<u8>; 2] {
    let bands = Size::new(64, 48).positions().map(|(x, y)| (x / 16 + y / 8) as u8);
    [
        [vec![0x4C; 0x5A], vec![0x4F; 7], vec![0x4C; 0x5A], vec![0x4F; 0x21]].concat(),
        bands.collect(),
    ]
}

fn built(start: usize) -> Scratch {
    let scratch = scratch!();
    scratch.write("game.s", include_str!("hook_game.s"));
    let mut exe = assembled(&scratch, "game.s", &format!("--defsym START={start}"), 0x8000_F800);
    for (at, data) in [0x1000, 0x1800].into_iter().zip(pictures()) {
        let stream = pack("rle-pairs", &data);
        exe[at..][..stream.len()].copy_from_slice(&stream);
    }
    scratch.write("game.exe", exe);
    scratch
}

/// What the game unpacks.
fn played(exe: &[u8]) -> [Vec<u8>; 2] {
    let (ram, space) = (Arc::new(RamStore::new(2 << 20)), AddressSpace::new("memory", 32));
    ram.write_at(0x1_0000, &exe[0x800..]).unwrap();
    space.topology().map(Region::ram("ram", ram.clone()), 0).unwrap();
    let cpu = Cpu::new(Config::new(Arch::LR33300).with_reset_vector(0x8001_0000));
    cpu.attach_space(Arc::new(space));
    cpu.set_reg(29, 0x801F_FF00);
    assert!(
        (0..100_000).any(|_| cpu.step() > 0 && cpu.pc() == 0x8001_0024),
        "the game never stopped"
    );
    assert_eq!(cpu.reg(29), 0x801F_FF00);
    [(16, 0x10_0000), (17, 0x11_0000)].map(|(register, at)| {
        let mut bytes = vec![0; (cpu.reg(register) - 0x8000_0000 - at) as usize];
        ram.read_at(at.into(), &mut bytes).unwrap();
        bytes
    })
}

#[test]
#[ignore = "needs binutils-mipsel-linux-gnu"]
fn a_game_unpacks_old_and_new_data_through_the_hook_however_its_routine_starts() {
    for start in 0..4 {
        let (scratch, [old, mut new]) = (built(start), pictures());
        assert_eq!(played(&scratch.read("game.exe")), pictures());
        scratch.write("a.toml", LIST);
        scratch.run("tilecram rom extract game.exe --slots a.toml").succeeds();
        paint(&scratch, "title.png", stripe);
        new[..64].iter_mut().step_by(2).for_each(|pixel| *pixel = 255);
        scratch.run("tilecram rom insert game.exe --slots a.toml -o new.exe").succeeds();
        let exe = scratch.read("new.exe");
        assert!(exe[0x1800..].starts_with(b"LZO!"));
        assert_eq!(played(&exe), [old, new], "start {start}");
    }
}

#[test]
#[ignore = "needs binutils-mipsel-linux-gnu"]
fn the_listing_assembles_to_the_hook_wherever_the_executable_is() {
    let scratch = built(1);
    let exe = scratch.read("game.exe");
    scratch.write("disc.iso", [&[0; 4096], &exe[..]].concat());
    scratch.write("overlay.bin", &exe[0x800..]);
    for (file, at) in [
        ("game.exe", 0xC00),
        ("disc.iso", 0x1C00),
        ("overlay.bin --load-address 0x80010000", 0x400),
    ] {
        let summary = scratch
            .run(&format!("tilecram rom hook {file} {HOOK} {FREE} -o new --listing hook.s --json"))
            .json();
        let code = assembled(&scratch, "hook.s", "", 0x8001_0400);
        assert_eq!(summary["bytes"], code.len());
        assert!(scratch.read("new")[at..].starts_with(&code), "{file}");
    }
}

/// Its routine returns at once.
fn bare() -> Scratch {
    let (scratch, mut exe) = (scratch!(), vec![0; 0x2800]);
    exe[..0x20]
        .copy_from_slice(&[&b"PS-X EXE"[..], &[0; 16], &[0, 0, 1, 0x80, 0, 0x20, 0, 0]].concat());
    exe[0x900..0x904].copy_from_slice(&[8, 0, 0xE0, 3]);
    scratch.write("two.iso", exe.repeat(2));
    scratch.write("game.exe", exe);
    scratch
}

#[test]
fn any_registers_and_any_result_are_proved() {
    let scratch = bare();
    for flags in [
        "--tag 00",
        "--source t0 --destination t1 --returns source-end --tag 000102030405060708090A0B0C0D0E0F",
        "--source t1 --destination t0 --returns destination --tag 1234",
        "--source s7 --destination v0 --returns zero --tag 1234",
        "--source v0 --destination at --returns nothing --tag 1234",
    ] {
        scratch
            .run(&format!("tilecram rom hook game.exe --routine 0x10100 {FREE} {flags} -o new"))
            .succeeds();
    }
}

#[test]
fn what_is_wrong_with_a_hook_is_named() {
    let scratch = bare();
    scratch.run(&format!("tilecram rom hook game.exe {HOOK} {FREE} -o hooked.exe")).succeeds();
    for (words, status, message) in [
        (format!("game.exe {HOOK}"), 2, "the hook needs --free"),
        (format!("game.exe {HOOK} --free 0x80010400-0x8001040F"), 1, "over its free space of 16"),
        (format!("game.exe {HOOK} --free 0x80010000-0x800107FF"), 1, "overlaps the routine"),
        (
            format!("game.exe {HOOK} --free 0x80011F00-0x80012400"),
            1,
            "loaded from 0x80010000 to 0x80011FFF",
        ),
        (format!("game.exe --routine 0x80020000 --tag 00 {FREE}"), 1, "no PlayStation executable"),
        (format!("game.exe --routine 0x80010102 --tag 00 {FREE}"), 1, "not a multiple of 4"),
        (
            format!("game.exe --routine 0x80010100 --tag 00 {FREE} --source sp"),
            2,
            "expected a register",
        ),
        (
            format!("game.exe --routine 0x80010100 --tag 00 {FREE} --source a1"),
            2,
            "the same register",
        ),
        (format!("two.iso {HOOK} {FREE}"), 1, "at 0x0, 0x2800 are all loaded"),
        (format!("hooked.exe {HOOK} {FREE}"), 1, "already jumps"),
    ] {
        assert_says(
            &scratch.run(&format!("tilecram rom hook {words} -o new")).fails(status),
            message,
        );
        assert!(!scratch.path("new").exists());
    }
}

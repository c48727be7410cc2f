//! Printed source, assembled by the real tools, equals our own image.

mod opcodes;

use std::collections::HashSet;

use tilecram_asm::{Cpu, Dialect, Placement, PrintOptions, Program, SectionNames};
use tilecram_testkit::toolchains;

fn features(cpu: Cpu) -> &'static str {
    match cpu {
        Cpu::Z80 => include_str!("programs/z80.asm"),
        Cpu::Mos6502 => include_str!("programs/6502.asm"),
        Cpu::Sm83 => include_str!("programs/sm83.asm"),
    }
}

fn options(at: Option<Placement>) -> PrintOptions {
    let (org, ram, zp) = (at.map(|at| at.org), at.map(|at| at.ram), at.map(|at| at.zp));
    PrintOptions { prefix: "test".into(), org, ram, zp, ..PrintOptions::default() }
}

fn check(cpu: Cpu, dialect: Dialect, text: &str, at: Placement, options: &PrintOptions) {
    let program = Program::parse(cpu, text).unwrap();
    let source = program.print(dialect, options);
    let theirs = toolchains::assemble(cpu, dialect, &source, at);
    assert_eq!(theirs, program.link(&at).unwrap().bytes, "{source}");
}

#[test]
fn the_opcode_lists_are_whole() {
    for (cpu, documented) in [(Cpu::Z80, 696), (Cpu::Mos6502, 151), (Cpu::Sm83, 500)] {
        let encode = |line: &String| {
            let program = Program::parse(cpu, &format!("near: {line}")).unwrap();
            program.link(&Placement { org: 0x200, ram: 0, zp: 0 }).unwrap().bytes
        };
        let distinct: HashSet<_> = opcodes::instructions(cpu).iter().map(encode).collect();
        assert_eq!(distinct.len(), documented, "{cpu}");
    }
}

#[test]
#[ignore = "needs pasmo, cc65 and sdcc"]
fn real_assemblers_agree_on_every_opcode_and_feature() {
    for (cpu, dialect, zp) in [
        (Cpu::Z80, Dialect::Pasmo, 0),
        (Cpu::Z80, Dialect::Sdas, 0),
        (Cpu::Mos6502, Dialect::Ca65, 0x20),
        (Cpu::Sm83, Dialect::Sdas, 0xFF90),
    ] {
        let at = Placement { org: 0x81F0, ram: 0xC000, zp };
        let mut relocatable = options(None);
        // pasmo would put the variables in the image.
        relocatable.ram = (dialect == Dialect::Pasmo).then_some(at.ram);
        for text in [&opcodes::program(cpu), features(cpu)] {
            check(cpu, dialect, text, at, &options(Some(at)));
            check(cpu, dialect, text, at, &relocatable);
        }
    }
}

#[test]
#[ignore = "needs cc65"]
fn ca65_does_not_shorten_addresses_that_happen_to_be_low() {
    let at = Placement { org: 0x80, ram: 0x40, zp: 0 };
    check(Cpu::Mos6502, Dialect::Ca65, features(Cpu::Mos6502), at, &options(Some(at)));
}

/// RGBDS has no package. Each `.bin` here is what RGBDS 1.0.3 made of the `.asm` beside it, with `rgblink -x`.
#[test]
fn rgbds_source_is_what_rgbds_was_seen_to_assemble() {
    let at = Placement { org: 0, ram: 0xC000, zp: 0xFF80 };
    let sections = SectionNames { rom: Some("Levels".into()), ram: Some("WRAM0".into()), zp: None };
    for (name, text, options) in [
        ("opcodes", opcodes::program(Cpu::Sm83).as_str(), options(Some(at))),
        ("absolute", features(Cpu::Sm83), options(Some(at))),
        ("relocatable", features(Cpu::Sm83), PrintOptions { sections, ..options(None) }),
    ] {
        let program = Program::parse(Cpu::Sm83, text).unwrap();
        let path =
            tilecram_testkit::repository("crates/tilecram-asm/tests/printers/rgbds").join(name);
        let source = program.print(Dialect::Rgbds, &options);
        if std::env::var_os("TILECRAM_UPDATE_SNAPSHOTS").is_some() {
            std::fs::write(path.with_extension("asm"), &source).unwrap();
        }
        assert_eq!(source, std::fs::read_to_string(path.with_extension("asm")).unwrap());
        assert_eq!(
            program.link(&at).unwrap().bytes,
            std::fs::read(path.with_extension("bin")).unwrap()
        );
    }
}

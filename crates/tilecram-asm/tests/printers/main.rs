//! Printed source, assembled by the real tools, equals our own image.

mod opcodes;

use std::collections::HashSet;

use tilecram_asm::{Cpu, Dialect, Placement, PrintOptions, Program, SectionNames};
use tilecram_testkit::assemblers::{Assembler, GAME_SYMBOLS, PACKAGED, UNPACKAGED, each};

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

/// With all left to the linker that can be.
fn relocatable(assembler: Assembler) -> PrintOptions {
    let at = Some(assembler.placement()).filter(|_| !assembler.dialect.has_sections());
    PrintOptions { org: None, ..options(at) }
}

#[track_caller]
fn check(assembler: Assembler, text: &str, at: Placement, options: &PrintOptions) {
    let program = Program::parse(assembler.cpu, text).unwrap();
    let source = program.print(assembler.dialect, options);
    let (theirs, ours) = (assembler.assemble(&[&source], at), program.link(&at).unwrap().bytes);
    assert!(theirs == ours, "{}:\n{source}\n{theirs:02X?}\n{ours:02X?}", assembler.program);
}

fn agrees_on_every_opcode_and_feature(assembler: Assembler) {
    let (at, Assembler { dialect, cpu, .. }) = (assembler.placement(), assembler);
    for text in [&opcodes::program(cpu), features(cpu)] {
        check(assembler, text, at, &options(Some(at)));
        check(assembler, text, at, &relocatable(assembler));
    }
    // sdas cannot export a variable that is at another file's symbol.
    let text = match dialect {
        Dialect::Sdas => features(cpu).replace("WIDTH, buffer,", "WIDTH,"),
        _ => features(cpu).into(),
    };
    let bases = GAME_SYMBOLS.map(|name| name.parse().ok());
    check(assembler, &text, at, &PrintOptions { bases, ..options(None) });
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
    each(PACKAGED, agrees_on_every_opcode_and_feature);
}

#[test]
#[ignore = "needs the assemblers that Debian lacks"]
fn unpackaged_assemblers_agree_on_every_opcode_and_feature() {
    each(UNPACKAGED, agrees_on_every_opcode_and_feature);
}

fn does_not_shorten_addresses_that_happen_to_be_low(all: &[Assembler], program: &str) {
    let assembler = *all.iter().find(|one| one.program == program).unwrap();
    let at = Placement { org: 0x80, ram: 0x40, zp: 0 };
    check(assembler, features(Cpu::Mos6502), at, &options(Some(at)));
}

#[test]
#[ignore = "needs cc65"]
fn ca65_keeps_low_addresses_long() {
    does_not_shorten_addresses_that_happen_to_be_low(&PACKAGED, "ca65");
}

#[test]
#[ignore = "needs asm6f"]
fn unpackaged_asm6f_keeps_low_addresses_long() {
    does_not_shorten_addresses_that_happen_to_be_low(&UNPACKAGED, "asm6f");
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

/// For where those assemblers are missing. Renew these files only if the `unpackaged` tests pass on the same text.
#[test]
fn source_for_other_assemblers_is_what_they_were_seen_to_take() {
    let folder = tilecram_testkit::repository("crates/tilecram-asm/tests/printers/seen");
    let others = ["rasm", "wla-z80", "wla-6502", "wla-gb", "z88dk-z80asm", "asm6"];
    for assembler in UNPACKAGED.into_iter().filter(|one| others.contains(&one.program)) {
        let program = Program::parse(assembler.cpu, features(assembler.cpu)).unwrap();
        let source = program.print(assembler.dialect, &relocatable(assembler));
        let path = folder.join(assembler.program).with_extension("asm");
        if std::env::var_os("TILECRAM_UPDATE_SNAPSHOTS").is_some() {
            std::fs::write(&path, &source).unwrap();
        }
        assert_eq!(source, std::fs::read_to_string(path).unwrap());
    }
}

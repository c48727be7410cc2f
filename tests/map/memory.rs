//! Addresses and sizes that cannot work on the machine.

use tilecram_testkit::Ran;

use super::*;

/// A decoder with a few hundred bytes of code, and variables in both work RAM and zero page.
fn streamed(flags: &str) -> Ran {
    let map = "sample/world.tmx --screen 16x12 --codec tokens --stream rows --effort 1";
    samples().run(&format!("tilecram map {map} {flags} -o out --json"))
}

#[test]
fn what_would_decode_wrongly_is_refused() {
    for (flags, status, message) in [
        ("--target nes --zp 0x10 --ram 0x12", 1, "overlaps work RAM"),
        ("--target zx --ram 0xFFFE", 1, "lower --ram"),
        ("--target nes --org 0x100", 2, "--org $0100 is in the 6502's zero page or stack"),
    ] {
        let said = streamed(flags).fails(status);
        assert!(said.contains(message), "{flags}: {said}");
    }
}

#[test]
fn what_depends_on_the_game_gets_a_warning() {
    for (flags, message) in [
        ("--target nes --org 0x8000 --ram 0x1f0", "is in the stack's page"),
        ("--target nes --ram 0x80", "is in zero page"),
        ("--target nes --ram 0x800", "outside the RAM of the NES"),
        ("--target zx --ram 0x3000", "outside the RAM of the ZX Spectrum"),
        ("--target sms --ram 0xDFFE", "outside the RAM of the Master System"),
        ("--target msx", "a cartridge cannot write to them"),
        ("--target zx --zp 0x10", "--zp has no effect"),
        ("--target sms --zp-section FAST", "--zp-section has no effect"),
        ("--target zx --cell 16x16", "--cell is for pictures"),
    ] {
        let ran = streamed(flags);
        assert!(ran.stderr.contains(message), "{flags}: {}", ran.stderr);
        ran.json();
    }
    for flags in ["--target nes --ram 0x6000", "--target msx --org 0x4000", "--target gb"] {
        assert_eq!(streamed(flags).stderr, "", "{flags}");
    }
}

#[test]
fn a_screen_larger_than_ram_or_a_section_larger_than_a_bank_gets_a_warning() {
    let scratch = scratch!();
    scratch.write("a.cells", Vec::from_iter((0..18_000).map(|cell| (cell % 251) as u8)));
    let warnings = |flags: &str| {
        scratch.run(&format!("tilecram map a.cells --codec raw {flags} -o out")).stderr
    };
    let said = warnings("--size 100x180 --target gb");
    assert!(said.contains("writes 18000 bytes") && said.contains("8192 bytes of RAM"), "{said}");
    assert!(said.contains("a bank of the Game Boy holds 16384"), "{said}");
    assert_eq!(warnings("--size 100x180 --target zx"), "");
    assert!(!warnings("--size 100x180 --stream rows --target gb").contains("RAM"));
}

#[test]
fn the_stack_figure_covers_the_entity_routines() {
    for cpu in Cpu::ALL {
        let flags = "sample/world.tmx --screen 16x12 --entities --codec raw";
        let mut game = Game::build(&samples(), cpu, flags);
        game.call("decode", 0, 1);
        let decoder = game.stack;
        assert!(!game.entities(0).is_empty());
        assert!(game.stack > decoder && game.stack <= number(&game.json["stack"]), "{cpu}");
    }
}

#[test]
fn the_6502s_worst_cycles_hold_at_any_address() {
    let scratch = samples();
    for flags in ["zx0", "tokens", "model", "meta:2x2+aplib", "tokens --stream rows"] {
        let flags = format!("sample/world.tmx --screen 16x12 --effort 1 --codec {flags}");
        let promised =
            scratch.run(&format!("tilecram map {flags} --target nes -o out --json")).json();
        let mut slowest = 0;
        for org in (0x1000..0x1100).step_by(51) {
            let mut game = Game::at(&scratch, Cpu::Mos6502, org, &flags);
            let routines = if flags.ends_with("rows") {
                [&["open"][..], &["next"; 12]].concat()
            } else {
                vec!["decode"]
            };
            for screen in 0..game.symbol("SCREEN_COUNT") {
                routines.iter().for_each(|routine| _ = game.call(routine, screen, 1));
            }
            slowest = game.slowest.max(slowest);
        }
        let worst = promised["cycles"]["worst"].as_u64().unwrap();
        assert!(
            slowest <= worst && worst < slowest + slowest / 10,
            "{flags}: {slowest} and {worst}"
        );
    }
}

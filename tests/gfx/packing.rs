//! `--compress`.

use tilecram_asm::{Arguments, Cpu, Emulator, Placement, Program, byte_lines};

use crate::*;

#[test]
fn the_image_unpacks_to_the_tiles_that_the_map_names() {
    let scratch = sample();
    for (arguments, cpu, zp) in [
        ("tiles.png --target gb", Cpu::Sm83, 0xFF80),
        ("tiles.png --target nes", Cpu::Mos6502, 0),
        ("tiles.png --target sms", Cpu::Z80, 0),
        ("tiles.png --target msx", Cpu::Z80, 0),
        ("tiles.png --target cpc", Cpu::Z80, 0),
        ("sprites.png --target gb --sprites 16x16", Cpu::Sm83, 0xFF80),
        ("sprites.png --target sms --sprites 16x16 --sprite-size 8x16", Cpu::Z80, 0),
    ] {
        gfx(&scratch, arguments);
        let plain = reversed(&scratch);
        let summary =
            gfx(&scratch, &format!("{arguments} --compress --effort 1 --org 0x4000 --ram 0x400"));
        assert!(reversed(&scratch) == plain, "{arguments}");

        let program = Program::parse(cpu, &byte_lines(&scratch.read("out.bin"))).unwrap();
        let mut emulator =
            Emulator::new(&program.link(&Placement { org: 0x4000, ram: 0, zp }).unwrap());
        let tiles = scratch.read("out.tiles");
        emulator.allow(0x400, number(&summary["ram"]) as usize);
        emulator.allow(zp, number(&summary["zp"]) as usize);
        emulator.allow(0x9001, tiles.len());
        emulator.write(zp, &[0x01, 0x90]);
        emulator
            .call(0x4000, Arguments { de: Some(0x9001), ..Arguments::default() }, 1 << 26)
            .unwrap();
        assert!(emulator.read(0x9001, tiles.len()) == tiles, "{arguments}");
    }
}

#[test]
fn tiles_move_only_if_they_may() {
    let scratch = sample();
    let [plain, kept, free] = ["", "--compress --keep-order", "--compress"].map(|flags| {
        let summary = gfx(&scratch, &format!("tiles.png --target nes --effort 1 {flags}"));
        (scratch.read("out.map"), summary["bytes"]["total"].as_u64())
    });
    assert!(plain.0 == kept.0 && plain.0 != free.0 && free.1 < kept.1);
}

#[test]
fn the_budgets_rule_out_the_smallest_decoder() {
    let scratch = sample();
    let line = "tiles.png --target gb --compress --effort 1";
    assert!(number(&gfx(&scratch, line)["cycles"]["worst"]) > 100_000);
    assert!(
        number(&gfx(&scratch, &format!("{line} --max-cycles 100000"))["cycles"]["worst"])
            <= 100_000
    );
    assert_eq!(gfx(&scratch, &format!("{line} --max-ram 0"))["ram"], 0);
}

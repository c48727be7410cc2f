//! Files with their decoders.

use tilecram_asm::{Arguments, Cpu, Emulator, Placement, Program, byte_lines};

use crate::folder;

#[test]
fn the_image_that_is_written_unpacks_the_file_in_the_cycles_reported() {
    let scratch = folder();
    let data = scratch.read("in.bin");
    for (target, cpu) in [("zx", Cpu::Z80), ("nes", Cpu::Mos6502), ("gb", Cpu::Sm83)] {
        let line = format!("tilecram compress in.bin --target {target} --org 0x4000 -o a --json");
        let (summary, bytes) = (scratch.run(&line).json(), scratch.read("a.bin"));
        assert_eq!(summary["bytes"]["total"], bytes.len());
        let totals = summary["candidates"].as_array().unwrap().iter();
        let least = totals.filter_map(|one| one["bytes"]["total"].as_u64()).min();
        assert_eq!(least, Some(bytes.len() as u64));

        let program = Program::parse(cpu, &byte_lines(&bytes)).unwrap();
        let mut emulator =
            Emulator::new(&program.link(&Placement { org: 0x4000, ram: 0, zp: 0 }).unwrap());
        emulator.allow(0, summary["zp"].as_u64().unwrap() as usize);
        emulator.allow(0x9001, data.len());
        emulator.write(0, &[0x01, 0x90]);
        let arguments = Arguments { de: Some(0x9001), ..Arguments::default() };
        let call = emulator.call(0x4000, arguments, 1_000_000).unwrap();
        assert!(emulator.read(0x9001, data.len()) == data, "{target}");
        // The 6502 takes a few more or fewer, by how many pages the destination crosses.
        let slack = if cpu == Cpu::Mos6502 { 16 } else { 0 };
        assert!(summary["cycles"]["worst"].as_u64().unwrap().abs_diff(call.cycles) <= slack);
    }
}

#[test]
fn the_budget_chooses_between_the_small_and_the_fast_decoder() {
    let scratch = folder();
    let line = "tilecram compress in.bin --target z80 --codec zx0 -o a --json";
    let small = scratch.run(line).json();
    let cycles = small["cycles"]["worst"].as_u64().unwrap();
    let fast = scratch.run(&format!("{line} --max-cycles {}", cycles - 1)).json();
    assert_eq!(fast["bytes"]["data"], small["bytes"]["data"]);
    assert!(fast["bytes"]["code"].as_u64() > small["bytes"]["code"].as_u64());
    let error = scratch.run(&format!("{line} --max-cycles 1000")).fails(1);
    assert!(error.contains(&format!("takes {} cycles", fast["cycles"]["worst"])), "{error}");
}

#[test]
fn a_small_file_takes_a_small_decoder_and_a_dictionary_takes_an_lz() {
    let scratch = folder();
    scratch.write("runs", [[1; 200], [2; 200]].concat());
    let summary = scratch.run("tilecram compress runs --target gb -o a --json").json();
    assert_eq!(summary["pipeline"], "rle-pairs");
    let line = "tilecram compress in.bin --dictionary in.bin --target nes -o a --json";
    assert!(scratch.run(line).json()["bytes"]["data"].as_u64() < Some(12));
}

#[test]
fn what_cannot_have_a_decoder_is_refused_with_the_reason() {
    let scratch = folder();
    scratch.write("empty", "");
    scratch.write("long", [0; 0x1_0000]);
    for (flags, cause) in [
        ("empty", "empty: there is nothing to pack"),
        ("long", "more than the 65535"),
        ("in.bin --codec lzo1x", "there are for zx0, aplib"),
        ("in.bin --org 0xFFF0", "does not fit"),
    ] {
        let error = scratch.run(&format!("tilecram compress {flags} --target zx -o a")).fails(1);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = folder();
    scratch.write("other", "data");
    let before = scratch.read("in.bin");
    for flags in [
        "in.bin --target zx --org 0x8000",
        "in.bin --target c",
        "other --codec zx0 --dictionary in.bin --target zx --org 0x8000",
    ] {
        let error = scratch.run(&format!("tilecram compress {flags} -o in")).fails(1);
        assert!(error.contains("in.bin: it is an input"), "{error}");
        assert_eq!(scratch.read("in.bin"), before);
    }
}

//! Choosing encodings together, and storing things once.

use tilecram_testkit::toolchains::run_c;

use super::*;

const NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// Each is so short that by itself it cannot pay for a decoder of copies.
fn echoing(seed: u64) -> Vec<u8> {
    noise(seed, 80).chunks(40).flat_map(|screen| [screen, &screen[..CELLS - 40]].concat()).collect()
}

#[test]
fn choosing_together_beats_choosing_alone() {
    for (cpu, target) in [(Cpu::Z80, "zx"), (Cpu::Mos6502, "nes"), (Cpu::Sm83, "gb")] {
        let scratch = scratch!();
        let (mut alone, mut pipelines) = (0, Vec::new());
        for (name, seed) in NAMES.into_iter().zip(0..) {
            scratch.write(&format!("{name}.cells"), echoing(seed));
            let line = format!("tilecram map {name}.cells --size 8x8 --effort 1 --json -o one");
            let single = scratch.run(&format!("{line} --target {target}")).json();
            alone += number(&single["bytes"]["total"]);
            pipelines.push(single["pipeline"].clone());
        }
        manifest(&scratch, target, &(linked(cpu) + &NAMES.map(|name| map(name, "")).concat()));
        let summary = build(&scratch);
        assert!(number(&summary["bytes"]["total"]) < alone * 9 / 10, "{alone} {summary}");
        assert_eq!(summary["shared"][0]["users"], NAMES.len(), "{summary}");
        assert_ne!(row(&summary, "a")["pipeline"], pipelines[0], "it is the best alone too");

        let images =
            outputs(&scratch, &summary).into_iter().filter(|(name, _)| name.ends_with(".bin"));
        assert_eq!(summary["bytes"]["total"], images.map(|(_, bytes)| bytes.len()).sum::<usize>());
        for (name, seed) in NAMES.into_iter().zip(0..) {
            assert_eq!(screens(&scratch, cpu, &summary, name), echoing(seed), "{target} {name}");
        }
    }
}

#[test]
fn identical_assets_are_stored_once() {
    let scratch = project("zx", &(linked(Cpu::Z80) + &map("a", "")));
    let single = build(&scratch);
    scratch.write("b.cells", rooms(1, 4));
    manifest(&scratch, "zx", &(linked(Cpu::Z80) + &map("a", "") + &map("b", "")));
    let summary = build(&scratch);
    assert_eq!(row(&summary, "b")["same_as"], "a");
    assert_eq!(summary["bytes"], single["bytes"]);
    assert_eq!(screens(&scratch, Cpu::Z80, &summary, "b"), rooms(1, 4));

    scratch.write("b.cells", rooms(2, 4));
    let summary = build(&scratch);
    assert_eq!(screens(&scratch, Cpu::Z80, &summary, "a"), rooms(1, 4));
    assert_eq!(screens(&scratch, Cpu::Z80, &summary, "b"), rooms(2, 4));
}

#[test]
#[ignore = "needs sdcc and cc65"]
fn c_calls_assets_that_share_a_decoder() {
    for (cpu, target, section) in
        [(Cpu::Z80, "sms", "_CODE"), (Cpu::Mos6502, "nes", "CODE"), (Cpu::Sm83, "gb", "_CODE")]
    {
        let banks = format!("c = true\n[banks]\nnumbers = 1\nsection = '{section}'\n");
        let file = "[file.text]\ninput = 'a.cells'\ncodec = 'zx0'\n";
        let maps = map("a", "codec = 'zx0'") + &map("b", "codec = 'zx0'");
        let scratch = project(target, &format!("output = '.'\n{banks}{maps}{file}"));
        assert_eq!(build(&scratch)["shared"][0]["users"], 3);
        scratch.write("shared.h", "");
        scratch.write("bank1.h", "#include \"a.h\"\n#include \"b.h\"\n#include \"text.h\"\n");
        let program = "static uint8_t cells[TEXT_LENGTH];
            static void send(uint16_t count) { uint16_t at; for (at = 0; at < count; at++) put(cells[at]); }
            void test(void) {
                put(B_BANK);
                b_decode(3, cells); send(64);
                a_decode(0, cells); send(64);
                text_decode(cells); send(TEXT_LENGTH);
            }";
        let (a, b) = (rooms(1, 4), rooms(2, 4));
        let wanted = [&[1], &b[3 * CELLS..], &a[..CELLS], &a].concat();
        assert_eq!(run_c(&scratch, cpu, &["shared", "bank1"], program), wanted, "{target}");
    }
}

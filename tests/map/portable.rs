//! The decoders in C, compiled and run. They must give the cells that the Z80's raw decoder does.

use tilecram_testkit::{Ran, toolchains};

use super::*;

const STRICT: &str = "-std=c99 -Os -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror";
const WORLD: &str = "sample/world.tmx --screen 16x12";
/// Each input, and a pipeline for it.
const CASES: [(&str, &str); 9] = [
    (WORLD, "model"),
    (WORLD, "tokens"),
    (WORLD, "objects"),
    ("platformer/levels.tmx --screen 16x12", "meta:3x1+meta:1x2+tokens"),
    ("sample/world.tmx", "objects"),
    ("sample/world.tmx", "model"),
    ("wide.csv tall.csv", "model"),
    ("wide.csv tall.csv", "tokens"),
    ("wide.csv tall.csv", "meta:2x2+model"),
];

fn inputs() -> Scratch {
    let scratch = samples();
    for (name, width, height) in [("wide.csv", 41, 7), ("tall.csv", 9, 30)] {
        let row = |y: usize| Vec::from_iter((0..width).map(|x| (x / 3 * y % 5 + 7).to_string()));
        scratch.write(name, Vec::from_iter((0..height).map(|y| row(y).join(",") + "\n")).concat());
    }
    scratch.write("harness.c", include_str!("portable_harness.c"));
    scratch
}

/// Writes `out.c` and `out.h`, and gives the screens that they should hold.
fn pack(scratch: &Scratch, input: &str, codec: &str) -> Vec<Vec<u8>> {
    let expected = Game::plain(scratch, input).screens();
    let line = format!("tilecram map {input} --codec {codec} --effort 1 --target md -o out --json");
    assert_eq!(scratch.run(&line).json()["pipeline"], codec);
    expected
}

fn check(compiler: &str, run: impl Fn(&Scratch) -> Ran) {
    let scratch = inputs();
    for (input, codec) in CASES {
        let expected = pack(&scratch, input, codec);
        let varies = if input.contains("tall") { "-DSIZES_VARY" } else { "" };
        scratch.quietly(&format!("{compiler} {STRICT} {varies} harness.c out.c -o harness"));
        let cells = |line: &str| line.split_whitespace().map(|n| n.parse().unwrap()).collect();
        let screens: Vec<Vec<u8>> = run(&scratch).succeeds().lines().map(cells).collect();
        assert!(screens == expected, "{input} as {codec}");
    }
}

#[test]
#[ignore = "needs gcc"]
fn they_stay_inside_their_arrays() {
    check("gcc -fsanitize=address,undefined -fno-sanitize-recover=all", |scratch| {
        Ran::from(&mut scratch.command(scratch.path("harness")))
    });
}

#[test]
#[ignore = "needs gcc and QEMU for the 68000"]
fn they_run_on_a_big_endian_cpu() {
    check("m68k-linux-gnu-gcc -static", |scratch| scratch.run("qemu-m68k harness"));
}

#[test]
#[ignore = "needs sdcc"]
fn they_run_where_an_int_has_16_bits() {
    let scratch = inputs();
    for codec in ["model", "meta:2x2+tokens", "objects"] {
        let expected = pack(&scratch, WORLD, codec);
        // Here the header has no assembly to go with it.
        scratch.write("out.asm", " .area _CODE\n");
        let test = "uint16_t cells[192];
            void test(void) { out_decode(1, cells, 16); for (int at = 0; at < 192; at++) put(cells[at]); }";
        let source = scratch.text("out.c") + test;
        assert_eq!(
            toolchains::run_c(&scratch, Cpu::Z80, &["out"], &source),
            expected[1],
            "{codec}"
        );
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_tables_are_arrays_and_every_byte_is_counted() {
    let scratch = samples();
    let flags = "--tile-table collision --number solid=128 --neighbours";
    let game = Game::plain(&scratch, &format!("{WORLD} {flags}"));
    let line = format!("tilecram map {WORLD} {flags} --effort 1 --target gba -o out --json");
    let json = scratch.run(&line).json();
    let main = r#"#include <stdio.h>
        #include "out.c"
        int main(void) { printf("%d %d %d", OUT_COLLISION_SOLID, out_neighbours_right[0], out_neighbours_up[0]); }"#;
    scratch.write("main.c", main);
    scratch.quietly(&format!("gcc {STRICT} main.c -o main"));
    let [right, up] = ["neighbours_right", "neighbours_up"].map(|name| game.table(name, 1)[0]);
    let printed = Ran::from(&mut scratch.command(scratch.path("main"))).succeeds();
    assert_eq!(printed, format!("128 {right} {up}"));

    // It needs no library and no variables, and its arrays are as large as the summary says.
    scratch.quietly("gcc -std=c99 -ffreestanding -fno-stack-protector -c out.c");
    let mut arrays = 0;
    for line in scratch.run("nm --print-size out.o").succeeds().lines() {
        match Vec::from_iter(line.split(' '))[..] {
            [_, size, "r" | "R", _] => arrays += usize::from_str_radix(size, 16).unwrap(),
            [_, _, "t" | "T", _] => {}
            _ => panic!("{line}"),
        }
    }
    assert_eq!(arrays, number(&json["bytes"]["total"]));
}

#[test]
fn what_needs_assembly_is_refused() {
    let scratch = samples();
    let refusals = [
        ("--max-cycles 9000", 2, "takes no budget"),
        ("--stream rows", 2, "takes no --stream"),
        ("--entities", 2, "takes no entities"),
        ("--org 0x8000", 2, "no source flag"),
        ("--codec zx0", 1, "model, tokens and objects"),
    ];
    for (flags, status, advice) in refusals {
        let line = format!("tilecram map {WORLD} --target snes {flags} -o out");
        let message = scratch.run(&line).fails(status);
        assert!(message.contains(advice), "{message}");
    }
}

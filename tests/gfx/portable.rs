//! `--compress` for the machines that get a decoder in C.

use crate::*;

const STRICT: &str = "-std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -Os";
/// Prints the tiles' bytes as they lie in memory, and fails if the words on either side were written.
const CALLER: &str = r#"#include <stdio.h>
#include "out.h"
#define WORDS (OUT_TILES_BYTES / 2)
static uint16_t memory[WORDS + 128];
int main(void) {
    FILE *file = fopen("unpacked", "wb");
    int n, strays = 0;
    for (n = 0; n < WORDS + 128; n++) memory[n] = 0xA55A;
    out_unpack(memory + 64);
    for (n = 0; n < 64; n++) strays += memory[n] != 0xA55A || memory[64 + WORDS + n] != 0xA55A;
    fwrite(memory + 64, 2, WORDS, file);
    return fclose(file) || strays;
}
"#;

/// `compile` makes `out.o` from `out.c`, and `run` links it with the caller and runs that.
fn every_layout_unpacks(compile: &str, run: [&str; 2]) {
    let scratch = sample();
    let (mut random, size) = (fastrand::Rng::with_seed(1), Size::new(20, 13));
    let palette = Vec::from_iter((0..200).map(|n| Rgba::hex(n % 32 * 8 + n / 32 * 0x800)));
    indexed(&scratch, "few.png", size, &palette[..16], |_, _| random.u8(..16));
    indexed(&scratch, "many.png", size, &palette, |_, _| random.u8(..200));
    scratch.write("caller.c", CALLER);
    for arguments in [
        "tiles.png --target snes",
        "tiles.png --target snes --depth 2",
        "many.png --target snes --depth 8 --pad",
        "tiles.png --target md",
        "sprites.png --target md --sprites 16x16 --sprite-size 16x16",
        "tiles.png --target gba",
        "many.png --target gba --depth 8 --pad",
        "few.png --target ps1",
        "many.png --target ps1",
    ] {
        gfx(&scratch, arguments);
        let plain = reversed(&scratch);
        let summary = gfx(&scratch, &format!("{arguments} --compress --effort 1"));
        assert!(reversed(&scratch) == plain, "{arguments}");
        let tiles = scratch.read("out.tiles");
        let is_noise = !arguments.starts_with("tiles") && !arguments.starts_with("sprites");
        assert!(
            is_noise || number(&summary["stream_bytes"]) < tiles.len() as u64 * 2 / 3,
            "{arguments}"
        );

        scratch.run(&format!("{compile} {STRICT} -c out.c")).succeeds();
        run.iter().for_each(|line| _ = scratch.run(line).succeeds());
        assert!(scratch.read("unpacked") == tiles, "{arguments}");
    }
}

#[test]
fn the_decoder_writes_each_machines_tiles_and_nothing_else() {
    let compile = "gcc -fsanitize=address,undefined -fno-sanitize-recover=all";
    every_layout_unpacks(compile, [&format!("{compile} caller.c out.o -o caller"), "env ./caller"]);
}

#[test]
#[ignore = "needs gcc-m68k-linux-gnu and qemu-user"]
fn it_writes_the_same_bytes_on_a_big_endian_cpu() {
    let link = "m68k-linux-gnu-gcc -static caller.c out.o -o caller";
    every_layout_unpacks("m68k-linux-gnu-gcc -m68000", [link, "qemu-m68k caller"]);
}

#[test]
fn tiles_keep_their_numbers_if_asked_and_unequal_bitmaps_are_refused() {
    let scratch = sample();
    let [plain, kept, free] = ["", "--compress --keep-order", "--compress"].map(|flags| {
        let summary = gfx(&scratch, &format!("tiles.png --target gba {flags}"));
        (scratch.read("out.map"), summary["stream_bytes"].as_u64())
    });
    assert!(plain.0 == kept.0 && plain.0 != free.0 && free.1 < kept.1);

    indexed(&scratch, "narrow.png", Size::new(4, 4), &[Rgba::BLACK], |_, _| 0);
    let ran = scratch.run("tilecram gfx tiles.png narrow.png --target ps1 --compress -o two");
    assert!(ran.stderr.contains("equally wide"), "{}", ran.stderr);
}

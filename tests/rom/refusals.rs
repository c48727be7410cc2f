//! Files and flags that cannot be right.

use super::*;

#[test]
fn lying_offsets_and_sizes_are_named() {
    let scratch = game();
    scratch.write("cut.bin", &scratch.read("game.bin")[..0x300]);
    // One literal, then a copy of 25 MB.
    scratch.write("bomb.bin", [&[18, 7, 0x20][..], &[0; 100_000], &[1, 0, 0, 0x11, 0, 0]].concat());
    scratch.write("short.bin", pack("zx0", &[1; 100]));
    let far = u64::MAX;
    for (words, status, message) in [
        (format!("cut.bin {TITLE}"), 1, "by 0x300, the stream is cut short"),
        (format!("game.bin {TITLE} --room {far}"), 1, "would pass the end of the file"),
        (format!("game.bin {TITLE} --length {far}"), 2, "over the limit"),
        (format!("game.bin {TITLE} --skip {far}"), 2, "over the limit"),
        (format!("game.bin {TITLE} --length 0"), 2, "a --length of 0"),
        (format!("game.bin {TITLE} --palette-at 0"), 2, "has no palette"),
        (format!("game.bin {TITLE} --tag 123"), 2, "bytes in hexadecimal"),
        (format!("game.bin {TITLE} --slots a.toml"), 2, "cannot be used with"),
        (format!("game.bin --at {far} --size 8x8 --pixels gb"), 1, "past the end of the file"),
        (
            format!("game.bin --at 0 --size 8x8 --pixels gbc --palette-at {far}"),
            1,
            "a palette of 8 bytes",
        ),
        ("game.bin --at 0 --size 4096x4096 --pixels gb".into(), 1, "would pass the end"),
        ("game.bin --at 0 --size 99999x99999 --pixels ps1-15".into(), 2, "a picture has 1 to"),
        ("game.bin --at 0 --size 12x8 --pixels gb".into(), 2, "made of 8x8 tiles"),
        ("game.bin --size 8x8 --pixels gb".into(), 2, "the slot needs --at"),
        ("game.bin --at 0 --size 8x8 --pixels gb --codec rle-escape".into(), 2, "rle-escape:99"),
        (
            "game.bin --at 0 --size 8x8 --pixels gb --codec rle-flag --per-row".into(),
            2,
            "a layout in rows",
        ),
        (
            "bomb.bin --at 0 --size 8x8 --pixels gb --codec lzo1x".into(),
            1,
            "would pass 16777216 bytes",
        ),
        (
            "short.bin --at 0 --size 20x20 --pixels ps1-8 --codec zx0".into(),
            1,
            "need 400 bytes, but the stream unpacks to 100",
        ),
    ] {
        assert_says(
            &scratch.run(&format!("tilecram rom extract {words} -o a.png")).fails(status),
            message,
        );
        assert!(!scratch.path("a.png").exists());
    }
}

#[test]
fn insert_changes_nothing_unasked() {
    let scratch = game();
    let old = scratch.read("game.bin");
    scratch.write("game.ips", &old);
    for (words, status, message) in [
        (format!("game.bin title.png {TITLE}"), 2, "--in-place"),
        (
            format!("game.bin title.png {TITLE} --patch a.ups"),
            2,
            "must end in .ips, .bps, .ppf or .xdelta",
        ),
        (format!("game.ips title.png {TITLE} --patch ./game.ips"), 1, "is an input"),
        (
            "game.bin title.png --at 0 --size 8x8 --pixels gb --in-place".into(),
            1,
            "it is 64x48, but the slot is 8x8",
        ),
    ] {
        assert_says(&scratch.run(&format!("tilecram rom insert {words}")).fails(status), message);
        assert!(scratch.read("game.bin") == old && scratch.read("game.ips") == old);
    }
}

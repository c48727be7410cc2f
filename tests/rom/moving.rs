//! Streams that outgrow their rooms, and the pointers that follow them.

use super::*;

const GAME_BOY: (usize, &[u8]) = (0x104, b"\xCE\xED\x66\x66");

/// `a.bin` has some `parts`, and a blank picture at `at` for which `a.png` is 203 bytes.
fn outgrown(name: &str, at: usize, parts: &[(usize, &[u8])]) -> Scratch {
    let (scratch, mut file, stream) =
        (scratch!(), vec![0; 0x4_0000], pack("rle-konami", &[0; 200]));
    for (at, bytes) in parts.iter().chain([&(at, &stream[..])]) {
        file[*at..][..bytes.len()].copy_from_slice(bytes);
    }
    scratch.write(name, file);
    let pixels = Grid::from_fn(Size::new(200, 1), |x, _| Rgba::opaque(x as u8, x as u8, x as u8));
    scratch.write("a.png", Picture::Direct(pixels).to_png());
    scratch
}

fn insert(name: &str, at: usize, flags: &str) -> String {
    format!(
        "tilecram rom insert {name} a.png --at {at} --size 200x1 --pixels linear-8 --codec rle-konami {flags} -o b.bin"
    )
}

/// The pointer's bytes are at 0x300, before and after.
#[test]
fn each_machines_pointers_follow() {
    let exe = [&b"PS-X EXE"[..], &[0; 16], &[0, 0, 1, 0x80, 0, 0, 2, 0]].concat();
    let none = (0, &[][..]);
    type Case<'a> = (&'a str, (usize, &'a [u8]), usize, &'a str, &'a [u8], usize, &'a [u8]);
    let cases: [Case; 11] = [
        ("a.bin", GAME_BOY, 0x8100, "", &[0, 0x41], 0xB001, &[1, 0x70]),
        ("a.bin", GAME_BOY, 0x8100, "", &[0, 0x41], 0x3001, &[1, 0x30]),
        ("a.bin", GAME_BOY, 0x8100, ":bank=0x302", &[0, 0x41, 2], 0x1_4001, &[1, 0x40, 5]),
        ("a.bin", (0, b"NES\x1A\x02"), 0x1010, ":high=0x302", &[0, 9, 0x90], 0x2011, &[1, 9, 0xA0]),
        ("a.sfc", none, 0x8100, "", &[0, 0x81, 0x81], 0x1_8001, &[1, 0x80, 0x83]),
        ("a.bin", (0x100, b"SEGA"), 0x1000, "", &[0, 0, 0x10, 0], 0x3_0001, &[0, 3, 0, 2]),
        ("a.bin", (0x100, b"SEGA"), 0x1000, ":be16:relative", &[0x0D, 0], 0x2000, &[0x1D, 0]),
        ("a.gba", none, 0x1000, "", &[0, 0x10, 0, 8], 0x2001, &[4, 0x20, 0, 8]),
        ("a.bin", none, 0x1002, ":le24", &[2, 0, 0], 0x2001, &[2, 0x10, 0]),
        (
            "a.bin",
            (0, &exe),
            0x1800,
            ":mips:high=0x304",
            &[0, 0x10, 0x84, 0x24, 1, 0x80],
            0x9800,
            &[0, 0x90, 0x84, 0x24, 2, 0x80],
        ),
        (
            "a.bin",
            (0, &exe),
            0x1800,
            ":mips:high=0x304",
            &[0, 0x10, 0x84, 0x34, 1, 0x80],
            0x9800,
            &[0, 0x90, 0x84, 0x34, 1, 0x80],
        ),
    ];
    for (name, header, at, options, before, free, after) in cases {
        let scratch = outgrown(name, at, &[header, (0x300, before)]);
        let line = insert(
            name,
            at,
            &format!("--pointer 0x300{options} --free {free}-{} --json", free + 300),
        );
        let to = scratch.run(&line).json()["slots"][0]["at"].as_u64().unwrap() as usize;
        let new = scratch.read("b.bin");
        assert_eq!(&new[0x300..][..after.len()], after, "{line}");
        assert!(new[to..].starts_with(&pack("rle-konami", &Vec::from_iter(0..200))), "{line}");
    }
}

#[test]
fn what_stops_a_move_is_named_with_the_missing_bytes() {
    let scratch = outgrown("a.bin", 0x8100, &[GAME_BOY, (0x300, &[0, 0x41])]);
    for (flags, message) in [
        (
            "--pointer 0x300",
            "a.png: it takes 203 bytes as rle-konami, which is 198 over the room of 5",
        ),
        ("--free 0xB000-0xBFFF", "it needs a --pointer"),
        ("--pointer 0x300 --free 0xBF9C-0xC100", "reach is 100 bytes, which is 103 too few"),
        ("--pointer 0x300 --free 0xC000-0xCFFF", "needs bank=OFFSET"),
        ("--pointer 0x301 --free 0xB000-0xBFFF", "holds 0x41, which is not the address of 0x8100"),
        ("--pointer 0x300 --free 0x8000-0x8FFF", "overlaps the slot of a.png"),
        ("--pointer 0x300 --free 0x280-0x3FF", "overlaps a pointer to a.png"),
        (
            "--pointer 0x300 --free 0x3F000-0x40000",
            "free space of 4097 bytes at 0x3F000 would pass the end",
        ),
    ] {
        assert_says(&scratch.run(&insert("a.bin", 0x8100, flags)).fails(1), message);
        assert!(!scratch.path("b.bin").exists());
    }
}

#[test]
fn streams_share_a_lists_free_space_and_a_moved_one_is_noticed() {
    let second = pack("rle-konami", &[0; 200]);
    let parts = [GAME_BOY, (0x300, &[0, 0x10, 0, 0x11]), (0x1100, &second), (0x20D0, &[7])];
    let scratch = outgrown("a.bin", 0x1000, &parts);
    let slot = |name, at, pointer| {
        format!(
            "[[slot]]\npicture = '{name}'\nat = {at}\nsize = '200x1'\npixels = 'linear-8'\ncodec = 'rle-konami'\npointer = {pointer}\n"
        )
    };
    let slots = slot("a.png", 0x1000, 0x300) + &slot("b.png", 0x1100, 0x302);
    scratch.write("a.toml", format!("version = 1\nfree = ['0x2000-0x21FF']\n{slots}"));
    scratch.copy(scratch.path("a.png"), "b.png");
    let warnings = scratch.run("tilecram rom insert a.bin --slots a.toml --in-place").fails(0);
    assert_says(&warnings, "b.png went to 0x20CB, over bytes that do not look like padding");
    assert_eq!(scratch.read("a.bin")[0x300..0x304], [0, 0x20, 0xCB, 0x20]);
    let warnings = scratch.run("tilecram rom extract a.bin --slots a.toml -o old").fails(0);
    assert_says(&warnings, "holds 0x2000, which is not the address of 0x1000");
}

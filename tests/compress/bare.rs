//! Bare streams.

use std::fs::File;

use crate::folder;

#[test]
fn a_file_comes_back_under_the_name_that_was_reported() {
    let scratch = folder();
    for codec in ["zx0", "APLIB", "lzo1x", "rle-escape", "rle-flag --unit 2"] {
        let packed =
            scratch.run(&format!("tilecram compress in.bin --codec {codec} -o a --json")).json();
        assert_eq!(packed["packed"], scratch.read("a").len());
        let name = packed["codec"].as_str().unwrap();
        let unpacked =
            scratch.run(&format!("tilecram decompress a --codec {name} -o b --json")).json();
        assert_eq!(scratch.read("b"), scratch.read("in.bin"), "{codec}");
        assert_eq!(packed, unpacked);
    }
}

#[test]
fn pipes_carry_only_the_data() {
    let scratch = folder();
    for (command, from, to) in [("compress", "in.bin", "a"), ("decompress", "a", "b")] {
        let mut piped = scratch.command("tilecram");
        piped.args([command, "--codec", "nrv2e", "-", "-o", "-"]);
        let output = piped.stdin(File::open(scratch.path(from)).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("the gap to unpack in place is"));
        scratch.write(to, output.stdout);
    }
    assert_eq!(scratch.read("b"), scratch.read("in.bin"));
}

#[test]
fn a_dictionary_is_needed_at_both_ends() {
    let scratch = folder();
    scratch.run("tilecram compress in.bin --codec zx0 --dictionary in.bin -o a").succeeds();
    assert!(scratch.read("a").len() < 12);
    let error = scratch.run("tilecram decompress a --codec zx0 -o b").fails(1);
    assert!(error.contains("it may need its --dictionary"), "{error}");
    scratch.run("tilecram decompress a --codec zx0 --dictionary in.bin -o b").succeeds();
    assert_eq!(scratch.read("b"), scratch.read("in.bin"));
}

#[test]
fn a_bad_stream_gives_its_offset_and_no_file() {
    let scratch = folder();
    scratch.run("tilecram compress in.bin --codec aplib -o a").succeeds();
    scratch.write("cut", &scratch.read("a")[..100]);
    assert_eq!(
        scratch.run("tilecram decompress cut --codec aplib -o b").fails(1),
        "error: cut: at offset 100 (0x64): the stream is cut short\n"
    );
    let error = scratch.run("tilecram decompress a --codec aplib --max-output 1999 -o b").fails(1);
    assert!(error.ends_with("would pass 1999 bytes; if that is right, raise --max-output\n"));

    // One literal, repeated 2^28 times.
    scratch.write("huge", [0x80, 0, 0, 0, 0, 0, 0, 0, 0x20, 0]);
    let error = scratch.run("tilecram decompress huge --codec zx0 -o b").fails(1);
    assert!(error.contains("would pass 67108864 bytes"), "{error}");
    assert!(!scratch.path("b").exists());
}

#[test]
fn bytes_after_a_stream_are_reported() {
    let scratch = folder();
    scratch.write("a", b"\x39AB\xFC\xD5\x55\x60more");
    let ran = scratch.run("tilecram decompress a --codec zx0 -o b");
    assert_eq!(ran.stderr, "warning: a: the stream ends at 7, and 4 bytes follow\n");
    assert_eq!(scratch.read("b"), b"ABABABAB");
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let scratch = folder();
    for (flags, cause) in [
        ("", "--target"),
        ("--codec zx1", "the formats are zx0, "),
        ("--codec zx0 --unit 2", "--unit is for the rle formats"),
        ("--codec nrv2b --dictionary in.bin", "nrv2b takes no --dictionary"),
        ("--codec zx0 --org 0x8000", "need --target"),
        ("--codec zx0 --max-cycles 9", "need --target"),
    ] {
        let error = scratch.run(&format!("tilecram compress in.bin -o a {flags}")).fails(2);
        assert!(error.contains(cause), "{error}");
    }
}

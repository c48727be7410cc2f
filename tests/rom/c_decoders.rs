//! `compress --target c`, against the reference decoders, on good streams and damaged ones.

use tilecram_codec::stream::Extent;

use super::*;

const STRICT: &str = "gcc -std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror";

/// Literals, runs, and copies from near and far, of all lengths.
fn sample(random: &mut fastrand::Rng, length: usize) -> Vec<u8> {
    let mut data = vec![random.u8(..)];
    while data.len() < length {
        let count = 1 + (random.usize(..600) >> random.u32(..10));
        let back = 1 + (random.usize(..data.len()) >> random.u32(..6));
        match random.u8(..3) {
            0 => data.extend((0..count).map(|_| random.u8(..))),
            1 => data.extend(vec![random.u8(..); count]),
            _ => (0..count).for_each(|_| data.push(data[data.len() - back])),
        }
    }
    data.truncate(length);
    data
}

/// Streams, each with the size of its destination.
fn cases(codec: &str) -> Vec<(Vec<u8>, usize)> {
    let (mut random, mut cases) = (fastrand::Rng::with_seed(4), Vec::new());
    for length in (0..40).map(|step| step * step * 2).chain([200_000]) {
        let stream = pack(codec, &sample(&mut random, length));
        cases.extend([
            (stream.clone(), length),
            (stream.clone(), length.saturating_sub(1)),
            (stream.clone(), length + 2),
        ]);
        for _ in 0..if stream.is_empty() { 0 } else { 20 } {
            let mut damaged = stream.clone();
            damaged[random.usize(..stream.len())] = random.u8(..) & random.u8(..);
            cases.extend([
                (damaged, length),
                (stream[..random.usize(..stream.len())].to_vec(), length),
            ]);
        }
    }
    cases
}

fn check(codec: &str) {
    let (scratch, format) = (scratch!(), codec.parse::<Format>().unwrap());
    scratch.write("title.raw", title());
    scratch
        .run(&format!("tilecram compress title.raw --codec {codec} --target c -o hook"))
        .succeeds();
    assert_eq!(scratch.read("hook.bin"), pack(codec, &title()));
    scratch.run(&format!("{STRICT} -ffreestanding -fno-stack-protector -O2 -c hook.c")).succeeds();
    assert_eq!(scratch.run("nm --undefined-only hook.o").succeeds(), "");

    let cases = cases(codec);
    let size = |size: usize| (size as u32).to_ne_bytes();
    let bytes = cases
        .iter()
        .flat_map(|(stream, room)| [&size(stream.len())[..], &size(*room), stream].concat());
    scratch.write("cases.bin", Vec::from_iter(bytes));
    scratch.write("harness.c", include_str!("c_harness.c"));
    scratch.run(&format!("{STRICT} -fsanitize=address,undefined -fno-sanitize-recover=all harness.c hook.c -o harness")).succeeds();
    tilecram_testkit::Ran::from(&mut scratch.command(scratch.path("harness"))).succeeds();

    let results = scratch.read("results.bin");
    let rest = cases.iter().enumerate().fold(&results[..], |rest, (number, (stream, room))| {
        let extent =
            if format.has_end_marker() { Extent::AtMost(*room) } else { Extent::Exactly(*room) };
        let expected = match format.decompress(stream, extent) {
            Ok(unpacked) => [&size(unpacked.bytes.len())[..], &unpacked.bytes].concat(),
            Err(_) => size(usize::MAX).into(),
        };
        rest.strip_prefix(&expected[..])
            .unwrap_or_else(|| panic!("{codec} differs in case {number}"))
    });
    assert!(rest.is_empty());
}

#[test]
#[ignore = "needs gcc"]
fn the_decoders_agree_with_the_reference() {
    for codec in
        ["lzo1x", "rle-flag", "rle-flag:unit=2:bias=0", "rle-signed", "rle-signed:unit=2:bias=1"]
    {
        check(codec);
    }
}

#[test]
fn other_formats_are_refused() {
    let error = game().run("tilecram compress game.bin --codec zx0 --target c -o hook").fails(2);
    assert_says(&error, "lzo1x, rle-flag and rle-signed have one");
}

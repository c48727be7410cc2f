//! TIM files: careless, of 24 bits, and packed.

use serde_json::Value;

use super::*;

/// `size` is in halfwords.
pub fn tim(flags: u32, palette: Option<&[u8]>, size: Size, pixels: &[u8]) -> Vec<u8> {
    let block = |size: Size, data: &[u8]| {
        [
            &(data.len() as u32 + 12).to_le_bytes()[..],
            &words([0, 0, size.width as u16, size.height as u16]),
            data,
        ]
        .concat()
    };
    let palette =
        palette.map_or(Vec::new(), |colours| block(Size::new(colours.len() / 2, 1), colours));
    [[0x10, flags].map(u32::to_le_bytes).concat(), palette, block(size, pixels)].concat()
}

fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(..)).collect()
}

fn paletted() -> Vec<u8> {
    let pixels = Vec::from_iter(
        Size::new(32, 30).positions().map(|(x, y)| ((x / 3 + y / 4) % 5 * 0x11) as u8),
    );
    tim(
        8,
        Some(&words((1..=16).map(|n| n * 0x421))),
        Size::new(16, 30),
        &[pixels, vec![0; 64]].concat()[..960],
    )
}

/// The TIM files among the finds, which are extracted too.
fn found(scratch: &Scratch, file: &[u8]) -> Vec<Value> {
    scratch.write("a.bin", [&noise(1001), file, &noise(500)].concat());
    let summary = scratch.run("tilecram rom scan a.bin --force -o found --json").json();
    scratch.run("tilecram rom extract a.bin --slots found.toml --force").succeeds();
    summary["finds"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|find| find["tim"] == true)
        .cloned()
        .collect()
}

#[test]
fn a_wrong_length_or_junk_in_the_flags_does_not_hide_one() {
    let scratch = scratch!();
    for (at, junk) in [(5, &[0xF6, 0x28][..]), (8, &[0, 0]), (52, &[28, 0]), (52, &[0xFF; 4])] {
        let mut file = paletted();
        file[at..][..junk.len()].copy_from_slice(junk);
        let finds = found(&scratch, &file);
        assert_eq!(
            (finds.len(), &finds[0]["at"], &finds[0]["size"]["width"]),
            (1, &1065.into(), &64.into())
        );
    }
}

#[test]
fn one_of_24_bits_is_edited_in_its_colours() {
    let (scratch, pixels) = (scratch!(), noise(16 * 9));
    let finds = found(&scratch, &tim(3, None, Size::new(8, 9), &pixels));
    assert_eq!((&finds[0]["pixels"], &finds[0]["size"]["width"]), (&"ps1-24".into(), &5.into()));
    assert_eq!(picture(&scratch, "0003FD.png").colour(1, 1).rgb(), pixels[19..22]);
    paint(&scratch, "0003FD.png", |pixels| pixels[(4, 0)] = Rgba::hex(0x01_0203));
    scratch.run("tilecram rom insert a.bin --slots found.toml --in-place").succeeds();
    assert_eq!(
        scratch.read("a.bin")[0x3FD..][..144],
        [&pixels[..12], &[1, 2, 3], &pixels[15..]].concat()
    );
}

#[test]
fn one_is_found_at_the_start_of_a_stream_with_its_palette() {
    let scratch = scratch!();
    let codecs = "lzss lzss:fill=0:header=packed lz77 lzo1x zx0 aplib nrv2b kosinski zx7 pletter lz2 packbits rle-konami rle-flag";
    for codec in codecs.split(' ') {
        let stream = pack(codec, &paletted());
        let finds = found(&scratch, &stream);
        assert_eq!(
            Vec::from_iter(finds.iter().map(|it| (it["at"].clone(), it["bytes"].clone()))),
            [(1001.into(), stream.len().into())],
            "{codec}"
        );
        assert_eq!(
            picture(&scratch, "0003E9-40.png").colour(6, 0),
            Rgba::hex(0x10_1010),
            "{codec}"
        );
    }
}

#[test]
fn those_of_an_archive_share_its_stream() {
    let scratch = scratch!();
    let archive = |first: &[u8], second: &[u8]| [&[9; 32], first, second].concat();
    let second = tim(2, None, Size::new(62, 6), &words((0..372).map(|n| n / 3 * 5 + 1)));
    assert_eq!(found(&scratch, &pack("lzo1x", &archive(&paletted(), &second))).len(), 2);
    scratch.write(
        "found.toml",
        scratch.text("found.toml").replace("palette-skip", "write-palette = true\npalette-skip"),
    );
    for name in ["0003E9-60.png", "0003E9-434.png"] {
        paint(&scratch, name, |pixels| pixels.cells_mut().fill(Rgba::hex(0xFF_0000)));
    }
    scratch.run("tilecram rom insert a.bin --slots found.toml --in-place").succeeds();
    scratch.run("tilecram rom extract a.bin --slots found.toml --force").succeeds();
    for name in ["0003E9-60.png", "0003E9-434.png"] {
        assert!(
            picture(&scratch, name)
                .into_rgba()
                .cells()
                .iter()
                .all(|&it| it == Rgba::hex(0xFF_0000))
        );
    }
}

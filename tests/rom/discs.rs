//! Raw CD images, against those that VCDImager makes.

use super::tims::tim;
use super::*;

const RAW: usize = 2352;

/// A disc with `data` as the file `DATA.BIN`. VCDImager wants a film too, and takes this pack of nothing for one.
fn mastered(scratch: &Scratch, data: &[u8]) -> Vec<u8> {
    let padding =
        [&b"\0\0\x01\xBA\x21\0\x01\0\x01\x80\x1B\x91\0\0\x01\xBE\x09\x02\x0F"[..], &[0xFF; 2305]]
            .concat();
    scratch.write("film.mpg", padding.repeat(200));
    scratch.write("data.bin", data);
    scratch.run("vcdimager -q --add-file data.bin,DATA.BIN -b disc.bin film.mpg").succeeds();
    scratch.read("disc.bin")
}

#[test]
#[ignore = "needs vcdimager"]
fn a_picture_across_sectors_goes_back_as_if_the_disc_were_mastered_again() {
    let (scratch, red) = (scratch!(), words([0x001F; 4096]));
    let file = |pixels: &[u8]| [&[7; 1000][..], &tim(2, None, Size::new(64, 64), pixels)].concat();
    let expected = mastered(&scratch, &file(&[&red[..4096], &[0, 0x7C], &red[4098..]].concat()));
    let old = mastered(&scratch, &file(&red));
    let summary = scratch.run("tilecram rom scan disc.bin --codec lzo1x -o found --json").json();
    let (find, at) = (&summary["finds"][0], summary["finds"][0]["at"].as_u64().unwrap());
    assert_eq!((&find["file"], at % 2048), (&"DATA.BIN".into(), 1020));

    scratch.run("tilecram rom extract disc.bin --slots found.toml").succeeds();
    paint(&scratch, &format!("{at:06X}.png"), |pixels| pixels[(0, 32)] = Rgba::hex(0xFF));
    scratch.run("tilecram rom insert disc.bin --slots found.toml -o new.bin").succeeds();
    assert!(scratch.read("new.bin") == expected && expected != old);
}

/// In GF(256), as the ECC's checks are.
fn doubled(byte: u8) -> u8 {
    (byte << 1) ^ ((byte >> 7) * 0x1D)
}

/// A reader's tests: the EDC leaves no remainder, and each column and diagonal has no syndrome.
fn is_sound(sector: &[u8], edc: std::ops::Range<usize>, has_ecc: bool) -> bool {
    let shift = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xD801_8001);
    let remainder =
        sector[edc].iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift));
    let columns = (0..43).map(|column| Vec::from_iter((0..26).map(|row| 43 * row + column)));
    let diagonals = (0..26).map(|it| {
        Vec::from_iter((0..43).map(|n| (43 * it + 44 * n) % 1118).chain([1118 + it, 1144 + it]))
    });
    let is_clean = |words: Vec<usize>| {
        let bytes = |half| words.iter().map(move |word| sector[12 + 2 * word + half]);
        (0..2).all(|half| {
            bytes(half).fold((0, 0), |(a, b), byte| (a ^ byte, doubled(b) ^ byte)) == (0, 0)
        })
    };
    remainder == 0 && (!has_ecc || columns.chain(diagonals).all(is_clean))
}

#[test]
fn each_kind_of_sector_gets_its_own_checks_and_the_rest_are_left() {
    let sector = |kind: &[u8]| {
        [&[0][..], &[0xFF; 10], &[0, 0, 2, 0], kind, &vec![1; RAW - 15 - kind.len()]].concat()
    };
    let (mode_1, form_2) = (sector(&[1]), sector(&[2, 0, 0, 0x20, 0, 0, 0, 0x20, 0]));
    let old = [&mode_1[..], &mode_1, &form_2, &mode_1, &[9; RAW + 100]].concat();
    let scratch = scratch!();
    scratch.write("a.bin", &old);
    let slot = "--size 2048x3 --pixels linear-8";
    scratch.run(&format!("tilecram rom extract a.bin --at 2048 {slot} -o a.png")).succeeds();
    paint(&scratch, "a.png", |pixels| pixels.cells_mut()[2000..2100].fill(Rgba::WHITE));
    scratch.run(&format!("tilecram rom insert a.bin a.png --at 2048 {slot} -o b.bin")).succeeds();
    let new = scratch.read("b.bin");
    assert!(new[..RAW] == old[..RAW] && new[3 * RAW..] == old[3 * RAW..]);
    assert_eq!(
        [new[RAW + 16 + 2047], new[2 * RAW + 24 + 51], new[2 * RAW + 24 + 52]],
        [255, 255, 1]
    );
    assert!(is_sound(&new[RAW..], 0..2068, true) && is_sound(&new[2 * RAW..], 16..RAW, false));
    assert!(!is_sound(&old[RAW..], 0..2068, true));

    let error =
        scratch.run(&format!("tilecram rom insert a.bin a.png --at 4096 {slot} -o c.bin")).fails(1);
    assert_says(&error, "a.png is in sector 4, which holds sound");
}

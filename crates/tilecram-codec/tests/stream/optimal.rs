//! The games' formats pack as small as trying every token at every position does.

use fastrand::Rng;
use tilecram_codec::Effort;
use tilecram_codec::stream::Format;

use crate::samples::mixture;

/// The bits of a token that writes `bytes`, which are also found at `offset` if that is not 0.
type Price<'a> = &'a dyn Fn(&[u8], usize) -> Option<usize>;

/// For the data from `first` on.
fn least_bits(data: &[u8], first: usize, price: Price) -> usize {
    let mut least = vec![0; data.len() + 1];
    for at in (first..data.len()).rev() {
        let tokens = (0..=at).flat_map(|offset| {
            let ends = (at..data.len()).take_while(move |&end| data[end] == data[end - offset]);
            ends.map(move |end| (offset, end + 1))
        });
        let ways =
            tokens.filter_map(|(offset, end)| Some(price(&data[at..end], offset)? + least[end]));
        least[at] = ways.min().unwrap();
    }
    least[first]
}

/// For formats whose literals take 9 bits each.
fn with_flags(data: &[u8], first: usize, copy: impl Fn(usize, usize) -> Option<usize>) -> usize {
    least_bits(data, first, &|bytes, offset| match offset {
        0 => (bytes.len() == 1).then_some(9),
        _ => copy(bytes.len(), offset),
    })
}

fn check(name: &str, slack: usize, bits: impl Fn(&[u8]) -> usize) {
    let (mut rng, format) = (Rng::with_seed(7), name.parse::<Format>().unwrap());
    for _ in 0..12 {
        let data = mixture(&mut rng, 350);
        let packed = format.compress(&data, Effort::new(5).unwrap()).unwrap().len();
        let least = bits(&data).div_ceil(8);
        assert!((least..=least + slack).contains(&packed), "{name}: {packed} against {least}");
    }
}

#[test]
fn lz77_and_lzss() {
    let copy = |length, _| (3..=18).contains(&length).then_some(17);
    check("lz77:wram", 0, |data| 32 + with_flags(data, 0, copy));
    check("lz77", 0, |data| {
        32 + with_flags(data, 0, |length, offset| copy(length, offset).filter(|_| offset > 1))
    });
    check("lzss", 0, |data| with_flags(data, 0, copy));
    check("lzss:fill=0", 0, |data| with_flags(&[&[0; 18], data].concat(), 18, copy));
}

#[test]
fn kosinski() {
    let copy = |length, offset| match length {
        2..=5 if offset <= 256 => Some(12),
        3..=9 => Some(18),
        10..=256 => Some(26),
        _ => None,
    };
    // Its last word of flags may be empty.
    check("kosinski", 2, |data| 26 + with_flags(data, 0, copy));
}

#[test]
fn zx7_and_pletter() {
    let tokens = |data: &[u8], far: usize| {
        with_flags(data, 1, |length, offset| {
            let offset_bits = if offset <= 128 { 8 } else { 8 + far };
            (length > 1 && offset <= 128 + (128 << far))
                .then(|| 2 + 2 * (length - 1).ilog2() as usize + offset_bits)
        })
    };
    check("zx7", 0, |data| 8 + tokens(data, 4) + 18);
    check("pletter", 0, |data| 11 + tokens(data, 0).min(tokens(data, 2)) + 34);
}

fn repeats(bytes: &[u8], period: usize, step: u8) -> bool {
    (period..bytes.len()).all(|at| bytes[at] == bytes[at - period].wrapping_add(step))
}

#[test]
fn packbits_and_konami() {
    for (name, most, end) in [("packbits", 128, 0), ("rle-konami", 126, 8)] {
        let price = |bytes: &[u8], offset| {
            (offset == 0 && bytes.len() <= most)
                .then(|| 8 + 8 * if repeats(bytes, 1, 0) { 1 } else { bytes.len() })
        };
        check(name, 0, |data| least_bits(data, 0, &price) + end);
    }
}

#[test]
fn lz2() {
    let price = |bytes: &[u8], offset| {
        let operand = match offset {
            0 if repeats(bytes, 1, 0) || repeats(bytes, 1, 1) => 1,
            0 if !repeats(bytes, 2, 0) => bytes.len(),
            _ => 2,
        };
        Some(8 * (operand + if bytes.len() <= 32 { 1 } else { 2 }))
    };
    check("lz2", 0, |data| least_bits(data, 0, &price) + 8);
}

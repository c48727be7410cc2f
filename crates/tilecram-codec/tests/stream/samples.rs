//! Seeded inputs that reach every kind of token.

use fastrand::Rng;
use tilecram_codec::stream::{Bias, Format, Unit};

/// Noise, runs and copies with small changes, of lengths on both sides of the formats' thresholds.
pub fn mixture(rng: &mut Rng, length: usize) -> Vec<u8> {
    let highest = rng.choice([1, 3, 15, 255, 255]).unwrap();
    let mut data = vec![rng.u8(..)];
    while data.len() < length {
        let count = match rng.u8(..40) {
            0 => rng.usize(250..262),
            1 => rng.usize(1..700),
            _ => rng.usize(1..9),
        };
        let offset = match rng.u8(..4) {
            0 => 1,
            1 => rng.usize(1..=data.len().min(300)),
            2 => rng.usize(1..=data.len()),
            _ => 0,
        };
        for _ in 0..count {
            let copied = offset > 0 && (count > 200 || rng.u8(..8) > 0);
            data.push(if copied { data[data.len() - offset] } else { rng.u8(..=highest) });
        }
    }
    data.truncate(length);
    data
}

pub fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    std::iter::repeat_with(|| rng.u8(..)).take(length).collect()
}

/// Inputs of 1 byte to 40 KB.
pub fn inputs() -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(5);
    let mut inputs = Vec::new();
    for length in [1, 2, 3, 4, 128, 129, 255, 256, 257, 258, 259, 260, 512, 513, 514] {
        inputs.extend([vec![0; length], noise(&mut rng, length)]);
    }
    for longest in [10, 300, 3000].repeat(12) {
        let length = rng.usize(1..longest);
        inputs.push(mixture(&mut rng, length));
    }
    // The only matches for its end are as far off as a console can have them.
    let ends = noise(&mut rng, 900);
    inputs.push(
        [&ends[..], &mixture(&mut rng, 31_400), &ends[..300], &[7; 5000], &ends[300..]].concat(),
    );
    inputs
}

/// Every format with every option.
pub fn formats() -> Vec<Format> {
    let mut formats = Format::ALL.to_vec();
    formats.push("rle-escape:0".parse().unwrap());
    for bias in [Bias::Zero, Bias::One] {
        formats.extend(Format::ALL.iter().filter_map(|format| format.with_bias(bias)));
    }
    formats.extend(formats.clone().iter().filter_map(|format| format.with_unit(Unit::Word)));
    formats.sort();
    formats.dedup();
    formats
}

//! `tilecram compress` and `decompress`.

mod bare;
mod decoder;

use tilecram_testkit::Scratch;

/// A folder that holds `in.bin`: 2,000 bytes with runs, repeats and noise.
fn folder() -> Scratch {
    let scratch = tilecram_testkit::scratch!();
    let mut rng = fastrand::Rng::with_seed(1);
    let words =
        Vec::from_iter((0..40).map(|_| [rng.u8(..), rng.u8(..), 0, 0, 0, rng.u8(..4), 7, 7]));
    let data = Vec::from_iter((0..250).flat_map(|_| words[rng.usize(..words.len())]));
    scratch.write("in.bin", data);
    scratch
}

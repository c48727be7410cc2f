//! A ZX0 decoder that we did not write reads our streams.

#[expect(dead_code, reason = "only the inputs are used here")]
#[path = "stream/samples.rs"]
mod samples;

use tilecram_codec::Effort;
use tilecram_codec::stream::Format;
use zx0decompress::{Settings, decompress_with_settings};

#[test]
fn the_zx0decompress_crate_reads_both_versions() {
    for (number, data) in samples::inputs().iter().enumerate() {
        for (format, classic_mode) in [(Format::Zx0, false), (Format::Zx0Classic, true)] {
            let ours = format.compress(data, Effort::default()).unwrap();
            let (mut unread, settings) =
                (&ours[..], Settings { classic_mode, ..Settings::default() });
            let theirs = decompress_with_settings(&mut unread, settings).unwrap();
            assert!(theirs == *data && unread.is_empty(), "{format}, input {number}");
        }
    }
}

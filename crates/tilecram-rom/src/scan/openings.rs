//! Quick tests of whether a stream of a picture could start with some bytes, for formats whose unpackers accept more.

use tilecram_codec::stream::{Format, Lzss};

use super::find::{LENGTHS, SHORTEST};
use crate::header::le32;

/// No machine that has these formats holds more.
const MOST_TILES: u16 = 2048;
/// How many copies of an `lzss` stream are tested.
const COPIES: usize = 8;

pub fn may_open(format: Format, stream: &[u8]) -> bool {
    let Some(&start) = stream.first_chunk::<8>() else { return false };
    let is_count = |count: u16| (4..=MOST_TILES).contains(&count);
    match format {
        _ if start == [start[0]; 8] => false,
        Format::Lz77(_) => {
            start[0] == 0x10
                && le32(stream, 0).is_some_and(|it| LENGTHS.contains(&(it as usize >> 8)))
        }
        Format::Nemesis => {
            is_count(u16::from_be_bytes([start[0] & 0x7F, start[1]])) && start[2] >> 4 == 8
        }
        Format::PsGaiden => is_count(u16::from_le_bytes([start[0], start[1]])),
        Format::Lzss(options @ Lzss { header: None, .. }) => {
            copies_what_is_written(options, stream)
        }
        Format::Lzss(options) => {
            let is_length =
                le32(stream, 0).is_some_and(|it| (SHORTEST..LENGTHS.end).contains(&(it as usize)));
            is_length && copies_what_is_written(options, &stream[4..])
        }
        _ => true,
    }
}

/// Any place in the ring can be copied, but a packer takes only what it has written, or the filling just before that.
fn copies_what_is_written(options: Lzss, stream: &[u8]) -> bool {
    let (mut bytes, mut written, mut copies) = (stream.iter().copied().take(512), 0, 0);
    while let Some(flags) = bytes.next() {
        for flag in 0..8 {
            let Some(low) = bytes.next() else { return false };
            if flags >> flag & 1 == 1 {
                written += 1;
                continue;
            }
            let Some((offset, length)) =
                bytes.next().map(|high| options.read_copy([low, high], written))
            else {
                return false;
            };
            if offset > written + 18 {
                return false;
            } else if copies == COPIES {
                return true;
            }
            (written, copies) = (written + length, copies + 1);
        }
    }
    false
}

//! Raw CD images. Offsets count the 2,048 bytes of data in each sector, as they do in an .iso file.

mod directory;
mod sector;

use std::ops::Range;

pub use self::directory::Directory;
pub use self::sector::{RAW, seal};

/// The data in a sector.
pub const PAYLOAD: usize = 2048;

pub fn is_raw(file: &[u8]) -> bool {
    let is_data = |sector| sector::payload(sector).is_some();
    file.len() >= RAW && file.chunks_exact(RAW).take(2).all(is_data)
}

/// Leaves only the data, in place, since there may be no memory for a copy. A sector of sound gives zeros.
pub fn strip(file: &mut Vec<u8>) {
    let sectors = file.len() / RAW;
    for number in 0..sectors {
        match sector::payload(&file[number * RAW..][..RAW]) {
            Some(at) => {
                file.copy_within(number * RAW + at..number * RAW + at + PAYLOAD, number * PAYLOAD)
            }
            None => file[number * PAYLOAD..][..PAYLOAD].fill(0),
        }
    }
    file.truncate(sectors * PAYLOAD);
    file.shrink_to_fit();
}

/// The parts of `range`, each with the number of its sector.
pub fn split(range: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    (range.start / PAYLOAD..range.end.div_ceil(PAYLOAD)).map(move |number| {
        (number, range.start.max(number * PAYLOAD)..range.end.min((number + 1) * PAYLOAD))
    })
}

/// Where an offset is in its raw sector, unless that holds sound.
pub fn place(sector: &[u8], offset: usize) -> Option<usize> {
    Some(sector::payload(sector)? + offset % PAYLOAD)
}

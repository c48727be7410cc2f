//! VCDIFF, as RFC 3284 defines it and xdelta3 reads it.
//!
//! Each window rebuilds a part of the new file from the same part of the old one. It carries xdelta3's Adler-32 of the
//! result, so that patching the wrong file fails.

use std::ops::Range;

use super::edited::Edited;

const HEADER: [u8; 5] = [0xD6, 0xC3, 0xC4, 0, 0];
/// xdelta3's own size, and half of the most that it reads.
const WINDOW: usize = 8 << 20;
const HAS_SOURCE: u8 = 1;
const HAS_CHECKSUM: u8 = 4;
/// In the default table, the instructions whose lengths follow them. This copy's address counts from the window's start.
const ADD: u8 = 1;
const COPY: u8 = 19;

pub fn write(file: &Edited) -> Vec<u8> {
    let (mut patch, changes) = (HEADER.to_vec(), file.changes(6));
    for (start, new) in (0..).step_by(WINDOW).zip(file.bytes().chunks(WINDOW)) {
        let inside = |at: usize| at.saturating_sub(start).min(new.len());
        let changes = changes.iter().map(|range| inside(range.start)..inside(range.end));
        let body = window(new, changes.filter(|range| !range.is_empty()));
        patch.push(HAS_SOURCE | HAS_CHECKSUM);
        [new.len(), start, body.len()].into_iter().for_each(|it| number(&mut patch, it));
        patch.extend(body);
    }
    patch
}

fn window(new: &[u8], changes: impl Iterator<Item = Range<usize>>) -> Vec<u8> {
    let [mut data, mut instructions, mut addresses] = [const { Vec::new() }; 3];
    let mut done = 0;
    for range in changes.chain(std::iter::once(new.len()..new.len())) {
        if done < range.start {
            instructions.push(COPY);
            number(&mut instructions, range.start - done);
            number(&mut addresses, done);
        }
        if !range.is_empty() {
            instructions.push(ADD);
            number(&mut instructions, range.len());
        }
        done = range.end;
        data.extend(&new[range]);
    }
    let (mut body, sections) = (Vec::new(), [data, instructions, addresses]);
    // The 0 says that no section is packed.
    let lengths = [new.len(), 0].into_iter().chain(sections.iter().map(Vec::len));
    lengths.for_each(|length| number(&mut body, length));
    body.extend(adler2::adler32_slice(new).to_be_bytes());
    [body, sections.concat()].concat()
}

/// Seven bits a byte from the high end, with the top bit set in all but the last.
fn number(out: &mut Vec<u8>, number: usize) {
    for group in (0..=(number | 1).ilog2() / 7).rev() {
        out.push((number >> (7 * group)) as u8 & 0x7F | if group > 0 { 0x80 } else { 0 });
    }
}

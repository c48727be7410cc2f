//! LZ2: Nintendo's format in Super Mario World and other SNES games, as Lunar Compress names it.
//!
//! A header is `ccclllll`, or `111cccll llllllll`, and writes *l* + 1 bytes. $FF ends the stream.
//!
//! | *c* | followed by | writes |
//! |---|---|---|
//! | 0 | literals | those |
//! | 1 | a byte | it, again and again |
//! | 2 | two bytes | each in turn |
//! | 3 | a byte | it, and one more each time |
//! | 4 up | a big-endian word | a copy from that far into the output |
//!
//! `ABABABAB` packs as `47 41 42 FF`.

use super::Damage;
use super::lz::commands::{Command, Header, Offer, cheapest};
use super::lz::longest_matches;
use super::unpacker::Unpacker;
use crate::Effort;

/// As far as a copy's word reaches.
pub(super) const LONGEST: usize = 1 << 16;
const SHORT: Header = Header { bytes: 1, largest_count: 32 };
const LONG: Header = Header { bytes: 2, largest_count: 1024 };
const LONG_MARK: usize = 0xE0;
const END: usize = 0xFF;

#[derive(Clone, Copy)]
enum Kind {
    Run = 1,
    Pairs,
    Rising,
    Copy,
}

pub(super) fn pack(data: &[u8], effort: Effort) -> Vec<u8> {
    let matches = longest_matches(data, LONGEST, effort);
    let (mut run, mut pairs, mut rising) = (0, 0, 0);
    let offers = |at: usize| {
        let is = |ahead: usize, value: u8| data.get(at + ahead) == Some(&value);
        run = if is(1, data[at]) { run + 1 } else { 1 };
        pairs = if is(2, data[at]) { pairs + 1 } else { 2.min(data.len() - at) };
        rising = if is(1, data[at].wrapping_add(1)) { rising + 1 } else { 1 };
        let copy = matches[at].length;
        [
            (Kind::Run, run, 1),
            (Kind::Rising, rising, 1),
            (Kind::Pairs, pairs, 2),
            (Kind::Copy, copy, 2),
        ]
        .map(|(kind, count, operand_bytes)| Offer { kind, count, operand_bytes })
    };
    let mut out = Vec::new();
    for Command { kind, at, count } in cheapest(data.len(), &[SHORT, LONG], offers) {
        let code = kind.map_or(0, |kind| kind as usize);
        if count <= SHORT.largest_count {
            out.push((code << 5 | (count - 1)) as u8);
        } else {
            out.extend(((LONG_MARK << 8 | code << 10 | (count - 1)) as u16).to_be_bytes());
        }
        match kind {
            None => out.extend(&data[at..][..count]),
            Some(Kind::Run | Kind::Rising) => out.push(data[at]),
            Some(Kind::Pairs) => out.extend(&data[at..][..2]),
            Some(Kind::Copy) => out.extend(((at - matches[at].offset) as u16).to_be_bytes()),
        }
    }
    out.push(END as u8);
    out
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    loop {
        let (code, count) = match stream.byte()? {
            END => return Ok(()),
            header @ LONG_MARK.. => (header >> 2 & 7, ((header & 3) << 8 | stream.byte()?) + 1),
            header => (header >> 5, (header & 31) + 1),
        };
        match code {
            0 => stream.literals(count)?,
            1 | 2 => {
                let unit = stream.take(code)?;
                stream.generate(count, |index| unit[index % code])?;
            }
            3 => {
                let first = stream.byte()?;
                stream.generate(count, |index| (first + index) as u8)?;
            }
            _ => {
                let from = stream.byte()? << 8 | stream.byte()?;
                let offset = stream.written().checked_sub(from).filter(|&offset| offset > 0);
                stream.copy(offset.ok_or(Damage::Unwritten(from))?, count)?;
            }
        }
    }
}

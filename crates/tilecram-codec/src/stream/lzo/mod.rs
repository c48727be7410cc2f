//! LZO1X, a format by Markus Oberhumer.
//!
//! Every token is whole bytes. The two bits `ss` of a copy count the 0 to 3 literals that follow it.
//!
//! | token | after | length | offset |
//! |---|---|---|---|
//! | a first byte *n* over 17 | nothing | *n* - 17 literals | |
//! | `0000llll` | no literals | *l* + 3 literals | |
//! | `0000ddss hhhhhhhh` | 1 to 3 literals | 2 | 4*h* + *d* + 1 |
//! | `0000ddss hhhhhhhh` | more literals | 3 | 4*h* + *d* + 2,049 |
//! | `0001hlll ddddddss DDDDDDDD` | | *l* + 2 | 16,384 (*h* + 1) + 64*D* + *d*; exactly 16,384 ends the stream |
//! | `001lllll ddddddss DDDDDDDD` | | *l* + 2 | 64*D* + *d* + 1 |
//! | `llldddss hhhhhhhh` | | *l* + 1, from 3 | 8*h* + *d* + 1 |
//!
//! An *l* of 0 stands for its largest value, plus 255 for each zero byte that comes next, plus the byte after those.
//!
//! `ABABABAB` packs as `13 41 42` (2 literals), `A4 00` (length 6, offset 2), `11 00 00` (the end).

use super::Damage;
use super::lz::Grammar;
use super::sink::Sink;
use super::unpacker::Unpacker;

const FIRST_RUN: usize = 17;
const PAIR_OFFSETS: usize = 1024;
const NEAR_OFFSETS: usize = 2048;
const MIDDLE_OFFSETS: usize = 16384;

pub(super) struct Lzo1x;

/// A token's first byte, and the bytes that extend a count too large for the bits under `mask`.
#[inline(always)]
fn write_count(out: &mut impl Sink, token: u8, mask: usize, count: usize) {
    if count <= mask {
        return out.byte(token | count as u8);
    }
    let zeros = (count - mask - 1) / 255;
    out.byte(token);
    out.zeros(zeros);
    out.byte((count - mask - 255 * zeros) as u8);
}

fn read_count(stream: &mut Unpacker, token: usize, mask: usize) -> Result<usize, Damage> {
    let (mut base, mut last) = (0usize, token & mask);
    while last == 0 {
        base = if base == 0 { mask } else { base.checked_add(255).ok_or(Damage::HugeNumber)? };
        last = stream.byte()?;
    }
    Ok(base + last)
}

impl Grammar for Lzo1x {
    const CONTEXTS: usize = 3;
    const RUNS: usize = 5;

    fn window(&self) -> usize {
        3 * MIDDLE_OFFSETS - 1
    }

    #[inline(always)]
    fn run(&self, out: &mut impl Sink, length: usize, first: bool) {
        if first && FIRST_RUN + length <= 255 {
            out.byte((FIRST_RUN + length) as u8);
        } else if length <= 3 {
            out.amend(2, length as u8);
        } else {
            write_count(out, 0, 15, length - 3);
        }
    }

    #[inline(always)]
    fn literal(&self, out: &mut impl Sink, _: &[u8], byte: u8, _: bool) {
        out.byte(byte);
    }

    #[inline(always)]
    fn shortest_copy(&self, offset: usize, literals: usize) -> usize {
        if matches!(literals, 1..=3) && offset <= PAIR_OFFSETS { 2 } else { 3 }
    }

    #[inline(always)]
    fn copy(&self, out: &mut impl Sink, offset: usize, length: usize, literals: usize) {
        let code = offset - 1;
        let last_two = if length == 2 || (length == 3 && literals > 3 && code / PAIR_OFFSETS == 2) {
            (code % PAIR_OFFSETS / 4) << 8 | (code % 4) << 2
        } else if length <= 8 && offset <= NEAR_OFFSETS {
            (code / 8) << 8 | (length - 1) << 5 | (code % 8) << 2
        } else if offset <= MIDDLE_OFFSETS {
            write_count(out, 0x20, 31, length - 2);
            code << 2
        } else {
            write_count(out, if offset < 2 * MIDDLE_OFFSETS { 0x10 } else { 0x18 }, 7, length - 2);
            (offset % MIDDLE_OFFSETS) << 2
        };
        out.byte(last_two as u8);
        out.byte((last_two >> 8) as u8);
    }

    fn end(&self, out: &mut impl Sink) {
        out.byte(0x11);
        out.zeros(2);
    }
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    let mut token = stream.byte()?;
    let mut literals = token.saturating_sub(FIRST_RUN);
    if literals > 0 {
        stream.literals(literals)?;
        token = stream.byte()?;
    }
    loop {
        literals = if token < 0x10 && literals == 0 {
            read_count(stream, token, 15)? + 3
        } else {
            let Some(following) = unpack_copy(stream, token, literals)? else { return Ok(()) };
            following
        };
        stream.literals(literals)?;
        token = stream.byte()?;
    }
}

/// Returns how many literals follow, or nothing at the end of the stream.
fn unpack_copy(
    stream: &mut Unpacker,
    token: usize,
    literals: usize,
) -> Result<Option<usize>, Damage> {
    let (length, offset, with_ss) = match token {
        ..0x10 if literals <= 3 => (2, 4 * stream.byte()? + token / 4 + 1, token),
        ..0x10 => (3, 4 * stream.byte()? + token / 4 + 1 + NEAR_OFFSETS, token),
        0x10..0x20 => {
            let length = read_count(stream, token, 7)? + 2;
            let word = stream.byte()? | stream.byte()? << 8;
            let beyond = MIDDLE_OFFSETS * (token >> 3 & 1) + word / 4;
            if beyond == 0 {
                return Ok(None);
            }
            (length, MIDDLE_OFFSETS + beyond, word)
        }
        0x20..0x40 => {
            let length = read_count(stream, token, 31)? + 2;
            let word = stream.byte()? | stream.byte()? << 8;
            (length, word / 4 + 1, word)
        }
        _ => (token / 32 + 1, 8 * stream.byte()? + (token >> 2 & 7) + 1, token),
    };
    stream.copy(offset, length)?;
    Ok(Some(with_ss & 3))
}

//! `psgaiden`: Sega's format for Master System tiles in Phantasy Star Gaiden, which Maxim worked out.
//!
//! A little-endian word counts the tiles. Each has a byte with two bits for each of its four planes, highest first: 0
//! for all $00, 1 for all $FF, 3 for eight literals, and 2 for one of these, where *p* is a plane up to 2:
//!
//! | byte | then | the plane is |
//! |---|---|---|
//! | $00 + *p*, $10 + *p* | | plane *p*, or its inverse |
//! | $20 + *p*, $40 + *p* | a mask, literals | the same, but for a literal in each row whose bit is 0 |
//! | any other, as a mask | a value, literals | the value, but for a literal in each row whose bit is 0 |
//!
//! A tile whose rows are all `FF 00 0F F0` packs as `01 00`, `4A`, `FF 0F`, `12`.

use std::array;

use super::Damage;
use super::unpacker::Unpacker;

pub(super) const TILE: usize = 32;
pub(super) const LONGEST: usize = 0xFFFF * TILE;
const CODED: u8 = 2;
const LITERALS: u8 = 3;
/// For a copy and for an inverse: what it flips, its code when whole, and its code with a mask.
const COPIES: [(u8, u8, u8); 2] = [(0, 0x00, 0x20), (0xFF, 0x10, 0x40)];

type Plane = [u8; 8];

pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    let mut out = ((data.len() / TILE) as u16).to_le_bytes().to_vec();
    for tile in data.chunks(TILE) {
        let planes: [Plane; 4] = array::from_fn(|plane| array::from_fn(|y| tile[4 * y + plane]));
        let header = out.len();
        out.push(0);
        for (number, plane) in planes.iter().enumerate() {
            let (method, bytes) = shortest(plane, &planes[..number]);
            out[header] = out[header] << 2 | method;
            out.extend(bytes);
        }
    }
    out
}

/// A value's mask is chosen only if it has three bits set, and so never looks like one of the codes.
fn shortest(plane: &Plane, earlier: &[Plane]) -> (u8, Vec<u8>) {
    if let Some(method) = [[0; 8], [0xFF; 8]].iter().position(|blank| blank == plane) {
        return (method as u8, Vec::new());
    }
    let mut best = (LITERALS, plane.to_vec());
    let mut consider = |base: Plane, opening: &dyn Fn(u8) -> ([u8; 2], usize)| {
        let mask = (0..8).fold(0u8, |mask, y| mask << 1 | u8::from(plane[y] == base[y]));
        let (bytes, length) = opening(mask);
        if length + (mask.count_zeros() as usize) < best.1.len() {
            let literals = (0..8).filter(|&y| plane[y] != base[y]).map(|y| plane[y]);
            best = (CODED, bytes[..length].iter().copied().chain(literals).collect());
        }
    };
    plane.iter().for_each(|&value| consider([value; 8], &|mask| ([mask, value], 2)));
    for (other, number) in earlier.iter().zip(0..) {
        for (flip, whole, masked) in COPIES {
            consider(other.map(|row| row ^ flip), &|mask| match mask {
                0xFF => ([whole + number, 0], 1),
                _ => ([masked + number, mask], 2),
            });
        }
    }
    best
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    // As in the game, a plane that this tile has not yet set is the last tile's.
    let mut planes = [[0; 8]; 4];
    for _ in 0..stream.little_endian(2)? {
        let methods = stream.take(1)?[0];
        for number in 0..4 {
            let (mut plane, mask) = match methods >> (6 - 2 * number) & 3 {
                CODED => read_base(stream, &planes)?,
                LITERALS => ([0; 8], 0),
                blank => ([blank * 0xFF; 8], 0xFF),
            };
            for y in (0..8).filter(|y| mask << y & 0x80 == 0) {
                plane[y] = stream.take(1)?[0];
            }
            planes[number] = plane;
        }
        stream.generate(TILE, |at| planes[at % 4][at / 4])?;
    }
    Ok(())
}

/// The rows that a coded plane starts from, and the mask of those that stay.
fn read_base(stream: &mut Unpacker, planes: &[Plane; 4]) -> Result<(Plane, u8), Damage> {
    let byte = stream.take(1)?[0];
    let (code, number) = (byte & !3, usize::from(byte & 3));
    match COPIES.iter().find(|&&(_, whole, masked)| number < 3 && [whole, masked].contains(&code)) {
        Some(&(flip, whole, _)) => {
            let mask = if code == whole { 0xFF } else { stream.take(1)?[0] };
            Ok((planes[number].map(|row| row ^ flip), mask))
        }
        None => Ok(([stream.take(1)?[0]; 8], byte)),
    }
}

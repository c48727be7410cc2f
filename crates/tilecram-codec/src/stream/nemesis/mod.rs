//! Nemesis: Sega's format for Mega Drive tiles, named for the hacker who worked it out.
//!
//! A big-endian word counts the tiles. If its top bit is set, each row of 8 pixels is stored as its exclusive or with
//! the row before. A table of prefix codes follows, up to $FF: $80 + *c* chooses a colour, and `0rrrllll` and a byte
//! give a run of *r* + 1 pixels of it a code of *l* bits. Then come the runs' codes, highest bit first. A run with no
//! code is `111111rrrcccc`.
//!
//! A tile of colour 1 packs as `00 01`, `81 71 00 FF`, `00`.

mod code;

use self::code::{ESCAPE, ESCAPE_BITS, LONGEST_CODE, Run};
use super::Damage;
use super::sink::{Sink, Writer};
use super::unpacker::Unpacker;
use crate::Effort;

pub(super) const TILE: usize = 32;
pub(super) const LONGEST: usize = 0x7FFF * TILE;
const XOR: usize = 0x8000;
const COLOUR: usize = 0x80;
const TABLE_END: usize = 0xFF;

pub(super) fn pack(data: &[u8], effort: Effort) -> Vec<u8> {
    let changes = data.iter().zip([0; 4].iter().chain(data)).map(|(byte, above)| byte ^ above);
    let (plain, changes) = (write(0, data, effort), write(XOR, &Vec::from_iter(changes), effort));
    if changes.len() < plain.len() { changes } else { plain }
}

fn write(mode: usize, bytes: &[u8], effort: Effort) -> Vec<u8> {
    let pixels = Vec::from_iter(bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]));
    let (lengths, runs) = code::choose(&pixels, effort);
    let (codes, mut out) = (code::assign(&lengths), Writer::default());
    out.bytes.extend(((mode | (bytes.len() / TILE)) as u16).to_be_bytes());
    let mut colour = None;
    for run in Run::all().filter(|run| lengths[run.number()] > 0) {
        if colour.replace(run.colour) != Some(run.colour) {
            out.byte(COLOUR as u8 | run.colour);
        }
        out.byte((run.count - 1) << 4 | lengths[run.number()]);
        out.byte(codes[run.number()]);
    }
    out.byte(TABLE_END as u8);
    for run in runs {
        match lengths[run.number()] {
            0 => out.bits(
                (ESCAPE << 7) as u64 | u64::from((run.count - 1) << 4 | run.colour),
                ESCAPE_BITS + 7,
            ),
            length => out.bits(codes[run.number()].into(), length.into()),
        }
    }
    out.bytes
}

/// Each run, at its code with a 1 before it.
type Table = [Option<Run>; 2 << LONGEST_CODE];

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    let header = stream.byte()? << 8 | stream.byte()?;
    let table = read_table(stream)?;
    let (mut left, mut row, mut above) = (2 * TILE * (header & !XOR), 0u32, 0);
    while left > 0 {
        let Run { colour, count } = read_run(stream, &table)?;
        for _ in 0..left.min(count.into()) {
            (row, left) = (row << 4 | u32::from(colour), left - 1);
            if left.is_multiple_of(8) {
                above = if header & XOR == 0 { row } else { row ^ above };
                stream.write(&above.to_be_bytes())?;
            }
        }
    }
    Ok(())
}

fn read_table(stream: &mut Unpacker) -> Result<Table, Damage> {
    let (mut table, mut colour) = ([None; _], None);
    loop {
        match stream.byte()? {
            TABLE_END => return Ok(table),
            byte if byte & !15 == COLOUR => colour = Some(byte as u8 & 15),
            byte => {
                let (count, length, code) = ((byte >> 4) as u8 + 1, byte & 15, stream.byte()?);
                let is_sound =
                    count <= 8 && (1..=LONGEST_CODE).contains(&length) && code >> length == 0;
                let colour = colour.filter(|_| is_sound).ok_or(Damage::BadCode)?;
                table[1 << length | code] = Some(Run { colour, count });
            }
        }
    }
}

fn read_run(stream: &mut Unpacker, table: &Table) -> Result<Run, Damage> {
    let mut code = 1;
    loop {
        code = stream.digit(code)?;
        if code == 1 << ESCAPE_BITS | ESCAPE {
            let bits = stream.digits(0, 7)? as u8;
            return Ok(Run { colour: bits & 15, count: (bits >> 4) + 1 });
        } else if let Some(run) = *table.get(code).ok_or(Damage::BadCode)? {
            return Ok(run);
        }
    }
}

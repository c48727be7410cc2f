//! `rle-konami`: the run-length format of Konami's NES games.
//!
//! After a byte *n* up to $80, the next byte is written *n* times. From $81 to $FE, *n* - $80 literals follow. $FF ends
//! the stream. Some games give $7F and $80 other meanings, so the packer writes neither.
//!
//! `0 0 0 1 2 0 0 0` packs as `03 00 82 01 02 03 00 FF`.

use super::Damage;
use super::lz::commands::runs_and_literals;
use super::unpacker::Unpacker;

const LITERALS: usize = 0x80;
const END: usize = 0xFF;

pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    let mut out = runs_and_literals(data, 0x7E, |command| {
        (command.kind.map_or(LITERALS, |()| 0) + command.count) as u8
    });
    out.push(END as u8);
    out
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    loop {
        match stream.byte()? {
            END => return Ok(()),
            count @ ..=LITERALS => {
                let value = stream.take(1)?;
                stream.fill(value, count)?;
            }
            header => stream.literals(header - LITERALS)?,
        }
    }
}

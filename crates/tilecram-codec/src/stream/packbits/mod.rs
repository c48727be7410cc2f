//! PackBits, Apple's format for MacPaint, which TIFF and IFF took up.
//!
//! A signed byte *n* from 0 up is followed by *n* + 1 literals. From -1 to -127, the next byte is written 1 - *n* times.
//! -128 does nothing. There is no end marker.
//!
//! `0 0 0 1 2 0 0 0` packs as `FE 00 01 01 02 FE 00`.

use super::Damage;
use super::lz::commands::runs_and_literals;
use super::unpacker::Unpacker;

pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    runs_and_literals(data, 128, |command| {
        let count = (command.count - 1) as u8;
        if command.kind.is_some() { count.wrapping_neg() } else { count }
    })
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    while stream.has_more() {
        match stream.byte()? {
            header @ ..0x80 => stream.literals(header + 1)?,
            0x80 => {}
            header => {
                let value = stream.take(1)?;
                stream.fill(value, 0x101 - header)?;
            }
        }
    }
    Ok(())
}

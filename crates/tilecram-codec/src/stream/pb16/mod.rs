//! PB16, a format by Damian Yerrick for tiles whose two planes alternate, as on the Game Boy and the SNES.
//!
//! A packet writes 8 bytes. Its first byte has a flag for each, highest first: for a 0, a literal follows; for a 1, the
//! byte is the same as that two before it, or zero at the start. There is no end marker.
//!
//! `ABABABAB` packs as `3F 41 42`.

use super::Damage;
use super::sink::{Sink, Writer};
use super::unpacker::Unpacker;

pub(super) const PACKET: usize = 8;

pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    let mut out = Writer::default();
    for (&byte, &before) in data.iter().zip([0, 0].iter().chain(data)) {
        out.bits((byte == before).into(), 1);
        if byte != before {
            out.byte(byte);
        }
    }
    out.bytes
}

pub(super) fn unpack(stream: &mut Unpacker) -> Result<(), Damage> {
    let mut packet = [0; PACKET];
    while stream.has_more() {
        for at in 0..PACKET {
            packet[at] =
                if stream.bit()? { packet[(at + PACKET - 2) % PACKET] } else { stream.take(1)?[0] };
        }
        stream.write(&packet)?;
    }
    Ok(())
}

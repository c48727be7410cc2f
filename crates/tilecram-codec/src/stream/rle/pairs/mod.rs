//! `rle-pairs`: a unit, then a count from 1 to 255.
//!
//! Fourteen 0s, a 1 and a 2 pack as `0 14 1 1 2 1`.

use super::{Unit, runs};
use crate::stream::Damage;
use crate::stream::unpacker::Unpacker;
use crate::{Templates, templates};

pub(super) const DECODERS: Templates = templates!();

pub(super) fn pack(unit: Unit, data: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    for (value, count) in runs(unit, data, 255) {
        out.extend(value);
        out.push(count as u8);
    }
    out
}

pub(super) fn unpack(unit: Unit, stream: &mut Unpacker) -> Result<(), Damage> {
    while stream.has_more() {
        let (value, count) = (stream.take(unit.size())?, stream.byte()?);
        stream.fill(value, count)?;
    }
    Ok(())
}

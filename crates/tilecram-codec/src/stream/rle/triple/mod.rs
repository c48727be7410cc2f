//! `rle-triple`: units stand for themselves, but three equal ones are followed by a count of further copies.
//!
//! Like the packer of BNK files, this one cuts runs at 256, though the format could hold 258.
//!
//! Ten As, a B and two As pack as `41 41 41 07 42 41 41`.

use super::{Unit, runs};
use crate::stream::Damage;
use crate::stream::unpacker::Unpacker;
use crate::{Templates, templates};

pub(super) const DECODERS: Templates = templates!();

pub(super) fn pack(unit: Unit, data: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    for (value, count) in runs(unit, data, 256) {
        for _ in 0..count.min(3) {
            out.extend_from_slice(value);
        }
        out.extend(count.checked_sub(3).map(|further| further as u8));
    }
    out
}

pub(super) fn unpack(unit: Unit, stream: &mut Unpacker) -> Result<(), Damage> {
    let (mut last, mut equal): (&[u8], _) = (&[], 0);
    while stream.has_more() {
        let value = stream.take(unit.size())?;
        (last, equal) = (value, if value == last { equal + 1 } else { 1 });
        if equal == 3 {
            let further = stream.byte()?;
            stream.fill(value, further + 1)?;
            equal = 0;
        } else {
            stream.write(value)?;
        }
    }
    Ok(())
}

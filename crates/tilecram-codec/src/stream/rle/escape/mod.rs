//! `rle-escape:N`: the unit N is followed by a unit and a count from 1 to 255. Any other unit stands for itself, so an
//! N in the data is written as a run.
//!
//! With N = 99, fourteen 0s, a 1 and a 2 pack as `99 0 14 1 2`.

use super::{Unit, runs};
use crate::stream::Damage;
use crate::stream::unpacker::Unpacker;
use crate::{Templates, templates};

pub(super) const DECODERS: Templates = templates!();

/// The bytes saved by writing `count` units as themselves, and not as a run.
fn saving(unit: Unit, count: usize) -> usize {
    (2 * unit.size() + 1).saturating_sub(count * unit.size())
}

/// The escape that makes `inputs` shortest; of several, the lowest.
pub(super) fn cheapest<'a>(unit: Unit, inputs: impl IntoIterator<Item = &'a [u8]>) -> u16 {
    let mut losses = vec![0; 1 << (8 * unit.size())];
    for (value, count) in inputs.into_iter().flat_map(|data| runs(unit, data, 255)) {
        let value = value.iter().rfold(0, |high, &byte| high << 8 | usize::from(byte));
        losses[value] += saving(unit, count);
    }
    (0..=u16::MAX).zip(losses).min_by_key(|&(_, loss)| loss).map_or(0, |(escape, _)| escape)
}

pub(super) fn pack(escape: u16, unit: Unit, data: &[u8]) -> Vec<u8> {
    let escape = &escape.to_le_bytes()[..unit.size()];
    let mut out = Vec::new();
    for (value, count) in runs(unit, data, 255) {
        if value == escape || saving(unit, count) == 0 {
            out.extend(escape.iter().chain(value));
            out.push(count as u8);
        } else {
            (0..count).for_each(|_| out.extend(value));
        }
    }
    out
}

pub(super) fn unpack(escape: u16, unit: Unit, stream: &mut Unpacker) -> Result<(), Damage> {
    let escape = &escape.to_le_bytes()[..unit.size()];
    while stream.has_more() {
        let first = stream.take(unit.size())?;
        if first == escape {
            let (value, count) = (stream.take(unit.size())?, stream.byte()?);
            stream.fill(value, count)?;
        } else {
            stream.write(first)?;
        }
    }
    Ok(())
}

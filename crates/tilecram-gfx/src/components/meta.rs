//! A frame's list of hardware sprites, in the machine's own layout or in an engine's.

use tilecram_assets::Size;

use super::Description;
use super::write::with_bases;
use crate::sprites::{Engine, Sprite};
use crate::{Chip, Format};

/// Where an entry would start, this ends an engine's list.
const END: u8 = 0x80;

/// For each byte of an engine's entry, which byte of the machine's it is.
fn order(engine: Engine, chip: Chip) -> &'static [usize] {
    match (engine, chip) {
        (Engine::Neslib, _) => &[3, 0, 1, 2],
        (Engine::Smslib, _) => &[1, 0, 2],
        (_, Chip::Nes) => &[0, 3, 1, 2],
        (_, Chip::Sms) => &[0, 1, 2],
        _ => &[0, 1, 2, 3],
    }
}

/// The machine's own entry for a sprite, if its frame's corner is at this position.
pub fn entry(
    sprite: &Sprite,
    (x, y): (i32, i32),
    format: &Format,
    description: &Description,
) -> Vec<u8> {
    let (cell, mut bytes) = (with_bases(sprite.cell, format, description), Vec::new());
    format.record.write(cell, (x + sprite.x, y + sprite.y), &mut bytes);
    bytes
}

/// `number` is the frame's.
pub fn write(
    number: usize,
    frame: &[Sprite],
    format: &Format,
    description: &Description,
) -> Vec<u8> {
    let (record, options, mut bytes) = (format.record, &description.sprites, Vec::new());
    let entries = frame.iter().zip(options.offsets(number, frame));
    let entries = entries
        .map(|(sprite, (x, y))| entry(&Sprite { x, y, ..*sprite }, (0, 0), format, description));
    let Some(engine) = options.engine else {
        record.write_number(frame.len() as u64, record.count_bytes(), &mut bytes);
        bytes.extend(entries.flatten());
        return bytes;
    };
    let reordered = |entry: Vec<u8>| order(engine, format.chip).iter().map(move |&at| entry[at]);
    entries.flat_map(reordered).chain([END]).collect()
}

/// Takes a frame of this `size` from the start of `rest`. Its cells keep their bases.
pub fn read(
    rest: &mut &[u8],
    number: usize,
    size: Size,
    format: &Format,
    description: &Description,
) -> Option<Vec<Sprite>> {
    let (record, options, mut entries) = (format.record, &description.sprites, Vec::new());
    if let Some(engine) = options.engine {
        while *rest.first()? != END {
            let mut entry = vec![0; record.bytes];
            let bytes = order(engine, format.chip).iter().zip(rest.split_off(..record.bytes)?);
            bytes.for_each(|(&at, &byte)| entry[at] = byte);
            entries.push(record.read(&entry));
        }
        rest.split_off_first();
    } else {
        let count = record.read_number(rest.split_off(..record.count_bytes())?) as usize;
        let bytes = rest.split_off(..count * record.bytes)?;
        entries.extend(bytes.chunks(record.bytes).map(|entry| record.read(entry)));
    }
    // An offset is known only modulo 256, and no sprite starts past the end of its frame.
    let within = |at: i32, side: usize| side as i32 - 1 - (side as i32 - 1 - at).rem_euclid(256);
    let mut from = options.origin(number);
    let sprite = |(cell, (x, y)): (_, (i32, i32))| {
        let (x, y) = (within(from.0 + x, size.width), within(from.1 + y, size.height));
        if options.engine == Some(Engine::Gbdk) {
            from = (x, y);
        }
        Sprite { x, y, cell }
    };
    Some(entries.into_iter().map(sprite).collect())
}

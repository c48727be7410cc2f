//! Writes to video RAM, as the list that `lists.asm` describes.

use rustc_hash::FxHashMap;

use super::BANK_BYTES;
use super::parts::{Labelled, Part};
use crate::schedule::{Run, RunKind};

const SEEK: u16 = 0xC000;
const SKIP: u8 = 0x80;
const LONGEST_SKIP: usize = 64;

/// Tiles that DMA reads straight from ROM.
#[derive(Default)]
pub struct TileBanks {
    pub banks: Vec<Vec<u8>>,
    places: FxHashMap<Vec<u8>, [u8; 3]>,
}

impl TileBanks {
    /// The bank, counting from the first of these, and the address, high byte first.
    fn add(&mut self, tiles: &[u8]) -> [u8; 3] {
        *self.places.entry(tiles.to_vec()).or_insert_with(|| {
            if self.banks.last().is_none_or(|bank| bank.len() + tiles.len() > BANK_BYTES) {
                self.banks.push(Vec::new());
            }
            let number = self.banks.len() - 1;
            let [high, low] = ((BANK_BYTES + self.banks[number].len()) as u16).to_be_bytes();
            self.banks[number].extend(tiles);
            [number as u8, high, low]
        })
    }
}

pub fn list(runs: &[Run], tiles: &mut TileBanks, packet: &mut Labelled) {
    let mut cursor = None;
    for run in runs {
        let bytes = &mut packet.bytes;
        match cursor.and_then(|cursor| run.address.checked_sub(cursor)) {
            // The cursor cannot carry from the end of one bank into the next.
            _ if run.address == 0x2000 => bytes.extend((SEEK | 0x2000).to_be_bytes()),
            Some(0) => {}
            Some(skip @ 1..=LONGEST_SKIP) if skip <= run.address % 0x2000 => {
                bytes.push(SKIP | (skip - 1) as u8);
            }
            _ => bytes.extend((SEEK | run.address as u16).to_be_bytes()),
        }
        let (opcode, advance, part) = match run.kind {
            RunKind::Row => (0x60, run.bytes.len(), Part::Cells),
            RunKind::Column => (0x40, 1, Part::Cells),
            RunKind::Tiles => (0x20, run.bytes.len(), Part::Tiles),
            RunKind::TilesByDma => (0x00, run.bytes.len(), Part::TilesByDma),
        };
        bytes.push(opcode | (run.bytes.len() / run.kind.unit()) as u8);
        match run.kind {
            RunKind::TilesByDma => bytes.extend(tiles.add(&run.bytes)),
            _ => bytes.extend(&run.bytes),
        }
        cursor = Some(run.address + advance);
        packet.label(part);
    }
    packet.bytes.extend(cursor.map(|_| 0));
    packet.label(Part::Framing);
}

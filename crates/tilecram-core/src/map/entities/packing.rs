//! How records are stored.
//!
//! Each byte of a record has a base and a mask. The byte less its base has bits set only within the mask, and just
//! those bits are stored, highest first. So positions on a 16-pixel grid take four bits, and a field that never varies
//! takes none. A stored record is padded with zeros to whole bytes. Masks may depend on the type, the first byte, so
//! that a property costs nothing for the types that lack it.
//!
//! With masks `03 F0 F0` and no bases, the record `02 50 B0` is stored as `10 0101 1011`, or `96 C0`.

use super::{Entities, Record};

#[derive(Clone, Debug)]
pub struct Packing {
    /// None when all are 0.
    pub bases: Option<Vec<u8>>,
    /// The masks of each type from 0, or one row for all. Every row has the same first mask.
    pub rows: Vec<Vec<u8>>,
}

impl Packing {
    /// Every way to pack these entities. Tables and code cost bytes too, so any may be the smallest.
    pub fn all(entities: &Entities) -> Vec<Self> {
        let last_type = entities.records().map(|record| record.bytes[0]).max();
        let types =
            last_type.filter(|_| entities.type_leads).map_or(1, |last| usize::from(last) + 1);
        let bases = (0..entities.fixed.len()).map(|byte| best_base(entities, byte)).collect();
        let choices =
            [None, Some(bases)].into_iter().flat_map(|bases| [(bases.clone(), 1), (bases, types)]);
        choices.map(|(bases, rows)| Self::new(entities, bases, rows)).collect()
    }

    fn new(entities: &Entities, bases: Option<Vec<u8>>, rows: usize) -> Self {
        let fixed = entities.fixed.iter().map(|mask| mask.unwrap_or(0)).collect();
        let mut packing = Self { bases, rows: vec![fixed; rows] };
        for record in entities.records() {
            let (row, offsets) = (packing.row(record), packing.offsets(record));
            packing.rows[row].iter_mut().zip(offsets).for_each(|(mask, offset)| *mask |= offset);
        }
        let mut first = packing.rows.iter().fold(0, |first, row| first | row[0]);
        // Records of no bytes could not be counted.
        if first == 0 && packing.rows.iter().any(|row| row.iter().all(|&mask| mask == 0)) {
            first = 1;
        }
        packing.rows.iter_mut().for_each(|row| row[0] = first);
        packing
    }

    /// The first mask, and then the rest of each row.
    pub fn mask_table(&self) -> Vec<u8> {
        self.rows[0][..1]
            .iter()
            .chain(self.rows.iter().flat_map(|row| &row[1..]))
            .copied()
            .collect()
    }

    pub fn pack(&self, record: &Record) -> Vec<u8> {
        let mut bits = Vec::new();
        for (mask, offset) in self.rows[self.row(record)].iter().zip(self.offsets(record)) {
            bits.extend(
                (0..8).rev().filter(|bit| mask >> bit & 1 == 1).map(|bit| offset >> bit & 1),
            );
        }
        let byte = |bits: &[u8]| bits.iter().enumerate().map(|(at, bit)| bit << (7 - at)).sum();
        bits.chunks(8).map(byte).collect()
    }

    fn row(&self, record: &Record) -> usize {
        if self.rows.len() > 1 { record.bytes[0].into() } else { 0 }
    }

    fn offsets(&self, record: &Record) -> Vec<u8> {
        let base = |byte: usize| self.bases.as_ref().map_or(0, |bases| bases[byte]);
        record
            .bytes
            .iter()
            .enumerate()
            .map(|(byte, value)| value.wrapping_sub(base(byte)))
            .collect()
    }
}

/// The base that leaves the fewest bits in one byte's mask. A field that the user fixed has none.
fn best_base(entities: &Entities, byte: usize) -> u8 {
    if entities.fixed[byte].is_some() {
        return 0;
    }
    let mut seen = [false; 256];
    entities.records().for_each(|record| seen[usize::from(record.bytes[byte])] = true);
    let values = (0..=255_u8).filter(|&value| seen[usize::from(value)]);
    let mask = |base: u8| values.clone().fold(0, |mask, value| mask | value.wrapping_sub(base));
    // Only a base that occurs lets a type store nothing at all, so the least of those comes first.
    values.clone().chain(0..=255).min_by_key(|&base| mask(base).count_ones()).unwrap_or(0)
}

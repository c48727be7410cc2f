//! A file that is changed in place and remembers what it was, so that a disc is in memory only once.

use std::collections::BTreeMap;
use std::ops::Range;

const BLOCK: usize = 4096;

pub struct Edited {
    bytes: Vec<u8>,
    /// By number, each block that has been written to, as it was.
    old: BTreeMap<usize, Vec<u8>>,
}

impl Edited {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, old: BTreeMap::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn write(&mut self, at: usize, bytes: &[u8]) {
        let blocks = self.bytes.chunks(BLOCK).enumerate();
        for (number, block) in blocks.take((at + bytes.len()).div_ceil(BLOCK)).skip(at / BLOCK) {
            self.old.entry(number).or_insert_with(|| block.to_vec());
        }
        self.bytes[at..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The file as it was, in parts.
    pub fn original(&self) -> impl Iterator<Item = &[u8]> {
        let blocks = self.bytes.chunks(BLOCK).enumerate();
        blocks.map(|(number, block)| self.old.get(&number).map_or(block, Vec::as_slice))
    }

    /// Where it has changed. A gap of up to `bridged` equal bytes is cheaper to repeat than to step over.
    pub fn changes(&self, bridged: usize) -> Vec<Range<usize>> {
        let old = self.old.iter().flat_map(|(number, block)| (number * BLOCK..).zip(block));
        let mut ranges = Vec::<Range<usize>>::new();
        for (at, _) in old.filter(|&(at, &byte)| self.bytes[at] != byte) {
            match ranges.last_mut() {
                Some(last) if at - last.end <= bridged => last.end = at + 1,
                _ => ranges.push(at..at + 1),
            }
        }
        ranges
    }
}

//! What the stream's bytes are spent on.

use std::collections::BTreeMap;

use super::pack::Chunk;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Tiles,
    /// These are not packed.
    TilesByDma,
    Cells,
    Sprites,
    Colours,
    Registers,
    /// Each packet's flags and cue, and the codes that end chunks and banks.
    Framing,
}

/// Bytes, with the part that each belongs to.
#[derive(Default)]
pub struct Labelled {
    pub bytes: Vec<u8>,
    pub parts: Vec<Part>,
}

impl Labelled {
    /// Gives a part to the bytes that have none yet.
    pub fn label(&mut self, part: Part) {
        self.parts.resize(self.bytes.len(), part);
    }
}

/// Shares `packed` bytes out. `parts` has one for each byte of the chunks. A copy counts for the part that it starts in.
pub fn breakdown(chunks: &[Chunk], parts: &[Part], packed: usize) -> BTreeMap<Part, usize> {
    let (mut bits, mut at) = (BTreeMap::new(), 0);
    let mut add = |at: usize, count: usize| {
        if let Some(&part) = parts.get(at).filter(|&&part| part != Part::Framing) {
            *bits.entry(part).or_insert(0) += count;
        }
    };
    for sequence in chunks.iter().flat_map(|chunk| &chunk.sequences) {
        let (before_literals, copy) = sequence.code_bits();
        add(at, before_literals);
        (at..at + sequence.literals).for_each(|at| add(at, 8));
        add(at + sequence.literals, copy);
        at += sequence.literals + sequence.length;
    }
    bits.values_mut().for_each(|bits| *bits /= 8);
    let rest = packed - bits.values().sum::<usize>();
    bits.insert(Part::Framing, rest);
    bits
}

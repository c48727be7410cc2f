//! `stripes`: runs of bytes that go straight to their places in video memory, and leave the rest of it alone.
//!
//! It is for name tables and for parts of a screen. If the decoder has sequences, a stream starts with the first value
//! of a counter. Each run then starts with a byte whose low six bits are its length, and a zero ends the stream.
//!
//! | top bits | run | then |
//! |---|---|---|
//! | 00 | literal | its bytes |
//! | 01 | repeat | one byte |
//! | 10 | sequence: the counter, which goes up by one each time. Tiles that are numbered as first seen come so. | |
//! | 11 | skip: that many places are left as they are | |
//!
//! So `05 83 42 07 C1 81 00` writes 5, 6, 7, 7, 7, skips a place, and writes 8.

use serde::Serialize;
use tilecram_asm::Cpu;
use tilecram_target::Port;

use crate::block::{Draft, Error, Job};
use crate::{Decoder, Routine, templates, vram};

const LONGEST: usize = 63;
const REPEAT: u8 = 0x40;
const SEQUENCE: u8 = 0x80;
const SKIP: u8 = 0xC0;

/// What a decoder can do. It has no code for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stripes {
    pub literals: bool,
    pub repeats: bool,
    pub sequences: bool,
    pub skips: bool,
    /// Bytes from one place to the next.
    pub step: usize,
    /// With these, runs go on from the end of one row to the start of the next.
    pub rows: Option<Rows>,
}

/// A rectangle of a table, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rows {
    /// A power of two up to 256, which the table's address is a multiple of.
    pub pitch: usize,
    pub left: usize,
    pub width: usize,
}

#[derive(Serialize)]
struct Parameters {
    #[serde(flatten)]
    stripes: Stripes,
    port: bool,
}

impl Stripes {
    /// Each useful mix of kinds of run.
    pub fn all(step: usize, rows: Option<Rows>) -> impl Iterator<Item = Self> {
        let mixes = [
            (true, false, false),
            (true, true, false),
            (true, false, true),
            (true, true, true),
            (false, false, true),
        ];
        let skipping = [false, true].into_iter().filter(move |&skips| !(skips && rows.is_some()));
        skipping.flat_map(move |skips| {
            mixes.map(|(literals, repeats, sequences)| Self {
                literals,
                repeats,
                sequences,
                skips,
                step,
                rows,
            })
        })
    }

    /// A place that is None is left alone. The result is None if this decoder cannot write them.
    pub fn encode(&self, places: &[Option<u8>]) -> Option<Vec<u8>> {
        let first = places.iter().flatten().copied().next()?;
        let (mut stream, mut counter) = (Vec::from_iter(self.sequences.then_some(first)), first);
        let kinds = Vec::from_iter(places.iter().map(|&place| match place {
            None => (SKIP, 0),
            Some(byte) if self.sequences && byte == counter => {
                counter = counter.wrapping_add(1);
                (SEQUENCE, 0)
            }
            Some(byte) => (0, byte),
        }));
        for run in kinds.chunk_by(|a, b| a.0 == b.0) {
            match run[0].0 {
                0 if self.literals => {
                    self.write_bytes(&Vec::from_iter(run.iter().map(|it| it.1)), &mut stream)
                }
                kind @ (SEQUENCE | SKIP) if kind == SEQUENCE || self.skips => {
                    stream.extend(run.chunks(LONGEST).map(|run| kind | run.len() as u8));
                }
                _ => return None,
            }
        }
        stream.push(0);
        Some(stream)
    }

    /// As the literals and repeats that take fewest bytes.
    fn write_bytes(&self, bytes: &[u8], stream: &mut Vec<u8>) {
        // For each position: the cost of the rest, and the first byte of its first run.
        let mut best = vec![(0, 0); bytes.len() + 1];
        for at in (0..bytes.len()).rev() {
            let most = LONGEST.min(bytes.len() - at);
            let same =
                bytes[at..][..most].iter().take_while(|&&byte| self.repeats && byte == bytes[at]);
            let literals =
                (1..=most).map(|length| (1 + length + best[at + length].0, length as u8));
            let repeats =
                (1..=same.count()).map(|length| (2 + best[at + length].0, REPEAT | length as u8));
            best[at] = literals.chain(repeats).min().expect("a literal is always possible");
        }
        let mut at = 0;
        while at < bytes.len() {
            let (first, length) = (best[at].1, usize::from(best[at].1) & LONGEST);
            stream.push(first);
            stream.extend(&bytes[at..][..if first & REPEAT == 0 { length } else { 1 }]);
            at += length;
        }
    }

    /// For a job whose data is a stream from [`encode`](Self::encode).
    pub fn decoder(self, job: &Job) -> Result<Decoder, Error> {
        Draft::new("stripes".into(), job.data.into(), self.routine(job.cpu, job.access.port())?)
            .decoder(job)
    }

    fn routine(self, cpu: Cpu, port: Option<Port>) -> Result<Routine, Error> {
        let text =
            templates!(shared).render(cpu, Parameters { stripes: self, port: port.is_some() })?;
        let routine = Routine { name: "unpack_stripes".into(), text, takes_length: false };
        let is_in_order = !self.skips && self.step == 1 && self.rows.is_none();
        Ok(port
            .into_iter()
            .fold(routine, |routine, port| vram::with_prologue(port, routine, is_in_order)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_is_what_the_encoder_writes() {
        let all = Stripes {
            literals: true,
            repeats: true,
            sequences: true,
            skips: true,
            step: 1,
            rows: None,
        };
        let places = [Some(5), Some(6), Some(7), Some(7), Some(7), None, Some(8)];
        assert_eq!(all.encode(&places).unwrap(), [0x05, 0x83, 0x42, 0x07, 0xC1, 0x81, 0x00]);
        assert_eq!(Stripes { skips: false, ..all }.encode(&places), None);
    }
}

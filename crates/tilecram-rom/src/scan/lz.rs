//! Finds streams that have an end marker, by trying to unpack one at every offset.
//!
//! Most tries fail within a few bytes. An accident that reaches an end marker is betrayed by packing its output
//! again: a real packer's stream is about as short as ours, and an accident is far longer.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use tilecram_codec::Effort;
use tilecram_codec::map::entropy::FINE_BIT;
use tilecram_codec::stream::{Extent, Format, Measured};
use tilecram_gfx::PixelLayout;

use super::{CONVINCING, Find, LENGTHS, SHORTEST, guess, roundness};

/// The offsets that one task tries.
const CHUNK: usize = 1 << 16;
const LONGEST: usize = 1 << 18;
/// The reads that tries may make for each offset, on average. Some patterns unpack for ever from any offset.
const READ_PER_OFFSET: usize = 64;
/// The bytes that are packed again for each byte of the file, beyond enough for a few streams of the longest.
const REPACKED_PER_BYTE: usize = 4;
const BEST_RATIO: usize = 256;
/// A real stream seldom has more bytes than this for each read, even at its start.
const BYTES_PER_STEP: i64 = 8;

struct Candidate {
    format: Format,
    extent: Range<usize>,
    length: usize,
    /// The reads that unpack it. A run of literals is one.
    steps: usize,
}

pub fn find(file: &[u8], formats: &[Format], layouts: &[PixelLayout]) -> Vec<Find> {
    let marked = formats.iter().filter(|format| format.has_end_marker());
    let tasks = Vec::from_iter(
        marked.flat_map(|&format| (0..file.len()).step_by(CHUNK).map(move |at| (format, at))),
    );
    let mut candidates: Vec<_> =
        tasks.into_par_iter().flat_map_iter(|(format, at)| try_chunk(file, format, at)).collect();
    candidates.sort_by_key(|candidate| Reverse(candidate.evidence(candidate.extent.len())));
    let mut budget = REPACKED_PER_BYTE * file.len() + 4 * LENGTHS.end;
    candidates.retain(|candidate| {
        budget.checked_sub(candidate.length).map(|left| budget = left).is_some()
    });
    let judge =
        |candidate: Candidate| Some((candidate.busyness(), candidate.judge(file, layouts)?));
    let mut finds: Vec<_> = candidates.into_par_iter().filter_map(judge).collect();
    // A false start often leaps into a real stream with one long literal run, and then shares its end.
    finds.sort_by_key(|(busyness, find)| (find.format, find.extent.end, Reverse(*busyness)));
    finds.dedup_by_key(|(_, find)| (find.format, find.extent.end));
    finds.into_iter().map(|(_, find)| find).collect()
}

fn try_chunk(file: &[u8], format: Format, start: usize) -> Vec<Candidate> {
    let (mut candidates, mut debt) = (Vec::new(), 0usize);
    for at in start..file.len().min(start + CHUNK) {
        let stream = &file[at..file.len().min(at + LONGEST)];
        debt = debt.saturating_sub(READ_PER_OFFSET);
        let is_padding =
            stream.first_chunk().is_none_or(|&bytes: &[u8; 8]| bytes == [stream[0]; 8]);
        if is_padding || debt > 4 * LONGEST {
            continue;
        }
        let (measured, steps) = format.probe(stream, Extent::AtMost(LENGTHS.end - 1));
        debt += steps;
        let candidate = measured.ok().map(|Measured { consumed, length, .. }| Candidate {
            format,
            extent: at..at + consumed,
            length,
            steps,
        });
        candidates.extend(candidate.filter(|candidate| candidate.is_plausible(file)));
    }
    candidates
}

impl Candidate {
    /// Any bytes will do as literals, so only the other reads speak for a start.
    fn busyness(&self) -> i64 {
        BYTES_PER_STEP * self.steps as i64 - self.extent.len() as i64
    }

    fn is_plausible(&self, file: &[u8]) -> bool {
        let stream = &file[self.extent.clone()];
        // Unpackers accept other endings than the ones that packers write.
        let ends_well = match self.format {
            Format::Lzo1x => stream.ends_with(&[0x11, 0, 0]),
            Format::Aplib => stream.ends_with(&[0]),
            _ => true,
        };
        ends_well
            && stream.len() >= SHORTEST
            && LENGTHS.contains(&self.length)
            && (stream.len()..BEST_RATIO * stream.len()).contains(&self.length)
            && self.length.is_multiple_of(8)
    }

    /// Each byte of the stream counts for it, and each that we would have saved counts against it.
    fn evidence(&self, repacked: usize) -> i64 {
        let (marker_bits, waste_bits) = match self.format {
            Format::Aplib => (-32, 6),
            Format::Zx0 | Format::Zx0Classic => (8, 5),
            // Its usual packer is quick, and leaves much to be saved.
            Format::Lzo1x => (16, 2),
            _ => (48, 3),
        };
        let (bytes, wasted) =
            (self.extent.len() as i64, self.extent.len().saturating_sub(repacked) as i64);
        FINE_BIT * (marker_bits + bytes - waste_bits * wasted) + roundness(self.length)
    }

    fn judge(self, file: &[u8], layouts: &[PixelLayout]) -> Option<Find> {
        let data = self
            .format
            .decompress(&file[self.extent.clone()], Extent::Exactly(self.length))
            .ok()?
            .bytes;
        let evidence = self.evidence(self.format.compress(&data, Effort::LEAST).ok()?.len());
        let guess =
            (evidence >= CONVINCING).then(|| guess::guess(&data, layouts))??.as_sheet(&data);
        // An accident that is mostly literals must not outrank the real streams that it covers.
        let evidence = evidence.min(CONVINCING + FINE_BIT * self.steps as i64);
        Some(Find::packed(self.format, self.extent, evidence, self.length, guess))
    }
}

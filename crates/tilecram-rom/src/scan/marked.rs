//! Finds streams that have an end marker, by trying to unpack one at every offset.
//!
//! Most tries fail within a few bytes. An accident that reaches an end marker is betrayed by packing its output
//! again: a real packer's stream is about as short as ours, and an accident is far longer.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use tilecram_codec::Effort;
use tilecram_codec::map::entropy::FINE_BIT;
use tilecram_codec::stream::{Extent, Format, Lzss, Measured};

use super::find::{CONVINCING, Find, LENGTHS, SHORTEST, roundness};
use super::model::fine;
use super::openings::may_open;
use super::search::{Search, THOROUGH};
use super::{guess, tim, unmarked};
use crate::disc::PAYLOAD;

/// The offsets that one task tries.
const CHUNK: usize = 1 << 16;
const LONGEST: usize = 1 << 18;
/// The reads that tries may make for each offset, on average. Some patterns unpack for ever from any offset.
const READ_PER_OFFSET: usize = 64;
const BEST_RATIO: usize = 256;
/// For formats in which a run of zero bits makes one huge copy, after which any offset is valid.
const BEST_LAX_RATIO: usize = 12;
/// A real stream seldom has more bytes than this for each read, even at its start.
const BYTES_PER_STEP: i64 = 8;
/// The evidence of a pointer that is seldom chance.
const POINTED: i64 = 4 * FINE_BIT;

struct Candidate {
    format: Format,
    extent: Range<usize>,
    length: usize,
    /// The reads that unpack it. A run of literals is one.
    steps: usize,
    /// The evidence of the pointers to it.
    pointed: i64,
}

pub fn find(search: &Search) -> Vec<Find> {
    let formats =
        search.formats.iter().copied().filter(|&it| it.has_end_marker() && !unmarked::handles(it));
    let mut candidates = search.in_chunks("streams", CHUNK, |chunk| {
        formats.clone().flat_map(|format| try_chunk(search, format, chunk.clone())).collect()
    });
    candidates.sort_by_key(|candidate| {
        (candidate.pointed < POINTED, Reverse(candidate.evidence(candidate.extent.len())))
    });
    // The bytes to pack again. Each format has its own budget, or the accidents of one that accepts almost anything
    // would crowd out the others.
    let (each, mut budgets) = (search.file.len().min(THOROUGH) + LENGTHS.end, BTreeMap::new());
    candidates.retain(|candidate| {
        // The others have so many accidents that more would not help.
        let times = if candidate.is_lax() || candidate.format == Format::Lz2 { 1 } else { 5 };
        let budget = budgets.entry(candidate.format).or_insert(times * each);
        budget.checked_sub(candidate.length).map(|left| *budget = left).is_some()
    });
    let judge = |candidate: Candidate| {
        let (fitness, (find, merit)) = (candidate.fitness(), candidate.judge(search)?);
        Some(((merit, fitness), find))
    };
    let mut finds: Vec<_> = candidates.into_par_iter().filter_map(judge).collect();
    // A false start often leaps into a real stream with one long literal run, and then shares its end.
    finds.sort_by_key(|(fitness, find)| (find.format, find.extent.end, Reverse(*fitness)));
    finds.dedup_by_key(|(_, find)| (find.format, find.extent.end));
    finds.into_iter().map(|(_, find)| find).collect()
}

fn try_chunk(search: &Search, format: Format, chunk: Range<usize>) -> Vec<Candidate> {
    let (file, mut candidates, mut debt) = (search.file, Vec::new(), 0usize);
    // Tiles come in eights of bytes, and TIM files in fours.
    let grain = if search.layouts.iter().all(|layout| layout.is_tiled()) { 8 } else { 4 };
    let step = match format {
        _ if !search.is_hasty => search.alignment,
        Format::Lz77(_) | Format::Lzss(Lzss { header: Some(_), .. }) => 4,
        _ => PAYLOAD,
    };
    for at in chunk.step_by(step) {
        let stream = &file[at..file.len().min(at + LONGEST)];
        debt = debt.saturating_sub(READ_PER_OFFSET);
        if debt > 4 * LONGEST && !search.references.surely_reach(at)
            || debt > 16 * LONGEST
            || !may_open(format, stream)
        {
            continue;
        }
        let (measured, steps) = format.probe(stream, Extent::AtMost(search.longest()));
        debt += steps;
        let candidate = measured.ok().map(|Measured { consumed, length, .. }| Candidate {
            format,
            extent: at..at + consumed,
            length,
            steps,
            pointed: fine(search.references.evidence(at)),
        });
        candidates.extend(candidate.filter(|candidate| candidate.is_plausible(file, grain)));
    }
    candidates
}

impl Candidate {
    /// Of the starts that share an end, the best is one that is pointed to and gives whole tiles. After that, any bytes
    /// will do as literals, so only the other reads speak for it.
    fn fitness(&self) -> (i64, bool, i64) {
        let busyness = BYTES_PER_STEP * self.steps as i64 - self.extent.len() as i64;
        (self.pointed / POINTED, self.length.is_multiple_of(16), busyness)
    }

    fn is_plausible(&self, file: &[u8], grain: usize) -> bool {
        let stream = &file[self.extent.clone()];
        // Unpackers accept other endings than the ones that packers write.
        let ends_well = match self.format {
            Format::Lzo1x => stream.ends_with(&[0x11, 0, 0]),
            Format::Aplib => stream.ends_with(&[0]),
            Format::Kosinski => stream.ends_with(&[0xF0, 0]) || stream.ends_with(&[0, 0, 0]),
            _ => true,
        };
        let best_ratio = if self.is_lax() { BEST_LAX_RATIO } else { BEST_RATIO };
        ends_well
            && stream.len() >= SHORTEST
            && LENGTHS.contains(&self.length)
            && (stream.len()..best_ratio * stream.len()).contains(&self.length)
            && self.length.is_multiple_of(grain)
    }

    /// Each byte of the stream counts for it, and each that we would have saved counts against it.
    fn evidence(&self, repacked: usize) -> i64 {
        let (marker_bits, waste_bits) = match self.format {
            Format::Aplib => (-32, 6),
            Format::Zx0 | Format::Zx0Classic => (8, 5),
            // Its usual packer is quick, and leaves much to be saved.
            Format::Lzo1x => (16, 2),
            Format::Zx7 | Format::Pletter => (0, 8),
            // Nothing but $FF marks its end.
            Format::Lz2 => (-48, 5),
            Format::Kosinski | Format::Lz77(_) | Format::Lzss(_) => (16, 3),
            _ => (48, 3),
        };
        let (bytes, wasted) =
            (self.extent.len() as i64, self.extent.len().saturating_sub(repacked) as i64);
        FINE_BIT * (marker_bits + bytes - waste_bits * wasted)
            + roundness(self.length)
            + 2 * self.pointed
    }

    /// Whether almost any bytes are a stream of this format.
    fn is_lax(&self) -> bool {
        matches!(self.format, Format::Zx7 | Format::Pletter)
    }

    /// With what counts before its fitness: the TIM files in it and, in a lax format, how little it wastes.
    fn judge(self, search: &Search) -> Option<(Find, (usize, Reverse<usize>))> {
        let data = self
            .format
            .decompress(&search.file[self.extent.clone()], Extent::Exactly(self.length))
            .ok()?
            .bytes;
        let repacked = self.format.compress(&data, Effort::LEAST).ok()?.len();
        let wasted = if self.is_lax() { self.extent.len().saturating_sub(repacked) } else { 0 };
        let evidence = self.evidence(repacked);
        let guess = (evidence >= CONVINCING).then(|| guess::guess(&data, &search.layouts))??;
        // An accident that is mostly literals must not outrank the real streams that it covers.
        let evidence = evidence.min(CONVINCING + FINE_BIT * self.steps as i64);
        let find = Find::new(Some(self.format), self.extent, evidence, self.length, guess);
        let tims = tim::within(&find, &data).len();
        Some((find, (tims, Reverse(wasted))))
    }
}

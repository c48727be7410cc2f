//! Finds run-length streams. Almost any bytes unpack as one, and nothing marks its ends, so this takes three steps.
//!
//! 1. Find long chains of packets such as a packer writes: mostly short, and none that could have been joined.
//! 2. Learn a chain's own counts and values, and move its ends to where they stop being like that.
//! 3. Keep it if its output is a picture: one that takes fewer bits, given each pixel's neighbours, than the chain.

mod chains;
mod packet;

use std::ops::Range;

use rayon::prelude::*;
use tilecram_codec::map::entropy::{FINE_BIT, entropy, log2};
use tilecram_codec::stream::Extent;
use tilecram_gfx::PixelLayout;

use self::chains::Chains;
use self::packet::{Grammar, Packet};
use super::find::{CONVINCING, Find, LENGTHS, SHORTEST, best_apart, roundness};
use super::guess;
use super::model::fine;
use super::search::{Search, THOROUGH};

/// The offsets that one task finds chains from. They may reach as far again.
const CHUNK: usize = 1 << 19;
/// The least score of a chain that is worth a closer look.
const PROMISING: i64 = 24 * FINE_BIT;
/// How far the ends of a chain may move.
const MARGIN: usize = 512;
/// Ends that score this much less than the best may still be right, if they give a round length.
const SLACK: i64 = 20 * FINE_BIT;
/// The most starts, and ends, that are weighed.
const CHOICES: usize = 8;
/// The unpacked bytes looked at for each byte of the file in each format, beyond enough for a few of the longest.
const JUDGED_PER_BYTE: usize = 4;
/// The unpacked bytes of a long stream that are looked at first.
const GLANCE: usize = 1 << 14;

pub fn find(search: &Search) -> Vec<Find> {
    let (file, layouts) = (search.file, &search.layouts[..]);
    let in_format = |grammar: Grammar| {
        let chains = search.in_chunks(grammar.format.name(), CHUNK, |chunk| {
            promising(file, &grammar, chunk.start)
        });
        let chains = best_apart(chains, Clone::clone);
        let mut streams: Vec<_> =
            chains.into_par_iter().filter_map(|(_, chain)| trim(search, &grammar, chain)).collect();
        let mut budget = JUDGED_PER_BYTE * file.len().min(THOROUGH) + 4 * LENGTHS.end;
        streams
            .retain(|stream| budget.checked_sub(stream.length).map(|left| budget = left).is_some());
        streams
            .into_par_iter()
            .filter_map(|stream| judge(file, &grammar, stream, layouts))
            .collect::<Vec<_>>()
    };
    let formats = search.formats.iter().filter(|_| !search.is_hasty);
    formats.filter_map(|&format| Grammar::of(format)).flat_map(in_format).collect()
}

fn promising(file: &[u8], grammar: &Grammar, from: usize) -> Vec<(i64, Range<usize>)> {
    // Counts are taken to be as common as their reciprocals, but for those of full packets.
    let weights = Vec::from_iter((0..=255).map(|header| match grammar.meaning(header) {
        Some((_, count)) if grammar.is_full(count) => 4096 / 8,
        Some((_, count)) => 4096 / count.max(2) as u64,
        None => 0,
    }));
    let scores = scores(&weights);
    let bytes = &file[from..file.len().min(from + 2 * CHUNK)];
    let chains = Chains::new(grammar, bytes, |_, packet| scores[usize::from(packet.header)]);
    // Chains that meet share their end. Of those, only the best counts.
    let mut by_end = rustc_hash::FxHashMap::default();
    for (start, score, end) in chains.all().take_while(|&(start, ..)| start < CHUNK) {
        if score >= PROMISING && end - start >= SHORTEST {
            let best = by_end.entry(end).or_insert((score, start));
            *best = (score, start).max(*best);
        }
    }
    let mut found = Vec::from_iter(
        by_end.into_iter().map(|(end, (score, start))| (score, from + start..from + end)),
    );
    found.sort_unstable_by_key(|(_, chain)| chain.end);
    found
}

/// For each byte, how much likelier it is by these weights than by chance.
fn scores(weights: &[u64]) -> Vec<i64> {
    let total = log2(weights.iter().sum());
    weights.iter().map(|&weight| 8 * FINE_BIT + log2(weight) - total).collect()
}

/// How often each byte is a header, and a value.
struct Counts {
    headers: [u64; 256],
    values: [u64; 256],
}

impl Counts {
    fn of(grammar: &Grammar, mut stream: &[u8]) -> Self {
        let mut counts = Self { headers: [0; 256], values: [0; 256] };
        while let Some(packet) = grammar.packet(stream) {
            counts.headers[usize::from(packet.header)] += 1;
            packet.values.iter().for_each(|&value| counts.values[usize::from(value)] += 1);
            stream = &stream[packet.length()..];
        }
        counts
    }
}

struct Stream {
    extent: Range<usize>,
    length: usize,
}

fn trim(search: &Search, grammar: &Grammar, chain: Range<usize>) -> Option<Stream> {
    let (file, pointed) = (search.file, |at| 2 * fine(search.references.evidence(at)));
    let counts = Counts::of(grammar, &file[chain.clone()]);
    // A byte that stands once must not vouch for itself.
    let [headers, values] = [counts.headers, counts.values]
        .map(|counts| scores(&counts.map(|count| 4 * count.saturating_sub(1) + 1)));
    let from = chain.start.saturating_sub(MARGIN);
    let bytes = &file[from..file.len().min(chain.end + MARGIN)];
    let mut sums = vec![0];
    bytes.iter().for_each(|&byte| sums.push(sums[sums.len() - 1] + values[usize::from(byte)]));
    let score = |at: usize, packet: &Packet| {
        let header = usize::from(packet.header);
        sums[at + packet.length()] - sums[at] - values[header] + headers[header]
    };
    let chains = Chains::new(grammar, bytes, score);

    let best = chains.all().map(|(_, score, _)| score).max()?;
    let mut starts = Vec::from_iter(chains.all().filter(|&(_, score, _)| score >= best - SLACK));
    starts.sort_by_key(|&(start, score, _)| -score - pointed(from + start));
    let mut choices = Vec::new();
    for &(start, ..) in starts.iter().take(CHOICES) {
        let (mut total, mut length) = (0, 0);
        for (at, packet) in chains.walk(start) {
            total += score(at, &packet);
            length += packet.count * grammar.unit;
            let extent = from + start..from + at + packet.length();
            if total >= best - SLACK
                && LENGTHS.contains(&length)
                && length > extent.len()
                && extent.len() >= SHORTEST
            {
                choices.push((
                    total + roundness(length) + pointed(extent.start),
                    Stream { extent, length },
                ));
            }
        }
    }
    choices.into_iter().max_by_key(|&(score, _)| score).map(|(_, stream)| stream)
}

fn judge(file: &[u8], grammar: &Grammar, stream: Stream, layouts: &[PixelLayout]) -> Option<Find> {
    // Noise unpacks to a great deal, and its start is enough to show what it is.
    if stream.length > 2 * GLANCE {
        let (mut end, mut length) = (stream.extent.start, 0);
        while length < GLANCE {
            let packet = grammar.packet(&file[end..])?;
            (end, length) = (end + packet.length(), length + packet.count * grammar.unit);
        }
        let start = Stream { extent: stream.extent.start..end, length };
        weigh(file, grammar, &start, layouts).filter(|&(evidence, _)| evidence > -CONVINCING)?;
    }
    let (evidence, guess) = weigh(file, grammar, &stream, layouts)?;
    let find = || Find::new(Some(grammar.format), stream.extent, evidence, stream.length, guess);
    (evidence >= CONVINCING).then(find)
}

fn weigh(
    file: &[u8],
    grammar: &Grammar,
    stream: &Stream,
    layouts: &[PixelLayout],
) -> Option<(i64, guess::Guess)> {
    let bytes = &file[stream.extent.clone()];
    let data = grammar.format.decompress(bytes, Extent::Exactly(stream.length)).ok()?.bytes;
    let counts = Counts::of(grammar, bytes);
    let as_chain = entropy(counts.headers) + entropy(counts.values);
    let guess = guess::guess(&data, layouts)?;
    let evidence = as_chain - guess.cost(&data)? + roundness(stream.length);
    Some((evidence, guess))
}

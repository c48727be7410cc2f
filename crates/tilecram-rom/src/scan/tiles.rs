//! Finds raw tiles, by cutting the file into runs of tiles and of other data in the way that takes the fewest bits.

use std::ops::Range;

use tilecram_gfx::PixelLayout;

use super::find::{CONVINCING, Find};
use super::guess::Guess;
use super::model::{BIT, Model, as_other_data, fine, sum};
use super::search::{Search, THOROUGH};

/// The most in one find. It is a Game Boy's bank, and about as much as one thumbnail shows.
pub const LONGEST: usize = 0x4000;
const CHUNK: usize = 1 << 18;
/// What a run must save to be worth starting.
const START: i32 = 48 * BIT;
/// The most that one tile counts against its run, since pictures have the odd tile of noise.
const WORST_TILE: i32 = -20 * BIT;
const FEWEST_TILES: usize = 4;
/// The most that may part two runs of one sheet: in tiles that are in no run, and in other runs.
const LONGEST_GAP: usize = 40;
const RUNS_BRIDGED: usize = 4;
const NEAR: usize = 16;
/// An NES's CHR ROM is tiles by definition, and is shown in parts of this size.
const CHR_BANK: usize = 0x2000;

#[derive(Clone)]
struct Run {
    extent: Range<usize>,
    /// By its number in the search.
    model: usize,
    saved: i64,
}

/// The raw tiles of a file, and what its bytes cost without taking any for a stream.
#[derive(Default)]
pub struct Survey {
    runs: Vec<Run>,
    /// Empty for a file that is too large.
    costs: Vec<u8>,
}

impl Survey {
    pub fn new(search: &Search) -> Self {
        if search.models.is_empty() || search.file.len() > THOROUGH && !search.wants_raw {
            return Self::default();
        }
        let chunks = search.in_chunks("raw tiles", CHUNK, |chunk| {
            let (runs, costs) = survey(search, chunk);
            vec![(runs, if search.file.len() > THOROUGH { Vec::new() } else { costs })]
        });
        let (runs, costs): (Vec<_>, Vec<_>) = chunks.into_iter().unzip();
        Self { runs: bridged(runs.concat(), search), costs: costs.concat() }
    }

    pub fn cost(&self, range: Range<usize>) -> i32 {
        self.costs.get(range.clone()).map_or(7 * BIT * range.len() as i32, sum)
    }

    /// Whether `range` lies among raw tiles, or at their edge.
    pub fn touches(&self, range: &Range<usize>) -> bool {
        let first = self.runs.partition_point(|run| run.extent.end + NEAR < range.start);
        self.runs.get(first).is_some_and(|run| run.extent.start <= range.end + NEAR)
    }

    /// The evidence that `range` is raw tiles.
    pub fn saved(&self, range: &Range<usize>) -> i64 {
        let first = self.runs.partition_point(|run| run.extent.end <= range.start);
        let share = |Run { extent, saved, .. }: &Run| {
            saved * (extent.end.min(range.end) - extent.start.max(range.start)) as i64
                / extent.len() as i64
        };
        self.runs[first..].iter().take_while(|run| run.extent.start < range.end).map(share).sum()
    }

    /// Without the tiles that lie in one of `taken`, which are in order.
    pub fn finds(&self, search: &Search, taken: &[Range<usize>]) -> Vec<Find> {
        let is_free = |tile: &Range<usize>| {
            taken
                .get(taken.partition_point(|it| it.end <= tile.start))
                .is_none_or(|it| it.start >= tile.end)
        };
        let mut finds = Vec::new();
        for Run { extent, model, .. } in &self.runs {
            let model = &search.models[*model];
            let size = model.layout.tile_bytes();
            let tiles = Vec::from_iter(
                extent.clone().step_by(size).filter(|&at| is_free(&(at..at + size))),
            );
            for mut stretch in tiles.chunk_by(|one, next| one + size == *next) {
                while !stretch.is_empty() {
                    let count = first_part(search, stretch, size);
                    finds.extend(find(search, model, stretch[0]..stretch[0] + count * size));
                    stretch = &stretch[count..];
                }
            }
        }
        finds
    }
}

/// Joins each run to the next in the same phase, unless much lies between that is not tiles. Busy or blank tiles break a
/// sheet into runs, and flat ones are taken in the wrong phase, but chance seldom brings two sheets into step.
fn bridged(runs: Vec<Run>, search: &Search) -> Vec<Run> {
    let mut joined = Vec::<Run>::new();
    for run in runs {
        let size = search.models[run.model].layout.tile_bytes();
        let (mut gap, mut edge, mut first) = (0, run.extent.start, None);
        for (number, earlier) in joined.iter().enumerate().rev().take(RUNS_BRIDGED) {
            gap += edge.saturating_sub(earlier.extent.end);
            edge = earlier.extent.start;
            if gap > LONGEST_GAP * size {
                break;
            } else if earlier.model == run.model && (run.extent.start - edge).is_multiple_of(size) {
                first = Some(number);
                break;
            } else if search.references.surely_reach(edge) {
                break;
            }
        }
        let earlier = joined.split_off(first.unwrap_or(joined.len()));
        let start = earlier.first().unwrap_or(&run).extent.start;
        let saved = run.saved + earlier.iter().map(|earlier| earlier.saved).sum::<i64>();
        joined.push(Run { extent: start..run.extent.end, saved, ..run });
    }
    joined
}

/// How many of the tiles at these offsets make one find. A long run is cut where something points, if it can be.
fn first_part(search: &Search, tiles: &[usize], size: usize) -> usize {
    let mapping = search.header.and_then(|header| header.mapping.as_ref());
    let bank_end = mapping.and_then(|mapping| mapping.bank_end(tiles[0])).unwrap_or(usize::MAX);
    let (count, most) = (tiles.partition_point(|&at| at < bank_end), LONGEST / size);
    if count <= most {
        return count;
    }
    (1..=most).rfind(|&cut| search.references.surely_reach(tiles[cut])).unwrap_or(most)
}

fn find(search: &Search, model: &Model, extent: Range<usize>) -> Option<Find> {
    let (data, layout) = (&search.file[extent.clone()], model.layout);
    let count = data.len() / layout.tile_bytes();
    let is_chr = search.header.is_some_and(|header| header.tiles.contains(&extent.start));
    let saved =
        model.gain(data, &as_other_data(data)) + fine(search.references.evidence(extent.start));
    let is_shown = if is_chr {
        data.iter().any(|&byte| byte != data[0])
    } else {
        count >= FEWEST_TILES && saved >= CONVINCING
    };
    let guess = Guess::column(layout, data.len());
    is_shown
        .then(|| Find::new(None, extent, saved.max(CONVINCING), data.len(), guess.as_sheet(data)))
}

/// The runs that start in a chunk, and what each of its bytes costs.
fn survey(search: &Search, chunk: Range<usize>) -> (Vec<Run>, Vec<u8>) {
    let chr = search.header.map_or(0..0, |header| header.tiles.clone());
    let nes = search
        .models
        .iter()
        .position(|model| model.layout == PixelLayout::NES)
        .filter(|_| !chr.is_empty());
    let end = if nes.is_some() { chunk.end.min(chr.start).max(chunk.start) } else { chunk.end };
    let mut costs = as_other_data(&search.file[chunk.clone()]);
    let mut runs = best_runs(search, chunk.start..end, &costs);
    for Run { extent, saved, .. } in &runs {
        let each = (saved / fine(1) / extent.len() as i64).min(255) as u8;
        costs[extent.start - chunk.start..][..extent.len()]
            .iter_mut()
            .for_each(|it| *it = it.saturating_sub(each));
    }
    if let Some(model) = nes {
        runs.extend(
            chr.clone().step_by(CHR_BANK).filter(|start| chunk.contains(start)).filter_map(
                |start| {
                    let length = CHR_BANK.min(chr.end - start) / 16 * 16;
                    (length > 0).then(|| Run {
                        extent: start..start + length,
                        model,
                        saved: fine(8 * BIT) * length as i64,
                    })
                },
            ),
        );
    }
    (runs, costs)
}

/// The best way to explain the bytes up to some offset.
#[derive(Clone, Copy, Default)]
struct Way {
    saved: i32,
    /// Its last whole run, by its number among all that have been tried.
    last: Option<usize>,
}

/// The best way that ends with a tile, whose run may go on.
#[derive(Clone, Copy)]
struct Open {
    saved: i32,
    start: usize,
    before: Way,
}

/// `otherwise` is what each byte of `range` costs if it is not in a tile.
fn best_runs(search: &Search, range: Range<usize>, otherwise: &[u8]) -> Vec<Run> {
    let (bytes, mut sums) = (&search.file[range.clone()], vec![0]);
    otherwise.iter().for_each(|&cost| sums.push(sums[sums.len() - 1] + i32::from(cost)));
    let step = |model: &Model| if model.layout.bits < 4 { 1 } else { search.alignment };
    let costs =
        Vec::from_iter(search.models.iter().map(|model| model.at_every(step(model), bytes)));
    // For each model, by offset within a tile.
    let mut open = Vec::from_iter(
        search.models.iter().map(|model| vec![None::<Open>; model.layout.tile_bytes()]),
    );
    let (mut best, mut tried) = (Way::default(), Vec::new());
    for at in 0..=bytes.len() {
        for (model, open) in open.iter().enumerate() {
            if let Some(Open { saved, start, before }) =
                open[at % open.len()].filter(|it| it.saved > best.saved)
            {
                let extent = range.start + start..range.start + at;
                tried.push((
                    Run { extent, model, saved: fine(saved - before.saved + START) },
                    before,
                ));
                best = Way { saved, last: Some(tried.len() - 1) };
            }
        }
        let hint = hint(search, range.start + at);
        for ((model, open), costs) in search.models.iter().zip(&mut open).zip(&costs) {
            let (size, step) = (open.len(), step(model));
            let fresh = Open { saved: best.saved - START + hint, start: at, before: best };
            let from = open[at % size].filter(|it| it.saved >= fresh.saved).unwrap_or(fresh);
            open[at % size] = costs.get(at / step).filter(|_| at % step == 0).map(|cost| {
                let saved = (sums[at + size] - sums[at] - cost).max(WORST_TILE);
                Open { saved: from.saved + saved + hint / 2, ..from }
            });
        }
    }
    let runs = std::iter::successors(best.last, |&last| tried[last].1.last);
    Vec::from_iter(runs).into_iter().rev().map(|number| tried[number].0.clone()).collect()
}

/// What speaks for a tile starting at an offset: pointers, and a round place in the ROM.
fn hint(search: &Search, at: usize) -> i32 {
    let mapping = search.header.and_then(|header| header.mapping.as_ref());
    let is_round = mapping.map_or(at, |mapping| mapping.locate(at).1).is_multiple_of(256);
    (search.references.evidence(at) - BIT).max(0) + if is_round { 6 * BIT } else { 0 }
}

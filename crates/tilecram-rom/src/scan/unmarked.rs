//! Finds streams of tiles in the formats that almost any bytes unpack as, by what comes out.
//!
//! From each offset that something points to, tiles are unpacked for as long as they take fewer bits as tiles than their
//! stream takes as anything else.

use tilecram_codec::stream::{Extent, Format, Lzss, Mark};
use tilecram_gfx::PixelLayout;

use super::find::{CONVINCING, Find, SHORTEST, best_apart};
use super::guess::Guess;
use super::model::{BIT, Model, as_other_data, fine, sum};
use super::openings::may_open;
use super::search::Search;
use super::tiles::Survey;

const CHUNK: usize = 1 << 15;
/// How much is unpacked for the first look, and for the last. Each look takes four times the one before.
const FIRST_LOOK: usize = 64;
const LAST_LOOK: usize = 1 << 16;
const FEWEST_BYTES: usize = 128;
/// The most that may come before the part of a stream that looks like tiles.
const BUSY_TILES: usize = 4;
/// How far a stream may fall behind its best before it is given up.
const PATIENCE: i32 = 80 * BIT;
/// The unpacked bytes looked at for each offset, on average. Every packet of a long stream is a promising start.
const LOOKED_AT_PER_OFFSET: usize = 256;

pub fn handles(format: Format) -> bool {
    matches!(
        format,
        Format::Pb16
            | Format::PsGaiden
            | Format::Konami
            | Format::PackBits
            | Format::Lzss(Lzss { header: None, .. })
    )
}

/// Whether a find's evidence is already net of that for raw tiles in its place.
pub fn is_judged_against_tiles(find: &Find) -> bool {
    matches!(find.format, Some(Format::Pb16 | Format::PsGaiden | Format::Konami))
}

fn suits(format: Format, layout: PixelLayout) -> bool {
    match format {
        Format::Pb16 => layout.interleaved_planes() == Some(2),
        Format::PsGaiden => layout == PixelLayout::SMS,
        Format::Konami | Format::PackBits => layout.bits == 2,
        _ => true,
    }
}

pub fn find(search: &Search, survey: &Survey) -> Vec<Find> {
    let formats =
        search.formats.iter().copied().filter(|&format| handles(format) && !search.is_hasty);
    let kinds = formats.flat_map(|format| search.models.iter().map(move |model| (format, model)));
    let kinds = Vec::from_iter(kinds.filter(|(format, model)| suits(*format, model.layout)));
    let found = search.in_chunks("packed tiles", CHUNK, |chunk| {
        let mut found = Vec::new();
        for &(format, model) in &kinds {
            let (trial, mut debt) = (Trial { search, survey, format, model }, 0usize);
            for at in chunk.clone().step_by(search.alignment) {
                debt = debt.saturating_sub(LOOKED_AT_PER_OFFSET);
                if (debt < LAST_LOOK || search.references.surely_reach(at)) && trial.may_start(at) {
                    found.extend(trial.grow(at, &mut debt).map(|end| (format, model, at, end)));
                }
            }
        }
        found
    });
    let found = best_apart(found, |(_, _, at, end)| (end.evidence, *at..at + end.mark.consumed));
    let mut ends = Vec::from_iter(found.iter().map(|(_, _, at, end)| at + end.mark.consumed));
    ends.sort_unstable();
    let find = |(format, model, at, End { evidence, mark }): (Format, &Model, usize, End)| {
        let free_from = ends[..ends.partition_point(|&end| end <= at)].last().map_or(0, |&end| end);
        let lead = Trial { search, survey, format, model }.lead(at, free_from);
        let (at, mark) = lead.map_or((at, mark), |lead| {
            (
                at - lead.consumed,
                Mark { consumed: lead.consumed + mark.consumed, length: lead.length + mark.length },
            )
        });
        let guess = Guess::column(model.layout, mark.length);
        Find::new(Some(format), at..at + mark.consumed, evidence, mark.length, guess)
    };
    found.into_iter().map(find).collect()
}

struct Trial<'a> {
    search: &'a Search<'a>,
    survey: &'a Survey,
    format: Format,
    model: &'a Model,
}

#[derive(Clone, Copy)]
struct End {
    evidence: i64,
    mark: Mark,
}

impl Trial<'_> {
    fn may_start(&self, at: usize) -> bool {
        // The first bytes of these two say enough by themselves.
        let needs_pointer = !matches!(self.format, Format::PsGaiden | Format::Lzss(_));
        let references = &self.search.references;
        (!needs_pointer || !references.are_known() || references.may_reach(at))
            && may_open(self.format, &self.search.file[at..])
    }

    /// A stream may open with a few busy tiles, and so be found late. These are the tiles before `at`, if something
    /// surely points to them and nothing does to `at`.
    fn lead(&self, at: usize, free_from: usize) -> Option<Mark> {
        let (references, size) = (&self.search.references, self.model.layout.tile_bytes());
        let has_header = matches!(self.format, Format::PsGaiden | Format::Lzss(_));
        if has_header || references.surely_reach(at) {
            return None;
        }
        let starts = at.saturating_sub(BUSY_TILES * size).max(free_from)..at;
        starts.rev().filter(|&start| references.surely_reach(start)).find_map(|start| {
            let marks =
                self.format.preview(&self.search.file[start..], 2 * BUSY_TILES * size).marks;
            marks.into_iter().find(|mark| start + mark.consumed == at && mark.length % size == 0)
        })
    }

    /// Where the stream at `at` ends, if there is one. The work is added to `debt`.
    fn grow(&self, at: usize, debt: &mut usize) -> Option<End> {
        let mut length = FIRST_LOOK;
        let (best, last) = loop {
            *debt += length;
            match self.look(at, length) {
                (_, _, true) if length < LAST_LOOK => length *= 4,
                (best, last, _) => break (best, last),
            }
        };
        let End { evidence, mut mark } = if self.format.has_end_marker() { last } else { best }?;
        if self.format.has_end_marker() {
            let extent = Extent::Exactly(mark.length);
            mark.consumed = self.format.measure(&self.search.file[at..], extent).ok()?.consumed;
        }
        let evidence = evidence + 2 * fine(self.search.references.evidence(at));
        let is_packed =
            (SHORTEST..mark.length).contains(&mark.consumed) && mark.length >= FEWEST_BYTES;
        (is_packed && evidence >= CONVINCING).then_some(End { evidence, mark })
    }

    /// Among the first `length` bytes of output: the best end, the last, and whether it is worth looking further.
    fn look(&self, at: usize, length: usize) -> (Option<End>, Option<End>, bool) {
        let (preview, size) =
            (self.format.preview(&self.search.file[at..], length), self.model.layout.tile_bytes());
        // Copies make a stream shorter than our model can, so its output is compared with other data instead.
        let unpacked =
            matches!(self.format, Format::Lzss(_)).then(|| as_other_data(&preview.bytes));
        let (mut marks, mut consumed) = (preview.marks.iter().peekable(), 0);
        let (mut saved, mut most, mut best, mut last) = (0, 0, None::<End>, None);
        for (tile, end) in self.model.each(&preview.bytes).zip((size..).step_by(size)) {
            while marks.next_if(|mark| mark.length < end).is_some() {}
            let Some(&&mark) = marks.peek() else { break };
            saved += match &unpacked {
                Some(costs) if tile.is_new => sum(&costs[end - size..end]) - tile.cost,
                Some(_) => 0,
                None => self.survey.cost(at + consumed..at + mark.consumed) - tile.cost,
            };
            (consumed, most) = (mark.consumed, most.max(saved));
            // A stream that says where it ends must be judged as a whole.
            let is_marked = self.format.has_end_marker();
            if saved < if is_marked { -PATIENCE } else { most - PATIENCE.min(PATIENCE / 4 + most) }
            {
                return (best, None, false);
            } else if mark.length == end {
                last = Some(End { evidence: fine(saved), mark });
                if !is_marked
                    && self.search.references.reach_alike(at + consumed, at)
                    && end >= FEWEST_BYTES
                {
                    return (last.filter(|_| saved > most - PATIENCE / 2).or(best), None, false);
                }
                best = best.into_iter().chain(last).max_by_key(|end| end.evidence);
            }
        }
        (best, last, preview.bytes.len() >= length)
    }
}

//! Chooses the tiers, the chunks and the cache, and has the search for screens pack the chunks.

use std::collections::BTreeSet;

use rayon::prelude::*;
use tilecram_asm::Cpu;
use tilecram_assets::{Grid, Size};

use super::{Cache, Chunks, MAX_SLOTS};
use crate::map::registry::CoderKind;
use crate::map::scroll::chains::Estimate;
use crate::map::scroll::layout::{Layout, sides};
use crate::map::scroll::tables::Tables;
use crate::map::scroll::{Draft, prove};
use crate::map::search::coded_bytes;
use crate::map::{self, Candidate, Error, Job, MAX_SCREENS, Pipeline, Search};
use crate::{Budget, View};

const SIDES: [usize; 4] = [4, 8, 16, 32];
/// The views of RAM that a cache takes when no budget says.
const USUAL_VIEWS: usize = 3;
/// About what the variables take, with a coder's, but without the lines' first chunks.
const VARIABLES: usize = 44;
/// And what the code of the cache and of a coder adds.
const CODE: usize = 550;
/// In the Z80's terms: what a step takes besides its lookups and chunks, and what a coder needs for an element.
const STEP_CYCLES: u64 = 8000;
const TOKENS_CYCLES: u64 = 170;
const MODEL_CYCLES: u64 = 1200;

struct Trial {
    layout: Layout,
    tables: Tables,
    cache: Cache,
    chunks: Vec<Grid>,
    /// The most chunks that a step unpacks.
    loads: u64,
    coder: CoderKind,
    /// Roughly, in all.
    bytes: usize,
}

/// Those of the most promising caches, proved. None is tried that is sure to lose to `to_beat` bytes.
pub fn candidates(
    (job, view): (Job<'_>, View),
    estimates: &[Estimate],
    search: &Search<'_>,
    to_beat: Option<usize>,
) -> Result<Vec<Candidate>, Error> {
    let usual = USUAL_VIEWS * view.size.area() + VARIABLES + 6 * view.changes;
    let budget = Budget { ram: search.budget.ram.or(Some(usual)), ..search.budget };
    // A coder takes bytes, and its chunks need the smaller tables of few tiers more than they need a small top grid.
    let has_bytes = |it: &&Estimate| it.layout.bits(it.layout.tiers.len()) == 8;
    let (mut bases, mut seen) =
        (Vec::from_iter(estimates.iter().filter(has_bytes)), BTreeSet::new());
    bases.sort_by_key(|it| it.tables + it.top / 4);
    bases.retain(|it| seen.insert(Vec::from_iter(it.layout.names())));
    let (plain, tiered): (Vec<_>, Vec<_>) =
        bases.into_iter().partition(|it| it.layout.tiers.is_empty());
    let bases = Vec::from_iter(
        plain.into_iter().chain(tiered.into_iter().take(job.effort.pick([2, 4, 8, 12, 16]))),
    );

    let of_base = |base: &&Estimate| trials((job, view), base, budget, search.pipeline);
    let mut trials = Vec::from_par_iter(bases.par_iter().flat_map_iter(of_base));
    if trials.is_empty() && search.pipeline.is_some() {
        // The least cache that works at all tells the user what budget to give.
        let mut larger = std::iter::successors(budget.ram.map(|ram| ram.max(VARIABLES)), |ram| {
            Some(ram + ram / 8).filter(|&ram| ram < 0x8000)
        });
        let with_ram = |ram| {
            let budget = Budget { ram: Some(ram), ..budget };
            let all = bases
                .iter()
                .flat_map(|base| self::trials((job, view), base, budget, search.pipeline));
            all.min_by_key(|trial| trial.bytes)
        };
        trials.extend(larger.find_map(with_ram));
    }
    trials.retain(|trial| to_beat.is_none_or(|bytes| trial.bytes < bytes + bytes / 8));
    trials.sort_by_key(|trial| trial.bytes);

    let wanted = job.effort.pick([1, 1, 2, 3, 5]);
    let fits = |it: &&Candidate| search.budget.allows(it.cycles.worst, it.ram + it.zp);
    let (mut candidates, mut most) = (Vec::new(), u64::MAX);
    let (mut tried, mut first_failure) = (0, None);
    for trial in &trials {
        // After one that was too slow, only those with less to unpack in a step are worth training.
        let work = trial.loads * trial.chunks[0].cells().len() as u64 * element_cycles(trial.coder);
        if work >= most {
            continue;
        } else if tried == 2 * wanted + 1 || candidates.iter().filter(fits).count() == wanted {
            break;
        }
        tried += 1;
        let candidate = match trial.candidate((job, view), search) {
            Ok(candidate) => Some(candidate),
            Err(error) if error.is_misfit() || matches!(error, Error::Unsuited { .. }) => {
                first_failure.get_or_insert(error);
                None
            }
            Err(bug) => return Err(bug),
        };
        if !candidate.iter().any(|it| fits(&it)) && trial.loads > 0 {
            most = work;
        }
        candidates.extend(candidate);
    }
    // With a forced coder there are no tables to fall back on.
    first_failure
        .filter(|_| candidates.is_empty() && search.pipeline.is_some())
        .map_or(Ok(candidates), Err)
}

fn element_cycles(coder: CoderKind) -> u64 {
    if coder == CoderKind::Model { MODEL_CYCLES } else { TOKENS_CYCLES }
}

/// One for each shape of chunk that the budget seems to allow.
fn trials(
    (job, view): (Job<'_>, View),
    base: &Estimate,
    budget: Budget,
    pipeline: Option<&Pipeline>,
) -> Vec<Trial> {
    let Some(tables) = Tables::new(job.screens, &base.layout) else { return Vec::new() };
    let cycles = budget.cycles.map(|cycles| match job.cpu {
        Cpu::Z80 => cycles,
        Cpu::Mos6502 => cycles.saturating_mul(2),
        Cpu::Sm83 => cycles.saturating_mul(4),
    });
    let left = cycles.map(|cycles| cycles.saturating_sub(STEP_CYCLES + base.cycles as u64));
    let ram = budget.ram.unwrap_or(0).saturating_sub(VARIABLES + 6 * view.changes);
    let trial = |chunk| {
        let (cache, loads) = slots(&base.layout, &tables, chunk, view.size, ram)?;
        let chunks = Some(cache.cut(&tables.top)).filter(|chunks| chunks.len() <= MAX_SCREENS)?;
        let has_time = |coder: &CoderKind| {
            left.is_none_or(|left| {
                loads * chunks[0].cells().len() as u64 * element_cycles(*coder) <= left
            })
        };
        // A step of several frames is no use to a game, unless it asks for one.
        let is_likely =
            |coder: &CoderKind| *coder != CoderKind::Model || left.is_some() || loads == 0;
        let coder = match pipeline {
            Some(pipeline) => pipeline.coder,
            None => [CoderKind::Model, CoderKind::Tokens]
                .into_iter()
                .filter(is_likely)
                .find(has_time)?,
        };
        let distinct = Vec::from_iter(BTreeSet::from_iter(chunks.iter().map(Grid::cells)));
        let distinct =
            Vec::from_iter(distinct.iter().map(|it| Grid::new(chunks[0].size(), it.to_vec())));
        let coded = coded_bytes(&distinct) * if coder == CoderKind::Model { 3 } else { 4 } / 4;
        // With a forced coder, those that seem too slow come last.
        let bytes = base.tables
            + CODE
            + 2 * chunks.len()
            + coded
            + if has_time(&coder) { 0 } else { 1 << 20 };
        let layout = Layout { cache: Some(cache), ..base.layout.clone() };
        Some(Trial { layout, tables: tables.clone(), cache, chunks, loads, coder, bytes })
    };
    SIDES
        .into_iter()
        .flat_map(|width| SIDES.map(|height| [width, height]))
        .filter_map(trial)
        .collect()
}

/// The grid of slots that unpacks fewest chunks in a step, with how many that is.
fn slots(
    layout: &Layout,
    tables: &Tables,
    chunk: [usize; 2],
    view: Size,
    ram: usize,
) -> Option<(Cache, u64)> {
    let most = |axis: usize| {
        let longest = tables.top.iter().map(|grid| sides(grid.size())[axis]).max().unwrap_or(1);
        longest.div_ceil(chunk[axis]).min(MAX_SLOTS)
    };
    let all = Size::new(most(0), most(1))
        .positions()
        .map(|(x, y)| Cache { chunk, slots: [x + 1, y + 1] });
    let possible = all.filter(|cache| {
        cache.bytes() + cache.slots[0] + cache.slots[1] <= ram
            && cache.is_valid(layout)
            && cache.covers(layout, view, &tables.top)
    });
    let with_loads = possible.map(|cache| (cache, cache.loads(layout, view, &tables.top) as u64));
    with_loads.min_by_key(|&(cache, loads)| (loads, cache.bytes()))
}

impl Trial {
    /// The smallest that fits the budget or else the one that came nearest.
    fn candidate(
        &self,
        (job, view): (Job<'_>, View),
        search: &Search<'_>,
    ) -> Result<Candidate, Error> {
        let chunks = super::job(job, &self.chunks);
        let bits = search.pipeline.is_some_and(|pipeline| pipeline.bits);
        let pipeline = Pipeline { metas: Vec::new(), bits, coder: self.coder };
        let pack = |pipeline: &Pipeline, cycles| {
            let budget = Budget { cycles, ram: None };
            map::search(chunks, &Search { pipeline: Some(pipeline), budget, ..Search::default() })
        };
        let draft = |packed: &Candidate| {
            let chunks = Chunks::new(self.cache, packed.clone());
            Draft::new((job, view), (self.layout.clone(), self.tables.clone()), Some(chunks))
        };
        let mut cycles = None;
        if let Some(most) = search.budget.cycles.filter(|_| self.loads > 0) {
            // One chunk stands for them all, to find what a step takes besides unpacking.
            let same = vec![self.chunks[0].clone(); self.chunks.len()];
            let raw = Pipeline { metas: Vec::new(), bits: false, coder: CoderKind::Raw };
            let stand_in = map::search(
                super::job(job, &same),
                &Search { pipeline: Some(&raw), ..Search::default() },
            )?;
            let stand_in = draft(stand_in.best())?;
            let rest = prove::cycles_besides_chunks(
                job.screens,
                view,
                &stand_in.plan(),
                &stand_in.link(job)?,
            )?;
            cycles = Some(most.saturating_sub(rest) / self.loads);
        }
        let found = match pack(&pipeline, cycles) {
            // A step seldom meets two of the slowest chunks, so the quickest may do after all.
            Err(Error::OverBudget { cycles: quickest, .. }) => {
                pack(&pipeline, Some(quickest)).or_else(|_| pack(&pipeline, None))
            }
            found => found,
        }?;
        draft(found.best())?.prove(job, view)
    }
}

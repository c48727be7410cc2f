//! Levels that a view moves over in any direction.
//!
//! A level is nested tables. Each *tier* cuts the grid below it into blocks, and has a table in which every distinct block
//! can be found. The grid of their positions goes on to the next tier, and the last is the *top grid*. A cell is one lookup
//! in each table, and a strip repeats a lookup only when it leaves a block.
//!
//! Blocks overlap in their table, so a position counts steps of a *stride* that may be as short as one element. It is stored
//! as a byte; as a low byte and one, two or four bits in a second table; or as an address.
//!
//! ```text
//! level   1 1 2 3   2 3 3 3        blocks of 4x1, with a stride of 2
//!         3 3 1 1   1 1 2 3
//!
//! table   2 3 3 3 1 1 2 3          top grid   2 0
//!                                             1 2
//! ```
//!
//! With RAM to spare, the top grid is instead cut into *chunks*, which a coder packs as it does screens. Those around the
//! view are kept unpacked in a [`cache`].

mod blocks;
mod cache;
mod chains;
mod changes;
mod driver;
mod layout;
mod prove;
mod search;
mod strips;
mod tables;
#[cfg(test)]
mod tests;

use tilecram_asm::{Cpu, Image, Module, Space};
use tilecram_assets::{Grid, Size};

use self::cache::Chunks;
pub(super) use self::layout::Layout;
pub use self::prove::Calls;
pub(super) use self::search::search;
use self::tables::Tables;
use super::draft::trial_placement;
use super::index::Index;
use super::raw::Raw;
use super::registry::AnyCoder;
use super::{Candidate, Error, Job, MAX_CELLS, Plan, ScreenCost};
use crate::{Access, Decoder, View, decoder};

/// A cell's place in the view, with a block's overhang added, is a byte.
pub const MAX_VIEW_SIDE: usize = 128;
/// `open` takes a byte.
pub const MAX_LEVELS: usize = 256;
pub const MAX_LEVEL_SIDE: usize = 32_000;
/// Their table is indexed by a byte.
pub const MAX_CHANGES: usize = 50;

/// Levels under a layout, assembled but not yet run.
struct Draft {
    layout: Layout,
    tables: Tables,
    chunks: Option<Chunks>,
    decoder: Decoder,
}

impl Draft {
    fn new(
        (job, view): (Job<'_>, View),
        (layout, tables): (Layout, Tables),
        chunks: Option<Chunks>,
    ) -> Result<Self, Error> {
        let (cpu, name) = (job.cpu, plan(&layout, chunks.as_ref()).to_string());
        let parameters = strips::Parameters::new(job, view, &layout, &tables, name);
        let mut body = parameters.module(cpu)?;
        if view.changes > 0 {
            body.blank().append(&changes::module(cpu, view)?);
        }
        if let Some(chunks) = &chunks {
            body.blank().append(&chunks.module(cpu, &parameters)?);
        }
        // A strip needs only `dest`. The rest are for the chunks' coder.
        let mut arguments = Module::default();
        if chunks.is_some() {
            arguments = decoder::arguments(cpu, true);
        } else if cpu == Cpu::Mos6502 {
            arguments.variable("dest", Space::ZeroPage, 2);
        }
        let decoder = Decoder {
            cpu,
            contract: Module::render(cpu, include_str!("contract.asm"), &parameters)?,
            arguments,
            body,
            coder: None,
            data: tables.module(cpu, &layout)?,
        };
        Ok(Self { layout, tables, chunks, decoder })
    }

    fn plan(&self) -> Plan {
        plan(&self.layout, self.chunks.as_ref())
    }

    fn link(&self, job: Job<'_>) -> Result<Image, Error> {
        let program = self.decoder.program()?;
        let mut trial = trial_placement(job.cpu);
        trial.org = trial.org.max(trial.ram.saturating_add(program.ram().min(0xFFFF) as u16));
        program.link(&job.placement.unwrap_or(trial)).map_err(|cause| match cause {
            tilecram_asm::Error::Line { .. } => Error::Assembly(cause),
            _ => {
                let (pipeline, bytes) = (self.plan().to_string(), program.sizes().total());
                Error::DoesNotFit { pipeline, bytes, cause }
            }
        })
    }

    fn prove(&self, job: Job<'_>, view: View) -> Result<Candidate, Error> {
        let (image, plan) = (self.link(job)?, self.plan());
        let timing = prove::prove(job.screens, view, &plan, &image)?;
        let top = match &self.chunks {
            Some(chunks) => chunks.costs(&self.tables.top),
            None => self.tables.top_costs(&self.layout),
        };
        let bytes = Vec::from_iter(top.iter().map(|costs| {
            costs.cells().iter().map(|&cost| cost as usize).sum::<usize>()
                / (8 * super::BIT as usize)
        }));
        let cells = self.tables.cell_costs(&self.layout, top, job.screens);
        let cost = |((bytes, cycles), cells): ((usize, &u64), Grid<u32>)| ScreenCost {
            bytes,
            cycles: *cycles,
            cells: cells.into(),
        };
        Ok(Candidate {
            plan,
            decoder: self.decoder.clone(),
            bytes: image.sizes,
            ram: image.ram,
            zp: image.zp,
            stack: timing.stack,
            cycles: timing.cycles(),
            calls: Some(timing.calls),
            screens: bytes.into_iter().zip(&timing.steps).zip(cells).map(cost).collect(),
        })
    }
}

fn plan(layout: &Layout, chunks: Option<&Chunks>) -> Plan {
    let plain = Plan {
        transforms: Vec::new(),
        coder: AnyCoder::Raw(Raw {}),
        access: Access::Whole,
        index: Index::Stride,
        scroll: None,
    };
    let plan = chunks.map_or(plain, |chunks| chunks.packed.plan.clone());
    Plan { scroll: Some(layout.clone()), ..plan }
}

/// As [`pack`](super::pack), for a view.
pub(super) fn pack(job: Job<'_>, view: View, plan: &Plan) -> Result<Candidate, Error> {
    draft(job, view, plan)?.prove(job, view)
}

/// The size of what [`pack`] would give.
pub(super) fn bytes(job: Job<'_>, view: View, plan: &Plan) -> Result<usize, Error> {
    Ok(draft(job, view, plan)?.decoder.program()?.sizes().total())
}

fn draft(job: Job<'_>, view: View, plan: &Plan) -> Result<Draft, Error> {
    check_limits(job.screens, view.size)?;
    let outgrown = || Error::PlanOutgrown(plan.to_string());
    let layout = plan.scroll.clone().filter(|layout| layout.is_valid()).ok_or_else(outgrown)?;
    let tables = Tables::new(job.screens, &layout).ok_or_else(outgrown)?;
    let chunks = match layout.cache {
        Some(cache) if cache.covers(&layout, view.size, &tables.top) => {
            let (screens, plan) = (cache.cut(&tables.top), Plan { scroll: None, ..plan.clone() });
            Some(Chunks::new(cache, super::pack(cache::job(job, &screens), &plan)?))
        }
        Some(_) => return Err(outgrown()),
        None => None,
    };
    Draft::new((job, view), (layout, tables), chunks)
}

/// As [`rerun`](super::rerun), for a view.
pub(super) fn rerun(job: Job<'_>, view: View, plan: &Plan, image: &Image) -> Result<u64, Error> {
    Ok(prove::prove(job.screens, view, plan, image)?.cycles().worst)
}

fn check_limits(levels: &[Grid], view: Size) -> Result<(), Error> {
    let cells: usize = levels.iter().map(|level| level.cells().len()).sum();
    let is_unfit = |level: &Grid| {
        let Size { width, height } = level.size();
        width < view.width || height < view.height || width.max(height) > MAX_LEVEL_SIDE
    };
    match levels.iter().position(is_unfit) {
        _ if cells == 0 || view.area() == 0 => Err(Error::Empty),
        _ if cells > MAX_CELLS => Err(Error::TooManyCells(cells)),
        _ if levels.len() > MAX_LEVELS => Err(Error::TooManyLevels(levels.len())),
        Some(level) => Err(Error::LevelSize { level, size: levels[level].size(), view }),
        None => Ok(()),
    }
}

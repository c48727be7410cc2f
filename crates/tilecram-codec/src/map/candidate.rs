//! A draft that has been proved, with what it costs.

use std::sync::Arc;

use tilecram_asm::Sizes;
use tilecram_assets::Grid;

use super::Error;
use super::draft::Draft;
use super::plan::Plan;
use super::prove::{Timing, prove};
use super::screens::{Job, Screens, transpose_columns};
use super::scroll::Calls;
use crate::{Cost, Cycles, Decoder, Proved};

/// An encoding whose decoder has run on every screen.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub plan: Plan,
    pub decoder: Decoder,
    pub bytes: Sizes,
    pub ram: usize,
    pub zp: usize,
    /// Below the return address.
    pub stack: usize,
    /// Of one call: a screen, or a strip when streaming.
    pub cycles: Cycles,
    /// Of each routine, for a view. `cycles` is then for a step, a row and a column.
    pub calls: Option<Calls>,
    pub screens: Vec<ScreenCost>,
}

impl Proved for Candidate {
    fn cost(&self) -> Cost {
        let &Self { bytes, ram, zp, stack, cycles, .. } = self;
        Cost { pipeline: self.plan.to_string(), bytes, ram, zp, stack, cycles }
    }
}

#[derive(Clone, Debug)]
pub struct ScreenCost {
    /// Of its own data: none, if it shares an earlier duplicate's.
    pub bytes: usize,
    /// Of its slowest call.
    pub cycles: u64,
    /// Each cell's share of the data, in [`BIT`](super::BIT)s. Coders that cannot tell share it out evenly.
    pub cells: Arc<Grid<u32>>,
}

/// As [`pack`](super::pack), for a decoder that writes to memory.
pub fn pack(job: Job<'_>, plan: &Plan) -> Result<Candidate, Error> {
    let screens = Screens::new(job)?;
    let outgrown = || Error::PlanOutgrown(plan.to_string());
    let streams =
        Some(plan).filter(|plan| plan.suits(&screens)).and_then(|plan| plan.encode(&screens));
    let draft = Draft::new(plan.clone(), streams.ok_or_else(outgrown)?.into(), &screens)?;
    Candidate::prove(&draft.ok_or_else(outgrown)?, &screens)
}

impl Candidate {
    /// Runs a draft on every screen.
    pub(super) fn prove(draft: &Draft, screens: &Screens<'_>) -> Result<Self, Error> {
        let image = draft.linked()?;
        let timings = prove(draft, screens, 0..screens.numbers.len())?;
        let sum = |field: fn(&Timing) -> u64| timings.iter().map(field).sum::<u64>();
        let cells: Vec<_> = draft
            .streams
            .iter()
            .zip(&screens.distinct)
            .map(|(s, screen)| draft.cell_costs(s, screen))
            .collect();
        let cells: Vec<_> = cells
            .iter()
            .map(|costs| Arc::new(transpose_columns(screens.job.access, costs)))
            .collect();
        let cost = |(screen, timing): (usize, &Timing)| ScreenCost {
            bytes: draft.layout.bytes_of(screen),
            cycles: timing.worst,
            cells: cells[screens.numbers[screen]].clone(),
        };
        Ok(Self {
            plan: draft.plan.clone(),
            decoder: draft.decoder.clone(),
            bytes: draft.bytes,
            ram: image.ram,
            zp: image.zp,
            stack: timings.iter().map(|timing| timing.stack).max().unwrap_or(0),
            cycles: Cycles {
                worst: timings.iter().map(|timing| timing.worst).max().unwrap_or(0),
                mean: sum(|timing| timing.total) / sum(|timing| timing.calls),
            },
            calls: None,
            screens: timings.iter().enumerate().map(cost).collect(),
        })
    }
}

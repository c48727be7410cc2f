//! A plan made real: encoded, linked, and then proved.

use std::sync::Arc;

use tilecram_asm::{Cpu, Image, Placement, Sizes};
use tilecram_assets::Grid;

use super::Error;
use super::frame::{self, Head};
use super::index::{Index, Layout};
use super::plan::Plan;
use super::prove::{Timing, prove};
use super::screens::{Job, Screens, turn};
use super::stage::{BIT, Stream};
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
    /// Of its own data: none, if it shares an earlier twin's.
    pub bytes: usize,
    /// Of its slowest call.
    pub cycles: u64,
    /// Each cell's share of the data, in [`BIT`]s. Coders that cannot tell share it out evenly.
    pub cells: Arc<Grid<u32>>,
}

/// As [`pack`](super::pack), for a decoder that writes to memory.
pub fn pack(job: Job<'_>, plan: &Plan) -> Result<Candidate, Error> {
    let screens = Screens::new(job)?;
    let outgrown = || Error::PlanOutgrown(plan.to_string());
    let streams =
        Some(plan).filter(|plan| plan.suits(&screens)).and_then(|plan| plan.encode(&screens));
    Draft::new(plan.clone(), streams.ok_or_else(outgrown)?.into(), &screens)?
        .ok_or_else(outgrown)?
        .prove(&screens)
}

/// A candidate that has been assembled but has not run.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub plan: Plan,
    pub bytes: Sizes,
    /// The error says why it does not fit in memory.
    pub image: Result<Image, tilecram_asm::Error>,
    pub layout: Layout,
    /// The bytes in front of each stream.
    pub head: usize,
    streams: Arc<[Stream]>,
    decoder: Decoder,
}

impl Draft {
    /// `None` if the plan's kind of index cannot hold these streams.
    pub fn new(
        plan: Plan,
        streams: Arc<[Stream]>,
        screens: &Screens<'_>,
    ) -> Result<Option<Self>, Error> {
        let cpu = screens.job.cpu;
        let coder = frame::coder_routine(&plan, screens)?;
        let head =
            Head::new(&plan, screens, coder.as_ref().is_some_and(|coder| coder.takes_length));
        let heads: Vec<_> = screens
            .distinct
            .iter()
            .map(|s| head.bytes(s.size(), plan.coded_size(s.size())))
            .collect();
        let headed: Vec<_> =
            streams.iter().zip(&heads).map(|(stream, head)| stream.after(head)).collect();
        let Some(layout) = plan.index.lay_out(&headed, &screens.numbers, cpu) else {
            return Ok(None);
        };

        let decoder = frame::decoder(&plan, screens, &layout, coder)?;
        let program = decoder.program()?;
        let mut bytes = program.sizes();
        bytes.data -= layout.inline_bytes();
        bytes.index += layout.inline_bytes();
        let image = program.link(&screens.job.placement.unwrap_or_else(|| trial_placement(cpu)));
        Ok(Some(Self { plan, bytes, image, layout, head: heads[0].len(), streams, decoder }))
    }

    /// The same streams under another kind of index.
    pub fn with_index(&self, index: Index, screens: &Screens<'_>) -> Result<Option<Self>, Error> {
        Self::new(Plan { index, ..self.plan.clone() }, self.streams.clone(), screens)
    }

    pub fn linked(&self) -> Result<&Image, Error> {
        self.image.as_ref().map_err(|cause| match cause {
            tilecram_asm::Error::Line { .. } => Error::Assembly(cause.clone()),
            _ => Error::DoesNotFit {
                pipeline: self.plan.to_string(),
                bytes: self.bytes.total(),
                cause: cause.clone(),
            },
        })
    }

    /// The cycles of the screen likeliest to be slowest: cheap to find, and never above the true worst.
    pub fn sample_cycles(&self, screens: &Screens<'_>) -> Result<u64, Error> {
        let longest = (0..screens.numbers.len()).max_by_key(|&screen| self.layout.bytes_of(screen));
        Ok(prove(self, screens, longest)?.iter().map(|timing| timing.worst).max().unwrap_or(0))
    }

    pub fn prove(&self, screens: &Screens<'_>) -> Result<Candidate, Error> {
        let image = self.linked()?;
        let timings = prove(self, screens, 0..screens.numbers.len())?;
        let sum = |field: fn(&Timing) -> u64| timings.iter().map(field).sum::<u64>();
        let cells: Vec<_> = self
            .streams
            .iter()
            .zip(&screens.distinct)
            .map(|(s, screen)| self.cell_costs(s, screen))
            .collect();
        let cells: Vec<_> =
            cells.iter().map(|costs| Arc::new(turn(screens.job.access, costs))).collect();
        let cost = |(screen, timing): (usize, &Timing)| ScreenCost {
            bytes: self.layout.bytes_of(screen),
            cycles: timing.worst,
            cells: cells[screens.numbers[screen]].clone(),
        };
        Ok(Candidate {
            plan: self.plan.clone(),
            decoder: self.decoder.clone(),
            bytes: self.bytes,
            ram: image.ram,
            zp: image.zp,
            stack: timings.iter().map(|timing| timing.stack).max().unwrap_or(0),
            cycles: Cycles {
                worst: timings.iter().map(|timing| timing.worst).max().unwrap_or(0),
                mean: sum(|timing| timing.total) / sum(|timing| timing.calls),
            },
            screens: timings.iter().enumerate().map(cost).collect(),
        })
    }

    fn cell_costs(&self, stream: &Stream, screen: &Grid) -> Grid<u32> {
        let cells = self.plan.coded_size(screen.size()).area();
        let even = || vec![(stream.bytes.len() * 8 * BIT as usize / cells) as u32; cells];
        self.plan.spread(stream.cell_costs.clone().unwrap_or_else(even), screen.size())
    }
}

/// Where to run an image whose real place only the user's linker will know.
fn trial_placement(cpu: Cpu) -> Placement {
    Placement { org: 0x0A00, ram: 0x0200, zp: cpu.usual_zp() }
}

//! Runs a decoder in the emulator, and compares what it writes with the input.

use rayon::prelude::*;
use tilecram_asm::{Call, Emulator, Image};
use tilecram_assets::Grid;
use tilecram_target::Convention;

use super::Error;
use super::draft::Draft;
use super::plan::Plan;
use super::screens::{Job, Screens, largest};
use crate::Access;

/// Far beyond any real decoder, so that only a runaway reaches it.
const CYCLES_PER_CELL: u64 = 100_000;

/// The calls that one screen took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub worst: u64,
    pub total: u64,
    pub calls: u64,
    pub stack: usize,
}

impl Timing {
    fn add(&mut self, call: &Call) {
        self.worst = self.worst.max(call.cycles);
        self.stack = self.stack.max(call.stack);
    }
}

/// Decodes the `chosen` screens, with both the reference decoder and the real one.
pub fn prove(
    draft: &Draft,
    screens: &Screens<'_>,
    chosen: impl IntoIterator<Item = usize>,
) -> Result<Vec<Timing>, Error> {
    let image = draft.linked()?;
    let pipeline = || draft.plan.to_string();
    let mut harness = Harness::new(image, screens, &pipeline())?;

    let mut check = |screen: usize| {
        let wanted = &screens.distinct[screens.numbers[screen]];
        let start = harness.symbol(&draft.layout.label(screen))? - image.placement.org;
        let stream =
            &image.bytes[usize::from(start) + draft.layout.prefix_bytes() + draft.header..];
        if draft.plan.decode(stream, wanted.size(), draft.plan.coder_spec(screens)).as_ref()
            != Some(wanted)
        {
            return Err("the reference decoder gave other cells".to_owned());
        }
        harness.run(screen, wanted, screens.job.access)
    };
    chosen
        .into_iter()
        .map(|screen| {
            check(screen).map_err(|fault| Error::Proof { pipeline: pipeline(), screen, fault })
        })
        .collect()
}

/// The cycles of the screen likeliest to be slowest: cheap to find, and never above the true worst.
pub fn sample_cycles(draft: &Draft, screens: &Screens<'_>) -> Result<u64, Error> {
    let longest = (0..screens.numbers.len()).max_by_key(|&screen| draft.layout.bytes_of(screen));
    Ok(prove(draft, screens, longest)?.iter().map(|timing| timing.worst).max().unwrap_or(0))
}

/// As [`rerun`](super::rerun), for a decoder that writes to memory.
pub fn rerun(job: Job<'_>, plan: &Plan, image: &Image) -> Result<u64, Error> {
    let (screens, pipeline) = (Screens::new(job)?, plan.to_string());
    let harness = Harness::new(image, &screens, &pipeline)?;
    let run = |harness: &mut Harness, (screen, &distinct): (usize, &usize)| {
        let timing = harness.run(screen, &screens.distinct[distinct], job.access);
        timing.map_err(|fault| Error::Proof { pipeline: pipeline.clone(), screen, fault })
    };
    let timings: Vec<_> = screens.numbers.par_iter().enumerate().map_with(harness, run).collect();
    timings.into_iter().try_fold(0, |worst, timing| Ok(timing?.worst.max(worst)))
}

#[derive(Clone)]
struct Harness<'a> {
    image: &'a Image,
    emulator: Emulator,
    destination: u16,
    screens: usize,
}

impl<'a> Harness<'a> {
    fn new(image: &'a Image, screens: &Screens<'_>, pipeline: &str) -> Result<Self, Error> {
        let size = largest(&screens.distinct);
        let cells = if screens.job.access == Access::Whole { size.area() } else { size.width };
        let mut emulator = Emulator::new(image);
        let no_room = || Error::NoRoomForScreen {
            pipeline: pipeline.into(),
            bytes: image.bytes.len(),
            cells,
        };
        let destination = emulator.free_gap(cells).ok_or_else(no_room)?;
        emulator.allow(destination, cells);
        Ok(Self { image, emulator, destination, screens: screens.numbers.len() })
    }

    fn symbol(&self, name: &str) -> Result<u16, String> {
        self.image.symbol(name).ok_or_else(|| format!("there is no `{name}`"))
    }

    fn run(&mut self, screen: usize, wanted: &Grid, access: Access) -> Result<Timing, String> {
        let mut timing = Timing::default();
        self.emulator.scramble_variables(self.image);
        let (entry, number, cells) = if access.is_strips() {
            timing.add(&self.call("open", Some(screen as u16), &[])?);
            ("next", None, wanted.width())
        } else {
            ("decode", Some(screen as u16), wanted.cells().len())
        };
        for cells in wanted.cells().chunks(cells) {
            let call = self.call(entry, number, cells)?;
            timing.add(&call);
            timing.total += call.cycles;
            timing.calls += 1;
        }
        Ok(timing)
    }

    /// Calls a routine that must write exactly `wanted`.
    fn call(&mut self, entry: &str, number: Option<u16>, wanted: &[u8]) -> Result<Call, String> {
        let destination = (!wanted.is_empty()).then_some(self.destination);
        let convention =
            Convention::new(self.image.cpu, if number.is_some() { self.screens } else { 0 });
        let arguments = convention.pass(&mut self.emulator, self.image, number, destination);
        // The buffer suits the largest screen, so a smaller one must be seen to stop at its own end.
        self.emulator.scramble(self.destination, wanted.len());
        let guarded =
            |emulator: &Emulator| emulator.read(self.destination + wanted.len() as u16, 1).to_vec();
        let guard = guarded(&self.emulator);
        let limit = CYCLES_PER_CELL * (wanted.len() as u64 + 256);
        let call = self
            .emulator
            .call(self.symbol(entry)?, arguments, limit)
            .map_err(|fault| fault.to_string())?;

        let written = self.emulator.read(self.destination, wanted.len());
        match written.iter().zip(wanted).position(|(written, wanted)| written != wanted) {
            Some(cell) => Err(format!(
                "`{entry}` wrote {} for cell {cell}, not {}",
                written[cell], wanted[cell]
            )),
            None if guarded(&self.emulator) != guard => {
                Err(format!("`{entry}` wrote past its last cell"))
            }
            None => Ok(call),
        }
    }
}

//! Runs a decoder in the emulator, and compares what it writes with the input.

use rayon::prelude::*;
use tilecram_asm::{Arguments, Call, Cpu, Image, Machine};
use tilecram_assets::Grid;

use super::Error;
use super::candidate::Draft;
use super::plan::Plan;
use super::screens::{Delivery, Job, Screens, largest};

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
    let mut bench = Bench::new(image, screens, &pipeline())?;

    let mut check = |screen: usize| {
        let wanted = &screens.distinct[screens.numbers[screen]];
        let start = bench.symbol(&draft.layout.label(screen))? - image.placement.org;
        let stream = &image.bytes[usize::from(start) + draft.layout.lead() + draft.head..];
        if draft.plan.decode(stream, wanted.size(), draft.plan.coder_site(screens)).as_ref()
            != Some(wanted)
        {
            return Err("the reference decoder gave other cells".to_owned());
        }
        bench.run(screen, wanted, screens.job.delivery)
    };
    chosen
        .into_iter()
        .map(|screen| {
            check(screen).map_err(|fault| Error::Proof { pipeline: pipeline(), screen, fault })
        })
        .collect()
}

/// Decodes every screen with an image that holds a plan's decoder, however it was linked. The result is the cycles of
/// the slowest call.
pub fn rerun(job: Job<'_>, plan: &Plan, image: &Image) -> Result<u64, Error> {
    let (screens, pipeline) = (Screens::new(job)?, plan.to_string());
    let bench = Bench::new(image, &screens, &pipeline)?;
    let run = |bench: &mut Bench, (screen, &distinct): (usize, &usize)| {
        let timing = bench.run(screen, &screens.distinct[distinct], job.delivery);
        timing.map_err(|fault| Error::Proof { pipeline: pipeline.clone(), screen, fault })
    };
    let timings: Vec<_> = screens.numbers.par_iter().enumerate().map_with(bench, run).collect();
    timings.into_iter().try_fold(0, |worst, timing| Ok(timing?.worst.max(worst)))
}

#[derive(Clone)]
struct Bench<'a> {
    image: &'a Image,
    machine: Machine,
    destination: u16,
    /// Screen numbers take two bytes.
    wide: bool,
}

impl<'a> Bench<'a> {
    fn new(image: &'a Image, screens: &Screens<'_>, pipeline: &str) -> Result<Self, Error> {
        let size = largest(&screens.distinct);
        let cells = if screens.job.delivery == Delivery::Whole { size.area() } else { size.width };
        let mut machine = Machine::new(image);
        let no_room = || Error::NoRoomForScreen {
            pipeline: pipeline.into(),
            bytes: image.bytes.len(),
            cells,
        };
        let destination = machine.free_gap(cells).ok_or_else(no_room)?;
        machine.allow(destination, cells);
        Ok(Self { image, machine, destination, wide: screens.numbers.len() > 256 })
    }

    fn symbol(&self, name: &str) -> Result<u16, String> {
        self.image.symbol(name).ok_or_else(|| format!("there is no `{name}`"))
    }

    fn run(&mut self, screen: usize, wanted: &Grid, delivery: Delivery) -> Result<Timing, String> {
        let mut timing = Timing::default();
        self.machine.scramble_variables(self.image);
        let (entry, number, cells) = match delivery {
            Delivery::Whole => ("decode", Some(screen as u16), wanted.cells().len()),
            Delivery::Rows | Delivery::Columns => {
                timing.add(&self.call("open", Some(screen as u16), &[])?);
                ("next", None, wanted.width())
            }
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
        let [low, high] = [0, 8].map(|shift| number.map(|number| (number >> shift) as u8));
        let none = Arguments::default();
        let arguments = match (self.image.cpu, self.wide && number.is_some()) {
            (Cpu::Mos6502, wide) => {
                self.machine.write(self.image.destination_word(), &self.destination.to_le_bytes());
                Arguments { a: low, x: high.filter(|_| wide), ..none }
            }
            (_, false) => Arguments { a: low, de: destination, ..none },
            (Cpu::Z80, true) => Arguments { hl: number, de: destination, ..none },
            (Cpu::Sm83, true) => Arguments { de: number, bc: destination, ..none },
        };
        // The buffer suits the largest screen, so a smaller one must be seen to stop at its own end.
        self.machine.scramble(self.destination, wanted.len());
        let guarded =
            |machine: &Machine| machine.read(self.destination + wanted.len() as u16, 1).to_vec();
        let guard = guarded(&self.machine);
        let limit = CYCLES_PER_CELL * (wanted.len() as u64 + 256);
        let call = self
            .machine
            .call(self.symbol(entry)?, arguments, limit)
            .map_err(|fault| fault.to_string())?;

        let written = self.machine.read(self.destination, wanted.len());
        match written.iter().zip(wanted).position(|(written, wanted)| written != wanted) {
            Some(cell) => Err(format!(
                "`{entry}` wrote {} for cell {cell}, not {}",
                written[cell], wanted[cell]
            )),
            None if guarded(&self.machine) != guard => {
                Err(format!("`{entry}` wrote past its last cell"))
            }
            None => Ok(call),
        }
    }
}

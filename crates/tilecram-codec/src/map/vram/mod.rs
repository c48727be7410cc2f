//! Screens straight to a name table.
//!
//! A decoder that streams by rows keeps only a few rows in work RAM. A short loop round it sends each row to the port.

use serde::Serialize;
use tilecram_asm::{Call, Cpu, Emulator, Image, Module, Placement, Sizes};
use tilecram_assets::{Grid, Size};
use tilecram_target::{Chip, Convention, Port};

use super::candidate::{self, Candidate};
use super::limits::NAME_TABLE_SIDE as SIDE;
use super::search::{self, Found, Search};
use super::{Error, Job, Plan};
use crate::vram;
use crate::{Access, Budget, Cycles, Decoder};

/// The loop's own variables on the 6502.
const LOOP_ZP: usize = 3;
/// Far beyond any real decoder, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 100_000_000;

/// The parameters of the templates in this folder.
#[derive(Serialize)]
struct Parameters {
    chip: Chip,
    pipeline: String,
    screens: usize,
    size: Size,
    requirements: String,
    prologue: String,
}

/// As [`search`](super::search), for a `decode` that writes to a name table. Cycles are those of a whole screen.
pub fn search(job: Job<'_>, search: &Search<'_>, port: Port) -> Result<Found, Error> {
    let (size, budget) = (screen_size(job.screens)?, vram::budget(job.access, search.budget));
    let own_ram = size.width + if port.chip == Chip::Nes { LOOP_ZP } else { 0 };
    let within = |budget| search::search(in_rows(job), &Search { budget, ..*search });
    let ram = budget.ram.map(|ram| ram.saturating_sub(own_ram));
    // If no decoder keeps to these for its slowest row, one may still do so over a whole screen.
    let rows =
        match within(Budget { ram, cycles: budget.cycles.map(|most| most / size.height as u64) }) {
            Err(Error::OverBudget { .. }) => within(Budget::default()),
            rows => rows,
        };
    let adapted = rows?.candidates.into_iter().map(|candidate| adapt(job, candidate, port));
    let mut candidates = adapted.collect::<Result<Vec<_>, _>>()?;
    candidates.sort_by_key(|one| (one.bytes.total(), one.cycles.worst));

    let excess = |one: &Candidate| budget.excess(one.cycles.worst, one.ram + one.zp);
    let nearest = (0..candidates.len()).min_by_key(|&at| excess(&candidates[at]));
    let chosen = nearest.ok_or(Error::Empty)?;
    let Candidate { plan, bytes, ram, zp, cycles, .. } = &candidates[chosen];
    let (bytes, ram, cycles) = (bytes.total(), ram + zp, cycles.worst);
    if !budget.allows(cycles, ram) {
        return Err(Error::OverBudget { pipeline: plan.to_string(), cycles, ram, bytes });
    }
    Ok(Found { candidates, chosen })
}

/// As [`pack`](super::pack), for a plan that [`search`] found.
pub fn pack(job: Job<'_>, plan: &Plan, port: Port) -> Result<Candidate, Error> {
    adapt(job, candidate::pack(in_rows(job), plan)?, port)
}

/// As [`rerun`](super::rerun).
pub fn rerun(job: Job<'_>, plan: &Plan, port: Port, image: &Image) -> Result<u64, Error> {
    let calls = run_all(job.screens, image, port, &plan.to_string())?;
    Ok(calls.iter().map(|call| call.cycles).max().unwrap_or(0))
}

fn run_all(
    screens: &[Grid],
    image: &Image,
    port: Port,
    pipeline: &str,
) -> Result<Vec<Call>, Error> {
    let mut emulator = Emulator::new(image);
    let calls = screens.iter().enumerate().map(|(screen, cells)| {
        let call = run(&mut emulator, image, port, (screen, screens.len()), cells);
        call.map_err(|fault| Error::Proof { pipeline: pipeline.into(), screen, fault })
    });
    calls.collect()
}

pub(super) fn in_rows(job: Job<'_>) -> Job<'_> {
    Job { access: Access::Rows, placement: None, ..job }
}

/// Puts the loop round a candidate that streams `job`'s screens by rows, and proves the whole.
fn adapt(job: Job<'_>, mut rows: Candidate, port: Port) -> Result<Candidate, Error> {
    let pipeline = rows.plan.to_string();
    let decoder = decoder(job.screens, &rows, port)?;
    let program = decoder.program()?;
    let total = program.sizes().total();
    let trial = Placement { org: 0x4000, ram: 0x200, zp: 0 };
    let image = program
        .link(&job.placement.unwrap_or(trial))
        .map_err(|cause| Error::DoesNotFit { pipeline: pipeline.clone(), bytes: total, cause })?;

    let mut stack = 0;
    for (cost, call) in rows.screens.iter_mut().zip(run_all(job.screens, &image, port, &pipeline)?)
    {
        (cost.cycles, stack) = (call.cycles, stack.max(call.stack));
    }
    let each = rows.screens.iter().map(|cost| cost.cycles);
    let mean = each.clone().sum::<u64>() / job.screens.len() as u64;
    let cycles = Cycles { worst: each.max().unwrap_or(0), mean };
    let bytes = Sizes { code: rows.bytes.code + total - rows.bytes.total(), ..rows.bytes };
    Ok(Candidate { decoder, bytes, ram: image.ram, zp: image.zp, stack, cycles, ..rows })
}

fn screen_size(screens: &[Grid]) -> Result<Size, Error> {
    let first = screens.first().ok_or(Error::Empty)?.size();
    let misfit = |size: &Size| *size != first || size.width.max(size.height) > SIDE;
    screens
        .iter()
        .map(Grid::size)
        .find(misfit)
        .map_or(Ok(first), |size| Err(Error::NotANameTable(size)))
}

fn decoder(screens: &[Grid], rows: &Candidate, port: Port) -> Result<Decoder, Error> {
    let parameters = Parameters {
        chip: port.chip,
        pipeline: rows.plan.to_string(),
        screens: screens.len(),
        size: screen_size(screens)?,
        requirements: vram::requirements(port),
        prologue: vram::prologue(port, false),
    };
    let cpu = port.cpu();
    let code = if cpu == Cpu::Mos6502 { include_str!("6502.asm") } else { include_str!("z80.asm") };
    let mut body = Module::render(cpu, code, &parameters)?;
    body.append(&rows.decoder.body);
    let contract = Module::render(cpu, include_str!("contract.asm"), &parameters)?;
    Ok(Decoder { contract, body, ..rows.decoder.clone() })
}

fn run(
    emulator: &mut Emulator,
    image: &Image,
    port: Port,
    (number, count): (usize, usize),
    screen: &Grid,
) -> Result<Call, String> {
    let cell_bytes = if port.chip == Chip::Sms { 2 } else { 1 };
    let corner = 0x2000 + (SIDE + SIDE - screen.width()) * cell_bytes;
    let mut wanted = vram::memory(port);
    for (at, &cell) in screen.cells().iter().enumerate() {
        let place = at / screen.width() * SIDE + at % screen.width();
        wanted.load(corner + place * cell_bytes, &[cell, 0][..cell_bytes]);
    }
    emulator.scramble_variables(image);
    let (convention, number, corner) =
        (Convention::new(image.cpu, count), number as u16, corner as u16);
    let arguments = convention.pass(emulator, image, Some(number), Some(corner));
    vram::run(vram::memory(port), emulator, (image.placement.org, arguments, CYCLE_LIMIT), &wanted)
}

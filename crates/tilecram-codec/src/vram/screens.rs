//! Screens straight to a name table.
//!
//! A decoder that streams by rows keeps only a few rows in work RAM. A short loop round it sends each row to the port.

use serde::Serialize;
use tilecram_asm::{Arguments, Call, Cpu, Image, Machine, Placement, Program, Sizes, render};
use tilecram_assets::{Grid, Size};

use super::{Chip, Port};
use crate::Budget;
use crate::map::{self, Candidate, Cycles, Decoder, Delivery, Found, Job, Plan, Search};

/// Cells in a row of a name table, on all three consoles. None has more rows than that.
const SIDE: usize = 32;
/// The loop's own variables on the 6502.
const LOOP_ZP: usize = 3;
/// Far beyond any real decoder, so that only a runaway reaches it.
const CYCLE_LIMIT: u64 = 100_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ScreensError {
    #[error(
        "a screen is {0}, and those for a name table must all be one size, of at most {SIDE}x{SIDE}; \
         cut the maps up with --screen"
    )]
    Size(Size),
    #[error(transparent)]
    Map(#[from] map::Error),
}

/// The parameters of the `screens` templates.
#[derive(Serialize)]
struct Parameters {
    port: Port,
    pipeline: String,
    screens: usize,
    size: Size,
    terms: String,
    opening: String,
}

/// As [`map::search`], for a `decode` that writes to a name table. Cycles are those of a whole screen.
pub fn search(job: Job<'_>, search: &Search<'_>, port: Port) -> Result<Found, ScreensError> {
    let (size, budget) = (screen_size(job.screens)?, port.budget(search.budget));
    let own_ram = size.width + if port == Port::Nes { LOOP_ZP } else { 0 };
    let within = |budget| map::search(by_rows(job), &Search { budget, ..*search });
    let ram = budget.ram.map(|ram| ram.saturating_sub(own_ram));
    // If no decoder keeps to these for its slowest row, one may still do so over a whole screen.
    let rows =
        match within(Budget { ram, cycles: budget.cycles.map(|most| most / size.height as u64) }) {
            Err(map::Error::OverBudget { .. }) => within(Budget::default()),
            rows => rows,
        };
    let adapted = rows?.candidates.into_iter().map(|candidate| adapt(job, candidate, port));
    let mut candidates = adapted.collect::<Result<Vec<_>, _>>()?;
    candidates.sort_by_key(|one| (one.bytes.total(), one.cycles.worst));

    let excess = |one: &Candidate| budget.excess(one.cycles.worst, one.ram + one.zp);
    let nearest = (0..candidates.len()).min_by_key(|&at| excess(&candidates[at]));
    let chosen = nearest.ok_or(map::Error::Empty)?;
    let Candidate { plan, bytes, ram, zp, cycles, .. } = &candidates[chosen];
    let (bytes, ram, cycles) = (bytes.total(), ram + zp, cycles.worst);
    if !budget.allows(cycles, ram) {
        return Err(
            map::Error::OverBudget { pipeline: plan.to_string(), cycles, ram, bytes }.into()
        );
    }
    Ok(Found { candidates, chosen })
}

/// As [`map::pack`], for a plan that [`search`] found.
pub fn pack(job: Job<'_>, plan: &Plan, port: Port) -> Result<Candidate, ScreensError> {
    adapt(job, map::pack(by_rows(job), plan)?, port)
}

/// As [`map::rerun`].
pub fn rerun(job: Job<'_>, plan: &Plan, port: Port, image: &Image) -> Result<u64, ScreensError> {
    let calls = run_all(job.screens, image, port, &plan.to_string())?;
    Ok(calls.iter().map(|call| call.cycles).max().unwrap_or(0))
}

fn run_all(
    screens: &[Grid],
    image: &Image,
    port: Port,
    pipeline: &str,
) -> Result<Vec<Call>, map::Error> {
    let mut machine = Machine::new(image);
    Chip::connect(port, &mut machine);
    let calls = screens.iter().enumerate().map(|(screen, cells)| {
        let call = run(&mut machine, image, port, screen, cells);
        call.map_err(|fault| map::Error::Proof { pipeline: pipeline.into(), screen, fault })
    });
    calls.collect()
}

fn by_rows(job: Job<'_>) -> Job<'_> {
    Job { delivery: Delivery::Rows, placement: None, ..job }
}

/// Puts the loop round a candidate that streams `job`'s screens by rows, and proves the whole.
fn adapt(job: Job<'_>, mut rows: Candidate, port: Port) -> Result<Candidate, ScreensError> {
    let pipeline = rows.plan.to_string();
    let decoder = decoder(job.screens, &rows, port)?;
    let program = Program::parse(port.cpu(), &decoder.source()).map_err(map::Error::from)?;
    let total = program.sizes().total();
    let trial = Placement { org: 0x4000, ram: 0x200, zp: 0 };
    let image = program.link(&job.placement.unwrap_or(trial)).map_err(|cause| {
        map::Error::DoesNotFit { pipeline: pipeline.clone(), bytes: total, cause }
    })?;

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

fn screen_size(screens: &[Grid]) -> Result<Size, ScreensError> {
    let first = screens.first().ok_or(map::Error::Empty)?.size();
    let misfit = |size: &Size| *size != first || size.width.max(size.height) > SIDE;
    screens
        .iter()
        .map(Grid::size)
        .find(misfit)
        .map_or(Ok(first), |size| Err(ScreensError::Size(size)))
}

fn decoder(screens: &[Grid], rows: &Candidate, port: Port) -> Result<Decoder, ScreensError> {
    let parameters = Parameters {
        port,
        pipeline: rows.plan.to_string(),
        screens: screens.len(),
        size: screen_size(screens)?,
        terms: port.terms(),
        opening: port.opening(false),
    };
    let filled = |template| render(template, &parameters).map_err(map::Error::from);
    let code = filled(match port.cpu() {
        Cpu::Mos6502 => include_str!("screens-6502.asm"),
        _ => include_str!("screens-z80.asm"),
    })?;
    let contract = filled(include_str!("screens-contract.asm"))?;
    Ok(Decoder { contract, body: code + &rows.decoder.body, ..rows.decoder.clone() })
}

fn run(
    machine: &mut Machine,
    image: &Image,
    port: Port,
    number: usize,
    screen: &Grid,
) -> Result<Call, String> {
    let cell_bytes = if port == Port::Sms { 2 } else { 1 };
    let corner = 0x2000 + (SIDE + SIDE - screen.width()) * cell_bytes;
    let mut wanted = Chip::new(port);
    for (at, &cell) in screen.cells().iter().enumerate() {
        let place = at / screen.width() * SIDE + at % screen.width();
        wanted.load(corner + place * cell_bytes, &[cell, 0][..cell_bytes]);
    }
    machine.scramble_variables(image);
    let (corner, [low, high]) = (corner as u16, (number as u16).to_le_bytes());
    if port == Port::Nes {
        machine.write(image.destination_word(), &corner.to_le_bytes());
    }
    let (a, x, hl, de) = (Some(low), Some(high), Some(number as u16), Some(corner));
    let arguments = Arguments { a, x, hl, de, ..Arguments::default() };
    Chip::new(port).run(machine, (image.placement.org, arguments, CYCLE_LIMIT), &wanted)
}

//! Runs every row, column and cell that a game can ask for, and finds the slowest step.
//!
//! A strip's time depends only on where it lies in the level, so the view visits every position and reads one strip each
//! way. The slowest row, the slowest column and the slowest move together bound a step on any path.

use rayon::prelude::*;
use serde::Serialize;
use tilecram_asm::{Call, Image};
use tilecram_assets::{Grid, Size};

use super::driver::Driver;
use super::{cache, changes};
use crate::map::{Error, Plan};
use crate::{Cycles, View};

/// The rows of positions that one thread visits after a jump.
const BAND: usize = 16;

/// The most cycles that each routine takes. That of `move` is for a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Calls {
    #[serde(rename = "move")]
    pub step: u64,
    pub row: u64,
    pub column: u64,
    pub cell: u64,
}

#[derive(Default)]
pub struct Timing {
    pub calls: Calls,
    /// Each level's slowest step, with a row and a column.
    pub steps: Vec<u64>,
    pub stack: usize,
    /// Over all positions.
    total: u64,
    positions: u64,
}

impl Calls {
    fn with(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            step: join(self.step, other.step),
            row: join(self.row, other.row),
            column: join(self.column, other.column),
            cell: join(self.cell, other.cell),
        }
    }

    fn sum(self) -> u64 {
        self.step + self.row + self.column
    }
}

impl Timing {
    pub fn cycles(&self) -> Cycles {
        let worst = self.steps.iter().copied().max().unwrap_or(0);
        Cycles { worst, mean: self.total / self.positions.max(1) }
    }

    fn add(&mut self, other: &Self) {
        self.calls = self.calls.with(other.calls, u64::max);
        self.stack = self.stack.max(other.stack);
        (self.total, self.positions) = (self.total + other.total, self.positions + other.positions);
    }
}

pub fn prove(levels: &[Grid], view: View, plan: &Plan, image: &Image) -> Result<Timing, Error> {
    let (driver, mut timing) = (driver(view, plan, image)?, Timing::default());
    let mut changing = driver.clone();
    changes::prove(&mut changing, &levels[0], view).map_err(failure(plan, 0))?;
    let extra = changes::extra_cycles(&mut changing, &levels[0], view).map_err(failure(plan, 0))?;
    for (number, level) in levels.iter().enumerate() {
        let proved = prove_level(&driver, (number, level), view.size, plan)
            .map_err(failure(plan, number))?;
        let calls = proved.calls.with(extra, |own, extra| own + extra);
        timing.steps.push(calls.sum());
        timing.add(&Timing { calls, stack: proved.stack.max(changing.stack), ..proved });
    }
    Ok(timing)
}

/// The cycles of a row and a column at a few places: cheap to find, and never above the true worst.
pub fn sample_cycles(
    levels: &[Grid],
    view: View,
    plan: &Plan,
    image: &Image,
) -> Result<u64, Error> {
    let (number, level) =
        levels.iter().enumerate().max_by_key(|(_, level)| level.height()).ok_or(Error::Empty)?;
    let sample = |mut driver: Driver| {
        let extra = changes::extra_cycles(&mut driver, &levels[0], view)?;
        let (last, mut calls) = (last_corner(level, view.size), Calls::default());
        driver.open(number)?;
        for back in 0..16 {
            driver.move_to((last.0.saturating_sub(back), last.1.saturating_sub(back)))?;
            let row = driver.row(view.size.height - 1)?.1.cycles;
            let column = driver.column(0)?.1.cycles;
            calls = calls.with(Calls { row, column, ..Calls::default() }, u64::max);
        }
        Ok(calls.sum() + extra.sum())
    };
    sample(driver(view, plan, image)?).map_err(failure(plan, number))
}

/// About what the slowest step takes with a cache, if chunks unpacked in no time.
pub fn cycles_besides_chunks(
    levels: &[Grid],
    view: View,
    plan: &Plan,
    image: &Image,
) -> Result<u64, Error> {
    let largest = levels
        .iter()
        .enumerate()
        .max_by_key(|(_, level)| level.cells().len())
        .ok_or(Error::Empty)?;
    let moving = |mut driver: Driver| {
        driver.stub("unpack_decode")?;
        let layout = plan.scroll.as_ref().ok_or("there is no layout")?;
        cache::slowest_step(&mut driver, largest, view.size, layout)
    };
    let moving = moving(driver(view, plan, image)?).map_err(failure(plan, largest.0))?;
    // The sample is a lower bound, and the slowest strips take a little more.
    let strips = sample_cycles(levels, view, plan, image)?;
    Ok(moving + strips + strips / 16)
}

fn driver<'a>(view: View, plan: &Plan, image: &'a Image) -> Result<Driver<'a>, Error> {
    let cells = view.size.width.max(view.size.height);
    let no_room =
        || Error::NoRoomForScreen { pipeline: plan.to_string(), bytes: image.bytes.len(), cells };
    Driver::new(image, view.size).ok_or_else(no_room)
}

fn failure(plan: &Plan, screen: usize) -> impl Fn(String) -> Error {
    move |fault| Error::Proof { pipeline: plan.to_string(), screen, fault }
}

/// The furthest that the view's top-left cell can go.
pub fn last_corner(level: &Grid, view: Size) -> (usize, usize) {
    (level.width() - view.width, level.height() - view.height)
}

fn prove_level(
    driver: &Driver,
    (number, level): (usize, &Grid),
    view: Size,
    plan: &Plan,
) -> Result<Timing, String> {
    let last = last_corner(level, view);
    let band = |top: usize| {
        let mut walk = Walk { driver: driver.clone(), level, view, timing: Timing::default() };
        walk.driver.open(number)?;
        walk.driver.move_to((0, top))?;
        for y in top..(top + BAND).min(last.1 + 1) {
            // To and fro, so that every move is a step.
            (0..=last.0)
                .try_for_each(|x| walk.visit(if y % 2 == 0 { x } else { last.0 - x }, y))?;
        }
        Ok::<_, String>(Timing { stack: walk.driver.stack, ..walk.timing })
    };
    let mut timing = Timing::default();
    for band in Vec::from_par_iter((0..last.1 + 1).into_par_iter().step_by(BAND).map(band)) {
        timing.add(&band?);
    }
    if let Some(layout) = plan.scroll.as_ref().filter(|layout| layout.cache.is_some()) {
        let mut driver = driver.clone();
        let bound = cache::slowest_step(&mut driver, (number, level), view, layout)?;
        if timing.calls.step > bound {
            return Err(format!(
                "a step took {} cycles, and its bound is {bound}",
                timing.calls.step
            ));
        }
        timing.calls.step = bound;
    }
    Ok(timing)
}

struct Walk<'a> {
    driver: Driver<'a>,
    level: &'a Grid,
    view: Size,
    timing: Timing,
}

impl Walk<'_> {
    /// Reads what starts at this corner. At the level's right and bottom, that is all that no other corner reaches.
    fn visit(&mut self, x: usize, y: usize) -> Result<(), String> {
        let (level, view, last) = (self.level, self.view, last_corner(self.level, self.view));
        let columns = if x == last.0 { view.width } else { 1 };
        let rows = if y == last.1 { view.height } else { 1 };
        let wrong = |what: String| format!("{what} of the view at {x},{y} is wrong");
        let mut calls = Calls { step: self.driver.move_to((x, y))?.cycles, ..Calls::default() };
        for row in 0..rows {
            let (cells, Call { cycles, .. }) = self.driver.row(row)?;
            if cells != &level.cells()[(y + row) * level.width() + x..][..view.width] {
                return Err(wrong(format!("row {row}")));
            }
            calls.row = calls.row.max(cycles);
        }
        for column in 0..columns {
            let (cells, Call { cycles, .. }) = self.driver.column(column)?;
            if cells.iter().zip(y..).any(|(&cell, y)| cell != level[(x + column, y)]) {
                return Err(wrong(format!("column {column}")));
            }
            calls.column = calls.column.max(cycles);
        }
        // A cache that had fallen behind would show at the far corner.
        for at in Size::new(columns, rows).positions().chain([(view.width - 1, view.height - 1)]) {
            let call = self.driver.cell(at)?;
            if call.registers.a != level[(x + at.0, y + at.1)] {
                return Err(wrong(format!("cell {at:?}")));
            }
            calls.cell = calls.cell.max(call.cycles);
        }
        self.timing.add(&Timing { calls, total: calls.sum(), positions: 1, ..Timing::default() });
        Ok(())
    }
}

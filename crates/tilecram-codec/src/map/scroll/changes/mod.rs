//! A short list in RAM of cells that the game has changed, which `row`, `column` and `cell` lay over what they read.
//!
//! An entry is the cell's x and y in the level, as words, and then its new value.

use serde::Serialize;
use tilecram_asm::{Cpu, Error, Module};
use tilecram_assets::Grid;

use super::driver::Driver;
use super::prove::{Calls, last_corner};
use crate::{View, templates};

const ENTRY_BYTES: usize = 5;

#[derive(Serialize)]
struct Parameters {
    changes: usize,
}

pub fn module(cpu: Cpu, view: View) -> Result<Module, Error> {
    Module::parse(cpu, &templates!(shared).render(cpu, Parameters { changes: view.changes })?)
}

/// Fills the list in the first level, and reads it back.
pub fn prove(driver: &mut Driver, level: &Grid, view: View) -> Result<(), String> {
    if view.changes == 0 {
        return Ok(());
    }
    let (corner, size) = (last_corner(level, view.size), view.size);
    driver.open(0)?;
    driver.move_to(corner)?;
    let mut wanted = level.crop(corner.0, corner.1, size);
    for (turn, at) in size.positions().take(view.changes + 1).enumerate() {
        // The second change of a cell must take the place of the first.
        for cell in [turn as u8, !wanted[at]] {
            let is_kept = turn < view.changes;
            if driver.change(at, cell)?.registers.a != u8::from(is_kept) {
                return Err(format!("change {turn} gave the wrong answer"));
            }
            wanted[at] = if is_kept { cell } else { wanted[at] };
        }
    }
    for (x, y) in size.positions().take(view.changes + 2) {
        let (row, column) = (driver.row(y)?.0[x], driver.column(x)?.0[y]);
        if [row, column, driver.cell((x, y))?.registers.a] != [wanted[(x, y)]; 3] {
            return Err(format!("the change at {x},{y} is not read back"));
        }
    }
    Ok(())
}

/// The most that a full list adds to each routine.
pub fn extra_cycles(driver: &mut Driver, level: &Grid, view: View) -> Result<Calls, String> {
    if view.changes == 0 {
        return Ok(Calls::default());
    }
    let (corner, size) = (last_corner(level, view.size), view.size);
    let time = |driver: &mut Driver| {
        Ok::<_, String>([driver.row(0)?.1, driver.column(0)?.1, driver.cell((0, 0))?])
    };
    driver.open(0)?;
    driver.move_to(corner)?;
    let unchanged = time(driver)?;

    // Each entry is slowest when it is in the strip, so all are made so. On the 6502, `cell` is slowest when it has to
    // pass over them all, and each differs only in the last byte that it compares.
    let (count, full) = match driver.image.cpu {
        Cpu::Mos6502 => ("changes_end", ENTRY_BYTES * view.changes),
        _ => ("change_count", view.changes),
    };
    driver.write(count, 0, &[full as u8])?;
    let mut extra = [0; 3];
    for below in [0, 1, size.height] {
        let [x, y] = [corner.0, corner.1 + below].map(|it| (it as u16).to_le_bytes());
        driver.write("changes", 0, &[x[0], x[1], y[0], y[1], 0].repeat(view.changes))?;
        for ((extra, call), before) in extra.iter_mut().zip(time(driver)?).zip(unchanged) {
            *extra = call.cycles.saturating_sub(before.elapsed).max(*extra);
        }
    }
    let [row, column, cell] = extra;
    Ok(Calls { step: 0, row, column, cell })
}

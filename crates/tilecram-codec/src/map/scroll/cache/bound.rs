//! The most cycles that `move` takes for a step, on any path.
//!
//! A step looks over each line of slots, which takes a time that depends on x alone and then on y alone, and fills some
//! slots, each in a time that depends on its chunk alone. The emulator times those parts, and they are added up for every
//! position and direction.

use tilecram_asm::Arguments;
use tilecram_assets::{Grid, Size};

use super::Cache;
use crate::map::scroll::driver::Driver;
use crate::map::scroll::layout::{Layout, Pair, sides};
use crate::map::scroll::prove::last_corner;

/// A step along one axis.
struct Step {
    from: usize,
    to: usize,
    /// Of looking over the lines.
    cycles: u64,
    /// Each line that moves on, with the chunk that comes into it.
    entering: Vec<(usize, usize)>,
}

pub fn slowest_step(
    driver: &mut Driver,
    (number, level): (usize, &Grid),
    view: Size,
    layout: &Layout,
) -> Result<u64, String> {
    let cache = layout.cache.ok_or("there is no cache")?;
    let (chunks, last) = (cache.chunks(layout.reduced(level.size())), last_corner(level, view));
    let firsts: Pair<Vec<_>> = [(0, last.0), (1, last.1)].map(|(axis, last)| {
        (0..=last).map(|at| cache.firsts(layout, view, axis, at, chunks)).collect()
    });
    driver.open(number)?;
    let fills = time_fills(driver, cache, chunks)?;
    driver.stub("fill")?;
    driver.move_to((0, 0))?;
    let steps =
        [time_steps(driver, cache, 0, &firsts[0])?, time_steps(driver, cache, 1, &firsts[1])?];
    driver.stub("follow_x")?;
    driver.stub("follow_y")?;
    let own = driver.call("move", Arguments::default())?.cycles;

    // The chunk that a slot holds along `axis`, when it is in `line` and the view is at `at`.
    let held = |axis: usize, at: usize, line: usize, slot: usize| {
        let (first, count) = (firsts[axis][at][line], cache.slots[axis]);
        first + (slot + count - first % count) % count
    };
    // The rows move on while the columns still hold what they did. Then the columns move on.
    let cycles = |across: &Step, down: &Step| {
        let rows = across
            .entering
            .iter()
            .map(|&(row, x)| (x, held(1, down.from, x % cache.slots[0], row)));
        let columns = down
            .entering
            .iter()
            .map(|&(column, y)| (held(0, across.to, y % cache.slots[1], column), y));
        across.cycles + down.cycles + rows.chain(columns).map(|chunk| fills[chunk]).sum::<u64>()
    };
    let all =
        steps[0].iter().flat_map(|across| steps[1].iter().map(move |down| cycles(across, down)));
    Ok(own + all.max().unwrap_or(0))
}

/// For each chunk, and for each slot that is beyond a small level.
fn time_fills(driver: &mut Driver, cache: Cache, chunks: Size) -> Result<Grid<u64>, String> {
    let [width, height] = [0, 1].map(|axis| sides(chunks)[axis].max(cache.slots[axis]));
    let mut fills = Grid::filled(Size::new(width, height), 0);
    for (x, y) in fills.size().positions() {
        let (column, row) = (x % cache.slots[0], y % cache.slots[1]);
        driver.write("firsts_x", row, &[x as u8])?;
        driver.write("firsts_y", column, &[y as u8])?;
        let (column, row) = (column as u8, row as u8);
        let bc = Some(u16::from_be_bytes([row, column]));
        let slot = Arguments { bc, x: Some(column), y: Some(row), ..Arguments::default() };
        fills[(x, y)] = driver.call("fill", slot)?.cycles;
    }
    Ok(fills)
}

/// Goes to the level's far edge and back, and stands still at each place too.
fn time_steps(
    driver: &mut Driver,
    cache: Cache,
    axis: usize,
    firsts: &[Vec<usize>],
) -> Result<Vec<Step>, String> {
    let (mut steps, mut from) = (Vec::new(), 0);
    let there = (0..firsts.len()).flat_map(|at| [at, at]);
    for to in there.chain((0..firsts.len()).rev()) {
        driver.write(["x", "y"][axis], 0, &(to as u16).to_le_bytes())?;
        let cycles = driver.call(["follow_x", "follow_y"][axis], Arguments::default())?.cycles;
        let lines =
            firsts[from].iter().zip(&firsts[to]).enumerate().filter(|(_, (old, new))| old != new);
        let entering = lines.map(|(line, (&old, &new))| {
            (line, if new < old { new } else { old + cache.slots[axis] })
        });
        steps.push(Step { from, to, cycles, entering: entering.collect() });
        from = to;
    }
    Ok(steps)
}

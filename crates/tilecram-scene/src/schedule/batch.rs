//! Fills one frame with runs: the writes that are due, each with whichever neighbours can come along.

use rustc_hash::FxHashSet;

use super::forecast::Forecast;
use super::queues::Queues;
use super::{FrameRuns, Run, RunKind};
use crate::console::{BANK_ADDRESSES, MAPS_ADDRESS};
use crate::plan::{Change, Write};

const LONGEST_RUN: usize = 31;
/// Writing this many cells again costs no more than stepping over them.
const WIDEST_GAP: usize = 2;
/// A seek and a run's first byte.
const RUN_BYTES: usize = 3;
const DMA_BYTES: usize = 3;

/// From the fewest bytes to the least time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strategy {
    /// Runs take in any write that may be made.
    Greedy,
    /// Runs take in only writes that are due.
    Due,
    /// From the top of the screen down, ahead of the LCD.
    Race,
    RaceWithDma,
}

/// What a frame has to spend.
#[derive(Clone, Copy)]
pub struct FrameBudget<'a> {
    /// Nothing while the LCD is off.
    pub time: Option<(usize, Forecast<'a>)>,
    pub cycles: u32,
    pub bytes: usize,
    /// What unpacking a byte is taken to cost.
    pub cycles_per_byte: u32,
    /// The game's interrupts wait until this frame's own changes have been written.
    pub defers_interrupts: bool,
}

impl FrameBudget<'_> {
    pub fn with_interrupts_deferred(mut self) -> Self {
        if let Some((_, forecast)) = &mut self.time {
            self.cycles = self.cycles.saturating_sub(forecast.defer_interrupts());
        }
        Self { defers_interrupts: true, ..self }
    }
}

pub struct Batch<'a> {
    queues: &'a Queues<'a>,
    due: &'a FxHashSet<usize>,
    strategy: Strategy,
    budget: FrameBudget<'a>,
    taken: FxHashSet<usize>,
    pub runs: FrameRuns,
    pub made: Vec<usize>,
    /// Writes that are seen before they are made.
    pub late: usize,
    /// Writes that are due, and left for the next frame.
    pub left: usize,
}

impl<'a> Batch<'a> {
    pub fn new(
        queues: &'a Queues<'a>,
        due: &'a FxHashSet<usize>,
        budget: FrameBudget<'a>,
        strategy: Strategy,
    ) -> Self {
        let (taken, runs, made) = Default::default();
        let mut batch = Self { queues, due, strategy, budget, taken, runs, made, late: 0, left: 0 };
        let mut order = Vec::from_iter(due.iter().map(|&number| &queues.writes[number]));
        order.sort_by_key(|write| (batch.urgency(write), write.change.address()));
        let mut has_room = true;
        for write in order {
            let start = write.change.address();
            if !batch.taken.contains(&start) {
                has_room = has_room && batch.add_run(write);
                if budget.defers_interrupts && Some(write.frame) <= batch.frame() {
                    batch.runs.urgent = batch.runs.runs.len();
                }
            }
            if !batch.taken.contains(&start) {
                batch.left += 1;
                batch.late += usize::from(Some(write.frame) <= batch.frame());
            }
        }
        batch
    }

    fn frame(&self) -> Option<usize> {
        self.budget.time.map(|(frame, _)| frame)
    }

    fn urgency(&self, write: &Write) -> (usize, u8) {
        match self.frame() {
            None => (0, 0),
            Some(now) if write.frame > now && self.strategy == Strategy::Greedy => (now + 1, 0),
            Some(now) if write.frame == now && self.strategy >= Strategy::Race => (now, write.line),
            Some(_) => (write.frame, 0),
        }
    }

    /// The write at an address, if it may join a run for `seed`.
    fn neighbour(&self, address: usize, seed: &Write) -> Option<usize> {
        let number = self.queues.ready(address, self.frame())?;
        let may_join = match self.strategy {
            Strategy::Greedy => true,
            _ => {
                self.due.contains(&number)
                    && self.urgency(&self.queues.writes[number]) <= self.urgency(seed)
            }
        };
        may_join.then_some(number)
    }

    /// The addresses of the longest run through `seed`, and how many of them are written for their own sake.
    fn span(&self, seed: &Write, kind: RunKind) -> (Vec<usize>, usize) {
        let start = seed.change.address();
        let area =
            |address: usize| (address / BANK_ADDRESSES, address % BANK_ADDRESSES < MAPS_ADDRESS);
        let widest_gap = if kind.unit() == 1 { WIDEST_GAP } else { 0 };
        let (mut addresses, mut count) = (vec![start], 1);
        for step in [-(kind.stride() as isize), kind.stride() as isize] {
            addresses.reverse();
            let (mut next, mut gap) = (start, Vec::new());
            while let Some(address) = next.checked_add_signed(step)
                && area(address) == area(start)
                && !self.taken.contains(&address)
                && !self.queues.is_the_games(address)
                && gap.len() <= widest_gap
                && addresses.len() + gap.len() < LONGEST_RUN
            {
                gap.push(address);
                if self.neighbour(address, seed).is_some() {
                    addresses.append(&mut gap);
                    count += 1;
                }
                next = address;
            }
        }
        (addresses, count)
    }

    /// Returns whether there was room for all of it.
    fn add_run(&mut self, seed: &Write) -> bool {
        let kinds: &[RunKind] = match seed.change {
            Change::Cell(..) => &[RunKind::Column, RunKind::Row],
            Change::Tile(..) if self.strategy == Strategy::RaceWithDma => &[RunKind::TilesByDma],
            Change::Tile(..) => &[RunKind::Tiles],
        };
        let spans = kinds.iter().map(|&kind| (kind, self.span(seed, kind)));
        let (kind, (addresses, _)) = spans.max_by_key(|(_, (_, count))| *count).expect("a kind");
        let mut run = Run { kind, address: addresses[0], bytes: Vec::new() };
        for &address in &addresses {
            if !self.spend(kind, run.bytes.is_empty()) {
                break;
            }
            let number = self.neighbour(address, seed);
            match number.map(|number| self.queues.writes[number].change) {
                Some(Change::Tile(_, tile)) => run.bytes.extend(tile.bytes()),
                Some(Change::Cell(_, value)) => run.bytes.push(value),
                None => run.bytes.push(self.queues.held[address]),
            }
            number.into_iter().for_each(|number| self.record(number));
        }
        let is_whole = run.bytes.len() == addresses.len() * kind.unit();
        self.runs.runs.extend((!run.bytes.is_empty()).then_some(run));
        is_whole
    }

    fn record(&mut self, number: usize) {
        let write = &self.queues.writes[number];
        self.taken.insert(write.change.address());
        self.made.push(number);
        if let Some((frame, forecast)) = self.budget.time {
            self.late +=
                usize::from(write.frame == frame && forecast.now > forecast.deadline(write.line));
        }
    }

    /// Pays for one more cell or tile, if the frame can.
    fn spend(&mut self, kind: RunKind, is_first: bool) -> bool {
        let (each, opening) = match kind {
            RunKind::TilesByDma => (0, RUN_BYTES + DMA_BYTES),
            _ => (kind.unit(), RUN_BYTES),
        };
        let bytes = each + if is_first { opening } else { 0 };
        let mut budget = self.budget;
        budget.cycles = budget.cycles.saturating_sub(bytes as u32 * budget.cycles_per_byte);
        if let Some((_, forecast)) = &mut budget.time {
            if is_first {
                forecast.start_run(kind);
            }
            forecast.write(kind);
        }
        let is_in_time =
            |(_, forecast): (_, Forecast)| forecast.now + forecast.splits_left() <= budget.cycles;
        let fits = bytes <= budget.bytes && budget.time.is_none_or(is_in_time);
        if fits {
            self.budget = FrameBudget { bytes: budget.bytes - bytes, ..budget };
        }
        fits
    }
}

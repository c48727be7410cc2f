//! Fills one frame with runs: the writes that are due, each with whichever neighbours can come along.

use rustc_hash::FxHashSet;

use super::clock::Clock;
use super::queues::{BANK_ADDRESSES, MAPS_ADDRESS, Queues, address};
use super::{Run, Shape};
use crate::plan::{Change, Write};

const LONGEST_RUN: usize = 31;
/// Writing this many cells again costs no more than stepping over them.
const WIDEST_GAP: usize = 2;
/// A seek and a run's first byte.
const RUN_BYTES: usize = 3;
const DMA_BYTES: usize = 3;

/// From the fewest bytes to the least time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tactic {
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
pub struct Room<'a> {
    /// Nothing while the LCD is off.
    pub time: Option<(usize, Clock<'a>)>,
    pub cycles: u32,
    pub bytes: usize,
    /// What unpacking a byte is taken to cost.
    pub cycles_per_byte: u32,
}

pub struct Filling<'a> {
    queues: &'a Queues<'a>,
    due: &'a FxHashSet<usize>,
    tactic: Tactic,
    room: Room<'a>,
    taken: FxHashSet<usize>,
    pub runs: Vec<Run>,
    pub made: Vec<usize>,
    /// Writes that are seen before they are made.
    pub late: usize,
    /// Writes that are due, and left for the next frame.
    pub left: usize,
}

impl<'a> Filling<'a> {
    pub fn new(
        queues: &'a Queues<'a>,
        due: &'a FxHashSet<usize>,
        room: Room<'a>,
        tactic: Tactic,
    ) -> Self {
        let (taken, runs, made) = Default::default();
        let mut filling = Self { queues, due, tactic, room, taken, runs, made, late: 0, left: 0 };
        let mut order = Vec::from_iter(due.iter().map(|&number| &queues.writes[number]));
        order.sort_by_key(|write| (filling.urgency(write), address(write.change)));
        let mut has_room = true;
        for write in order {
            let start = address(write.change);
            if !filling.taken.contains(&start) {
                has_room = has_room && filling.add_run(write);
            }
            if !filling.taken.contains(&start) {
                filling.left += 1;
                filling.late += usize::from(Some(write.frame) <= filling.frame());
            }
        }
        filling
    }

    fn frame(&self) -> Option<usize> {
        self.room.time.map(|(frame, _)| frame)
    }

    fn urgency(&self, write: &Write) -> (usize, u8) {
        match self.frame() {
            None => (0, 0),
            Some(now) if write.frame > now && self.tactic == Tactic::Greedy => (now + 1, 0),
            Some(now) if write.frame == now && self.tactic >= Tactic::Race => (now, write.line),
            Some(_) => (write.frame, 0),
        }
    }

    /// The write at an address, if it may join a run for `seed`.
    fn companion(&self, address: usize, seed: &Write) -> Option<usize> {
        let number = self.queues.ready(address, self.frame())?;
        let is_welcome = match self.tactic {
            Tactic::Greedy => true,
            _ => {
                self.due.contains(&number)
                    && self.urgency(&self.queues.writes[number]) <= self.urgency(seed)
            }
        };
        is_welcome.then_some(number)
    }

    /// The addresses of the longest run through `seed`, and how many of them are written for their own sake.
    fn span(&self, seed: &Write, shape: Shape) -> (Vec<usize>, usize) {
        let start = address(seed.change);
        let area =
            |address: usize| (address / BANK_ADDRESSES, address % BANK_ADDRESSES < MAPS_ADDRESS);
        let widest_gap = if shape.unit() == 1 { WIDEST_GAP } else { 0 };
        let (mut addresses, mut count) = (vec![start], 1);
        for step in [-(shape.stride() as isize), shape.stride() as isize] {
            addresses.reverse();
            let (mut next, mut gap) = (start, Vec::new());
            while let Some(address) = next.checked_add_signed(step)
                && area(address) == area(start)
                && !self.taken.contains(&address)
                && gap.len() <= widest_gap
                && addresses.len() + gap.len() < LONGEST_RUN
            {
                gap.push(address);
                if self.companion(address, seed).is_some() {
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
        let shapes: &[Shape] = match seed.change {
            Change::Cell(..) => &[Shape::Column, Shape::Row],
            Change::Tile(..) if self.tactic == Tactic::RaceWithDma => &[Shape::TilesByDma],
            Change::Tile(..) => &[Shape::Tiles],
        };
        let spans = shapes.iter().map(|&shape| (shape, self.span(seed, shape)));
        let (shape, (addresses, _)) = spans.max_by_key(|(_, (_, count))| *count).expect("a shape");
        let mut run = Run { shape, address: addresses[0], bytes: Vec::new() };
        for &address in &addresses {
            if !self.spend(shape, run.bytes.is_empty()) {
                break;
            }
            let number = self.companion(address, seed);
            match number.map(|number| self.queues.writes[number].change) {
                Some(Change::Tile(_, tile)) => run.bytes.extend(tile.bytes()),
                Some(Change::Cell(_, value)) => run.bytes.push(value),
                None => run.bytes.push(self.queues.held[address]),
            }
            number.into_iter().for_each(|number| self.record(number));
        }
        let is_whole = run.bytes.len() == addresses.len() * shape.unit();
        self.runs.extend((!run.bytes.is_empty()).then_some(run));
        is_whole
    }

    fn record(&mut self, number: usize) {
        let write = &self.queues.writes[number];
        self.taken.insert(address(write.change));
        self.made.push(number);
        if let Some((frame, clock)) = self.room.time {
            self.late +=
                usize::from(write.frame == frame && clock.now > clock.deadline(write.line));
        }
    }

    /// Pays for one more cell or tile, if the frame can.
    fn spend(&mut self, shape: Shape, is_first: bool) -> bool {
        let (each, opening) = match shape {
            Shape::TilesByDma => (0, RUN_BYTES + DMA_BYTES),
            _ => (shape.unit(), RUN_BYTES),
        };
        let bytes = each + if is_first { opening } else { 0 };
        let mut room = self.room;
        room.cycles = room.cycles.saturating_sub(bytes as u32 * room.cycles_per_byte);
        if let Some((_, clock)) = &mut room.time {
            if is_first {
                clock.start_run(shape);
            }
            clock.write(shape);
        }
        let is_in_time = |(_, clock): (_, Clock)| clock.now + clock.splits_left() <= room.cycles;
        let fits = bytes <= room.bytes && room.time.is_none_or(is_in_time);
        if fits {
            self.room = Room { bytes: room.bytes - bytes, ..room };
        }
        fits
    }
}

//! Decides in which frame, and in what order, each write to video RAM is made.
//!
//! A write is due as late as leaves every frame room to spare. When it is made, it takes its neighbours along, since a
//! long run is cheaper than several short ones.

mod batch;
mod forecast;
mod queues;
mod smoothing;

use rustc_hash::FxHashSet;

use self::batch::{Batch, FrameBudget, Strategy};
pub use self::forecast::LATEST_CALL_LINES;
use self::forecast::{Forecast, usual_cycles};
use self::queues::{Queues, address};
use crate::buffer::Buffer;
use crate::console::Console;
use crate::lists::Lists;
use crate::plan::{Change, LcdState, Plan, Write};

/// A packet's flags, and the end of its runs.
const PACKET_BYTES: usize = 2;
/// Keeping track of the buffer, and returning.
const CLOSING_CYCLES: u32 = 260;
const CYCLES_PER_COPIED_BYTE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    Row,
    Column,
    Tiles,
    TilesByDma,
}

impl RunKind {
    /// The bytes in one cell or tile.
    pub fn unit(self) -> usize {
        if matches!(self, Self::Row | Self::Column) { 1 } else { 16 }
    }

    fn stride(self) -> usize {
        if self == Self::Column { 32 } else { self.unit() }
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub kind: RunKind,
    /// From the start of video RAM, counting through both banks.
    pub address: usize,
    pub bytes: Vec<u8>,
}

/// What the player may spend.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub console: Console,
    pub buffer: Buffer,
    /// From the start of VBlank.
    pub cycles: u32,
    /// What unpacking a byte is taken to cost.
    pub cycles_per_byte: u32,
    pub may_use_dma: bool,
}

pub struct Schedule {
    /// Packets for while the LCD is off.
    pub preloads: Vec<Vec<Run>>,
    pub frames: Vec<Vec<Run>>,
    /// The frames that may show a tile or cell before it is written.
    pub late_frames: Vec<usize>,
    /// For each write, its frame.
    pub made_in: Vec<Option<usize>>,
}

impl Schedule {
    pub fn new(plan: &Plan, lists: &[Lists], resources: Resources) -> Self {
        let mut queues = Queues::new(&plan.writes);
        let preloads = preloads(&mut queues, resources.buffer);
        let made_in =
            plan.writes.iter().map(|write| write.free_from.is_none().then_some(0)).collect();
        let mut schedule = Self { preloads, frames: Vec::new(), late_frames: Vec::new(), made_in };
        let frames = plan
            .states
            .iter()
            .flat_map(|state| state.frames.clone().map(move |frame| (frame, state)));
        let budgets: Vec<_> =
            frames.map(|(frame, state)| resources.budget(frame, state, &lists[frame])).collect();
        let comfortable = |budget: &FrameBudget| {
            budget.cycles.min(budget.bytes as u32 * 2 * budget.cycles_per_byte) / 2
        };
        let comfortable: Vec<_> = budgets.iter().map(comfortable).collect();
        let starts = smoothing::starts(&plan.writes, &comfortable, |write| {
            resources.usual_cycles(usual_kind(write))
        });

        let mut due = FxHashSet::default();
        for (frame, (budget, starts)) in budgets.into_iter().zip(starts).enumerate() {
            due.extend(starts);
            due.retain(|&number| {
                queues.ready(address(plan.writes[number].change), Some(frame)) == Some(number)
            });
            let Batch { runs, made, late, .. } = best_batch(&queues, &due, budget, resources);
            for number in made {
                queues.make(number);
                schedule.made_in[number] = Some(frame);
            }
            schedule.frames.push(runs);
            schedule.late_frames.extend((late > 0).then_some(frame));
        }
        schedule
    }
}

fn best_batch<'a>(
    queues: &'a Queues,
    due: &'a FxHashSet<usize>,
    budget: FrameBudget<'a>,
    resources: Resources,
) -> Batch<'a> {
    let mut best = Batch::new(queues, due, budget, Strategy::Greedy);
    let dma = resources.may_use_dma.then_some(Strategy::RaceWithDma);
    for strategy in [Strategy::Due, Strategy::Race].into_iter().chain(dma) {
        if best.late + best.left > 0 {
            let other = Batch::new(queues, due, budget, strategy);
            best = std::cmp::min_by_key(best, other, |batch| (batch.late, batch.left));
        }
    }
    best
}

/// Everything that goes where nothing has been shown yet is loaded at the start.
fn preloads(queues: &mut Queues, buffer: Buffer) -> Vec<Vec<Run>> {
    let bytes = buffer.largest_packet().min(512) - PACKET_BYTES;
    let budget = FrameBudget { time: None, cycles: 0, bytes, cycles_per_byte: 0 };
    let writes = queues.writes;
    let mut due: FxHashSet<_> =
        (0..writes.len()).filter(|&number| writes[number].free_from.is_none()).collect();
    let mut packets = Vec::new();
    while !due.is_empty() {
        let Batch { runs, made, .. } = Batch::new(queues, &due, budget, Strategy::Greedy);
        for number in made {
            queues.make(number);
            due.remove(&number);
        }
        packets.push(runs);
    }
    packets
}

impl Resources {
    fn budget<'a>(&self, frame: usize, state: &'a LcdState, lists: &Lists) -> FrameBudget<'a> {
        let Lists { registers, colours, sprites } = lists;
        let bytes =
            PACKET_BYTES + registers.bytes.len() + colours.bytes.len() + sprites.bytes.len();
        let overshoot = self.buffer.longest_copy() as u32 * CYCLES_PER_COPIED_BYTE;
        let after =
            sprites.cycles + bytes as u32 * self.cycles_per_byte + overshoot + CLOSING_CYCLES;
        FrameBudget {
            time: Some((
                frame,
                Forecast::new(state, self.console, registers.cycles + colours.cycles),
            )),
            cycles: self.cycles.saturating_sub(after),
            bytes: self.buffer.largest_packet().saturating_sub(bytes),
            cycles_per_byte: self.cycles_per_byte,
        }
    }

    /// Roughly what one cell or tile takes, unpacking included.
    pub fn usual_cycles(&self, kind: RunKind) -> u32 {
        usual_cycles(kind, self.console) + (kind.unit() as u32 + 1) * self.cycles_per_byte
    }

    /// What can go on [`Self::usual_cycles`] in frame after frame.
    pub fn sustainable_cycles(&self) -> u32 {
        let fitting = self.buffer.largest_packet() as u32 * 2 * self.cycles_per_byte;
        self.cycles.min(fitting) * 2 / 3
    }
}

fn usual_kind(write: &Write) -> RunKind {
    if matches!(write.change, Change::Tile(..)) { RunKind::Tiles } else { RunKind::Row }
}

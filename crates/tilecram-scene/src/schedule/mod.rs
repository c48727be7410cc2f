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
use self::forecast::{Forecast, usual_cycles};
use self::queues::Queues;
use crate::buffer::Buffer;
use crate::console::Console;
use crate::lists::{Lists, StateChanges};
use crate::plan::{Change, LcdState, Plan, Write};

/// A packet's flags, its cue, and the ends of its two lists of runs.
const PACKET_BYTES: usize = 4;
/// Keeping track of the buffer and the banks, and returning.
const CLOSING_CYCLES: u32 = 400;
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

#[derive(Clone, Debug, Default)]
pub struct FrameRuns {
    pub runs: Vec<Run>,
    /// How many of the first are made before the game's interrupts are let in.
    pub urgent: usize,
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
    pub preloads: Vec<FrameRuns>,
    pub frames: Vec<FrameRuns>,
    /// The frames that may show a tile or cell before it is written.
    pub late_frames: Vec<usize>,
    /// For each write, its frame.
    pub made_in: Vec<Option<usize>>,
}

impl Schedule {
    pub fn new(plan: &Plan, changes: &StateChanges, resources: Resources) -> Self {
        let mut queues = Queues::new(&plan.writes, resources.console);
        let preloads = preloads(&mut queues, resources.buffer);
        let made_in =
            plan.writes.iter().map(|write| write.free_from.is_none().then_some(0)).collect();
        let mut schedule = Self { preloads, frames: Vec::new(), late_frames: Vec::new(), made_in };
        let frames = plan
            .states
            .iter()
            .flat_map(|state| state.frames.clone().map(move |frame| (frame, state)));
        let budget = |(frame, state)| {
            let next = changes.frames.get(frame + 1).or(plan.seam().map(|at| &changes.frames[at]));
            resources.budget(frame, state, changes, next)
        };
        let budgets: Vec<_> = frames.map(budget).collect();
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
                queues.ready(plan.writes[number].change.address(), Some(frame)) == Some(number)
            });
            let Batch { runs, made, late, left, .. } = best_batch(&queues, &due, budget, resources);
            for number in made {
                queues.make(number);
                schedule.made_in[number] = Some(frame);
            }
            schedule.frames.push(runs);
            // What a loop's last frame leaves undone is missing from the next pass.
            let is_late = late > 0 || (left > 0 && frame + 1 == changes.frames.len());
            schedule.late_frames.extend(is_late.then_some(frame));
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
    let others = [Strategy::Due, Strategy::Race].into_iter().chain(dma);
    for strategy in others.clone() {
        if best.late + best.left > 0 {
            let other = Batch::new(queues, due, budget, strategy);
            best = std::cmp::min_by_key(best, other, |batch| (batch.late, batch.left));
        }
    }
    // The game's music would rather not wait, so this is the last resort.
    for strategy in others.skip(1).filter(|_| resources.console.interrupt_cycles > 0) {
        if best.late > 0 {
            let other = Batch::new(queues, due, budget.with_interrupts_deferred(), strategy);
            best = std::cmp::min_by_key(best, other, |batch| batch.late);
        }
    }
    best
}

/// Everything that goes where nothing has been shown yet is loaded at the start.
fn preloads(queues: &mut Queues, buffer: Buffer) -> Vec<FrameRuns> {
    let bytes = buffer.largest_packet().min(512) - PACKET_BYTES;
    let budget =
        FrameBudget { time: None, cycles: 0, bytes, cycles_per_byte: 0, defers_interrupts: false };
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
    /// `next` is for the frame after, whose sprites and registers this one prepares.
    fn budget<'a>(
        &self,
        frame: usize,
        state: &'a LcdState,
        changes: &StateChanges,
        next: Option<&Lists>,
    ) -> FrameBudget<'a> {
        let Lists { registers, colours, sprites, .. } = &changes.frames[frame];
        let bytes =
            PACKET_BYTES + registers.bytes.len() + colours.bytes.len() + sprites.bytes.len();
        let overshoot = self.buffer.longest_copy() as u32 * CYCLES_PER_COPIED_BYTE;
        let preparing = next.map_or(0, |next| next.sprites.cycles + next.registers.cycles);
        let after = preparing + bytes as u32 * self.cycles_per_byte + overshoot + CLOSING_CYCLES;
        let forecast = Forecast::new(state, self.console, changes.needs.bands, colours.cycles);
        FrameBudget {
            time: Some((frame, forecast)),
            defers_interrupts: false,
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

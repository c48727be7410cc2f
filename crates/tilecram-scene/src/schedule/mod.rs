//! Decides in which frame, and in what order, each write to video RAM is made.
//!
//! A write is due as late as leaves every frame room to spare. When it is made, it takes its neighbours along, since a
//! long run is cheaper than several short ones.

mod clock;
mod early;
mod frame;
mod queues;

use rustc_hash::FxHashSet;

pub use self::clock::LATEST_CALL_LINES;
use self::clock::{Clock, usual_cycles};
use self::frame::{Filling, Room, Tactic};
use self::queues::{Queues, address};
use crate::console::Console;
use crate::plan::{Change, Plan, Setting, Write};
use crate::stream::{Buffer, Lists};

/// A packet's flags, and the end of its runs.
const PACKET_BYTES: usize = 2;
/// Keeping track of the buffer, and returning.
const CLOSING_CYCLES: u32 = 260;
const CYCLES_PER_COPIED_BYTE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Row,
    Column,
    Tiles,
    TilesByDma,
}

impl Shape {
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
    pub shape: Shape,
    /// From the start of video RAM, counting through both banks.
    pub address: usize,
    pub bytes: Vec<u8>,
}

/// What the player may spend.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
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
    pub fn new(plan: &Plan, lists: &[Lists], allowance: Allowance) -> Self {
        let mut queues = Queues::new(&plan.writes);
        let preloads = preloads(&mut queues, allowance.buffer);
        let made_in =
            plan.writes.iter().map(|write| write.free_from.is_none().then_some(0)).collect();
        let mut schedule = Self { preloads, frames: Vec::new(), late_frames: Vec::new(), made_in };
        let frames = plan
            .settings
            .iter()
            .flat_map(|setting| setting.frames.clone().map(move |frame| (frame, setting)));
        let rooms: Vec<_> =
            frames.map(|(frame, setting)| allowance.room(frame, setting, &lists[frame])).collect();
        let comfortable =
            |room: &Room| room.cycles.min(room.bytes as u32 * 2 * room.cycles_per_byte) / 2;
        let comfortable: Vec<_> = rooms.iter().map(comfortable).collect();
        let starts = early::starts(&plan.writes, &comfortable, |write| {
            allowance.usual_cycles(usual_shape(write))
        });

        let mut due = FxHashSet::default();
        for (frame, (room, starts)) in rooms.into_iter().zip(starts).enumerate() {
            due.extend(starts);
            due.retain(|&number| {
                queues.ready(address(plan.writes[number].change), Some(frame)) == Some(number)
            });
            let Filling { runs, made, late, .. } = best_filling(&queues, &due, room, allowance);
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

fn best_filling<'a>(
    queues: &'a Queues,
    due: &'a FxHashSet<usize>,
    room: Room<'a>,
    allowance: Allowance,
) -> Filling<'a> {
    let mut best = Filling::new(queues, due, room, Tactic::Greedy);
    let dma = allowance.may_use_dma.then_some(Tactic::RaceWithDma);
    for tactic in [Tactic::Due, Tactic::Race].into_iter().chain(dma) {
        if best.late + best.left > 0 {
            let other = Filling::new(queues, due, room, tactic);
            best = std::cmp::min_by_key(best, other, |filling| (filling.late, filling.left));
        }
    }
    best
}

/// Everything that goes where nothing has been shown yet is loaded at the start.
fn preloads(queues: &mut Queues, buffer: Buffer) -> Vec<Vec<Run>> {
    let bytes = buffer.largest_packet().min(512) - PACKET_BYTES;
    let room = Room { time: None, cycles: 0, bytes, cycles_per_byte: 0 };
    let writes = queues.writes;
    let mut due: FxHashSet<_> =
        (0..writes.len()).filter(|&number| writes[number].free_from.is_none()).collect();
    let mut packets = Vec::new();
    while !due.is_empty() {
        let Filling { runs, made, .. } = Filling::new(queues, &due, room, Tactic::Greedy);
        for number in made {
            queues.make(number);
            due.remove(&number);
        }
        packets.push(runs);
    }
    packets
}

impl Allowance {
    fn room<'a>(&self, frame: usize, setting: &'a Setting, lists: &Lists) -> Room<'a> {
        let Lists { registers, colours, sprites } = lists;
        let bytes =
            PACKET_BYTES + registers.bytes.len() + colours.bytes.len() + sprites.bytes.len();
        let overshoot = self.buffer.longest_copy() as u32 * CYCLES_PER_COPIED_BYTE;
        let after =
            sprites.cycles + bytes as u32 * self.cycles_per_byte + overshoot + CLOSING_CYCLES;
        Room {
            time: Some((
                frame,
                Clock::new(setting, self.console, registers.cycles + colours.cycles),
            )),
            cycles: self.cycles.saturating_sub(after),
            bytes: self.buffer.largest_packet().saturating_sub(bytes),
            cycles_per_byte: self.cycles_per_byte,
        }
    }

    /// Roughly what one cell or tile takes, unpacking included.
    pub fn usual_cycles(&self, shape: Shape) -> u32 {
        usual_cycles(shape, self.console) + (shape.unit() as u32 + 1) * self.cycles_per_byte
    }

    /// What can go on [`Self::usual_cycles`] in frame after frame.
    pub fn sustainable_cycles(&self) -> u32 {
        let fitting = self.buffer.largest_packet() as u32 * 2 * self.cycles_per_byte;
        self.cycles.min(fitting) * 2 / 3
    }
}

fn usual_shape(write: &Write) -> Shape {
    if matches!(write.change, Change::Tile(..)) { Shape::Tiles } else { Shape::Row }
}

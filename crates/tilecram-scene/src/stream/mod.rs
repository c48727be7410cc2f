//! The bytes that the player reads: a packet for each frame, all packed as one stream.

mod chunks;
mod pack;
mod parse;
mod runs;

use serde::Serialize;

use self::chunks::Packet;
use self::pack::{Chunk, Packed};
pub use self::pack::{ESCAPES, Escapes};
use self::runs::TileBanks;
use crate::buffer::Buffer;
use crate::lists::{Lists, Needs, StateChanges};
use crate::plan::Plan;
use crate::schedule::{FrameRuns, Schedule};

pub const BANK_BYTES: usize = 0x4000;
/// The penalty on copies, in bits, each time that a frame is found to be too slow.
const PENALTIES: [u8; 3] = [12, 48, 255];

/// The bits of a packet's first byte. What the first six announce follows in this order.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Flags {
    sprites: u8,
    registers: u8,
    colours: u8,
    urgent_runs: u8,
    runs: u8,
    /// Loading and skipping stop here. Its number follows only if the player has cues.
    cue: u8,
    ended: u8,
    last_of_chunk: u8,
}

pub const FLAGS: Flags = Flags {
    ended: 1,
    registers: 2,
    colours: 4,
    runs: 8,
    sprites: 16,
    last_of_chunk: 32,
    cue: 64,
    urgent_runs: 128,
};

pub struct Stream {
    pub packed: Packed,
    pub tile_banks: Vec<Vec<u8>>,
    pub needs: Needs,
    pub has_cues: bool,
    pub source_frames: usize,
    pub buffer: Buffer,
    /// The unpacker keeps more than this far ahead.
    pub lead: usize,
    chunks: Vec<Chunk>,
    /// The packets that are played with the LCD on.
    packets: Vec<Played>,
    /// The first of those that repeat.
    loop_packet: Option<usize>,
}

#[derive(Clone)]
pub struct Played {
    /// Among the plan's.
    pub frame: usize,
    /// Counting through all the chunks.
    bytes: std::ops::Range<usize>,
}

impl Stream {
    pub fn new(plan: &Plan, changes: &StateChanges, schedule: &Schedule, buffer: Buffer) -> Self {
        let mut tiles = TileBanks::default();
        let mut packet = |lists: &Lists, runs| packet(lists, runs, changes.has_cues, &mut tiles);
        let mut all =
            Vec::from_iter(schedule.preloads.iter().map(|runs| packet(&Lists::default(), runs)));
        let frames = changes.frames.iter().zip(&schedule.frames);
        let frames = Vec::from_iter(frames.map(|(lists, runs)| packet(lists, runs)));
        let lead = all.iter().chain(&frames).map(Vec::len).max().unwrap_or(0);

        let (mut order, seam) = (Vec::from_iter(0..frames.len()), plan.seam());
        let shortest = buffer.shortest_chunk(lead);
        if let Some(seam) = seam {
            // Both parts must make a whole chunk. Empty packets lengthen one, and further passes the other.
            let short =
                shortest.saturating_sub(chunks::length(&all) + chunks::length(&frames[..seam]));
            all.resize(all.len() + short, vec![0]);
            for _ in 1..shortest.div_ceil(chunks::length(&frames[seam..])) {
                order.extend(seam..frames.len());
            }
        }
        let (preloads, mut end) = (all.len(), chunks::length(&all));
        let played = |&frame: &usize| {
            end += frames[frame].len();
            Played { frame, bytes: end - frames[frame].len()..end }
        };
        let packets = order.iter().map(played).collect();
        all.extend(order.iter().map(|&frame| frames[frame].clone()));

        let mut chunks = Vec::new();
        let mut add = |packets: &[Packet], shortest_last| {
            let first = chunks.len();
            chunks.extend(chunks::cut(packets, buffer, shortest_last).into_iter().map(Chunk::new));
            chunks[first].starts_loop = first > 0;
        };
        if let Some(seam) = seam {
            add(&all[..preloads + seam], Some(shortest));
            add(&all[preloads + seam..], Some(shortest));
        } else {
            all.push(vec![FLAGS.ended]);
            add(&all, None);
        }
        Self {
            packed: pack::chunks(&mut chunks, buffer.longest_copy()),
            tile_banks: tiles.banks,
            needs: changes.needs,
            has_cues: changes.has_cues,
            source_frames: plan.source_frames,
            buffer,
            lead,
            chunks,
            packets,
            loop_packet: seam,
        }
    }

    pub fn has_chunks(&self) -> bool {
        self.chunks.len() > 1
    }

    pub fn longest_chunk(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.bytes.len()).max().unwrap_or(0)
    }

    /// Every packet, and then those of the loop again. A third pass would start from what the second did.
    pub fn two_passes(&self) -> Vec<Played> {
        let again = &self.packets[self.loop_packet.unwrap_or(self.packets.len())..];
        [&self.packets, again].concat()
    }

    /// Gives up short copies in what is unpacked during `packets`, since literals are quicker. Fails with the frame of
    /// one that has none left.
    pub fn speed_up(&mut self, packets: &[&Played]) -> Result<(), usize> {
        let loop_chunk = self.chunks.iter().position(|chunk| chunk.starts_loop);
        let count = self.chunks.len();
        for Played { frame, bytes } in packets {
            let (mut start, mut end) = (bytes.start + self.lead, bytes.end + self.lead);
            let mut is_quicker = false;
            for number in (0..count).chain(loop_chunk) {
                let Chunk { penalties, sequences, .. } = &mut self.chunks[number];
                let length = penalties.len();
                for penalty in &mut penalties[start.min(length)..end.min(length)] {
                    if let Some(&higher) = PENALTIES.iter().find(|&higher| higher > penalty) {
                        (*penalty, is_quicker) = (higher, true);
                        sequences.clear();
                    }
                }
                (start, end) = (start.saturating_sub(length), end.saturating_sub(length));
            }
            if !is_quicker {
                return Err(*frame);
            }
        }
        self.packed = pack::chunks(&mut self.chunks, self.buffer.longest_copy());
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.packed.banks.iter().chain(&self.tile_banks).map(Vec::len).sum()
    }
}

fn packet(lists: &Lists, runs: &FrameRuns, has_cues: bool, tiles: &mut TileBanks) -> Packet {
    let (urgent, others) = runs.runs.split_at(runs.urgent);
    let mut bytes = vec![if lists.cue.is_some() { FLAGS.cue } else { 0 }];
    for (flag, list) in [
        (FLAGS.sprites, &lists.sprites.bytes),
        (FLAGS.registers, &lists.registers.bytes),
        (FLAGS.colours, &lists.colours.bytes),
        (FLAGS.urgent_runs, &runs::list(urgent, tiles)),
        (FLAGS.runs, &runs::list(others, tiles)),
    ] {
        bytes[0] |= if list.is_empty() { 0 } else { flag };
        bytes.extend(list);
    }
    bytes.extend(lists.cue.filter(|_| has_cues));
    bytes
}

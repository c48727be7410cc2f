//! The bytes that the player reads: a packet for each frame, all packed as one stream.

mod chunks;
mod pack;
mod parse;
mod parts;
mod runs;

use std::collections::BTreeMap;

use serde::Serialize;

use self::chunks::Packet;
use self::pack::{Chunk, Packed};
pub use self::pack::{ESCAPES, Escapes};
use self::parts::Labelled;
pub use self::parts::Part;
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
    /// For each byte of those.
    parts: Vec<Part>,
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
        let (mut all, preload_parts): (Vec<_>, Vec<_>) =
            schedule.preloads.iter().map(|runs| packet(&Lists::default(), runs)).unzip();
        let frames = changes.frames.iter().zip(&schedule.frames);
        let (frames, frame_parts): (Vec<_>, Vec<_>) =
            frames.map(|(lists, runs)| packet(lists, runs)).unzip();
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
        let mut parts = preload_parts.concat();
        parts.resize(end, Part::Framing);
        parts.extend(order.iter().flat_map(|&frame| &frame_parts[frame]));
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
            parts,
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

    /// What [`bytes`](Self::bytes) are spent on.
    pub fn breakdown(&self) -> BTreeMap<Part, usize> {
        let by_dma: usize = self.tile_banks.iter().map(Vec::len).sum();
        let mut bytes = parts::breakdown(&self.chunks, &self.parts, self.bytes() - by_dma);
        *bytes.entry(Part::TilesByDma).or_default() += by_dma;
        bytes
    }
}

/// With the part that each of its bytes belongs to.
fn packet(
    lists: &Lists,
    runs: &FrameRuns,
    has_cues: bool,
    tiles: &mut TileBanks,
) -> (Packet, Vec<Part>) {
    let (urgent, others) = runs.runs.split_at(runs.urgent);
    let flags = if lists.cue.is_some() { FLAGS.cue } else { 0 };
    let mut packet = Labelled { bytes: vec![flags], parts: vec![Part::Framing] };
    for (flag, part, list) in [
        (FLAGS.sprites, Part::Sprites, &lists.sprites.bytes),
        (FLAGS.registers, Part::Registers, &lists.registers.bytes),
        (FLAGS.colours, Part::Colours, &lists.colours.bytes),
    ] {
        packet.bytes[0] |= if list.is_empty() { 0 } else { flag };
        packet.bytes.extend(list);
        packet.label(part);
    }
    for (flag, runs) in [(FLAGS.urgent_runs, urgent), (FLAGS.runs, others)] {
        packet.bytes[0] |= if runs.is_empty() { 0 } else { flag };
        runs::list(runs, tiles, &mut packet);
    }
    packet.bytes.extend(lists.cue.filter(|_| has_cues));
    packet.label(Part::Framing);
    (packet.bytes, packet.parts)
}

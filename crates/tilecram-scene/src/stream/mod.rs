//! The bytes that the player reads: a packet for each frame, all packed as one stream.

mod pack;
mod parse;
mod runs;

use serde::Serialize;

use self::pack::Chunk;
pub use self::pack::ESCAPE;
use self::runs::TileBanks;
use crate::buffer::Buffer;
use crate::lists::{Lists, Needs, StateChanges};
use crate::schedule::{Run, Schedule};

pub const BANK_BYTES: usize = 0x4000;
/// The penalty on copies, in bits, each time that a frame is found to be too slow.
const PENALTIES: [u8; 3] = [12, 48, 255];

/// The bits of a packet's first byte.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Flags {
    registers: u8,
    colours: u8,
    runs: u8,
    sprites: u8,
    ended: u8,
    last_of_chunk: u8,
}

pub const FLAGS: Flags =
    Flags { ended: 1, registers: 2, colours: 4, runs: 8, sprites: 16, last_of_chunk: 32 };

pub struct Stream {
    pub banks: Vec<Vec<u8>>,
    pub tile_banks: Vec<Vec<u8>>,
    pub needs: Needs,
    pub frames: usize,
    /// How many packets are played with the LCD off.
    pub preloads: usize,
    /// The bytes of the buffer that are used.
    pub buffer: usize,
    /// The unpacker keeps more than this far ahead.
    pub lead: usize,
    chunks: Vec<Chunk>,
    longest_copy: usize,
    /// Where each frame's packet starts, and the last ends, counting through all the chunks.
    starts: Vec<usize>,
}

impl Stream {
    pub fn new(changes: &StateChanges, schedule: &Schedule, buffer: Buffer) -> Self {
        let mut tiles = TileBanks::default();
        let mut packet = |lists: &Lists, runs: &[Run]| packet(lists, runs::list(runs, &mut tiles));
        let mut packets: Vec<_> =
            schedule.preloads.iter().map(|runs| packet(&Lists::default(), runs)).collect();
        packets.push(packet(
            &Lists { sprites: changes.first_sprites.clone(), ..Lists::default() },
            &[],
        ));
        let preloads = packets.len();
        let frames = changes.frames.iter().zip(&schedule.frames);
        packets.extend(frames.map(|(lists, runs)| packet(lists, runs)));
        packets.push(vec![FLAGS.ended]);

        let lead = packets.iter().map(Vec::len).max().unwrap_or(0);
        let ends = packets.iter().scan(0, |end, packet| {
            *end += packet.len();
            Some(*end)
        });
        let starts = ends.skip(preloads - 1).collect();
        let chunk = |bytes: Vec<u8>| Chunk {
            penalties: vec![0; bytes.len()],
            bytes,
            sequences: Vec::new(),
        };
        let mut chunks = Vec::from_iter(chunks(packets, buffer).into_iter().map(chunk));
        Self {
            banks: pack::banks(&mut chunks, buffer.longest_copy()),
            tile_banks: tiles.banks,
            needs: changes.needs,
            frames: changes.frames.len(),
            preloads,
            buffer: chunks.iter().map(|chunk| chunk.bytes.len()).max().unwrap_or(0),
            lead,
            chunks,
            longest_copy: buffer.longest_copy(),
            starts,
        }
    }

    pub fn has_chunks(&self) -> bool {
        self.chunks.len() > 1
    }

    /// Gives up short copies in what `frames` unpack, since literals are quicker. Fails at a frame that has none left.
    pub fn speed_up(&mut self, frames: &[usize]) -> Result<(), usize> {
        for &frame in frames {
            let (mut start, mut end) =
                (self.starts[frame] + self.lead, self.starts[frame + 1] + self.lead);
            let mut is_quicker = false;
            for Chunk { penalties, sequences, .. } in &mut self.chunks {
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
                return Err(frame);
            }
        }
        self.banks = pack::banks(&mut self.chunks, self.longest_copy);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.banks.iter().chain(&self.tile_banks).map(Vec::len).sum()
    }
}

fn packet(lists: &Lists, runs: Vec<u8>) -> Vec<u8> {
    let mut bytes = vec![0];
    for (flag, list) in [
        (FLAGS.registers, &lists.registers.bytes),
        (FLAGS.colours, &lists.colours.bytes),
        (FLAGS.runs, &runs),
        (FLAGS.sprites, &lists.sprites.bytes),
    ] {
        bytes[0] |= if list.is_empty() { 0 } else { flag };
        bytes.extend(list);
    }
    bytes
}

fn chunks(packets: Vec<Vec<u8>>, buffer: Buffer) -> Vec<Vec<u8>> {
    let (mut chunks, mut chunk, mut last_packet) = (Vec::new(), Vec::new(), 0);
    for packet in packets {
        if chunk.len() + packet.len() > buffer.0 {
            chunk[last_packet] |= FLAGS.last_of_chunk;
            chunks.push(std::mem::take(&mut chunk));
        }
        last_packet = chunk.len();
        chunk.extend(packet);
    }
    chunks.push(chunk);
    chunks
}

//! The bytes that the player reads: a packet for each frame, all packed as one stream.

mod colours;
mod entries;
mod matches;
mod pack;
mod runs;
mod settings;

use serde::Serialize;

pub use self::pack::ESCAPE;
use self::pack::Lap;
use self::runs::TileBanks;
pub use self::settings::{Lists, Needs, Settings};
use crate::schedule::{Run, Schedule};

pub const BANK_BYTES: usize = 0x4000;
/// The bits that a copy must save, each time that a frame is found to be too slow.
const TOLLS: [u8; 3] = [12, 48, 255];

/// The bits of a packet's first byte.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Flags {
    registers: u8,
    colours: u8,
    runs: u8,
    sprites: u8,
    ended: u8,
    last_of_lap: u8,
}

pub const FLAGS: Flags =
    Flags { ended: 1, registers: 2, colours: 4, runs: 8, sprites: 16, last_of_lap: 32 };

/// Part of a packet, and how long the player takes over it.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub bytes: Vec<u8>,
    pub cycles: u32,
}

impl List {
    /// With the 0 that ends it, unless it is empty and so left out.
    fn ended(mut self) -> Self {
        if !self.bytes.is_empty() {
            self.bytes.push(0);
            self.cycles += 12;
        }
        self
    }
}

/// The RAM that packets are unpacked into. It is filled in laps, each a whole number of packets.
#[derive(Clone, Copy, Debug)]
pub struct Buffer(pub usize);

impl Buffer {
    /// Room for a packet that changes every register, colour and sprite, with a few tiles.
    pub const SMALLEST: usize = 1280;
    /// Half of a Game Boy's work RAM and half as much again. A copy cannot reach much further back.
    pub const LARGEST: usize = 6144;

    /// The most bytes in one copy, or one run of literals.
    pub fn longest_copy(self) -> usize {
        (self.0 / 8).min(128)
    }

    /// The unpacker keeps a packet ahead and may overshoot by two copies, while a lap may be a packet short.
    pub fn largest_packet(self) -> usize {
        self.0 / 2 - self.longest_copy() - 1
    }
}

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
    laps: Vec<Lap>,
    longest_copy: usize,
    /// Where each frame's packet starts, and the last ends, counting through all the laps.
    starts: Vec<usize>,
}

impl Stream {
    pub fn new(settings: &Settings, schedule: &Schedule, buffer: Buffer) -> Self {
        let mut tiles = TileBanks::default();
        let mut packet = |lists: &Lists, runs: &[Run]| packet(lists, runs::list(runs, &mut tiles));
        let mut packets: Vec<_> =
            schedule.preloads.iter().map(|runs| packet(&Lists::default(), runs)).collect();
        packets.push(packet(
            &Lists { sprites: settings.first_sprites.clone(), ..Lists::default() },
            &[],
        ));
        let preloads = packets.len();
        let frames = settings.frames.iter().zip(&schedule.frames);
        packets.extend(frames.map(|(lists, runs)| packet(lists, runs)));
        packets.push(vec![FLAGS.ended]);

        let lead = packets.iter().map(Vec::len).max().unwrap_or(0);
        let ends = packets.iter().scan(0, |end, packet| {
            *end += packet.len();
            Some(*end)
        });
        let starts = ends.skip(preloads - 1).collect();
        let lap =
            |bytes: Vec<u8>| Lap { tolls: vec![0; bytes.len()], bytes, sequences: Vec::new() };
        let mut laps = Vec::from_iter(laps(packets, buffer).into_iter().map(lap));
        Self {
            banks: pack::banks(&mut laps, buffer.longest_copy()),
            tile_banks: tiles.banks,
            needs: settings.needs,
            frames: settings.frames.len(),
            preloads,
            buffer: laps.iter().map(|lap| lap.bytes.len()).max().unwrap_or(0),
            lead,
            laps,
            longest_copy: buffer.longest_copy(),
            starts,
        }
    }

    pub fn has_laps(&self) -> bool {
        self.laps.len() > 1
    }

    /// Gives up short copies in what `frames` unpack, since literals are quicker. Fails at a frame that has none left.
    pub fn hurry(&mut self, frames: &[usize]) -> Result<(), usize> {
        for &frame in frames {
            let (mut start, mut end) =
                (self.starts[frame] + self.lead, self.starts[frame + 1] + self.lead);
            let mut is_quicker = false;
            for Lap { tolls, sequences, .. } in &mut self.laps {
                let length = tolls.len();
                for toll in &mut tolls[start.min(length)..end.min(length)] {
                    if let Some(&higher) = TOLLS.iter().find(|&higher| higher > toll) {
                        (*toll, is_quicker) = (higher, true);
                        sequences.clear();
                    }
                }
                (start, end) = (start.saturating_sub(length), end.saturating_sub(length));
            }
            if !is_quicker {
                return Err(frame);
            }
        }
        self.banks = pack::banks(&mut self.laps, self.longest_copy);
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

fn laps(packets: Vec<Vec<u8>>, buffer: Buffer) -> Vec<Vec<u8>> {
    let (mut laps, mut lap, mut last_packet) = (Vec::new(), Vec::new(), 0);
    for packet in packets {
        if lap.len() + packet.len() > buffer.0 {
            lap[last_packet] |= FLAGS.last_of_lap;
            laps.push(std::mem::take(&mut lap));
        }
        last_packet = lap.len();
        lap.extend(packet);
    }
    laps.push(lap);
    laps
}

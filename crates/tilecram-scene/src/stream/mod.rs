//! The bytes that the player reads: a packet for each frame, all packed as one stream.

mod colours;
mod entries;
mod matches;
mod pack;
mod runs;
mod settings;

use serde::Serialize;

pub use self::pack::ESCAPE;
use self::runs::TileBanks;
pub use self::settings::{Lists, Needs, Settings};
use crate::schedule::{Run, Schedule};

pub const BANK_BYTES: usize = 0x4000;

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
    pub has_laps: bool,
    /// The unpacker keeps more than this far ahead.
    pub lead: usize,
}

impl Stream {
    pub fn new(
        settings: &Settings,
        schedule: &Schedule,
        buffer: Buffer,
        shortest_copy: usize,
    ) -> Self {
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
        let laps = laps(packets, buffer);
        Self {
            banks: pack::banks(&laps, buffer.longest_copy(), shortest_copy),
            tile_banks: tiles.banks,
            needs: settings.needs,
            frames: settings.frames.len(),
            preloads,
            buffer: laps.iter().map(Vec::len).max().unwrap_or(0),
            has_laps: laps.len() > 1,
            lead,
        }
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

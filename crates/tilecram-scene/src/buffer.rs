//! The RAM that packets are unpacked into.

/// It holds one chunk of the stream at a time: a whole number of packets.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub bytes: usize,
    pub is_for_loop: bool,
}

impl Buffer {
    /// Half of a Game Boy's work RAM and half as much again. A copy cannot reach much further back.
    pub const LARGEST: usize = 6144;

    /// The most bytes in one copy, or one run of literals.
    pub fn longest_copy(self) -> usize {
        if self.is_for_loop { 64 } else { (self.bytes / 8).min(128) }
    }

    /// The unpacker keeps `lead` bytes ahead, and may overshoot by two copies. After a chunk any shorter than that, it
    /// would overwrite packets that have not been played.
    pub fn shortest_chunk(self, lead: usize) -> usize {
        lead + 2 * self.longest_copy()
    }

    /// The lead is the largest packet, and a chunk may be a packet short of filling the buffer. In a loop the last
    /// chunk has to be long enough too, for which it takes packets from the one before.
    pub fn largest_packet(self) -> usize {
        match self.is_for_loop {
            true => (self.bytes - 4 * self.longest_copy()) / 3,
            false => self.bytes / 2 - self.longest_copy() - 1,
        }
    }
}

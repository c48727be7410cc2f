//! The RAM that packets are unpacked into.

/// Its size. It holds one chunk of the stream at a time: a whole number of packets.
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

    /// The unpacker keeps a packet ahead and may overshoot by two copies, while a chunk may be a packet short.
    pub fn largest_packet(self) -> usize {
        self.0 / 2 - self.longest_copy() - 1
    }
}

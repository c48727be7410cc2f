//! Copies to video memory, as the viewer carries them out.

use tilecram_gfx::{Component, Components};

/// The viewer counts repeats in a byte.
const MOST_TIMES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The file that a conversion wrote.
    Component(Component),
    Bytes(Vec<u8>),
}

impl Source {
    pub fn bytes<'a>(&'a self, files: &'a Components) -> &'a [u8] {
        match self {
            Self::Component(component) => files.get(*component),
            Self::Bytes(bytes) => bytes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Load {
    pub address: usize,
    pub source: Source,
    pub offset: usize,
    pub length: usize,
    pub times: usize,
    /// What each repeat adds to the address, and to the offset.
    pub steps: (usize, usize),
}

impl Load {
    pub fn component(address: usize, component: Component, offset: usize, length: usize) -> Self {
        Self {
            address,
            source: Source::Component(component),
            offset,
            length,
            times: 1,
            steps: (0, 0),
        }
    }

    pub fn bytes(address: usize, bytes: Vec<u8>) -> Self {
        let length = bytes.len();
        Self { address, source: Source::Bytes(bytes), offset: 0, length, times: 1, steps: (0, 0) }
    }

    /// Sends the bytes one by one to the same address.
    pub fn port(address: usize, bytes: Vec<u8>) -> Self {
        Self { length: 1, times: bytes.len(), steps: (0, 1), ..Self::bytes(address, bytes) }
    }

    /// `length` is a multiple of 64, up to 16K.
    pub fn zeros(address: usize, length: usize) -> Self {
        Self { times: length / 64, steps: (64, 0), ..Self::bytes(address, vec![0; 64]) }
    }

    /// Where each repeat starts.
    pub fn addresses(self) -> impl Iterator<Item = usize> {
        (0..self.times).map(move |time| self.address + time * self.steps.0)
    }

    fn lengthen(&mut self, next: &Self) -> bool {
        let follows =
            (next.address, next.offset) == (self.address + self.length, self.offset + self.length);
        let joins = follows && self.source == next.source && self.times == 1 && next.times == 1;
        self.length += if joins { next.length } else { 0 };
        joins
    }

    fn repeat(&mut self, next: &Self) -> bool {
        let is_alike = (&self.source, self.length, 1) == (&next.source, next.length, next.times);
        let apart =
            next.address.checked_sub(self.address).zip(next.offset.checked_sub(self.offset));
        match apart.filter(|_| is_alike && self.times < MOST_TIMES) {
            Some(apart) if self.times == 1 => self.steps = apart,
            Some(apart) if apart == (self.steps.0 * self.times, self.steps.1 * self.times) => {}
            _ => return false,
        }
        self.times += 1;
        true
    }
}

/// The same work in fewer loads: neighbours become one longer load, and those that are evenly spaced one that repeats.
pub fn joined(mut loads: Vec<Load>) -> Vec<Load> {
    loads.retain(|load| load.length > 0);
    loads.dedup_by(|next, last| last.lengthen(next));
    loads.dedup_by(|next, last| last.repeat(next));
    loads
}

#[cfg(test)]
mod tests {
    use tilecram_assets::Size;

    use super::*;

    #[test]
    fn a_rectangle_of_a_map_is_one_load() {
        let cell = |(x, y)| Load::component(0x9800 + 32 * y + x, Component::Map, 5 + 50 * y + x, 1);
        let rectangle =
            Load { times: 18, steps: (32, 50), ..Load::component(0x9800, Component::Map, 5, 20) };
        assert_eq!(joined(Size::new(20, 18).positions().map(cell).collect()), [rectangle]);
    }
}

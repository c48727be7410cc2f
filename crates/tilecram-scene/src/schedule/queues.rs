//! The writes still to be made, in order for each tile and cell.

use std::collections::VecDeque;

use crate::console::CELLS;
use crate::plan::{BANK_SLOTS, Change, Write};

pub const BANK_ADDRESSES: usize = 0x2000;
pub const MAPS_ADDRESS: usize = 16 * BANK_SLOTS;

/// Counts through both banks of video RAM.
pub fn address(change: Change) -> usize {
    match change {
        Change::Tile(slot, _) => slot / BANK_SLOTS * BANK_ADDRESSES + slot % BANK_SLOTS * 16,
        Change::Cell(at, _) => at / CELLS * BANK_ADDRESSES + MAPS_ADDRESS + at % CELLS,
    }
}

pub struct Queues<'a> {
    pub writes: &'a [Write],
    by_address: Vec<VecDeque<usize>>,
    /// What video RAM holds.
    pub held: Vec<u8>,
}

impl<'a> Queues<'a> {
    pub fn new(writes: &'a [Write]) -> Self {
        let mut by_address = vec![VecDeque::new(); 2 * BANK_ADDRESSES];
        for (number, write) in writes.iter().enumerate() {
            by_address[address(write.change)].push_back(number);
        }
        Self { writes, by_address, held: vec![0; 2 * BANK_ADDRESSES] }
    }

    /// The write that may be made at an address in a frame, or before the first. It passes over any that were missed.
    pub fn ready(&self, address: usize, frame: Option<usize>) -> Option<usize> {
        let queue = self.by_address.get(address)?.iter();
        queue.take_while(|&&number| self.writes[number].free_from <= frame).last().copied()
    }

    pub fn make(&mut self, number: usize) {
        let change = self.writes[number].change;
        let queue = &mut self.by_address[address(change)];
        while queue.pop_front_if(|first| *first <= number).is_some() {}
        if let Change::Cell(_, value) = change {
            self.held[address(change)] = value;
        }
    }
}

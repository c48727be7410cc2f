//! The writes still to be made, in order for each tile and cell.

use std::collections::VecDeque;

use crate::console::{BANK_ADDRESSES, Console, MAPS_ADDRESS};
use crate::plan::{Change, Write};

pub struct Queues<'a> {
    pub writes: &'a [Write],
    by_address: Vec<VecDeque<usize>>,
    /// What the maps hold. A cell that has not been written may as well hold 0.
    pub held: Vec<u8>,
    console: Console,
}

impl<'a> Queues<'a> {
    pub fn new(writes: &'a [Write], console: Console) -> Self {
        let mut by_address = vec![VecDeque::new(); 2 * BANK_ADDRESSES];
        for (number, write) in writes.iter().enumerate() {
            by_address[write.change.address()].push_back(number);
        }
        Self { writes, by_address, held: vec![0; 2 * BANK_ADDRESSES], console }
    }

    pub fn is_the_games(&self, address: usize) -> bool {
        let cell = (address % BANK_ADDRESSES).checked_sub(MAPS_ADDRESS);
        self.console.game_box.zip(cell).is_some_and(|(game_box, cell)| game_box.has_cell(cell))
    }

    /// The write that may be made at an address in a frame, or before the first. It passes over any that were missed.
    pub fn ready(&self, address: usize, frame: Option<usize>) -> Option<usize> {
        let queue = self.by_address.get(address)?.iter();
        queue.take_while(|&&number| self.writes[number].free_from <= frame).last().copied()
    }

    pub fn make(&mut self, number: usize) {
        let change = self.writes[number].change;
        let queue = &mut self.by_address[change.address()];
        while queue.pop_front_if(|first| *first <= number).is_some() {}
        if let Change::Cell(_, value) = change {
            self.held[change.address()] = value;
        }
    }
}

//! What a decoder may spend on the console, and what a search may spend on the PC.

/// Limits on a decoder. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// For the slowest call.
    pub cycles: Option<u64>,
    /// Work RAM and zero page together, without the stack.
    pub ram: Option<usize>,
}

impl Budget {
    pub fn allows(&self, cycles: u64, ram: usize) -> bool {
        self.cycles.is_none_or(|most| cycles <= most) && self.ram.is_none_or(|most| ram <= most)
    }

    /// How much it would have to grow to allow a decoder: the sum of both limits' factors, in thousandths.
    pub fn growth(&self, cycles: u64, ram: usize) -> u64 {
        let thousandths = |used: u64, most: Option<u64>| {
            most.map_or(0, |most| (used + 1) * 1000 / most.saturating_add(1)).max(1000)
        };
        thousandths(cycles, self.cycles) + thousandths(ram as u64, self.ram.map(|ram| ram as u64))
    }

    /// How far over it a decoder is, in RAM and then in cycles.
    pub fn excess(&self, cycles: u64, ram: usize) -> (usize, u64) {
        let over = |most| ram.saturating_sub(most);
        (self.ram.map_or(0, over), self.cycles.map_or(0, |most| cycles.saturating_sub(most)))
    }
}

/// How hard to search, from 1 to 5. It counts work, never seconds, so every host gets the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(u8);

impl Effort {
    pub const LEAST: Self = Self(1);

    pub fn new(level: u8) -> Option<Self> {
        (1..=5).contains(&level).then_some(Self(level))
    }

    /// This level's entry of a table that runs from least effort to most.
    pub fn pick<T: Copy>(self, by_level: [T; 5]) -> T {
        by_level[usize::from(self.0) - 1]
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self(3)
    }
}

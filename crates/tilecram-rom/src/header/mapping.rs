//! How a machine's CPU addresses the bytes of a file.

use std::ops::Range;

/// How a pointer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Le16,
    /// An address in a bank, then the bank.
    Le24,
    Le32,
    Be16,
    Be32,
    /// The constants of a `lui`, and of the `addiu` or `ori` after it.
    Mips,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// The part of the file that the CPU sees.
    pub rom: Range<usize>,
    /// The addresses where that can appear. Without banks, it starts at the first.
    pub addresses: Range<usize>,
    /// Unless all of it is seen at once.
    pub banks: Option<Banks>,
    /// Of the machine's usual pointer.
    pub width: Width,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banks {
    pub size: usize,
    /// The number of the bank that is always seen, if there is one, and its address.
    pub fixed: Option<(usize, usize)>,
}

impl Mapping {
    /// It has `banks` only if it is larger than its addresses.
    pub(super) fn new(
        rom: Range<usize>,
        addresses: Range<usize>,
        width: Width,
        banks: Option<Banks>,
    ) -> Self {
        Self { banks: banks.filter(|_| rom.len() > addresses.len()), rom, addresses, width }
    }

    /// What a stream's offset must be a multiple of.
    pub fn alignment(&self) -> usize {
        match self.width {
            Width::Le16 | Width::Le24 => 1,
            Width::Be16 | Width::Be32 => 2,
            Width::Le32 | Width::Mips => 4,
        }
    }

    /// The number of the bank that holds an offset, and the place in it.
    pub fn locate(&self, offset: usize) -> (usize, usize) {
        let place = offset.saturating_sub(self.rom.start);
        self.banks.as_ref().map_or((0, place), |banks| (place / banks.size, place % banks.size))
    }

    /// Where the bank that holds an offset ends. An NES's tiles are not in any.
    pub fn bank_end(&self, offset: usize) -> Option<usize> {
        let size = self.banks.as_ref().map_or(self.rom.len(), |banks| banks.size);
        self.rom
            .contains(&offset)
            .then(|| (offset - self.locate(offset).1 + size).min(self.rom.end))
    }

    /// The address of an offset, if it is in the bank that is always seen.
    pub fn fixed_address(&self, offset: usize) -> Option<usize> {
        let ((fixed, address), (bank, place)) = (self.banks.as_ref()?.fixed?, self.locate(offset));
        (bank == fixed).then_some(address + place)
    }

    /// Whether `address` can mean `offset`. Mirrors and banks make its top bits uncertain, so they are not compared.
    pub fn may_mean(&self, address: usize, offset: usize) -> bool {
        let (base, period) = match &self.banks {
            Some(banks) => (0, banks.size),
            None if self.width == Width::Le16 => {
                (self.addresses.start, self.rom.len().next_power_of_two())
            }
            None => (self.addresses.start, self.addresses.len().next_power_of_two()),
        };
        self.rom.contains(&offset) && address.wrapping_sub(base) % period == self.locate(offset).1
    }
}

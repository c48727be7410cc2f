//! 64 KB, and what each byte is for.

use std::ops::Range;
use std::sync::LazyLock;

const SIZE: usize = 0x1_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Other,
    Rom,
    Writable,
    Device,
}

#[derive(Clone)]
pub(super) struct Memory {
    pub bytes: Box<[u8; SIZE]>,
    pub kinds: Box<[Kind; SIZE]>,
    /// What the stack and new destinations must avoid, in order of start.
    taken: Vec<Range<usize>>,
}

/// Cut short at the end of memory.
pub(super) fn span(start: u16, length: usize) -> Range<usize> {
    start.into()..length.saturating_add(start.into()).min(SIZE)
}

impl Memory {
    pub fn new() -> Self {
        static BLANK: LazyLock<Memory> = LazyLock::new(|| {
            let mut bytes = Box::new([0; SIZE]);
            fastrand::Rng::with_seed(0).fill(&mut bytes[..]);
            Memory { bytes, kinds: Box::new([Kind::Other; SIZE]), taken: Vec::new() }
        });
        BLANK.clone()
    }

    pub fn take(&mut self, start: u16, length: usize) -> Range<usize> {
        let range = span(start, length);
        let covered = |other: &Range<usize>| other.start <= range.start && range.end <= other.end;
        if !range.is_empty() && !self.taken.iter().any(covered) {
            let place = self.taken.partition_point(|other| other.start < range.start);
            self.taken.insert(place, range.clone());
        }
        range
    }

    pub fn mark(&mut self, start: u16, length: usize, kind: Kind) {
        let range = self.take(start, length);
        self.kinds[range].fill(kind);
    }

    pub fn largest_gap(&self, within: Range<usize>) -> Range<usize> {
        let (mut largest, mut start) = (0..0, within.start);
        for taken in self.taken.iter().chain([&(SIZE..SIZE)]) {
            let gap = start..taken.start.min(within.end);
            if gap.len() > largest.len() {
                largest = gap;
            }
            start = start.max(taken.end);
        }
        largest
    }
}

//! Free space, and which of it a stream that has outgrown its room moves to.

use std::ops::Range;

use crate::error::Obstacle;
use crate::header::{Mapping, Width};
use crate::pointer::Held;

/// A Mega Drive's DMA cannot cross a multiple of this.
const DMA_BOUNDARY: usize = 128 << 10;
/// The most that a CPU needs, for a file whose machine is unknown.
const WORD: usize = 4;

pub struct FreeSpace<'a> {
    mapping: Option<&'a Mapping>,
    /// None crosses the end of a bank.
    ranges: Vec<Range<usize>>,
    is_named: bool,
}

/// Where a stream goes, and the bytes that make its pointers follow, each with its offset.
pub struct Move {
    pub to: usize,
    pub writes: Vec<(usize, u8)>,
}

impl<'a> FreeSpace<'a> {
    pub fn new(named: &[Range<usize>], mapping: Option<&'a Mapping>) -> Self {
        let mut ranges = Vec::new();
        for Range { mut start, end } in named.iter().cloned() {
            while start < end {
                let limit = match mapping {
                    Some(mapping) if mapping.width == Width::Be32 => {
                        Some((start + 1).next_multiple_of(DMA_BOUNDARY))
                    }
                    Some(mapping) => mapping.bank_end(start),
                    None => Some(end),
                };
                // What the CPU cannot see is of no use.
                let Some(limit) = limit else { break };
                ranges.push(start..end.min(limit));
                start = limit;
            }
        }
        Self { mapping, ranges, is_named: !named.is_empty() }
    }

    /// Takes the shortest stretch that holds `bytes` and that all the pointers reach.
    pub fn take(&mut self, from: usize, bytes: usize, pointers: &[Held]) -> Result<Move, Obstacle> {
        if !self.is_named {
            return Err(Obstacle::NoFreeSpace);
        } else if pointers.is_empty() {
            return Err(Obstacle::NoPointer);
        }
        let alignment =
            self.mapping.map_or(1 << (from | WORD).trailing_zeros(), Mapping::alignment);
        let reached = self.ranges.iter_mut().filter_map(|range| {
            let to = range.start.next_multiple_of(alignment);
            let writes = pointers.iter().map(|pointer| pointer.moved(self.mapping, from, to));
            let writes = writes.collect::<Option<Vec<_>>>()?.concat();
            Some((range.end.saturating_sub(to), Move { to, writes }, range))
        });
        let (fitting, short): (Vec<_>, Vec<_>) = reached.partition(|&(room, ..)| room >= bytes);
        let most = short.iter().map(|&(room, ..)| room).max().unwrap_or(0);
        let (_, chosen, range) =
            fitting.into_iter().min_by_key(|&(room, ..)| room).ok_or(Obstacle::TooLittle(most))?;
        range.start = chosen.to + bytes;
        Ok(chosen)
    }
}

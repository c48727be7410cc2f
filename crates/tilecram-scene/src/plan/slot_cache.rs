//! A few slots shared over time among many things, by evicting what is needed latest (Belady's rule).

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

const NEVER: usize = usize::MAX;
/// Frames that a slot should be idle before it is loaded again, so that the load has time.
const SHORT_IDLE: usize = 2;
const LONG_IDLE: usize = 24;

/// Something that a still shows, and the first line that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub line: u8,
    pub item: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub slot: usize,
    pub need: Need,
    /// The first frame that does not show what the slot held, if it held anything.
    pub free_from: Option<usize>,
}

#[derive(Clone, Copy)]
struct Slot {
    item: Option<usize>,
    free_from: Option<usize>,
    next_use: usize,
}

pub struct SlotCache {
    slots: Vec<Slot>,
    /// Slots before this one are cheaper to refer to.
    preferred: usize,
    last_loaded: usize,
    held: FxHashMap<usize, usize>,
    /// Each still's distinct needs, with the next still to have each.
    future: std::vec::IntoIter<Vec<(Need, usize)>>,
}

impl SlotCache {
    pub fn new(size: usize, preferred: usize, stills: Vec<Vec<Need>>) -> Self {
        let mut next_use = FxHashMap::default();
        let mut future = vec![Vec::new(); stills.len()];
        for (still, needs) in stills.into_iter().enumerate().rev() {
            for need in needs {
                let next = next_use.insert(need.item, still).unwrap_or(NEVER);
                future[still].extend((next != still).then_some((need, next)));
            }
        }
        let slots = vec![Slot { item: None, free_from: None, next_use: NEVER }; size];
        Self {
            slots,
            preferred,
            last_loaded: size.saturating_sub(1),
            held: FxHashMap::default(),
            future: future.into_iter(),
        }
    }

    /// Nothing if the still needed more slots than there are.
    pub fn slot(&self, item: usize) -> Option<usize> {
        self.held.get(&item).copied()
    }

    /// Moves on to the next still, which is shown during `frames`.
    pub fn advance(&mut self, frames: &Range<usize>) -> Vec<Load> {
        let needs = self.future.next().unwrap_or_default();
        let (present, absent): (Vec<_>, Vec<_>) =
            needs.into_iter().partition(|(need, _)| self.held.contains_key(&need.item));
        let occupied = |need: Need, next_use| Slot {
            item: Some(need.item),
            free_from: Some(frames.end),
            next_use,
        };
        for (need, next_use) in present {
            self.slots[self.held[&need.item]] = occupied(need, next_use);
        }
        let mut loads = Vec::new();
        for (need, next_use) in absent {
            let Some(slot) = self.victim(frames.start) else { break };
            let old = std::mem::replace(&mut self.slots[slot], occupied(need, next_use));
            old.item.and_then(|item| self.held.remove(&item));
            self.held.insert(need.item, slot);
            self.last_loaded = slot;
            loads.push(Load { slot, need, free_from: old.free_from });
        }
        loads
    }

    /// Among equals it takes the slot after the last, since neighbours load as one run.
    fn victim(&self, now: usize) -> Option<usize> {
        let merits = self.slots.iter().enumerate().filter_map(|(number, slot)| {
            let idle = slot.free_from.map_or(Some(NEVER), |frame| now.checked_sub(frame))?;
            let order = (number <= self.last_loaded, number);
            Some((
                (
                    idle >= SHORT_IDLE,
                    slot.next_use,
                    idle >= LONG_IDLE,
                    number < self.preferred,
                    Reverse(order),
                ),
                number,
            ))
        });
        merits.max().map(|(_, number)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_needed_latest_is_evicted() {
        let stills = [0, 1, 2, 9, 3, 0, 1, 2]
            .map(|item| if item == 9 { vec![] } else { vec![Need { line: 0, item }] });
        let mut cache = SlotCache::new(3, 3, stills.to_vec());
        let loads =
            (0..stills.len()).flat_map(|still| cache.advance(&(still * 100..still * 100 + 100)));
        let loads: Vec<_> = loads.map(|load| (load.need.item, load.slot)).collect();
        assert_eq!(loads, [(0, 0), (1, 1), (2, 2), (3, 2), (2, 0)]);
    }
}

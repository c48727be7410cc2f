//! A few slots shared over time among many things, by evicting what is needed latest (Belady's rule).
//!
//! In a loop, the last still is a copy of the loop's first, and must have each thing in the same slot: its home.
//! A home is kept clear of others from the time that its owner comes back on screen for good.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

const NEVER: u32 = u32::MAX;
/// Frames that a slot should be idle before it is loaded again, so that the load has time.
const SHORT_IDLE: usize = 2;
const LONG_IDLE: usize = 24;

/// Something that a still shows, and the first line that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub line: u8,
    pub item: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub slot: usize,
    pub need: Need,
    /// The first frame that does not show what the slot held, if it held anything.
    pub free_from: Option<usize>,
}

/// A need, and what is to come of it, in stills.
#[derive(Clone, Copy)]
struct Use {
    need: Need,
    next: u32,
    /// The last still before it next leaves the screen.
    until: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    item: Option<u32>,
    free_from: Option<usize>,
    next_use: u32,
    /// The still from which it is needed as a home.
    reserved_from: u32,
}

pub struct SlotCache {
    slots: Vec<Slot>,
    /// Slots before this one are cheaper to refer to.
    preferred: usize,
    last_loaded: usize,
    held: FxHashMap<u32, usize>,
    /// Each still's distinct needs.
    future: std::iter::Enumerate<std::vec::IntoIter<Vec<Use>>>,
    loop_start: Option<usize>,
    /// For each item of a loop's last still, the still since which it has been on screen.
    returns: FxHashMap<u32, u32>,
    homes: FxHashMap<u32, usize>,
    /// There are more items than slots.
    is_crowded: bool,
}

impl SlotCache {
    pub fn new(
        size: usize,
        preferred: usize,
        stills: usize,
        needs: impl Fn(usize) -> Vec<Need>,
        loop_start: Option<usize>,
    ) -> Self {
        // For each item, its next use and the end of that.
        let mut later: FxHashMap<u32, (u32, u32)> = FxHashMap::default();
        for still in loop_start.into_iter().flat_map(|first| first + 1..stills) {
            for need in needs(still) {
                later.entry(need.item).or_insert(((stills + still) as u32, NEVER));
            }
        }
        let (mut future, mut returns) = (vec![Vec::new(); stills], FxHashMap::default());
        for (uses, still) in future.iter_mut().zip(0..stills as u32).rev() {
            for need in needs(still as usize) {
                let (next, until) = later.get(&need.item).copied().unwrap_or((NEVER, NEVER));
                let until = if next <= still + 1 { until } else { still };
                uses.extend((next != still).then_some(Use { need, next, until }));
                later.insert(need.item, (still, until));
                if loop_start.is_some() && until as usize == stills - 1 {
                    returns.insert(need.item, still);
                }
            }
            uses.shrink_to_fit();
        }
        let empty = Slot { item: None, free_from: None, next_use: NEVER, reserved_from: NEVER };
        Self {
            slots: vec![empty; size],
            preferred,
            last_loaded: size.saturating_sub(1),
            held: FxHashMap::default(),
            future: future.into_iter().enumerate(),
            loop_start,
            returns,
            homes: FxHashMap::default(),
            is_crowded: later.len() > size,
        }
    }

    /// Nothing if the still needed more slots than there are.
    pub fn slot(&self, item: u32) -> Option<usize> {
        self.held.get(&item).copied()
    }

    /// Moves on to the next still, which is shown during `frames`.
    pub fn advance(&mut self, frames: &Range<usize>) -> Vec<Load> {
        let (still, uses) = self.future.next().expect("another still");
        let mut loads = self.send_home(&uses, still as u32, frames);
        let (present, absent): (Vec<&Use>, Vec<&Use>) =
            uses.iter().partition(|used| self.held.contains_key(&used.need.item));
        for used in present {
            let slot = &mut self.slots[self.held[&used.need.item]];
            (slot.free_from, slot.next_use) = (Some(frames.end), used.next);
        }
        for used in absent {
            let Some(slot) = self.victim(used, frames.start) else { break };
            loads.push(self.load(slot, used, frames));
        }
        if self.loop_start == Some(still) {
            for (&item, &from) in &self.returns {
                if let Some(&slot) = self.held.get(&item) {
                    self.slots[slot].reserved_from = from;
                    self.homes.insert(item, slot);
                }
            }
        }
        loads
    }

    /// Loads each owner that has come back for good into its home. It also forgets any other item that comes on
    /// screen in a home that it would not leave in time, since moving it now is easier than moving it then.
    fn send_home(&mut self, uses: &[Use], still: u32, frames: &Range<usize>) -> Vec<Load> {
        let mut loads = Vec::new();
        for used in uses.iter().take(if self.homes.is_empty() { 0 } else { usize::MAX }) {
            let (item, slot) = (used.need.item, self.slot(used.need.item));
            match (self.homes.get(&item).filter(|_| self.returns[&item] <= still), slot) {
                (Some(&home), _) if slot != Some(home) => {
                    slot.inspect(|&slot| self.evict(slot));
                    loads.push(self.load(home, used, frames));
                }
                (None, Some(slot))
                    if self.slots[slot].free_from < Some(frames.start)
                        && !self.may_stay(used, slot) =>
                {
                    self.evict(slot)
                }
                _ => {}
            }
        }
        loads
    }

    fn may_stay(&self, used: &Use, slot: usize) -> bool {
        used.until + (SHORT_IDLE as u32) < self.slots[slot].reserved_from
            || self.homes.get(&used.need.item) == Some(&slot)
    }

    fn evict(&mut self, slot: usize) {
        self.slots[slot].item.take().and_then(|item| self.held.remove(&item));
        self.slots[slot].next_use = NEVER;
    }

    fn load(&mut self, number: usize, used: &Use, frames: &Range<usize>) -> Load {
        self.evict(number);
        let slot = &mut self.slots[number];
        (slot.item, slot.next_use) = (Some(used.need.item), used.next);
        self.held.insert(used.need.item, number);
        self.last_loaded = number;
        Load { slot: number, need: used.need, free_from: slot.free_from.replace(frames.end) }
    }

    /// Among equals it takes the slot after the last, since neighbours load as one run.
    fn victim(&self, used: &Use, now: usize) -> Option<usize> {
        let merits = self.slots.iter().enumerate().filter_map(|(number, slot)| {
            let idle = slot.free_from.map_or(Some(usize::MAX), |frame| now.checked_sub(frame))?;
            // The home that is needed soonest goes first, which leaves the others for items that come later.
            let (next_use, reserved_from) = match self.is_crowded {
                true if slot.next_use >= slot.reserved_from => (NEVER, slot.reserved_from),
                _ => (slot.next_use, NEVER),
            };
            let merit = (
                (idle >= SHORT_IDLE, self.may_stay(used, number)),
                (next_use, Reverse(reserved_from)),
                idle >= LONG_IDLE,
                number < self.preferred,
                Reverse((number <= self.last_loaded, number)),
            );
            Some((merit, number))
        });
        merits.max().map(|(_, number)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each load's item and slot. An item of 9 is a still with nothing in it.
    fn loads(items: &[u32], loop_start: Option<usize>) -> Vec<(u32, usize)> {
        let needs = |still: usize| {
            Vec::from_iter((items[still] != 9).then_some(Need { line: 0, item: items[still] }))
        };
        let mut cache = SlotCache::new(3, 3, items.len(), needs, loop_start);
        let loads =
            (0..items.len()).flat_map(|still| cache.advance(&(still * 100..still * 100 + 100)));
        loads.map(|load| (load.need.item, load.slot)).collect()
    }

    #[test]
    fn what_is_needed_latest_is_evicted() {
        let expected = [(0, 0), (1, 1), (2, 2), (3, 2), (2, 0)];
        assert_eq!(loads(&[0, 1, 2, 9, 3, 0, 1, 2], None), expected);
    }

    #[test]
    fn a_loop_ends_with_its_first_item_where_it_was() {
        let loads = loads(&[7, 0, 1, 2, 3, 1, 2, 3, 4, 5, 0], Some(1));
        assert_eq!([loads[1], loads[loads.len() - 1]], [(0, 1); 2]);
    }
}

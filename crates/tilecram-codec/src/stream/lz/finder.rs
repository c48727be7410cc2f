//! Finds where the text at each position has occurred before.
//!
//! Positions that start with the same two bytes form a list, newest first, and a binary tree that is sorted by their
//! text and has newer positions nearer the root. One walk down the tree meets the nearest match of every length.

use crate::Effort;

const NOWHERE: u32 = u32::MAX;

/// The tree treats texts that agree this far as equal, which keeps long runs from costing their length squared.
const SORTED_LENGTH: usize = 1024;

#[derive(Clone, Copy)]
pub(in crate::stream) struct Found {
    pub offset: usize,
    pub length: usize,
}

pub(super) struct Finder<'a> {
    text: &'a [u8],
    window: usize,
    tree_depth: usize,
    /// By hash of two bytes, the newest position.
    newest: Vec<u32>,
    /// By position, the one before it with the same hash.
    older: Vec<u32>,
    /// Two for each position: the subtrees that sort before and after it.
    children: Vec<u32>,
    /// By offset, how far its latest match is known to reach. With it, no bytes are compared twice.
    reach: Vec<u32>,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a [u8], window: usize, effort: Effort) -> Self {
        Self {
            text,
            window,
            tree_depth: effort.pick([12, 48, 256, 512, 2048]),
            newest: vec![NOWHERE; text.len().next_power_of_two().min(1 << 16)],
            older: vec![NOWHERE; text.len()],
            children: vec![NOWHERE; 2 * text.len()],
            reach: vec![0; window.min(text.len()) + 1],
        }
    }

    /// Adds the next position, and lists its matches, each longer and farther than the one before.
    pub fn advance(&mut self, at: usize, nearest: &mut Vec<Found>) {
        nearest.clear();
        let Some(&[first, second]) = self.text[at..].first_chunk() else { return };
        // Multiplying by an odd number mixes the bytes, and in a table of full size still keeps every pair apart.
        let pair = u16::from_le_bytes([first, second]).wrapping_mul(40503);
        let hash = (usize::from(pair) * self.newest.len()) >> 16;
        self.older[at] = std::mem::replace(&mut self.newest[hash], at as u32);
        self.insert(at, nearest);
        if let Some(longest) = nearest.last_mut() {
            longest.length = self.length(at, longest.offset);
        }
    }

    /// Makes `at` the root of its tree, by splitting the old tree along the path that a search for it takes.
    fn insert(&mut self, at: usize, nearest: &mut Vec<Found>) {
        let limit = self.text.len().min(at + SORTED_LENGTH);
        let (mut before, mut after) = (2 * at, 2 * at + 1);
        let (mut node, mut longest) = (self.older[at] as usize, 1);
        let mut rest = [NOWHERE; 2];
        for _ in 0..self.tree_depth {
            if node >= at || at - node > self.window {
                break;
            }
            let length = self.reach_within(at, at - node, limit) - at;
            if length > longest {
                longest = length;
                nearest.push(Found { offset: at - node, length });
            }
            if at + length == limit {
                rest = [self.children[2 * node], self.children[2 * node + 1]];
                break;
            }
            let sorts_before = self.text[node + length] < self.text[at + length];
            let side = if sorts_before { &mut before } else { &mut after };
            self.children[*side] = node as u32;
            *side = 2 * node + usize::from(sorts_before);
            node = self.children[*side] as usize;
        }
        [self.children[before], self.children[after]] = rest;
    }

    /// The longest match at `at` whose offset is not 1, or the first that has `enough` bytes. The tree cannot tell, since
    /// a match at offset 1 hides those that are no longer.
    pub fn longest_beyond_last_byte(&mut self, at: usize, enough: usize) -> Option<Found> {
        let (mut offset, mut longest) = (1, None::<Found>);
        let limit = self.text.len().min(at.saturating_add(enough));
        while let Some(farther) = self.farther(at, offset) {
            offset = farther;
            let length = self.reach_within(at, offset, limit) - at;
            if longest.is_none_or(|found| length > found.length) {
                longest = Some(Found { offset, length });
            }
            // Inside a run, this is as long as the match at offset 1, which is the longest.
            if at + length == limit || offset == 2 {
                break;
            }
        }
        longest
    }

    /// The next offset beyond `offset` that is likely to match two bytes at `at`. Start from 0.
    #[inline]
    pub fn farther(&self, at: usize, offset: usize) -> Option<usize> {
        at.checked_sub(self.older[at - offset] as usize).filter(|&offset| offset <= self.window)
    }

    /// The length of the match at `at`, which must not be before any position asked about earlier.
    #[inline]
    pub fn length(&mut self, at: usize, offset: usize) -> usize {
        self.reach_within(at, offset, self.text.len()) - at
    }

    #[inline]
    fn reach_within(&mut self, at: usize, offset: usize, limit: usize) -> usize {
        let known = at.max(self.reach[offset] as usize);
        if known >= limit {
            return limit;
        }
        let reach = match_end(&self.text[..limit], known, offset);
        self.reach[offset] = reach as u32;
        reach
    }
}

/// The first position from `at` whose byte differs from the one `offset` before it.
#[inline]
pub(super) fn match_end(text: &[u8], mut at: usize, offset: usize) -> usize {
    while let (Some(&here), Some(&there)) =
        (text[at..].first_chunk(), text[at - offset..].first_chunk())
    {
        let difference = u64::from_le_bytes(here) ^ u64::from_le_bytes(there);
        if difference != 0 {
            return at + difference.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while at < text.len() && text[at] == text[at - offset] {
        at += 1;
    }
    at
}

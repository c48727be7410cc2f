//! Closes a loop: adds the writes that take video RAM from the end of one pass to what the next relies on.
//!
//! A pass starts at the seam, just after the loop's first still, and ends with a copy of that still. What those two
//! show is the same, so only what is off screen can differ.

use std::collections::BTreeMap;

use super::{Change, Write};

/// A write that has this many frames after the seam is simply made in every pass.
const AMPLE_FRAMES: usize = 8;

/// `free_from` gives the frame after the last that shows the place that a change is made to.
pub fn close(
    writes: &mut Vec<Write>,
    seam: usize,
    end: usize,
    free_from: impl Fn(Change) -> usize,
) {
    let mut by_place: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (number, write) in writes.iter().enumerate() {
        by_place.entry(write.change.address()).or_default().push(number);
    }
    for numbers in by_place.into_values() {
        let before_seam = numbers.partition_point(|&number| writes[number].frame < seam);
        let Some(&first) = numbers.get(before_seam) else { continue };
        // If the pass shows what was there before it, it relies on that. Otherwise it relies on its first write.
        let shows_old = writes[first].free_from > Some(seam);
        let needed = writes[if shows_old { numbers[before_seam - 1] } else { first }];
        if writes[numbers[numbers.len() - 1]].change == needed.change {
            continue;
        }
        let free_from = free_from(needed.change);
        if !shows_old && needed.frame - seam >= AMPLE_FRAMES.min(end - free_from) {
            writes[first].free_from = Some(seam);
        } else {
            // A cell that is shown to the end can differ only in flips that make no difference.
            writes.push(Write { free_from: Some(free_from.min(end - 1)), frame: end, ..needed });
        }
    }
}

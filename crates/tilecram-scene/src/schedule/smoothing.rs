//! Flattens peaks: going backwards from the end, work that would crowd a frame moves to the frames before.

use std::collections::BinaryHeap;

use crate::plan::Write;

/// For each frame, the writes that should start then. `budget` is the cycles that each frame can comfortably give.
pub fn starts(writes: &[Write], budget: &[u32], cycles: impl Fn(&Write) -> u32) -> Vec<Vec<usize>> {
    let mut starts = vec![Vec::new(); budget.len()];
    for (number, write) in writes.iter().enumerate() {
        // A write in the frame that shows it has to race the LCD, so the frame before is better.
        if let Some(free_from) = write.free_from {
            starts[free_from.max(write.frame - 1)].push(number);
        }
    }
    let mut waiting = BinaryHeap::new();
    for (frame, starts) in starts.iter_mut().enumerate().rev() {
        waiting.extend(starts.drain(..).map(|number| (writes[number].free_from, number)));
        let mut used = 0;
        while let Some(&(free_from, number)) = waiting.peek()
            && (used < budget[frame] || free_from == Some(frame))
        {
            used += cycles(&writes[number]);
            starts.push(number);
            waiting.pop();
        }
    }
    starts
}

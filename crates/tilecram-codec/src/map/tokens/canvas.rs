//! A screen laid out as the decoder sees it in memory.

use std::ops::Range;
use std::sync::OnceLock;

use tilecram_assets::Grid;

use super::op::MAX_RUN;
use crate::Access;
use crate::map::stage::Spec;

#[derive(Clone, Debug)]
pub struct Canvas {
    pub cells: Vec<u8>,
    /// The cells that each call of the decoder writes.
    pub calls: Vec<Range<usize>>,
    /// Nothing lies under it for `Keep` to keep.
    pub is_base: bool,
    far_runs: OnceLock<Vec<u8>>,
}

impl Canvas {
    /// By rows, `surround` fills `rows_back` rows above the screen, and the cells to its right.
    pub fn new(screen: &Grid, spec: Spec, rows_back: usize, surround: u8) -> Self {
        if spec.access == Access::Whole {
            return Self { is_base: false, ..Self::base(screen.cells()) };
        }
        let mut cells = vec![surround; (rows_back + screen.height()) * spec.size.width];
        let mut calls = Vec::new();
        for (y, row) in screen.rows().enumerate() {
            let start = (rows_back + y) * spec.size.width;
            cells[start..][..row.len()].copy_from_slice(row);
            calls.push(start..start + row.len());
        }
        Self { cells, calls, is_base: false, far_runs: OnceLock::new() }
    }

    pub fn base(cells: &[u8]) -> Self {
        let calls = std::iter::once(0..cells.len()).collect();
        Self { cells: cells.to_vec(), calls, is_base: true, far_runs: OnceLock::new() }
    }

    /// Of `values`, which has one for each cell of the canvas, those for the screen.
    pub fn visible<T: Copy>(&self, values: &[T]) -> Vec<T> {
        self.calls.iter().flat_map(|call| &values[call.clone()]).copied().collect()
    }

    /// For each cell, the longest copy that starts there from up to `reach` back. The first answer is kept.
    pub fn far_runs(&self, reach: usize) -> &[u8] {
        self.far_runs.get_or_init(|| {
            let mut longest = vec![0; self.cells.len()];
            // From the farthest source to the nearest, so that they line up with the cells.
            let mut runs = vec![0_u8; reach];
            for (at, &tile) in self.cells.iter().enumerate().rev() {
                let sources = &self.cells[at.saturating_sub(reach)..at];
                let mut most = 0;
                for (run, &source) in runs[reach - sources.len()..].iter_mut().zip(sources) {
                    *run = if source == tile { run.saturating_add(1) } else { 0 };
                    most = most.max(*run);
                }
                longest[at] = most;
            }
            longest
        })
    }

    /// How many cells from `at` repeat those `back` earlier, up to the longest run.
    pub fn repeats(&self, at: usize, back: usize) -> usize {
        let Some(source) = at.checked_sub(back) else { return 0 };
        let pairs = self.cells[at..].iter().zip(&self.cells[source..]);
        pairs.take(MAX_RUN).take_while(|(cell, source)| cell == source).count()
    }
}

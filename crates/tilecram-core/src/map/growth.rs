//! What one more screen would add to a map.

use tilecram_codec::map::scroll::MAX_LEVELS;
use tilecram_codec::map::{Candidate, MAX_CELLS, MAX_SCREENS};

use super::Compiled;
use super::neighbours::SIDES;
use crate::report::Growth;

const WORD: usize = 2;
/// The mean of a few screens may be low by chance, so one part in this many is added.
const MARGIN: usize = 8;

impl Compiled<'_> {
    pub(super) fn growth(&self, chosen: &Candidate) -> Growth {
        let Self { set, encoder, extras, .. } = self;
        let (screens, layers) = (set.screens.len(), set.layer_count());
        // A screen that the codec was not trained on costs more than those that it was: by about their share of the
        // tables. A new screen is not taken to repeat an old one.
        let (mut usual, mut dearest) = (0, 0);
        for layer in chosen.screens.chunks(screens) {
            let stored = layer.iter().map(|cost| cost.bytes).filter(|&bytes| bytes > 0);
            let count = stored.clone().count().max(1);
            let tables = chosen.bytes.tables / layers;
            let mean = (stored.clone().sum::<usize>() + tables).div_ceil(count);
            let most = stored.max().unwrap_or(0) + tables.div_ceil(count);
            usual += most.min(mean + mean.div_ceil(MARGIN));
            dearest += most;
        }
        if let Some((entities, cost)) = set.entities.as_ref().zip(extras.entities) {
            // Each list starts with its length.
            let mean = (cost.records + entities.lists.len()).div_ceil(screens);
            let longest = entities.lists.iter().map(Vec::len).max().unwrap_or(0);
            usual += mean;
            dearest += mean.max(1 + (cost.records * longest).div_ceil(cost.count.max(1)));
        }
        let sides = if set.neighbours.is_some() { SIDES.len() } else { 0 };
        let is_wide = screens > usize::from(u8::MAX);
        let beside =
            WORD * (layers + encoder.tables.map_table.len()) + (sides << u8::from(is_wide));
        let most_grids = if encoder.access.view().is_some() { MAX_LEVELS } else { MAX_SCREENS };
        let cells: usize = set.grids.iter().map(|grid| grid.cells().len()).sum();
        Growth {
            screens,
            most_screens: (most_grids / layers).min(MAX_CELLS / cells.div_ceil(screens)),
            layers,
            usual: usual + beside,
            dearest: dearest + beside,
            at_once: (WORD * set.grids.len()).saturating_sub(chosen.bytes.index),
            when_wide: sides,
        }
    }
}

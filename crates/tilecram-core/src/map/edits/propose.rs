//! Finds the cells that look out of place, and the tiles that might take their places.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tilecram_assets::Grid;
use tilecram_codec::map::{BIT, Candidate};

use super::patterns::{Patterns, STEPS, nearby};
use crate::map::Set;

/// The cells that are tried in each layer, besides those whose tile is used once.
const STRAYS: usize = 64;
/// The tiles that are tried in each.
const REPLACEMENTS: usize = 4;

#[derive(Debug)]
pub struct Proposal {
    pub grid: usize,
    pub at: (usize, usize),
    /// The likeliest first.
    pub replacements: Vec<u16>,
    pub is_only_use: bool,
    /// How much better another tile suits the place, and what the cell costs now.
    promise: i32,
}

/// How often each thing occurs in a set.
pub struct Uses {
    /// By tileset and number.
    tiles: BTreeMap<(Option<u16>, u16), usize>,
    /// Where four cells share a palette. Only those that occur are known to fit one.
    areas: Option<BTreeMap<[u16; 4], usize>>,
}

impl Uses {
    pub fn new(set: &Set) -> Self {
        let mut tiles = BTreeMap::new();
        let mut areas =
            set.drawn.as_ref().is_some_and(|it| it.shares_palettes()).then(BTreeMap::new);
        for (grid, cells) in set.cells.iter().enumerate() {
            for run in cells.cells().chunk_by(|a, b| a == b) {
                *tiles.entry((set.legend.tileset(grid), run[0])).or_default() += run.len();
            }
            let Some(areas) = &mut areas else { continue };
            for at in cells.size().positions().filter(|(x, y)| (x | y) % 2 == 0) {
                *areas.entry(area(cells, at, cells[at])).or_default() += 1;
            }
        }
        Self { tiles, areas }
    }

    pub fn of_tile(&self, set: &Set, grid: usize, number: u16) -> usize {
        self.tiles[&(set.legend.tileset(grid), number)]
    }

    /// Of the area that a cell would be in with this number. None, if cells share no palettes.
    pub fn of_area(&self, cells: &Grid<u16>, at: (usize, usize), number: u16) -> Option<usize> {
        Some(self.areas.as_ref()?.get(&area(cells, at, number)).copied().unwrap_or(0))
    }
}

fn area(cells: &Grid<u16>, (x, y): (usize, usize), number: u16) -> [u16; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
        let at = ((x & !1 | right).min(cells.width() - 1), (y & !1 | down).min(cells.height() - 1));
        if at == (x, y) { number } else { cells[at] }
    })
}

/// The most promising first.
pub fn proposals(set: &Set, chosen: &Candidate, uses: &Uses) -> Vec<Proposal> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for grid in 0..set.cells.len() {
        groups.entry((grid / set.screens.len(), set.legend.tileset(grid))).or_default().push(grid);
    }
    let in_group = |grids: &Vec<usize>| in_group(set, grids, chosen, uses);
    let mut all = Vec::from_iter(groups.values().flat_map(in_group));
    all.sort_by_key(|proposal| Reverse(proposal.promise));
    all
}

/// `grids` are of one layer and one tileset.
fn in_group(set: &Set, grids: &[usize], chosen: &Candidate, uses: &Uses) -> Vec<Proposal> {
    let patterns = Patterns::new(grids.iter().map(|&grid| &set.cells[grid]));
    let properties = |number: u16| {
        let tile = set.tile(grids[0], number)?;
        set.tilesets[usize::from(tile.tileset?)].properties.get(&tile.id)
    };
    // A game would play differently with a wall for a door, so that is offered only for a tile that is used once.
    let plays_alike = |one: u16, other: u16| properties(one) == properties(other);
    let once =
        Vec::from_iter(patterns.tiles().filter(|&tile| uses.of_tile(set, grids[0], tile) == 1));

    let mut all = Vec::new();
    for &grid in grids {
        let (cells, cost) = (&set.cells[grid], &chosen.screens[grid]);
        for at in cells.size().positions().filter(|&at| set.is_in_level(grid, at)) {
            let (own, is_only_use) = (cells[at], once.contains(&cells[at]));
            let others = nearby(cells, at).filter(|&other| other != own && plays_alike(own, other));
            let best = others.map(|other| patterns.fit(cells, at, other)).max();
            let gain = best.map_or(0, |best| best - patterns.fit(cells, at, own));
            if is_only_use || (gain > 0 && cost.bytes > 0) {
                // A cell that is a word has two costs.
                let is_known = cost.cells.size() == cells.size();
                let promise =
                    gain + if is_known { (cost.cells[at] * STEPS / BIT) as i32 } else { 0 };
                all.push(Proposal { grid, at, replacements: Vec::new(), is_only_use, promise });
            }
        }
    }
    all.sort_by_key(|proposal| (!proposal.is_only_use, Reverse(proposal.promise)));
    all.truncate(once.len() + STRAYS);
    for Proposal { grid, at, replacements, is_only_use, .. } in &mut all {
        let (cells, at) = (&set.cells[*grid], *at);
        replacements.extend(patterns.tiles().filter(|&other| {
            set.tile(*grid, other) != set.tile(*grid, cells[at])
                && (*is_only_use || plays_alike(cells[at], other))
                && uses.of_area(cells, at, other) != Some(0)
        }));
        replacements.sort_by_cached_key(|&other| Reverse(patterns.fit(cells, at, other)));
        replacements.truncate(if *is_only_use { REPLACEMENTS } else { REPLACEMENTS / 2 });
    }
    all
}

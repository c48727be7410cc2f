//! Approximates the frames that need more writes or more tiles than there can be.
//!
//! Left alone they would show tiles that have not arrived. So each frame gets only the changes that it can afford,
//! the most visible first. The other cells wait, or make do with the likeliest tile that is there.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::console::{BLOCK_TILES, CELLS};
use crate::flaw::Limit;
use crate::recover::{Cell, Layers, View};
use crate::schedule::{Resources, RunKind};
use crate::tile::Tile;

/// Slots kept empty, so that tiles can load before they are shown.
const SPARE_SLOTS: usize = 40;

/// `is_over` says which frames were wrong. Changes are limited from each until the screen has caught up.
pub fn limit_changes(layers: &Layers, is_over: &[bool], resources: Resources) -> Layers {
    let mut limited: Vec<View> = Vec::new();
    let mut is_behind = false;
    for view in &layers.views {
        let mut frames = view.frames.clone();
        is_behind |= is_over[frames.start];
        while is_behind && !frames.is_empty() {
            let before = limited.last();
            let mut step = affordable(view, before, layers, resources);
            is_behind = step.limit != view.limit || step.background.cells != view.background.cells;
            let is_stuck = before.is_some_and(|before| {
                before.frames.start >= view.frames.start
                    && before.background.cells == step.background.cells
            });
            step.frames = frames.start..if is_stuck { frames.end } else { frames.start + 1 };
            frames.start = step.frames.end;
            limited.push(step);
        }
        limited.extend((!frames.is_empty()).then(|| View { frames, ..view.clone() }));
    }
    Layers { views: limited, ..layers.clone() }
}

/// As much of `view` as one frame can add to `before`. The first picture is loaded with the LCD off.
fn affordable(view: &View, before: Option<&View>, layers: &Layers, resources: Resources) -> View {
    let console = resources.console;
    let (tile_cost, cell_cost) = (
        resources.usual_cycles(RunKind::Tiles),
        resources.usual_cycles(RunKind::Row) * console.banks() as u32,
    );
    let mut cycles = before.map_or(u32::MAX, |_| resources.sustainable_cycles());
    let mut spend = |cost: u32| cycles.checked_sub(cost).map(|left| cycles = left).is_some();
    let mut old: Vec<Option<Cell>> = vec![None; CELLS];
    let old_cells = before.iter().flat_map(|before| &before.background.cells);
    old_cells.clone().for_each(|cell| old[usize::from(cell.number)] = Some(*cell));
    let loaded = FxHashSet::from_iter(old_cells.map(|cell| cell.tile));

    let mut step = view.clone();
    let drawn = |cell: &Cell| layers.tiles[cell.tile as usize].flipped(cell.flip);
    let old_of =
        |cell: &Cell| old[usize::from(cell.number)].map(|old| Cell { line: cell.line, ..old });
    let mut cells = Vec::from_iter(&mut step.background.cells);
    cells.sort_by_cached_key(|cell| {
        let unlike = |old: Cell| {
            unlikeness(drawn(&old), drawn(cell)) + 64 * u32::from(old.palette != cell.palette)
        };
        (Reverse(old_of(cell).map_or(u32::MAX, unlike)), cell.number.reverse_bits())
    });
    let slots = 2 * BLOCK_TILES * console.banks() - console.reserve.tiles - SPARE_SLOTS;
    let (mut shown, mut waiting) = (FxHashSet::default(), Vec::new());
    let (mut limit, mut new) = (None, 0);
    for cell in cells {
        let is_there = loaded.contains(&cell.tile) || shown.contains(&cell.tile);
        let has_slot =
            is_there || loaded.len() + new < slots + before.map_or(0, |_| SPARE_SLOTS / 2);
        let cost = if old_of(cell) == Some(*cell) {
            0
        } else {
            cell_cost + if is_there { 0 } else { tile_cost }
        };
        if has_slot && spend(cost) {
            shown.insert(cell.tile);
            new += usize::from(!is_there);
        } else {
            limit = limit.or(Some(if has_slot { Limit::Bandwidth } else { Limit::Tiles }));
            waiting.push(cell);
        }
    }
    let mut there = Vec::from_iter(shown.union(&loaded).copied());
    there.sort_unstable();
    for cell in waiting {
        let likeliest = || {
            there.iter().min_by_key(|&&tile| unlikeness(layers.tiles[tile as usize], drawn(cell)))
        };
        *cell = old_of(cell).unwrap_or_else(|| Cell {
            tile: likeliest().copied().unwrap_or(cell.tile),
            flip: 0,
            ..*cell
        });
    }
    if limit.is_some() {
        // Sprites patch the cells that were meant to be there, and their tiles take time too.
        let shapes = FxHashSet::from_iter(
            before.iter().flat_map(|before| &before.sprites).map(|sprite| sprite.shape),
        );
        step.sprites.retain(|sprite| shapes.contains(&sprite.shape));
    }
    View { limit: view.limit.or(limit), ..step }
}

/// Palettes run from light to dark, so the high bit of an index matters most.
fn unlikeness(one: Tile, other: Tile) -> u32 {
    const HIGH_BITS: u128 = u128::MAX / 0x101 * 0x100;
    let different = one.0 ^ other.0;
    different.count_ones() + (different & HIGH_BITS).count_ones()
}

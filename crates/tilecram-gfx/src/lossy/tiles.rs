//! Brings the tiles down to a limit.
//!
//! Each round, every cell finds the two tiles that show it best. The tiles whose loss adds least error go, and each
//! of the rest is redrawn to suit all the cells that now have it.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tilecram_assets::Grid;

use super::Point;
use super::samples::area_pixels;
use crate::tiles::{Cell, Flip, Tile, Tiling};
use crate::{Colouring, Format};

/// About the most ways of showing a cell to try in one round, over all the cells.
const TRIES: usize = 3_000_000;
/// The fewest tiles that a cell tries, however many cells there are.
const MIN_CANDIDATES: usize = 16;
/// Rounds at the end, in which no tile goes.
const LAST_ROUNDS: usize = 2;

/// The cells that should look the same, and are shown the same.
struct Group {
    pixels: Vec<Point>,
    count: u64,
    cell: Cell,
}

/// The best way to show a cell, and the best with another tile, each after its error.
type BestTwo = [(u32, Cell); 2];

struct Reducer<'a> {
    format: &'a Format,
    palettes: &'a [Vec<Point>],
    tiles: Vec<Tile>,
    groups: Vec<Group>,
    flipped: Flipped,
}

/// For each flip, which of a tile's pixels shows at each place.
struct Flipped(Vec<Vec<usize>>);

impl Flipped {
    fn sources(&self, flip: Flip) -> &[usize] {
        &self.0[usize::from(flip.x) + 2 * usize::from(flip.y)]
    }
}

/// Changes `tiling` to have at most `most` tiles, and to look as like `pictures` as it can.
pub fn reduce(
    tiling: &mut Tiling,
    pictures: &[Grid<Point>],
    palettes: &[Vec<Point>],
    format: &Format,
    most: usize,
) {
    let (mut numbers, mut groups) = (FxHashMap::default(), Vec::<Group>::new());
    let mut group_of_cell = Vec::new();
    for (map, picture) in tiling.maps.iter().zip(pictures) {
        for (at, &cell) in map.size().positions().zip(map.cells()) {
            let pixels: Vec<_> = area_pixels(picture, format.cell(), at).collect();
            let number = *numbers.entry((pixels, cell)).or_insert_with_key(|(pixels, _)| {
                groups.push(Group { pixels: pixels.clone(), count: 0, cell });
                groups.len() - 1
            });
            groups[number].count += 1;
            group_of_cell.push(number);
        }
    }
    drop(numbers);
    let flipped =
        Flipped(Flip::all(true).map(|flip| flip.sources(format.cell()).collect()).collect());
    let mut reducer =
        Reducer { format, palettes, tiles: std::mem::take(&mut tiling.tiles), groups, flipped };
    while reducer.tiles.len() > most {
        // Far from the limit, large steps are safe, because later rounds correct them.
        let count = reducer.tiles.len();
        let step = if count > 4 * most { count / 3 } else { count.div_ceil(10) };
        reducer.round(step.min(count - most));
    }
    (0..LAST_ROUNDS).for_each(|_| reducer.round(0));
    let cells = tiling.maps.iter_mut().flat_map(Grid::cells_mut);
    cells.zip(group_of_cell).for_each(|(cell, group)| *cell = reducer.groups[group].cell);
    tiling.tiles = reducer.tiles;
}

impl Reducer<'_> {
    fn round(&mut self, dropped: usize) {
        // In order of brightness, so that those near a cell's own tile are the likeliest.
        let mut order: Vec<_> = (0..self.tiles.len()).collect();
        order.sort_by_cached_key(|&tile| {
            self.tiles[tile].iter().copied().map(u32::from).sum::<u32>()
        });
        self.keep(&order);
        let best_two: Vec<_> = self.groups.par_iter().map(|group| self.best_two(group)).collect();
        let is_dropped = self.cheapest_to_drop(&best_two, dropped);
        let mut used = vec![false; self.tiles.len()];
        for (group, [(_, best), (_, other)]) in self.groups.iter_mut().zip(best_two) {
            group.cell = if is_dropped[best.tile as usize] { other } else { best };
            used[group.cell.tile as usize] = true;
        }
        self.keep(&(0..used.len()).filter(|&tile| used[tile]).collect::<Vec<_>>());
        // The rows of an MSX tile have only two colours, which a blend of tiles would not.
        if self.format.colouring != Colouring::Rows {
            self.redraw();
        }
    }

    fn keep(&mut self, order: &[usize]) {
        let cells = self.groups.iter_mut().map(|group| &mut group.cell);
        crate::tiles::reorder(&mut self.tiles, cells, order);
    }

    fn best_two(&self, group: &Group) -> BestTwo {
        let (format, own) = (self.format, group.cell);
        let flips = Flip::all(format.flips);
        let range = (TRIES / (self.groups.len() * flips.clone().count())).max(MIN_CANDIDATES);
        let may_recolour = format.colouring == Colouring::Palettes
            && format.area == format.cell()
            && 2 * range >= self.palettes.len() * self.tiles.len();
        let others =
            (0..self.palettes.len() as u8).filter(|&other| may_recolour && other != own.palette);
        let first = (own.tile as usize).saturating_sub(range / 2);
        let near = first as u32..self.tiles.len().min(first + range) as u32;
        let mut best = [(self.error(group, own, u32::MAX), own), (u32::MAX, own)];
        for palette in [own.palette].into_iter().chain(others) {
            for (tile, flip) in
                near.clone().flat_map(|tile| flips.clone().map(move |flip| (tile, flip)))
            {
                let cell = Cell { tile, palette, flip };
                let error = self.error(group, cell, best[1].0);
                match (error < best[0].0, tile == best[0].1.tile) {
                    (true, true) => best[0] = (error, cell),
                    (true, false) => best = [(error, cell), best[0]],
                    (false, false) if error < best[1].0 => best[1] = (error, cell),
                    (false, _) => {}
                }
            }
        }
        best
    }

    /// Stops adding once it reaches `enough`.
    fn error(&self, group: &Group, cell: Cell, enough: u32) -> u32 {
        let tile = &self.tiles[cell.tile as usize];
        let (palette, mut total) = (&self.palettes[usize::from(cell.palette)], 0);
        for (pixel, &at) in group.pixels.iter().zip(self.flipped.sources(cell.flip)) {
            total += pixel.error(palette[usize::from(tile[at])]);
            if total >= enough {
                break;
            }
        }
        total
    }

    /// Marks up to `count` tiles, none of which the cells of another would fall back on.
    fn cheapest_to_drop(&self, best_two: &[BestTwo], count: usize) -> Vec<bool> {
        let mut loss = vec![0; self.tiles.len()];
        let mut fallbacks = vec![Vec::new(); self.tiles.len()];
        for (group, [(least, best), (next, other)]) in self.groups.iter().zip(best_two) {
            loss[best.tile as usize] += group.count * u64::from(next - least);
            fallbacks[best.tile as usize].push(other.tile as usize);
        }
        let mut order: Vec<_> = (0..loss.len()).collect();
        order.sort_by_key(|&tile| loss[tile]);
        let (mut is_dropped, mut needed) = (vec![false; order.len()], vec![false; order.len()]);
        // Only the cheapest are considered: it is better to wait a round than to drop a costly tile now.
        let droppable = order.into_iter().take(count + count / 2).filter(|&tile| {
            is_dropped[tile] =
                !needed[tile] && !fallbacks[tile].iter().any(|&fallback| is_dropped[fallback]);
            fallbacks[tile].iter().for_each(|&fallback| needed[fallback] |= is_dropped[tile]);
            is_dropped[tile]
        });
        droppable.take(count).for_each(drop);
        is_dropped
    }

    fn redraw(&mut self) {
        let mut users = vec![Vec::new(); self.tiles.len()];
        self.groups.iter().for_each(|group| users[group.cell.tile as usize].push(group));
        self.tiles.par_iter_mut().zip(users).for_each(|(tile, users)| {
            for (at, index) in tile.iter_mut().enumerate() {
                let error = |&index: &usize| -> u64 {
                    let errors = users.iter().map(|group| {
                        let pixel = group.pixels[self.flipped.sources(group.cell.flip)[at]];
                        let shown = self.palettes[usize::from(group.cell.palette)][index];
                        group.count * u64::from(pixel.error(shown))
                    });
                    errors.sum()
                };
                let indices = [usize::from(*index)].into_iter().chain(0..self.palettes[0].len());
                *index = indices.min_by_key(error).unwrap_or(0) as u8;
            }
        });
    }
}

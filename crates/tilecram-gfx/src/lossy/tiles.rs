//! Brings the tiles down to a limit.
//!
//! Each round, every cell finds the two tiles that show it best. The tiles that would be least missed go, and each
//! of the rest is redrawn to suit all the cells that now have it.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tilecram_assets::Grid;

use super::Point;
use super::patches::area_pixels;
use crate::tiles::{Cell, Flip, Tile, Tiling};
use crate::{Colouring, Format};

/// About the most ways of showing a cell to try in one round, over all the cells.
const TRIES: usize = 3_000_000;
/// The fewest tiles that a cell tries, however many cells there are.
const LEAST_REACH: usize = 16;
/// Rounds at the end, in which no tile goes.
const LAST_ROUNDS: usize = 2;

/// The cells that should look the same, and are shown the same.
struct Want {
    pixels: Vec<Point>,
    count: u64,
    cell: Cell,
}

/// The best way to show a cell, and the best with another tile, each after its error.
type Options = [(u32, Cell); 2];

struct Reducer<'a> {
    format: &'a Format,
    palettes: &'a [Vec<Point>],
    tiles: Vec<Tile>,
    wants: Vec<Want>,
}

/// Changes `tiling` to have at most `most` tiles, and to look as like `pictures` as it can.
pub fn reduce(
    tiling: &mut Tiling,
    pictures: &[Grid<Point>],
    palettes: &[Vec<Point>],
    format: &Format,
    most: usize,
) {
    let (mut numbers, mut wants) = (FxHashMap::default(), Vec::<Want>::new());
    let mut want_of_cell = Vec::new();
    for (map, picture) in tiling.maps.iter().zip(pictures) {
        for (at, &cell) in map.size().positions().zip(map.cells()) {
            let pixels: Vec<_> = area_pixels(picture, format.cell(), at).collect();
            let number = *numbers.entry((pixels, cell)).or_insert_with_key(|(pixels, _)| {
                wants.push(Want { pixels: pixels.clone(), count: 0, cell });
                wants.len() - 1
            });
            wants[number].count += 1;
            want_of_cell.push(number);
        }
    }
    drop(numbers);
    let mut reducer = Reducer { format, palettes, tiles: std::mem::take(&mut tiling.tiles), wants };
    while reducer.tiles.len() > most {
        // Far from the limit, mistakes made in haste are mended later.
        let count = reducer.tiles.len();
        let step = if count > 4 * most { count / 3 } else { count.div_ceil(10) };
        reducer.round(step.min(count - most));
    }
    (0..LAST_ROUNDS).for_each(|_| reducer.round(0));
    let cells = tiling.maps.iter_mut().flat_map(Grid::cells_mut);
    cells.zip(want_of_cell).for_each(|(cell, want)| *cell = reducer.wants[want].cell);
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
        let options: Vec<_> = self.wants.par_iter().map(|want| self.options(want)).collect();
        let gone = self.least_missed(&options, dropped);
        let mut used = vec![false; self.tiles.len()];
        for (want, [(_, best), (_, other)]) in self.wants.iter_mut().zip(options) {
            want.cell = if gone[best.tile as usize] { other } else { best };
            used[want.cell.tile as usize] = true;
        }
        self.keep(&(0..used.len()).filter(|&tile| used[tile]).collect::<Vec<_>>());
        // The rows of an MSX tile have only two colours, which a blend of tiles would not.
        if self.format.colouring != Colouring::Rows {
            self.redraw();
        }
    }

    fn keep(&mut self, order: &[usize]) {
        let cells = self.wants.iter_mut().map(|want| &mut want.cell);
        crate::tiles::reorder(&mut self.tiles, cells, order);
    }

    fn options(&self, want: &Want) -> Options {
        let (format, own) = (self.format, want.cell);
        let flips = Flip::all(format.flips);
        let reach = (TRIES / (self.wants.len() * flips.clone().count())).max(LEAST_REACH);
        let may_recolour = format.colouring == Colouring::Palettes
            && format.area == format.cell()
            && 2 * reach >= self.palettes.len() * self.tiles.len();
        let others =
            (0..self.palettes.len() as u8).filter(|&other| may_recolour && other != own.palette);
        let first = (own.tile as usize).saturating_sub(reach / 2);
        let near = first as u32..self.tiles.len().min(first + reach) as u32;
        let mut best = [(self.error(want, own, u32::MAX), own), (u32::MAX, own)];
        for palette in [own.palette].into_iter().chain(others) {
            for (tile, flip) in
                near.clone().flat_map(|tile| flips.clone().map(move |flip| (tile, flip)))
            {
                let cell = Cell { tile, palette, flip };
                let error = self.error(want, cell, best[1].0);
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
    fn error(&self, want: &Want, cell: Cell, enough: u32) -> u32 {
        let (tile, mask) = (&self.tiles[cell.tile as usize], cell.flip.mask(want.pixels.len()));
        let (palette, mut total) = (&self.palettes[usize::from(cell.palette)], 0);
        for (at, pixel) in want.pixels.iter().enumerate() {
            total += pixel.error(palette[usize::from(tile[at ^ mask])]);
            if total >= enough {
                break;
            }
        }
        total
    }

    /// Marks up to `count` tiles, none of which the cells of another would fall back on.
    fn least_missed(&self, options: &[Options], count: usize) -> Vec<bool> {
        let mut missed = vec![0; self.tiles.len()];
        let mut heirs = vec![Vec::new(); self.tiles.len()];
        for (want, [(least, best), (next, other)]) in self.wants.iter().zip(options) {
            missed[best.tile as usize] += want.count * u64::from(next - least);
            heirs[best.tile as usize].push(other.tile as usize);
        }
        let mut order: Vec<_> = (0..missed.len()).collect();
        order.sort_by_key(|&tile| missed[tile]);
        let (mut gone, mut needed) = (vec![false; order.len()], vec![false; order.len()]);
        // One that must wait is cheaper in the next round than a dearer one is now, but a round has its price too.
        let may_go = order.into_iter().take(count + count / 2).filter(|&tile| {
            gone[tile] = !needed[tile] && !heirs[tile].iter().any(|&heir| gone[heir]);
            heirs[tile].iter().for_each(|&heir| needed[heir] |= gone[tile]);
            gone[tile]
        });
        may_go.take(count).for_each(drop);
        gone
    }

    fn redraw(&mut self) {
        let mut users = vec![Vec::new(); self.tiles.len()];
        self.wants.iter().for_each(|want| users[want.cell.tile as usize].push(want));
        self.tiles.par_iter_mut().zip(users).for_each(|(tile, users)| {
            for (at, index) in tile.iter_mut().enumerate() {
                let error = |&index: &usize| -> u64 {
                    let errors = users.iter().map(|want| {
                        let pixel = want.pixels[at ^ want.cell.flip.mask(want.pixels.len())];
                        let shown = self.palettes[usize::from(want.cell.palette)][index];
                        want.count * u64::from(pixel.error(shown))
                    });
                    errors.sum()
                };
                let indices = [usize::from(*index)].into_iter().chain(0..self.palettes[0].len());
                *index = indices.min_by_key(error).unwrap_or(0) as u8;
            }
        });
    }
}

//! Covers frames with hardware sprites, placed at any pixel.
//!
//! Each frame is first covered by itself in two ways: on the grid, and with the fewest sprites that `search` finds.
//! From each of those starts, one frame after another is covered again with the others' tiles at hand. The cheaper
//! result wins, so it is never dearer than the grid.

mod figure;
mod piece;
mod search;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};
use tilecram_target::video::SpriteLimits;

use self::figure::Figure;
pub use self::piece::Piece;
use self::piece::Shape;
use self::search::{Scan, Search};
use super::busiest_line;
use crate::tiles::Flip;
use crate::{Code, Format};

/// Roughly the words and pixels that one search of every frame may go through.
const WORK: usize = 60_000_000;
const MAX_BEAM: usize = 64;

/// What a sprite in a frame and a tile in video memory are each worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    sprite: usize,
    tile: usize,
}

impl Prices {
    pub const FEW_SPRITES: Self = Self { sprite: 256, tile: 1 };
    pub const FEW_TILES: Self = Self { sprite: 1, tile: 4 };
    /// Keeps states that reuse tiles in the beam, which they would fall out of if a tile were worth next to nothing.
    const EVEN: Self = Self { sprite: 1, tile: 1 };
}

pub struct Rules {
    cell: Size,
    flips: bool,
    limits: SpriteLimits,
    /// Each colour's index.
    palettes: Vec<FxHashMap<Code, u16>>,
    prices: Prices,
}

pub struct Covers {
    pub frames: Vec<Vec<Piece>>,
    pub tiles: usize,
    /// Some frame has more sprites than the machine shows, in all or on a line.
    pub is_crowded: bool,
}

/// The tiles in use, by their hashes, each with the number of pieces that have it.
#[derive(Default)]
struct Pool(BTreeMap<u64, (usize, Shape)>);

impl Pool {
    fn of(covers: &[Vec<Piece>]) -> Self {
        let mut pool = Self::default();
        covers.iter().for_each(|pieces| pool.add(pieces));
        pool
    }

    fn add(&mut self, pieces: &[Piece]) {
        for Piece { tile, .. } in pieces {
            self.0.entry(tile.hash).or_insert_with(|| (0, tile.clone())).0 += 1;
        }
    }

    fn remove(&mut self, pieces: &[Piece]) {
        for hash in pieces.iter().map(|piece| piece.tile.hash) {
            if let Some((uses @ 2.., tile)) = self.0.remove(&hash) {
                self.0.insert(hash, (uses - 1, tile));
            }
        }
    }
}

/// Every colour of the frames that is in none of the rules' palettes is transparent.
pub fn cover(frames: &[Grid<Code>], rules: &Rules) -> Covers {
    // A frame that repeats another, or mirrors it, takes that one's pieces.
    let (mut distinct, mut seen) = (Vec::new(), FxHashMap::default());
    let places = Vec::from_iter(frames.iter().map(|frame| {
        let flipped = |flip: Flip| (frame.size(), flip.apply_to(frame.cells(), frame.size()));
        let known =
            Flip::all(rules.flips).find_map(|flip| Some((*seen.get(&flipped(flip))?, flip)));
        known.unwrap_or_else(|| {
            seen.insert(flipped(Flip::NONE), distinct.len());
            distinct.push(frame);
            (distinct.len() - 1, Flip::NONE)
        })
    }));
    let work = WORK / distinct.len().max(1);
    let (grid, fewest): (Vec<_>, Vec<_>) =
        distinct.par_iter().map(|frame| rules.alone(frame, work)).unzip();
    let improved = |start| rules.improve(start, &distinct, [&grid, &fewest], work);
    let (from_grid, from_fewest) =
        rayon::join(|| improved(grid.clone()), || improved(fewest.clone()));
    let mut covers = std::cmp::min_by_key(from_grid, from_fewest, |covers| {
        let excess: usize = covers.iter().map(|pieces| rules.crowding(pieces).0).sum();
        (excess, rules.price(covers.iter().flatten(), &Pool::default()))
    });
    let pool = Pool::of(&covers);
    covers
        .iter_mut()
        .zip(&distinct)
        .for_each(|(pieces, frame)| rules.trim(pieces, frame.size(), &pool));
    let pieces = |(&(place, flip), frame): (&(usize, Flip), &Grid<Code>)| {
        let mut pieces = Vec::from_iter(
            covers[place].iter().map(|piece| piece.flipped(flip, rules.cell, frame.size())),
        );
        pieces.sort_by_key(|piece| (piece.y, piece.x));
        pieces
    };
    Covers {
        frames: places.iter().zip(frames).map(pieces).collect(),
        tiles: Pool::of(&covers).0.len(),
        is_crowded: covers.iter().any(|pieces| rules.crowding(pieces).0 > 0),
    }
}

impl Rules {
    pub fn new(format: &Format, palettes: &[Vec<Code>], prices: Prices) -> Self {
        // Of a colour that a palette repeats, the first place counts.
        let indices = |palette: &Vec<Code>| {
            palette.iter().enumerate().rev().map(|(at, &code)| (code, at as u16 + 1)).collect()
        };
        let (cell, flips, limits) = (format.cell(), format.flips, format.sprite_limits());
        Self { cell, flips, limits, palettes: palettes.iter().map(indices).collect(), prices }
    }

    /// A frame's cover on the grid, and the one with fewest sprites.
    fn alone(&self, frame: &Grid<Code>, work: usize) -> (Vec<Piece>, Vec<Piece>) {
        let figure = Figure::new(frame, self);
        let grid = figure.on_grid();
        let width = self.beam_width(&figure, grid.len(), work);
        let search =
            |scan| Search::new(&figure, scan, &[]).run(Prices::FEW_SPRITES, grid.len(), width);
        let found = Scan::ALL.into_iter().filter(|_| width > 0).flat_map(search);
        let fewest = self.best([grid.clone()].into_iter().chain(found), &Pool::default());
        (grid, fewest)
    }

    /// Covers each frame again, once for each scan. `alone` are covers to fall back on.
    fn improve(
        &self,
        mut covers: Vec<Vec<Piece>>,
        frames: &[&Grid<Code>],
        alone: [&[Vec<Piece>]; 2],
        work: usize,
    ) -> Vec<Vec<Piece>> {
        let mut pool = Pool::of(&covers);
        for scan in Scan::ALL {
            for (number, (pieces, frame)) in covers.iter_mut().zip(frames).enumerate() {
                pool.remove(pieces);
                let known =
                    [std::mem::take(pieces), alone[0][number].clone(), alone[1][number].clone()];
                let known = self.best(known.into_iter(), &pool);
                let found = self.with_tiles(frame, &pool, scan, known.len(), work);
                *pieces = self.best([known].into_iter().chain(found), &pool);
                pool.add(pieces);
            }
        }
        covers
    }

    /// Covers that reuse the pool's tiles, for a frame that now has so many `sprites`.
    fn with_tiles(
        &self,
        frame: &Grid<Code>,
        pool: &Pool,
        scan: Scan,
        sprites: usize,
        work: usize,
    ) -> Vec<Vec<Piece>> {
        // Each tile is flipped, and tried at each pixel.
        if 4 * pool.0.len() * (self.cell.area() + frame.size().area() / 4) > 4 * work {
            return Vec::new();
        }
        let figure = Figure::new(frame, self);
        let width = self.beam_width(&figure, sprites, work);
        if width == 0 {
            return Vec::new();
        }
        let mut known = figure.matches(pool.0.values().map(|(_, tile)| tile));
        // A tile of a few pixels fits nearly anywhere, and seldom helps.
        known.sort_by_key(|piece| std::cmp::Reverse(piece.tile.pixels.len()));
        known.truncate(figure.pixels.len());
        let (prices, most) = match self.prices {
            Prices::FEW_SPRITES => (Prices::EVEN, sprites),
            prices => (prices, self.limits.in_all.min(2 * sprites)),
        };
        Search::new(&figure, scan, &known).run(prices, most, width)
    }

    /// As wide as `work` pays for. It is 0 for a frame that no cover would make fit.
    fn beam_width(&self, figure: &Figure, sprites: usize, work: usize) -> usize {
        let (pixels, area) = (figure.pixels.len(), self.cell.area());
        if sprites == 0 || pixels > self.limits.in_all * area {
            return 0;
        }
        let choices = sprites * self.cell.width.max(self.cell.height) * figure.layers.len().min(2);
        (work / (choices * (pixels.div_ceil(64) * (sprites / 2 + 4) + area))).min(MAX_BEAM)
    }

    /// Among equals, the first.
    fn best(&self, covers: impl Iterator<Item = Vec<Piece>>, pool: &Pool) -> Vec<Piece> {
        let rank = |pieces: &Vec<Piece>| {
            let (excess, on_a_line) = self.crowding(pieces);
            (excess, self.price(pieces.iter(), pool), on_a_line)
        };
        covers.min_by_key(rank).unwrap_or_default()
    }

    /// How far a frame is past the machine's limits, and the most sprites that it has on a line.
    fn crowding(&self, pieces: &[Piece]) -> (usize, usize) {
        let SpriteLimits { on_a_line, in_all } = self.limits;
        if pieces.len() > in_all {
            return (pieces.len(), 0);
        }
        let (busiest, _) = busiest_line(pieces.iter().map(|piece| piece.y), self.cell.height);
        (busiest.saturating_sub(on_a_line), busiest)
    }

    fn price<'a>(&self, pieces: impl Iterator<Item = &'a Piece> + Clone, pool: &Pool) -> usize {
        let hashes = pieces.clone().map(|piece| piece.tile.hash);
        let new = BTreeSet::from_iter(hashes.filter(|hash| !pool.0.contains_key(hash)));
        pieces.count() * self.prices.sprite + new.len() * self.prices.tile
    }

    /// Where pieces overlap, takes the pixels out of those whose tiles nothing shares. Emptier tiles pack better.
    fn trim(&self, pieces: &mut Vec<Piece>, frame: Size, pool: &Pool) {
        let mut shown = Grid::filled(frame, 0u16);
        pieces.iter().flat_map(Piece::places).for_each(|at| shown[at] += 1);
        for piece in pieces.iter_mut().rev().filter(|piece| pool.0[&piece.tile.hash].0 == 1) {
            let (own, spare): (Vec<_>, Vec<_>) =
                piece.tile.pixels.iter().partition(|pixel| shown[piece.place(pixel)] == 1);
            spare.iter().for_each(|pixel| shown[piece.place(pixel)] -= 1);
            piece.tile = Shape::new(own.into(), self.cell, self.flips);
        }
        pieces.retain(Piece::shows);
    }
}

//! Chooses the order of the tiles.
//!
//! With fixed prices for the decisions, lining the tiles up is a travelling salesman's problem. Each round takes its
//! prices from the round before.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::coder::Writer;
use super::{Model, Tile};
use crate::Effort;
use crate::tiles::chain;
use crate::tiles::decisions::{Counts, Decisions, Prices};

/// How many tiles, from all over the set, give the price of a tile that follows nothing like it.
const STRANGERS: usize = 3;

#[derive(Clone, Debug)]
pub struct Plan {
    pub stream: Vec<u8>,
    /// For each place, the tile to put there.
    pub order: Vec<usize>,
}

/// Only the `free` tiles move.
pub fn search<M: Model>(model: &M, tiles: &[Tile], free: Range<usize>, effort: Effort) -> Plan {
    let (movable, mut order) = (&tiles[free.clone()], Vec::from_iter(0..tiles.len()));
    let nearest = likely_before(movable);
    // Until something is counted, every decision has the same price.
    let mut prices = Prices::from(Counts::default());
    let round = |round| {
        if round > 0 {
            let line = line_up(model, movable, &nearest, &prices);
            order.splice(free.clone(), line.into_iter().map(|tile| tile + free.start));
        }
        let ordered = || order.iter().map(|&tile| &tiles[tile]);
        prices = write(model, ordered(), &prices, Counts::default()).into();
        let stream = write(model, ordered(), &prices, Writer::new(M::CONTEXTS)).finish();
        Plan { stream, order: order.clone() }
    };
    let rounds = if movable.len() > 1 { effort.pick([1, 2, 3, 6, 12]) } else { 1 };
    let plans = (0..=rounds).map(round);
    plans.min_by_key(|plan| plan.stream.len()).expect("there is a round")
}

fn write<'a, M: Model, A: Decisions>(
    model: &M,
    tiles: impl Iterator<Item = &'a Tile>,
    prices: &Prices,
    mut out: A,
) -> A {
    let mut model = model.clone();
    for tile in tiles {
        out.put(M::ENDED, false);
        model.write(tile, prices, &mut out);
    }
    out.put(M::ENDED, true);
    out
}

/// For each tile, those that are most like it, and those whose bottom row is most like its top row.
fn likely_before(tiles: &[Tile]) -> Vec<Vec<usize>> {
    let unlike = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a != b).count() as u32;
    let mut all = chain::nearest(tiles.len(), |a, b| unlike(&tiles[a], &tiles[b]));
    // Rows often tie. Taking the next tiles then keeps every list from naming the same few.
    let at_edge = chain::nearest(tiles.len(), |a, b| {
        unlike(&tiles[a][..8], &tiles[b][56..]) << 24 | ((b + tiles.len() - a) % tiles.len()) as u32
    });
    for (list, mut more) in all.iter_mut().zip(at_edge) {
        more.retain(|tile| !list.contains(tile));
        list.append(&mut more);
    }
    all
}

fn line_up<M: Model>(
    model: &M,
    tiles: &[Tile],
    nearest: &[Vec<usize>],
    prices: &Prices,
) -> Vec<usize> {
    let step = |model: &M, tile| {
        let (mut model, mut counter) = (model.clone(), prices.counter());
        model.write(tile, prices, &mut counter);
        (model, counter.total)
    };
    let (count, models) =
        (tiles.len(), Vec::from_iter(tiles.iter().map(|tile| step(model, tile).0)));
    let known = RefCell::new(FxHashMap::default());
    let price = |before: usize, after: usize| {
        *known
            .borrow_mut()
            .entry((before, after))
            .or_insert_with(|| step(&models[before], &tiles[after]).1)
    };
    let alone = Vec::from_iter((0..count).map(|tile| {
        let strangers = (1..=STRANGERS).map(|nth| (tile + nth * count / (STRANGERS + 1)) % count);
        strangers.map(|stranger| price(stranger, tile)).max().expect("there are some")
    }));
    let saving = |before, after| alone[after] - price(before, after);
    let mut line = chain::line_up(nearest, saving);
    chain::improve(&mut line, nearest, saving);
    line
}

//! Chooses the order of the tiles and the mode of each.
//!
//! With fixed prices for the decisions, lining the tiles up is a travelling salesman's problem, and their modes are
//! then a shortest path. Each round takes its prices from the plan before.

use std::ops::Range;

use super::coder::Writer;
use super::{Mode, Tile};
use crate::Effort;
use crate::tiles::chain;
use crate::tiles::decisions::{Counts, Decisions, Prices};

const FLIPS: [usize; 4] = [0, 1, 2, 3];

pub struct Plan {
    /// For each place, the tile to put there.
    pub order: Vec<usize>,
    modes: Vec<Mode>,
}

impl Plan {
    pub fn write<A: Decisions>(&self, tiles: &[Tile], mut out: A) -> A {
        let steps = self.order.iter().zip(&self.modes);
        steps.fold(Tile::default(), |before, (&tile, &mode)| {
            tiles[tile].write(&mut out, mode, before)
        });
        Mode::default().write(&mut out, true);
        out
    }
}

pub fn search(tiles: &[Tile], free: Range<usize>, effort: Effort) -> Plan {
    let movable = &tiles[free.clone()];
    let flipped = Vec::from_iter(movable.iter().map(|tile| FLIPS.map(|flips| tile.flipped(flips))));
    // The way round that `before` is most like `after`.
    let facing = |before: usize, after: usize| {
        let nearest = flipped[before].into_iter().min_by_key(|tile| tile.distance(movable[after]));
        nearest.expect("there are four")
    };
    let nearest = chain::nearest(movable.len(), |a, b| facing(b, a).distance(movable[a]));

    let mut prices = assumed_prices();
    let round = |_| {
        let alone = |tile| price(&prices, tile, Mode { flips: 0, from_above: true }, tile);
        let alone = Vec::from_iter(movable.iter().copied().map(alone));
        let lined_up = chain::line_up(&nearest, |before, after| {
            alone[after] - price(&prices, movable[after], Mode::default(), facing(before, after))
        });
        let mut order = Vec::from_iter(0..tiles.len());
        order.splice(free.clone(), lined_up.into_iter().map(|tile| tile + free.start));
        let plan = Plan { modes: modes(order.iter().map(|&tile| tiles[tile]), &prices), order };
        prices = plan.write(tiles, Counts::default()).into();
        plan
    };
    let plans = (0..effort.pick([1, 2, 5, 8, 16])).map(round);
    plans.min_by_key(|plan| plan.write(tiles, Writer::default()).finish().len()).expect("one round")
}

/// Before anything is counted: most guesses are right, and a tile's own decisions may go either way.
fn assumed_prices() -> Prices {
    Counts(std::array::from_fn(|context| if context < 64 { [1, 1] } else { [7, 1] })).into()
}

fn price(prices: &Prices, tile: Tile, mode: Mode, before: Tile) -> i64 {
    let mut counter = prices.counter();
    tile.write(&mut counter, mode, before);
    counter.total
}

/// The cheapest mode for each tile, given that its flips also change the next one's guesses.
fn modes(tiles: impl Iterator<Item = Tile>, prices: &Prices) -> Vec<Mode> {
    let (mut totals, mut before) = ([0; 4], Tile::default());
    // By tile and flips: whether it guesses from above, and the flips of the tile before.
    let mut ways = Vec::new();
    for tile in tiles {
        let cheapest = FLIPS.map(|flips| {
            let way = |from_above, last: usize| {
                let own = price(prices, tile, Mode { flips, from_above }, before.flipped(last));
                (totals[last] + own, from_above, last)
            };
            FLIPS.map(|last| way(false, last)).into_iter().fold(way(true, least(totals)), Ord::min)
        });
        ways.push(cheapest.map(|(_, from_above, last)| (from_above, last)));
        (totals, before) = (cheapest.map(|(total, ..)| total), tile);
    }
    let step_back = |flips: &mut usize, ways: &[(bool, usize); 4]| {
        let (from_above, last) = ways[*flips];
        Some(Mode { flips: std::mem::replace(flips, last), from_above })
    };
    let mut modes = Vec::from_iter(ways.iter().rev().scan(least(totals), step_back));
    modes.reverse();
    modes
}

fn least(totals: [i64; 4]) -> usize {
    FLIPS.into_iter().min_by_key(|&flips| totals[flips]).expect("there are four")
}

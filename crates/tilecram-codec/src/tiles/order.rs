//! The order of tiles that an LZ format packs best.
//!
//! A copy is cheaper from nearby, and may run on from one tile into the next. No formula prices that well, so this
//! moves tiles next to ones that they resemble, and keeps each move that the real packer finds no worse.

use std::ops::Range;

use super::chain;
use crate::Effort;
use crate::stream::Format;

/// The most tiles that move together.
const LONGEST_MOVE: usize = 6;

pub fn arranged(tiles: &[&[u8]], order: &[usize]) -> Vec<u8> {
    order.iter().flat_map(|&tile| tiles[tile]).copied().collect()
}

/// For each place, the tile to put there. Only the `free` ones move.
pub fn search(tiles: &[&[u8]], free: Range<usize>, format: Format, effort: Effort) -> Vec<usize> {
    let mut order = Vec::from_iter(0..tiles.len());
    if free.len() > 1 {
        let moved = improved(&tiles[free.clone()], format, effort);
        order.splice(free.clone(), moved.into_iter().map(|tile| tile + free.start));
    }
    order
}

fn improved(tiles: &[&[u8]], format: Format, effort: Effort) -> Vec<usize> {
    let price = |order: &[usize]| {
        let stream = format.compress(&arranged(tiles, order), Effort::LEAST);
        stream.map_or(usize::MAX, |stream| stream.len())
    };
    let unlike = |a: usize, b: usize| tiles[a].iter().zip(tiles[b]).filter(|(a, b)| a != b).count();
    let size = tiles[0].len();
    let nearest = chain::nearest(tiles.len(), |a, b| unlike(a, b) as u32);
    let lined_up = chain::line_up(&nearest, |a, b| (size - unlike(a, b)) as i64);
    let starts = [(0..tiles.len()).collect(), lined_up].map(|order| (price(&order), order));
    let (mut least, mut order) = starts.into_iter().min().expect("there are two");

    let bytes_to_pack = effort.pick([0, 1 << 19, 1 << 22, 1 << 24, 1 << 26]);
    let moves = (bytes_to_pack / (size * tiles.len())).min(tiles.len() * tiles.len());
    let mut rng = fastrand::Rng::with_seed(1);
    // `usize` would draw other numbers on a 32-bit host.
    let mut below = |bound: usize| rng.u32(..bound as u32) as usize;
    for _ in 0..moves {
        let from = below(order.len());
        let end = order.len().min(from + if below(2) == 0 { 1 } else { 1 + below(LONGEST_MOVE) });
        let likes = &nearest[order[from]];
        let like = likes[below(likes.len()).min(below(likes.len()))];
        let mut trial = [&order[..from], &order[end..]].concat();
        let Some(place) = trial.iter().position(|&tile| tile == like) else { continue };
        let place = place + below(2);
        trial.splice(place..place, order[from..end].iter().copied());
        let bytes = price(&trial);
        if bytes <= least {
            (least, order) = (bytes, trial);
        }
    }
    order
}

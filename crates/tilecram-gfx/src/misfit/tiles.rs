//! Explains too many tiles, by the closest pairs of them.

use super::{Misfit, Place, Problem, SHOWN, counted};
use crate::tiles::{Flip, Tiling};
use crate::{Arrangement, Format};

/// About the most pairs of tiles to compare.
const PAIRS: usize = 1 << 22;

/// Points at as many tiles as are over the limit.
pub fn tiles(tiling: &Tiling, format: &Format) -> Misfit {
    let (cell, count) = (format.cell(), tiling.tiles.len());
    let block = Arrangement::of_cell(format);
    let mut seen: Vec<Option<(Place, Flip)>> = vec![None; count];
    let mut uses = vec![0; count];
    for (picture, map) in tiling.maps.iter().enumerate() {
        for ((x, y), found) in map.size().positions().zip(map.cells()) {
            let place =
                || (Place::new(picture, (cell.width * x, cell.height * y), cell), found.flip);
            seen[found.tile as usize].get_or_insert_with(place);
            uses[found.tile as usize] += 1;
        }
    }
    let (mut dropped, mut kept, mut places) = (vec![false; count], vec![false; count], Vec::new());
    for (differences, one, other, flip) in closest_pairs(tiling, format) {
        let (rare, common) = if uses[one] < uses[other] { (one, other) } else { (other, one) };
        let (Some((place, orientation)), Some((like, like_orientation))) =
            (&seen[rare], &seen[common])
        else {
            continue;
        };
        if dropped[rare]
            || kept[rare]
            || dropped[common]
            || count - places.len() <= block.blocks_in(format.tiles)
        {
            continue;
        }
        (dropped[rare], kept[common]) = (true, true);
        let (mut place, mut like) = (place.clone(), like.clone());
        if places.len() < SHOWN {
            let other = flip.apply_to(&tiling.tiles[common], cell);
            let mut pairs = tiling.tiles[rare].iter().zip(&other);
            let at = pairs.position(|(one, other)| one != other).unwrap_or(0);
            for (place, flip) in
                [(&mut place, *orientation), (&mut like, flip.then(*like_orientation))]
            {
                let (x, y) = flip.of_pixel((at % cell.width, at / cell.width), cell);
                place.pixel = (place.corner.0 + x, place.corner.1 + y);
            }
            let flipped = if flip.then(*orientation).then(*like_orientation) == Flip::NONE {
                ""
            } else {
                ", flipped,"
            };
            place.note =
                format!("the tile{flipped} is {} from the one at", counted(differences, "pixel"));
            place.like = Some(like.into());
        }
        places.push(place);
    }
    let problem = Problem::Tiles { found: block.tiles_in(count), most: format.tiles };
    Misfit { problem, places, fix: None, names: Box::default() }
}

/// Points at the cells whose tiles are past the limit.
pub fn numbered_tiles(tiling: &Tiling, format: &Format, most: usize) -> Misfit {
    let (cell, block, mut places) = (format.cell(), Arrangement::of_cell(format), Vec::new());
    for (picture, map) in tiling.maps.iter().enumerate() {
        for ((x, y), found) in map.size().positions().zip(map.cells()) {
            let number = block.number(found.tile as usize, (0, 0));
            if found.tile as usize >= block.blocks_in(most) {
                let note = if places.len() < SHOWN {
                    format!("it would be tile {number}")
                } else {
                    String::new()
                };
                places.push(Place {
                    note,
                    ..Place::new(picture, (cell.width * x, cell.height * y), cell)
                });
            }
        }
    }
    let problem = Problem::NumberedTiles { found: block.tiles_in(tiling.tiles.len()), most };
    Misfit { problem, places, fix: None, names: Box::default() }
}

/// Each tile with the nearest that follows it, closest first. Among very many, only those of like brightness meet.
fn closest_pairs(tiling: &Tiling, format: &Format) -> Vec<(usize, usize, usize, Flip)> {
    let tiles = &tiling.tiles;
    let mut order: Vec<_> = (0..tiles.len()).collect();
    order
        .sort_by_cached_key(|&tile| tiles[tile].iter().map(|&index| u32::from(index)).sum::<u32>());
    let range = (PAIRS * 64 / format.cell().area() / tiles.len().max(1)).max(1);
    let mut pairs = Vec::new();
    for (rank, &one) in order.iter().enumerate() {
        let nearest = Flip::all(format.flips).filter_map(|flip| {
            let flipped = flip.apply_to(&tiles[one], format.cell());
            let pair = |&other: &usize| {
                let differences: u16 =
                    flipped.iter().zip(&tiles[other]).map(|(a, b)| u16::from(a != b)).sum();
                (usize::from(differences), one.min(other), one.max(other), flip)
            };
            order[rank + 1..].iter().take(range).map(pair).min()
        });
        pairs.extend(nearest.min());
    }
    pairs.sort_unstable();
    pairs
}

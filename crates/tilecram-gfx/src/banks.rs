//! Fits more than 256 tiles on machines whose maps name only 256.
//!
//! Each third of an MSX screen has its own tiles. A Game Boy map names tiles 0 to 255, or 128 to 383.

use std::collections::BTreeSet;

use tilecram_assets::Grid;

use crate::tiles::{Cell, Tiling};
use crate::{Chip, Format, Mode};

const WINDOW: usize = 256;
const GAME_BOY_BLOCK: usize = 128;
/// Rows of cells in a third of an MSX screen.
pub const BAND: usize = 8;
/// The first tile of each.
pub const THIRDS: [usize; 3] = [0, WINDOW, 2 * WINDOW];

/// The most tiles that a conversion can have, which may be more than one map can name.
pub fn tiles_in_all(format: &Format) -> usize {
    match (format.chip, format.mode) {
        (Chip::Tms9918, Mode::Tiles) => 3 * WINDOW,
        (Chip::Gb, Mode::Tiles) => WINDOW + GAME_BOY_BLOCK,
        _ => format.tiles,
    }
}

/// The rearranged tiles and, for each map, the first tile that each band of it can name. The bands repeat.
pub fn arrange(tiling: &Tiling, chip: Chip, may_split: bool) -> Option<(Tiling, Vec<Vec<usize>>)> {
    let maps = tiling.maps.len();
    match chip {
        Chip::Tms9918 => thirds(tiling),
        Chip::Gb if may_split => {
            let arranged = halves(tiling, |_, row| row < BAND)?;
            Some((arranged, vec![vec![0, GAME_BOY_BLOCK, GAME_BOY_BLOCK, GAME_BOY_BLOCK]; maps]))
        }
        Chip::Gb => (1..maps).find_map(|split| {
            let window = |map| vec![if map < split { 0 } else { GAME_BOY_BLOCK }];
            Some((halves(tiling, |map, _| map < split)?, (0..maps).map(window).collect()))
        }),
        _ => None,
    }
}

/// The windows of maps whose tiles already lie in the right thirds of an MSX screen.
pub fn as_numbered(tiling: &Tiling, chip: Chip) -> Option<Vec<Vec<usize>>> {
    let is_in_its_third = |map: &Grid<Cell>| {
        map.size().positions().all(|(x, y)| map[(x, y)].tile as usize / WINDOW == y / BAND % 3)
    };
    (chip == Chip::Tms9918 && tiling.maps.iter().all(is_in_its_third))
        .then(|| vec![THIRDS.into(); tiling.maps.len()])
}

fn thirds(tiling: &Tiling) -> Option<(Tiling, Vec<Vec<usize>>)> {
    let mut banks: [Vec<u32>; 3] = Default::default();
    let mut maps = tiling.maps.clone();
    for map in &mut maps {
        for (x, y) in map.size().positions() {
            let (third, tile) = (y / BAND % 3, &mut map[(x, y)].tile);
            let bank = &mut banks[third];
            let number = bank.iter().position(|known| known == tile).unwrap_or(bank.len());
            if number == WINDOW {
                return None;
            } else if number == bank.len() {
                bank.push(*tile);
            }
            *tile = (third * WINDOW + number) as u32;
        }
    }
    let mut tiles = Vec::new();
    for (third, bank) in banks.iter().enumerate().filter(|(_, bank)| !bank.is_empty()) {
        tiles.resize(third * WINDOW, vec![0; 64]);
        tiles.extend(bank.iter().map(|&tile| tiling.tiles[tile as usize].clone()));
    }
    let windows = vec![THIRDS.into(); maps.len()];
    Some((Tiling { tiles, maps }, windows))
}

/// Each row of each map takes the lower tiles or the upper. What those share must lie between.
fn halves(tiling: &Tiling, is_lower: impl Fn(usize, usize) -> bool) -> Option<Tiling> {
    let (mut lower, mut upper) = (BTreeSet::new(), BTreeSet::new());
    for (number, map) in tiling.maps.iter().enumerate() {
        for (x, y) in map.size().positions() {
            let half = if is_lower(number, y) { &mut lower } else { &mut upper };
            half.insert(map[(x, y)].tile as usize);
        }
    }
    let mut first: Vec<_> = lower.difference(&upper).copied().collect();
    let mut last: Vec<_> = upper.difference(&lower).copied().collect();
    let shared: Vec<_> = lower.intersection(&upper).copied().collect();
    // Tiles that nothing shows, to keep the upper maps' tiles out of the first block.
    first.resize(first.len().max(GAME_BOY_BLOCK), first.first().copied()?);
    first.extend(shared);
    let fits = first.len() <= WINDOW && first.len() + last.len() <= WINDOW + GAME_BOY_BLOCK;
    first.append(&mut last);
    fits.then(|| {
        let mut arranged = tiling.clone();
        arranged.reorder(&first);
        arranged
    })
}

//! Gives each cell its byte: the id that the editor shows, or with `--renumber` one for each distinct tile.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use tilecram_assets::Grid;
use tilecram_assets::level::{Flips, Tile, Tileset};

use super::screen::Screen;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{level}, layer {layer:?}, cell {},{}: {cause}; \
         --renumber gives each distinct tile and flip a byte, and writes the table", at.0, at.1
    )]
    NotAByte { level: String, layer: String, at: (i64, i64), cause: Cause },
    #[error(
        "there are {tiles} distinct tiles and flips to number, and only {free} values of a byte are free; \
         split the set, or use fewer tiles; for a picture, check --cell"
    )]
    TooManyTiles { tiles: usize, free: usize },
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("tile {0} is flipped or turned")]
    Flipped(u32),
    #[error("tile {0} is over 255")]
    TooLarge(u32),
    #[error("this tile is from the tileset {0:?}, and earlier ones are from {1:?}")]
    SecondTileset(String, String),
}

/// One layer of one screen, before it is numbered.
pub struct Cut<'a> {
    pub screen: &'a Screen,
    pub layer: &'a str,
    /// That of the first tile in the level's layer.
    pub tileset: Option<u16>,
    pub cells: Grid<Option<Tile>>,
}

/// What the bytes in the screens stand for.
#[derive(Clone, Debug)]
pub enum Legend {
    /// Ids, in these tilesets: one for each grid.
    Ids(Vec<Option<u16>>),
    /// A byte that is not here is an empty cell.
    Renumbered(BTreeMap<u16, Tile>),
}

impl Legend {
    /// The tile that a byte of one grid shows.
    pub fn tile(&self, grid: usize, byte: u16) -> Option<Tile> {
        match self {
            Self::Ids(tilesets) => Some(Tile { tileset: tilesets[grid], ..Tile::bare(byte) }),
            Self::Renumbered(tiles) => tiles.get(&byte).copied(),
        }
    }

    /// Grids for which this is the same show the same tile for each byte.
    pub fn tileset(&self, grid: usize) -> Option<u16> {
        match self {
            Self::Ids(tilesets) => tilesets[grid],
            Self::Renumbered(_) => None,
        }
    }

    /// Adds the kept ids that no screen shows, since a game may draw them itself, as it would an open door.
    pub fn add_undrawn(&mut self, keep: &[RangeInclusive<u8>], exists: impl Fn(Tile) -> bool) {
        let Self::Renumbered(tiles) = self else { return };
        let tileset = tiles.values().map(|tile| tile.tileset).min().flatten();
        for id in keep.iter().cloned().flatten() {
            let tile = Tile { tileset, ..Tile::bare(id.into()) };
            if exists(tile) {
                tiles.entry(id.into()).or_insert(tile);
            }
        }
    }

    /// A tile whose id is kept, but which could not have it as its byte.
    pub fn strayed(&self, keep: &[RangeInclusive<u8>]) -> Option<(u16, Tile)> {
        let Self::Renumbered(tiles) = self else { return None };
        let has_moved = |&(byte, tile): &(u16, Tile)| {
            u8::try_from(tile.id).is_ok_and(|id| u16::from(id) != byte && is_kept(keep, id))
        };
        tiles.iter().map(|(&byte, &tile)| (byte, tile)).find(has_moved)
    }

    /// Each byte with every tile that it may show, in any grid.
    pub fn meanings(&self) -> BTreeSet<(u16, Tile)> {
        match self {
            Self::Ids(tilesets) => {
                let one_grid_each: BTreeMap<_, _> = tilesets.iter().zip(0..).collect();
                let all =
                    |grid| (0..=255).filter_map(move |byte| Some((byte, self.tile(grid, byte)?)));
                one_grid_each.into_values().flat_map(all).collect()
            }
            Self::Renumbered(tiles) => tiles.clone().into_iter().collect(),
        }
    }
}

pub fn keep_ids(
    cuts: &[Cut],
    empty: u8,
    tilesets: &[Tileset],
) -> Result<(Vec<Grid>, Legend), Error> {
    let name = |tileset: Option<u16>| {
        tileset.map(|index| tilesets[usize::from(index)].name.clone()).unwrap_or_default()
    };
    for Cut { screen, layer, tileset, cells } in cuts {
        for (cell, (x, y)) in cells.cells().iter().zip(cells.size().positions()) {
            let cause = match *cell {
                Some(tile) if tile.flips != Flips::NONE => Cause::Flipped(tile.id),
                Some(tile) if tile.id > 255 => Cause::TooLarge(tile.id),
                Some(tile) if tile.tileset != *tileset => {
                    Cause::SecondTileset(name(tile.tileset), name(*tileset))
                }
                _ => continue,
            };
            let at = (screen.corner.0 + x as i64, screen.corner.1 + y as i64);
            let (level, layer) = (screen.source.clone(), layer.to_string());
            return Err(Error::NotAByte { level, layer, at, cause });
        }
    }
    let legend = Legend::Ids(cuts.iter().map(|cut| cut.tileset).collect());
    Ok((bytes(cuts, empty, |tile| tile.id as u8), legend))
}

/// Tiles whose ids are in `keep` stay as they are, and no other tile takes a byte in `keep`, or that of an empty cell.
pub fn renumber(
    cuts: &[Cut],
    empty: u8,
    keep: &[RangeInclusive<u8>],
) -> Result<(Vec<Grid>, Legend), Error> {
    let mut distinct = BTreeSet::new();
    distinct.extend(cuts.iter().flat_map(|cut| cut.cells.cells()).copied());
    let has_empty = distinct.remove(&None);

    let (mut legend, mut others) = (BTreeMap::new(), Vec::new());
    for tile in distinct.into_iter().flatten() {
        match u8::try_from(tile.id) {
            Ok(id)
                if is_kept(keep, id) && tile.flips == Flips::NONE && !legend.contains_key(&id) =>
            {
                legend.insert(id, tile);
            }
            _ => others.push(tile),
        }
    }
    let is_free = |byte: &u8| !(is_kept(keep, *byte) || has_empty && *byte == empty);
    let free: Vec<u8> = (0..=255).filter(is_free).collect();
    if others.len() > free.len() {
        return Err(Error::TooManyTiles { tiles: others.len(), free: free.len() });
    }
    legend.extend(free.into_iter().zip(others));
    let numbers: BTreeMap<Tile, u8> = legend.iter().map(|(&byte, &tile)| (tile, byte)).collect();
    Ok((
        bytes(cuts, empty, |tile| numbers[&tile]),
        Legend::Renumbered(legend.into_iter().map(|(byte, tile)| (byte.into(), tile)).collect()),
    ))
}

fn is_kept(keep: &[RangeInclusive<u8>], byte: u8) -> bool {
    keep.iter().any(|range| range.contains(&byte))
}

/// Whether some cell that is drawn has the byte of one that is empty.
pub fn empty_is_lost(cuts: &[Cut], grids: &[Grid], empty: u8) -> bool {
    let cells = || {
        cuts.iter().zip(grids).flat_map(|(cut, grid)| cut.cells.cells().iter().zip(grid.cells()))
    };
    cells().any(|(cell, _)| cell.is_none())
        && cells().any(|(cell, &byte)| cell.is_some() && byte == empty)
}

fn bytes(cuts: &[Cut], empty: u8, number: impl Fn(Tile) -> u8) -> Vec<Grid> {
    cuts.iter().map(|cut| cut.cells.map(|cell| cell.map_or(empty, &number))).collect()
}

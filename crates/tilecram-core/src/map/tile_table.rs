//! A property of the tiles, as a table that a cell's byte indexes.

use std::collections::{BTreeMap, BTreeSet};

use tilecram_assets::Grid;
use tilecram_assets::level::{Tile, Tileset, Value};

use super::numbering::Legend;
use super::tables::{Constant, Table};
use super::values::{Numbered, Unstorable, Words};
use tilecram_assets::text::listed;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("--tile-table: no tile has the property {wanted:?}; the tiles have {known}")]
    Unknown { wanted: String, known: String },
    #[error("--tile-table: tile {id}: {cause}")]
    Value { id: u32, cause: Unstorable },
    #[error(
        "--tile-table: {property} of tile {id} differs between the tilesets; \
         --renumber gives each tileset's tiles bytes of their own"
    )]
    Conflict { property: String, id: u32 },
}

/// The table runs to the last byte that a screen uses or that has the property.
pub fn build(
    property: &str,
    grids: &[Grid<u16>],
    legend: &Legend,
    tilesets: &[Tileset],
    given: &[Numbered],
) -> Result<(Table, Vec<Constant>), Error> {
    let meanings = legend.meanings();
    let mut found: Vec<(u16, Tile, Value)> = Vec::new();
    for &(byte, tile) in &meanings {
        let own =
            properties(tile, tilesets).and_then(|properties| properties.get(property)).cloned();
        found.extend(
            own.or_else(|| built_in(property, tile, legend)).map(|value| (byte, tile, value)),
        );
    }
    if found.is_empty() {
        let all = meanings.iter().filter_map(|&(_, tile)| properties(tile, tilesets));
        let known: BTreeSet<_> = all.flat_map(BTreeMap::keys).collect();
        return Err(Error::Unknown { wanted: property.into(), known: listed(known) });
    }

    let words = Words::new(property, found.iter().map(|(_, _, value)| value), given, 1);
    let mut numbers = BTreeMap::new();
    for &(byte, Tile { id, .. }, ref value) in &found {
        let number = words.number(Some(value)).map_err(|cause| Error::Value { id, cause })?;
        if numbers.insert(byte, number).is_some_and(|other| other != number) {
            return Err(Error::Conflict { property: property.into(), id });
        }
    }
    // Where a tileset uses the property, a tile without it has 0, and must not take another tileset's value.
    let users: BTreeSet<_> = found.iter().map(|(_, tile, _)| tile.tileset).collect();
    let described: BTreeSet<_> = found.iter().map(|&(_, tile, _)| tile).collect();
    for (byte, tile) in meanings.iter().filter(|(_, tile)| users.contains(&tile.tileset)) {
        if !described.contains(tile) && numbers.get(byte).is_some_and(|&number| number != 0) {
            return Err(Error::Conflict { property: property.into(), id: tile.id });
        }
    }
    let last = grids.iter().flat_map(Grid::cells).chain(numbers.keys()).max().copied().unwrap_or(0);
    let entries = (0..=last).map(|byte| numbers.get(&byte).copied().unwrap_or(0)).collect();
    Ok((Table::new("tile", property, entries), words.constants().collect()))
}

fn properties(tile: Tile, tilesets: &[Tileset]) -> Option<&BTreeMap<String, Value>> {
    tilesets[usize::from(tile.tileset?)].properties.get(&tile.id)
}

/// What a renumbered tile was in the editor.
fn built_in(property: &str, tile: Tile, legend: &Legend) -> Option<Value> {
    let columns = [
        ("id", tile.id),
        ("flips", tile.flips.bits().into()),
        ("tileset", tile.tileset.unwrap_or(0).into()),
    ];
    let &(_, number) = columns.iter().find(|(name, _)| *name == property)?;
    matches!(legend, Legend::Renumbered(_)).then_some(Value::Number(number.into()))
}

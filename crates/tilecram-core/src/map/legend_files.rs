//! What `--renumber` writes: the tile that each byte stands for, as a table and as a picture.

use std::fmt::Write;
use std::path::Path;

use serde::Serialize;

use super::numbering::Legend;
use super::set::Set;
use crate::artifacts::{Outputs, with_ending};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Row {
    byte: u16,
    /// Counted from 0, in the order that the tilesets were read.
    tileset: u16,
    id: u32,
    flips: u8,
}

/// None unless the tiles were renumbered.
pub fn rows(legend: &Legend) -> Option<Vec<Row>> {
    let Legend::Renumbered(tiles) = legend else { return None };
    let rows = tiles.iter().map(|(&byte, tile)| Row {
        byte,
        tileset: tile.tileset.unwrap_or(0),
        id: tile.id,
        flips: tile.flips.bits(),
    });
    Some(rows.collect())
}

pub fn files(set: &Set, prefix: &Path) -> Outputs {
    let mut files = Outputs::default();
    let Some(rows) = rows(&set.legend) else { return files };
    let mut table = String::from("byte,tileset,id,flips\n");
    for Row { byte, tileset, id, flips } in &rows {
        let _ = writeln!(table, "{byte},{tileset},{id},{flips}");
    }
    files.add(with_ending(prefix, "tiles.csv"), table);

    let (path, last) = (with_ending(prefix, "tiles.png"), rows.last().map_or(0, |row| row.byte));
    let sheet = set.art.as_ref().and_then(|art| art.sheet(last, |byte| set.legend.tile(0, byte)));
    if let Some(sheet) = sheet {
        files.add(path, sheet.to_png());
    }
    files
}

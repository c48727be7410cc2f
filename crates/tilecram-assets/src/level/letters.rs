//! One map typed as text, in which each character is a cell.

use std::path::Path;

use super::{Level, Problem, Reader, Tile, reader};
use crate::{Grid, Size};

pub(super) fn read(reader: &mut Reader, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let text = reader::text(bytes);
    let rows = || reader::lines(text.trim_end_matches(['\r', '\n', '\x1A']));
    for (line, row) in rows() {
        let mut letters = row.chars().zip(1..);
        if let Some((found, column)) = letters.find(|(letter, _)| !(' '..='~').contains(letter)) {
            return Err(Problem::NotALetter { line, column, found });
        }
    }
    let size = Size::new(rows().map(|(_, row)| row.len()).max().unwrap_or(0), rows().count());
    reader.reserve(size)?;

    // Many editors take the spaces off the end of a line.
    let mut short = rows().filter(|(_, row)| row.len() < size.width);
    if let Some((first, _)) = short.next() {
        let others = match short.count() {
            0 => "is".into(),
            others => format!("and {others} more are"),
        };
        let width = size.width;
        reader.warn(
            path,
            format_args!("line {first} {others} filled out with spaces, to {width} cells"),
        );
    }
    let cells =
        rows().flat_map(|(_, row)| row.bytes().chain(std::iter::repeat(b' ')).take(size.width));
    let cells = cells.map(|code| Some(Tile::bare(code.into()))).collect();
    reader.add_level(Level::bare(path, Grid::new(size, cells), reader.cell))
}

//! One map as rows of tile ids, exported by an editor, saved by a spreadsheet, or typed.
//!
//! Cells are numbers, so no separator is ever quoted within one, and lines are simply split.

use std::path::Path;

use super::limits::MAX_CELLS;
use super::reader;
use super::tally::within;
use super::{Flips, Level, Problem, Reader, Tile};
use crate::{Grid, Size};

/// The likelier to be a separator where both appear, the earlier.
const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];

pub(super) fn read(reader: &mut Reader, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let text = reader::text(bytes);
    // One quick pass, since finding the table's shape takes several.
    let values = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let values = values.filter(|value| !value.is_empty()).take(MAX_CELLS + 1);
    within(values.count(), MAX_CELLS, "cells")?;

    let last = lines(&text).filter(|(_, line)| line.contains(|c: char| c.is_ascii_digit())).last();
    let last = last.ok_or(Problem::NoNumbers)?.1.trim_matches(' ');
    let separator = SEPARATORS.into_iter().find(|&separator| last.contains(separator));
    let rows = || {
        let rows = lines(&text).map(|(line, text)| Row { line, text, separator });
        rows.filter(|row| row.width() > 0)
    };

    let width = rows().last().map_or(0, |row| row.width());
    let titles = rows().take_while(|row| row.is_title(width)).count();
    let rows = || rows().skip(titles);
    let first = rows().next().ok_or(Problem::NoCells)?;
    if titles > 0 {
        reader.warn(path, format_args!("the text above line {} is taken as a title", first.line));
    }

    // A spreadsheet's table need not start in its first column.
    let indent = rows().map(|row| row.indent()).min().unwrap_or(0);
    if indent > 0 {
        reader.warn(path, format_args!("the map is taken to start in column {}", indent + 1));
    }
    let size = Size::new(first.width() - indent, rows().count());
    reader.reserve(size)?;
    let mut cells = Vec::with_capacity(size.area());
    for row in rows() {
        let found = row.width() - indent;
        if found != size.width {
            let (line, other_line, expected) = (row.line, first.line, size.width);
            return Err(Problem::RaggedRow { line, found, other_line, expected });
        }
        for (field, column) in row.fields().zip(1..).skip(indent).take(found) {
            let not_a_cell = || Problem::NotACell { line: row.line, column, found: field.into() };
            cells.push(cell(field).ok_or_else(not_a_cell)?);
        }
    }
    reader.add_level(Level::bare(path, Grid::new(size, cells), reader.cell))
}

/// The lines that are not comments, with their numbers. A comment's `#` stands alone, unlike that of `#REF!`.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    reader::lines(text).filter(|(_, line)| line.split_whitespace().next() != Some("#"))
}

struct Row<'a> {
    line: usize,
    text: &'a str,
    /// None where spaces part the cells.
    separator: Option<char>,
}

impl<'a> Row<'a> {
    fn fields(&self) -> impl Iterator<Item = &'a str> {
        let separator = self.separator;
        self.text
            .split(move |c: char| separator.map_or(c.is_whitespace(), |separator| c == separator))
            .map(|field| field.trim().trim_matches('"').trim())
            .filter(move |field| separator.is_some() || !field.is_empty())
    }

    /// Blank fields at the start.
    fn indent(&self) -> usize {
        self.fields().take_while(|field| field.is_empty()).count()
    }

    /// Fields, up to the last that is not blank.
    fn width(&self) -> usize {
        self.fields()
            .zip(1..)
            .filter(|(field, _)| !field.is_empty())
            .last()
            .map_or(0, |last| last.1)
    }

    /// A mistyped row of cells must not pass for a title, nor must bare hexadecimal or a spreadsheet's `#N/A`.
    fn is_title(&self, map_width: usize) -> bool {
        let is_bare_hex = |field: &str| field.len() == 2 && u8::from_str_radix(field, 16).is_ok();
        let is_word = |field: &&str| {
            let is_mistake = is_bare_hex(field) || field.starts_with('#');
            field.contains(char::is_alphabetic) && cell(field).is_none() && !is_mistake
        };
        let mut fields = self.fields().filter(|field| !field.is_empty());
        if self.width() == map_width {
            fields.all(|field| is_word(&field))
        } else {
            fields.next().as_ref().is_some_and(is_word)
        }
    }
}

/// `Some(None)` is an empty cell. Tiled writes that as -1, and flips as the top bits of a signed number.
fn cell(field: &str) -> Option<Option<Tile>> {
    let hex = ["0x", "0X", "$"].iter().find_map(|prefix| field.strip_prefix(prefix));
    let number = match (hex, field.split_once('.')) {
        (Some(digits), _) => i64::from_str_radix(digits, 16),
        // Three zeros may be the thousands of another country.
        (None, Some((whole, "0" | "00"))) => whole.parse(),
        (None, _) => field.parse(),
    };
    let flagged = match number.ok()? {
        -1 => return Some(None),
        signed @ ..0 => i32::try_from(signed).ok()?.cast_unsigned(),
        unsigned => u32::try_from(unsigned).ok()?,
    };
    let (id, flips) = Flips::split(flagged);
    Tile::new(None, id, flips).ok().map(Some)
}

//! Draws an edit, before and after.

use std::cmp::Reverse;

use minijinja::{Value, context};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

use super::html::percent;
use super::{Asset, Change, Edit, picture};

/// A rectangle's top-left corner and its size.
pub type Rectangle = ((usize, usize), Size);

/// An edit, and the part of a picture that it changes.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub edit: Edit,
    pub before: Grid<Rgba>,
    pub after: Grid<Rgba>,
    /// The pixels of those to draw a line round.
    pub marked: Rectangle,
}

impl Asset {
    /// Those that save something, best first.
    pub fn edits(&self) -> Vec<Edit> {
        let of_cells = self.world.iter().flat_map(|world| &world.edits).map(|cell| &cell.edit);
        let all = of_cells.chain(self.suggestions.iter().map(|suggestion| &suggestion.edit));
        let mut edits = Vec::from_iter(all.filter(|edit| edit.saving > 0).cloned());
        edits.sort_by_key(|edit| Reverse(edit.saving));
        edits
    }
}

/// A rectangle with a margin, as far as `within` has room for one.
pub fn surroundings(((x, y), size): Rectangle, margin: usize, within: Size) -> Rectangle {
    let (left, top) = (x.saturating_sub(margin), y.saturating_sub(margin));
    let right = (x + size.width + margin).min(within.width);
    let bottom = (y + size.height + margin).min(within.height);
    ((left, top), Size::new(right - left, bottom - top))
}

impl Suggestion {
    pub(super) fn view(&self) -> Value {
        let Self { edit: Edit { saving, exact, text, change }, before, after, marked } = self;
        let places = match change {
            Change::Cell { at, .. } => vec![at.to_string()],
            Change::Merge { pixels } | Change::Palette { pixels } => {
                Vec::from_iter(pixels.iter().map(|it| {
                    format!("{}, x {}, y {}: {} to {}", it.file, it.x, it.y, it.from, it.to)
                }))
            }
        };
        let ((x, y), size) = *marked;
        let across = |part: usize| percent(part as i64, before.width() as i64);
        let down = |part: usize| percent(part as i64, before.height() as i64);
        context! {
            saving, exact, text, places,
            before => picture::address(before),
            after => picture::address(after),
            mark => [across(x), down(y), across(size.width), down(size.height)],
        }
    }
}

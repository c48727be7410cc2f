//! A world's screens, drawn under the heat map of their cells' costs.

use std::cmp::Reverse;
use std::fmt::Write;

use minijinja::{Value, context};
use rayon::prelude::*;
use tilecram_assets::Size;
use tilecram_codec::map::BIT;

use super::layout::{self, Area};
use super::suggestion::surroundings;
use super::tiles::Tiles;
use super::{CellEdit, Screen, Suggestion, World, heat_map, picture};

/// Past this many cells a browser is slow to load a figure for each, so only screens have theirs.
const MOST_LISTED_CELLS: usize = 1 << 17;
const DEAREST: usize = 6;
/// The cells that are shown on each side of an edit.
const MARGIN: usize = 2;

pub fn view(world: &World) -> Value {
    let tiles = Tiles::new(world);
    let cells: usize = world.screens.iter().map(|screen| screen.cells.cells().len()).sum();
    let (cell_size, lists_cells) = (tiles.cell_size(), cells <= MOST_LISTED_CELLS);
    let draw = |(number, screen)| self::screen(number, screen, &tiles, cell_size, lists_cells);
    let screens: Vec<_> = world.screens.par_iter().enumerate().map(draw).collect();

    let (page_width, areas) = layout::lay_out(&world.screens, world.areas.len());
    let area = |(Area { width, height, screens }, caption): (Area, &String)| {
        context! { width, height, screens, caption }
    };
    let mut dearest: Vec<_> = (0..screens.len()).collect();
    dearest.sort_by_key(|&number| Reverse(world.screens[number].bytes));
    dearest.truncate(if screens.len() > 1 { DEAREST } else { 0 });
    let edits = |are_only_uses: bool| {
        let edits = world.edits.iter().filter(|edit| edit.is_only_use == are_only_uses);
        Vec::from_iter(edits.map(|edit| suggestion(edit, world, &tiles, cell_size).view()))
    };
    context! {
        page_width,
        areas => areas.into_iter().zip(&world.areas).map(area).collect::<Vec<_>>(),
        screens,
        dearest,
        tiles => tiles.view(world),
        edits => edits(false),
        only_uses => edits(true),
        is_even => world.screens.iter().all(|screen| is_even(screen.costs.cells())),
        ramp => heat_map::stops(),
    }
}

fn is_even(costs: &[u32]) -> bool {
    costs.iter().all(|cost| cost.abs_diff(costs[0]) < BIT / 16)
}

fn screen(number: usize, screen: &Screen, tiles: &Tiles, cell: Size, lists_cells: bool) -> Value {
    let (width, height) = layout::size(screen);
    // A screen that repeats an earlier one costs nothing.
    let is_stored = screen.bytes > 0;
    let costs = screen.costs.map(|&cost| heat_map::colour(if is_stored { cost } else { 0 }));
    let lists_cells = lists_cells && is_stored;
    context! {
        number,
        width,
        height,
        cells => screen.cells.size(),
        bytes => screen.bytes,
        place => screen.corner.to_string(),
        art => picture::address(&tiles.draw(screen.tileset, &screen.cells, cell)),
        heat_map => picture::address(&costs),
        tips => Value::from_safe_string(if lists_cells { tips(screen, tiles) } else { String::new() }),
        table => (lists_cells && !is_even(screen.costs.cells())).then(|| table(screen)),
    }
}

fn suggestion(edit: &CellEdit, world: &World, tiles: &Tiles, cell: Size) -> Suggestion {
    let screen = &world.screens[edit.screen];
    let ((left, top), size) = surroundings((edit.at, Size::new(1, 1)), MARGIN, screen.cells.size());
    let (mut cells, (x, y)) =
        (screen.cells.crop(left, top, size), (edit.at.0 - left, edit.at.1 - top));
    let before = tiles.draw(screen.tileset, &cells, cell);
    cells[(x, y)] = edit.to;
    Suggestion {
        edit: edit.edit.clone(),
        before,
        after: tiles.draw(screen.tileset, &cells, cell),
        marked: ((x * cell.width, y * cell.height), cell),
    }
}

/// To one decimal place.
fn bits(cost: u32) -> String {
    let tenths = (u64::from(cost) * 20 / u64::from(BIT)).div_ceil(2);
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// An element for each run of cells in a row that have the same tile and cost.
fn tips(screen: &Screen, tiles: &Tiles) -> String {
    let mut html = String::new();
    for ((numbers, costs), y) in screen.cells.rows().zip(screen.costs.rows()).zip(screen.corner.y..)
    {
        let row: Vec<_> = numbers.iter().zip(costs.iter().map(|&cost| bits(cost))).collect();
        let mut x = screen.corner.x;
        for run in row.chunk_by(|a, b| a == b) {
            let ((number, bits), cells) = (&run[0], run.len() as i64);
            let tile = tiles
                .id(screen.tileset, **number)
                .map_or("empty".into(), |id| format!("tile {id}"));
            let _ = match cells {
                1 => write!(html, r#"<i data-tip="x {x}, y {y}: {tile}, {bits} bits"></i>"#),
                _ => write!(
                    html,
                    r#"<i data-tip="x {x} to {}, y {y}: {tile}, {bits} bits each" style="--n:{cells}"></i>"#,
                    x + cells - 1
                ),
            };
            x += cells;
        }
    }
    html
}

/// Each cell's bits as lines of text, headed by the editor's coordinates.
fn table(screen: &Screen) -> String {
    let mut text = format!("{:>5}", "y, x");
    text.extend((screen.corner.x..).take(screen.cells.width()).map(|x| format!(" {x:4}")));
    for (costs, y) in screen.costs.rows().zip(screen.corner.y..) {
        let _ = write!(text, "\n{y:5}");
        text.extend(costs.iter().map(|&cost| format!(" {:>4}", bits(cost))));
    }
    text
}

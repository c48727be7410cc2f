//! A world's screens, drawn under the heat map of their cells' costs.

use std::cmp::Reverse;
use std::fmt::Write;

use minijinja::{Value, context};
use rayon::prelude::*;
use tilecram_assets::Size;
use tilecram_codec::map::BIT;

use super::layout::{self, Area};
use super::tiles::Tiles;
use super::{Screen, World, heat_map, picture};

/// Past this many cells a browser is slow to load an element for each, so only screens show their cost on hover.
const MOST_HOVER_CELLS: usize = 1 << 17;
const DEAREST: usize = 6;

pub fn view(world: &World) -> Value {
    let tiles = Tiles::new(world);
    let cells: usize = world.screens.iter().map(|screen| screen.cells.cells().len()).sum();
    let (cell_size, hover) = (tiles.cell_size(), cells <= MOST_HOVER_CELLS);
    let draw = |(number, screen)| self::screen(number, screen, &tiles, cell_size, hover);
    let screens: Vec<_> = world.screens.par_iter().enumerate().map(draw).collect();

    let (page_width, areas) = layout::lay_out(&world.screens, world.areas.len());
    let area = |(Area { width, height, screens }, caption): (Area, &String)| {
        context! { width, height, screens, caption }
    };
    let mut dearest: Vec<_> = (0..screens.len()).collect();
    dearest.sort_by_key(|&number| Reverse(world.screens[number].bytes));
    dearest.truncate(if screens.len() > 1 { DEAREST } else { 0 });
    context! {
        page_width,
        areas => areas.into_iter().zip(&world.areas).map(area).collect::<Vec<_>>(),
        screens,
        dearest,
        tiles => tiles.view(),
        is_even => world.screens.iter().all(|screen| is_even(screen.costs.cells())),
        ramp => heat_map::stops(),
    }
}

fn is_even(costs: &[u32]) -> bool {
    costs.iter().all(|cost| cost.abs_diff(costs[0]) < BIT / 16)
}

fn screen(number: usize, screen: &Screen, tiles: &Tiles, cell: Size, hover: bool) -> Value {
    let (width, height) = layout::size(screen);
    // A screen that repeats an earlier one costs nothing.
    let is_stored = screen.bytes > 0;
    let costs = screen.costs.map(|&cost| heat_map::colour(if is_stored { cost } else { 0 }));
    context! {
        number,
        width,
        height,
        cells => screen.cells.size(),
        bytes => screen.bytes,
        art => picture::address(&tiles.draw(screen, cell)),
        heat_map => picture::address(&costs),
        tips => Value::from_safe_string(if hover && is_stored { tips(screen) } else { String::new() }),
    }
}

/// An element for each run of cells in a row that have the same tile and cost.
fn tips(screen: &Screen) -> String {
    let mut html = String::new();
    for (bytes, costs) in screen.cells.rows().zip(screen.costs.rows()) {
        let tenths = costs.iter().map(|&cost| (u64::from(cost) * 20 / u64::from(BIT)).div_ceil(2));
        let row: Vec<_> = bytes.iter().zip(tenths).collect();
        for run in row.chunk_by(|a, b| a == b) {
            let (byte, tenths) = run[0];
            let _ =
                write!(html, r#"<i data-tip="tile {byte}: {}.{} bits"#, tenths / 10, tenths % 10);
            let _ = match run.len() {
                1 => write!(html, r#""></i>"#),
                cells => write!(html, r#" each" style="--n:{cells}"></i>"#),
            };
        }
    }
    html
}

//! The demo of `map`, which runs the real decoder for each view and draws the cells that it wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use tilecram_asm::{Module, byte_lines};
use tilecram_assets::{Grid, Size};
use tilecram_codec::Access;
use tilecram_target::{Chip, Target};

use super::cells::{self, CellArt, Cells};
use super::listing::{Drawing, Listing};
use super::video::{Sheet, Video};
use super::views::{self, View};
use super::{Demo, Error};

pub struct Screens<'a> {
    pub target: Target,
    pub decoder: Module,
    pub access: Access,
    /// What the decoder writes for each number.
    pub grids: &'a [Grid],
    /// For each grid: those to its left and right, above and below.
    pub neighbours: Vec<[Option<usize>; 4]>,
    /// If no cell has a picture, cells are shown as their numbers.
    pub art: Vec<CellArt>,
    /// Which of `art` each grid is drawn with.
    pub art_of: Vec<usize>,
}

/// For each byte that is shown with one [`CellArt`], its place among the converted cells.
type Places = BTreeMap<u8, usize>;

pub fn of_screens(mut screens: Screens<'_>) -> Result<Demo, Error> {
    let mut warnings = Vec::new();
    if screens.art.iter().flatten().all(Option::is_none) {
        warnings.push(
            "the demo shows cells as numbers, for want of their picture; --tileset gives one"
                .into(),
        );
        screens.art.fill(cells::numbers(commonest(screens.grids)));
    }
    let (places, cells) = convert(&screens)?;
    let files = cells.conversion.components()?;
    let video = Video::new(&cells.conversion, &files);
    let (display, cell, sheet) = (video.display, cells.size, &video.sheets()[0]);
    let mut listing = Listing::new(video)?;
    let tables: Vec<_> = places
        .iter()
        .map(|places| picture_table(video, sheet, cell, places, &mut listing))
        .collect();

    let sizes: Vec<_> = screens.grids.iter().map(Grid::size).collect();
    let most = Size::new(display.size.width / cell.width, display.size.height / cell.height);
    let views = views::cut(&sizes, most, Size::new(1, 1), &screens.neighbours);
    let largest = views::largest(&views);
    let in_tiles = |size: Size| Size::new(size.width * cell.width, size.height * cell.height);
    let origin = display.centre(in_tiles(largest), video.grain());
    let (palettes, mut buffer) = (sheet.palettes(), 0);
    for view in &views {
        let (grid, art) = (&screens.grids[view.sheet], screens.art_of[view.sheet]);
        let mut loads = if view.size == largest { Vec::new() } else { video.clear() };
        if let Some(palettes) = palettes.as_ref().filter(|_| display.chip == Chip::Nes) {
            let shown = Grid::from_fn(in_tiles(view.size), |x, y| {
                let byte = grid[(view.corner.0 + x / cell.width, view.corner.1 + y / cell.height)];
                palettes[(x % cell.width, places[art][&byte] * cell.height + y % cell.height)]
            });
            loads.extend(display.attributes(origin, &shown));
        }
        let (window, cells) = window(view, grid.size(), screens.access, &tables[art]);
        buffer = cells.max(buffer);
        let window = listing.item(window);
        listing.view(view, loads, &format!(".word {}, {window}\n", view.sheet))?;
    }
    let lines = Size::new(display.lines, in_tiles(largest).height).positions();
    listing.drawing = Some(Drawing {
        decoder: screens.decoder,
        access: screens.access,
        wide: screens.grids.len() > 256,
        buffer,
        run: cell.width * display.run,
        picture_bytes: cell.area() * display.run * display.lines,
        lines: lines.map(|(line, y)| display.address((origin.0, origin.1 + y), line)).collect(),
    });
    let demo = listing.finish(video.background_setup())?;
    Ok(Demo { warnings: [warnings, cells.warnings].concat(), ..demo })
}

fn commonest(grids: &[Grid]) -> u8 {
    let mut counts = [0_usize; 256];
    grids.iter().flat_map(Grid::cells).for_each(|&byte| counts[usize::from(byte)] += 1);
    (0..=255).max_by_key(|&byte| counts[usize::from(byte)]).unwrap_or(0)
}

/// Converts only the cells that are used, since a tileset may hold more than the machine can.
fn convert(screens: &Screens<'_>) -> Result<(Vec<Places>, Cells), Error> {
    let mut used = BTreeSet::new();
    for (grid, &art) in screens.grids.iter().zip(&screens.art_of) {
        used.extend(grid.cells().iter().map(|&byte| (art, byte)));
    }
    let (mut places, mut looks) = (vec![Places::new(); screens.art.len()], Vec::new());
    for (art, byte) in used {
        places[art].insert(byte, looks.len());
        looks.push(screens.art[art][usize::from(byte)].as_ref());
    }
    Ok((places, Cells::convert(screens.target, &looks)?))
}

/// The label of a table that gives the address of each byte's picture, which is its lines from the top.
fn picture_table(
    video: Video<'_>,
    sheet: &Sheet<'_>,
    cell: Size,
    places: &Places,
    listing: &mut Listing<'_>,
) -> String {
    let picture = |place: usize| {
        let mut bytes = Vec::new();
        for (line, y) in Size::new(video.display.lines, cell.height).positions() {
            for load in (0..cell.width).map(|x| sheet.line((x, place * cell.height + y), line, 0)) {
                bytes.extend(&load.source.bytes(video.files)[load.offset..][..load.length]);
            }
        }
        byte_lines(&bytes)
    };
    let mut table = String::new();
    for byte in 0..=places.keys().copied().max().unwrap_or(0) {
        let label = places.get(&byte).map_or("0".into(), |&place| listing.item(picture(place)));
        let _ = writeln!(table, ".word {label}");
    }
    listing.item(table)
}

/// The record that says where the view is among the decoded cells, and how many of those are kept.
fn window(view: &View, screen: Size, access: Access, pictures: &str) -> (String, usize) {
    let (View { corner: (x, y), size, .. }, Size { width, height }) = (view, screen);
    let (skipped, kept, strip, first, step, stride) = match access {
        Access::Whole | Access::Vram(_) => (0, 1, screen.area(), y * width + x, 1, width),
        Access::Rows => (*y, size.height, width, *x, 1, width),
        Access::Columns => (*x, size.width, height, *y, height, 1),
    };
    let words = format!(".word {skipped}, {strip}, buffer+{first}, {step}, {stride}, {pictures}\n");
    (format!("{words}.byte {kept}, {}, {}\n", size.width, size.height), kept * strip)
}

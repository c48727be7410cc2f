//! The demo of `map`, which runs the real decoder for each view and draws the cells that it wrote.

use std::collections::BTreeMap;

use tilecram_asm::Module;
use tilecram_assets::{Grid, Size};
use tilecram_codec::stream::Format;
use tilecram_codec::{Access, Effort};
use tilecram_target::Target;

use super::cells::{self, CellArt, Cells};
use super::display::Display;
use super::listing::{Drawing, Listing};
use super::video::Video;
use super::views::{self, View};
use super::{Demo, Error};
use crate::draw::{self, Kind, PositionOptions, Search, Tileset};

pub struct Screens<'a> {
    pub target: Target,
    /// With the routines of `tileset`, if there is one.
    pub decoder: Module,
    pub access: Access,
    /// The cells that the decoder writes for each number.
    pub grids: &'a [Grid<u16>],
    /// Each of those is a word.
    pub is_wide: bool,
    /// For each grid: those to its left and right, above and below.
    pub neighbours: Vec<[Option<usize>; 4]>,
    /// Without it, the demo makes one from `art`.
    pub tileset: Option<&'a Tileset>,
    /// If no cell has a picture, cells are shown as their numbers.
    pub art: Vec<CellArt>,
    /// Which of `art` each grid is drawn with.
    pub art_of: Vec<usize>,
}

/// For each number that is shown with one [`CellArt`], its kind of cell in the tileset.
type Kinds = BTreeMap<u16, u16>;

pub fn of_screens(mut screens: Screens<'_>) -> Result<Demo, Error> {
    let (mut warnings, own);
    let mut kinds = screens.used();
    let tileset = if let Some(tileset) = screens.tileset {
        warnings = Vec::new();
        tileset
    } else {
        (own, warnings) = screens.make_tileset(&mut kinds)?;
        screens.decoder = Module::from_iter([
            &screens.decoder,
            &own.loaders.best().scoped("load")?,
            &own.library,
        ]);
        &own
    };
    let files = tileset.conversion.components()?;
    let video = Video::new(&tileset.conversion, &files);
    let mut listing = Listing::new(video)?;
    let tables = Vec::from_iter(kinds.iter().map(|kinds| listing.item(table(kinds))));

    let (corner, display) = (tileset.position.corner, video.display);
    let (right, bottom) = display.place((display.size.width, display.size.height));
    let room = Size::new(right.saturating_sub(corner.0), bottom.saturating_sub(corner.1));
    let views = screens.views(room, tileset.cell);
    let draws = screens.tileset.is_some()
        && screens.access == Access::Whole
        && views.len() == screens.grids.len();
    let (largest, mut buffer) = (views::largest(&views), 0);
    for view in &views {
        let (size, kinds) = (screens.grids[view.sheet].size(), &tables[screens.art_of[view.sheet]]);
        let (window, bytes) = screens.window(view, size, kinds);
        buffer = bytes.max(buffer);
        let (window, loads) =
            (listing.item(window), if view.size == largest { Vec::new() } else { video.clear() });
        listing.view(view, loads, &format!(".word {}, {window}\n", view.sheet))?;
    }
    let as_kinds = |(grid, &art): (&Grid<u16>, &usize)| grid.map(|number| kinds[art][number]);
    let previews = tileset.previews(screens.grids.iter().zip(&screens.art_of).map(as_kinds));
    let Screens { decoder, access, grids, is_wide, .. } = screens;
    let (wide, wide_kinds) = (grids.len() > 256, tileset.is_wide());
    listing.drawing =
        Some(Drawing { decoder, access, wide, wide_cells: is_wide, wide_kinds, draws, buffer });
    let demo = listing.finish(video.blank())?;
    warnings.extend(demo.warnings);
    Ok(Demo { warnings, previews, ..demo })
}

impl Screens<'_> {
    /// Each number as its own kind.
    fn used(&self) -> Vec<Kinds> {
        let mut kinds = vec![Kinds::new(); self.art.len()];
        for (grid, &art) in self.grids.iter().zip(&self.art_of) {
            kinds[art].extend(grid.cells().iter().map(|&number| (number, number)));
        }
        kinds
    }

    /// Of only the cells that are used, since a tileset may hold more than the machine can. It draws in the middle.
    fn make_tileset(&mut self, kinds: &mut [Kinds]) -> Result<(Tileset, Vec<String>), Error> {
        let mut warnings = Vec::new();
        if self.art.iter().flatten().all(Option::is_none) {
            warnings.push(
                "the demo shows cells as numbers, for want of their picture; --tileset gives one"
                    .into(),
            );
            self.art.fill(cells::numbers(commonest(self.grids)));
        }
        let mut looks = Vec::new();
        for (kinds, art) in kinds.iter_mut().zip(&self.art) {
            for (&number, kind) in kinds {
                *kind = looks.len() as u16;
                looks.push(art[usize::from(number)].as_ref());
            }
        }
        let Cells { size: cell, conversion, warnings: more } = Cells::convert(self.target, &looks)?;
        warnings.extend(more);

        let display = Display::new(&conversion.format);
        let Size { width, height } = views::largest(&self.views(display.size, cell));
        let size = Size::new(width * cell.width, height * cell.height);
        let (x, y) = display.place(display.centre(size, display.grain()));
        let options =
            PositionOptions { at: Some((x as u16, y as u16)), ..PositionOptions::default() };
        let position = options
            .on(self.target, Some(conversion.format.layout.bits))
            .map_err(draw::Error::from)?;
        let places = Vec::from_iter(
            (0..looks.len()).map(|kind| Some(Kind { picture: 0, corner: (0, kind * cell.height) })),
        );
        let search = Search {
            format: Some(Format::Zx0),
            keeps_order: true,
            effort: Effort::LEAST,
            ..Search::default()
        };
        Ok((Tileset::new(conversion, &places, (position, cell), &search)?, warnings))
    }

    /// `room` and `cell` are in tiles.
    fn views(&self, room: Size, cell: Size) -> Vec<View> {
        let most = Size::new((room.width / cell.width).max(1), (room.height / cell.height).max(1));
        let sizes = Vec::from_iter(self.grids.iter().map(Grid::size));
        views::cut(&sizes, most, Size::new(1, 1), &self.neighbours)
    }

    /// The record that says where the view is among the decoded cells, and how many bytes of those are kept.
    fn window(&self, view: &View, screen: Size, kinds: &str) -> (String, usize) {
        let (View { corner: (x, y), size, .. }, Size { width, height }) = (view, screen);
        let (skipped, kept, in_cells) = match self.access {
            Access::Whole | Access::Vram(_) | Access::View(_) => {
                (0, 1, [screen.area(), y * width + x, 1, width])
            }
            Access::Rows => (*y, size.height, [width, *x, 1, width]),
            Access::Columns => (*x, size.width, [height, *y, height, 1]),
        };
        let [strip, first, step, stride] = in_cells.map(|cells| cells << u8::from(self.is_wide));
        let words =
            format!(".word {skipped}, {strip}, buffer+{first}, {step}, {stride}, {kinds}\n");
        (format!("{words}.byte {kept}, {}, {}\n", size.width, size.height), kept * strip)
    }
}

fn commonest(grids: &[Grid<u16>]) -> u16 {
    let mut counts = BTreeMap::<u16, usize>::new();
    grids.iter().flat_map(Grid::cells).for_each(|&number| *counts.entry(number).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(number, _)| number)
}

/// A word for each number.
fn table(kinds: &Kinds) -> String {
    let last = kinds.keys().copied().max().unwrap_or(0);
    (0..=last).map(|number| format!(".word {}\n", kinds.get(&number).unwrap_or(&0))).collect()
}

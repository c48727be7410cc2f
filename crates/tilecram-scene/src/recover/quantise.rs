//! Brings photographs, and other pictures far beyond the hardware, down to colours that cells can show.

use rustc_hash::FxHashSet;
use tilecram_assets::picture::Picture;
use tilecram_assets::{Grid, Size};
use tilecram_gfx::{Dither, Options, Source};
use tilecram_target::Target;

use super::layout::{Layout, PixelRun, VisibleCell};
use super::palette_search::MOST_COLOURS;
use crate::console::CELLS;
use crate::palette::Palette;
use crate::screen::{Screen, UNSEEN, WIDTH, census, rgba};

/// Forty sprites do not add colours to more cells than this, unless they are laid out to.
const MOST_RICH_CELLS: usize = 180;
/// New palettes mean new tiles all over the screen, so they last at least this many frames.
const FEWEST_FRAMES: usize = 30;

pub fn is_beyond_hardware(screen: &Screen, layout: &Layout) -> bool {
    let runs = screen.cells().chunk_by(|a, b| a == b);
    let colours = FxHashSet::from_iter(runs.map(|run| run[0])).len();
    let rich_cells =
        || layout.visible_cells(screen).iter().filter(|cell| census(cell.block).len() > 4).count();
    colours > MOST_COLOURS || (colours > 4 && rich_cells() > MOST_RICH_CELLS)
}

/// Keeps its palettes from one picture to the next, until they do much worse than they did.
pub struct Quantiser {
    count: usize,
    palettes: Vec<Palette>,
    /// The frame that they were made for, and their error on it.
    made: (usize, u64),
}

impl Quantiser {
    pub fn new(count: usize) -> Self {
        Self { count, palettes: Vec::new(), made: (0, 0) }
    }

    pub fn redraw(&mut self, screen: &Screen, layout: &Layout, frame: usize) -> Option<Screen> {
        let cells = layout.visible_cells(screen);
        let error = |palettes: &[Palette]| {
            cells
                .iter()
                .map(|cell| u64::from(Palette::closest(palettes, &cell.block).0))
                .sum::<u64>()
        };
        let is_stale =
            || frame >= self.made.0 + FEWEST_FRAMES && error(&self.palettes) > 2 * self.made.1;
        if self.palettes.is_empty() || is_stale() {
            self.palettes = train(&cells, self.count)?;
            self.made = (frame, error(&self.palettes));
        }
        let mut chosen = [Palette::EMPTY; CELLS];
        for cell in &cells {
            chosen[cell.cell] = self.palettes[Palette::closest(&self.palettes, &cell.block).1];
        }
        let mut redrawn = screen.clone();
        layout.for_each_run(|PixelRun { x, y, length, cell, .. }| {
            for colour in &mut redrawn.cells_mut()[y * WIDTH + x..][..length] {
                *colour = chosen[cell].0[chosen[cell].nearest(*colour)];
            }
        });
        Some(redrawn)
    }
}

fn train(cells: &[VisibleCell], count: usize) -> Option<Vec<Palette>> {
    let whole = Vec::from_iter(cells.iter().filter(|cell| !cell.block.contains(&UNSEEN)));
    let pixels = whole.iter().flat_map(|cell| cell.block.map(rgba)).collect();
    let picture = Picture::Direct(Grid::new(Size::new(8, 8 * whole.len()), pixels));
    let options = Options {
        lossy: Some(Dither::None),
        max_palettes: Some(count),
        ..Options::new(Target::Gbc)
    };
    let conversion =
        tilecram_gfx::convert(&[Source { name: String::new(), picture, frame: None }], &options)
            .ok()?;
    let palette = |codes: &Vec<_>| {
        Palette::of(census(codes.iter().copied()).into_iter().map(|(colour, _)| colour))
    };
    Some(conversion.palettes.colours.iter().map(palette).collect())
}

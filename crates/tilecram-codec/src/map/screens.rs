//! A set of screens, and how a game wants them written.

use rustc_hash::FxHashMap;
use tilecram_asm::{Cpu, Placement};
use tilecram_assets::{Grid, Size};

use super::Error;
use super::limits::{MAX_CELLS, MAX_SCREEN_CELLS, MAX_SCREENS, MAX_STRIP};
use crate::{Access, Effort};

/// What to pack, and for which machine.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// They may differ in size.
    pub screens: &'a [Grid],
    pub cpu: Cpu,
    pub access: Access,
    /// Where the image will be, if that is known. It must fit there, and the 6502's cycles depend on it.
    pub placement: Option<Placement>,
    pub effort: Effort,
}

/// A job's screens, checked against the limits, with columns turned into rows and each distinct screen once.
#[derive(Debug)]
pub struct Screens<'a> {
    pub job: Job<'a>,
    pub distinct: Vec<Grid>,
    /// Which distinct screen each of the job's screens is.
    pub numbers: Vec<usize>,
}

impl<'a> Screens<'a> {
    pub fn new(job: Job<'a>) -> Result<Self, Error> {
        check_limits(&job)?;
        let mut seen = FxHashMap::default();
        let mut distinct = Vec::new();
        let mut numbers = Vec::new();
        for screen in job.screens {
            numbers.push(*seen.entry(screen).or_insert_with(|| {
                distinct.push(transpose_columns(job.access, screen));
                distinct.len() - 1
            }));
        }
        Ok(Self { job, distinct, numbers })
    }

    /// A `linear` pipeline takes a screen as a line of bytes, so it does not mind if sizes vary.
    pub fn allows_whole(&self, linear: bool) -> bool {
        self.job.access == Access::Whole && (linear || !self.sizes_vary())
    }

    pub fn allows_rows(&self) -> bool {
        let Size { width, height } = largest(&self.distinct);
        self.job.access != Access::Whole || (self.sizes_vary() && width.max(height) <= MAX_STRIP)
    }

    pub fn sizes_vary(&self) -> bool {
        self.distinct.iter().any(|screen| screen.size() != self.distinct[0].size())
    }
}

/// Turns strips into rows, or back.
pub(super) fn transpose_columns<T: Clone>(access: Access, screen: &Grid<T>) -> Grid<T> {
    if access == Access::Columns { screen.transposed() } else { screen.clone() }
}

/// The least size that holds any one of `screens`.
pub fn largest(screens: &[Grid]) -> Size {
    let most = |side: fn(&Grid) -> usize| screens.iter().map(side).max().unwrap_or(0);
    Size::new(most(Grid::width), most(Grid::height))
}

/// How many cells hold each tile.
pub fn tile_counts<'a>(screens: impl IntoIterator<Item = &'a Grid>) -> [usize; 256] {
    let mut counts = [0; 256];
    screens.into_iter().flat_map(Grid::cells).for_each(|&tile| counts[usize::from(tile)] += 1);
    counts
}

/// The tiles that occur, commonest first.
pub fn tiles_by_use<'a>(screens: impl IntoIterator<Item = &'a Grid>) -> Vec<u8> {
    let counts = tile_counts(screens);
    let mut tiles: Vec<u8> = (0..=255).filter(|&tile| counts[usize::from(tile)] > 0).collect();
    tiles.sort_by_key(|&tile| std::cmp::Reverse(counts[usize::from(tile)]));
    tiles
}

fn check_limits(job: &Job<'_>) -> Result<(), Error> {
    let cells: usize = job.screens.iter().map(|screen| screen.cells().len()).sum();
    if job.screens.len() > MAX_SCREENS {
        return Err(Error::TooManyScreens(job.screens.len()));
    } else if cells > MAX_CELLS {
        return Err(Error::TooManyCells(cells));
    } else if cells == 0 {
        return Err(Error::Empty);
    }
    for (screen, size) in job.screens.iter().map(Grid::size).enumerate() {
        return Err(match job.access {
            _ if size.area() == 0 => Error::Empty,
            Access::Whole if size.area() > MAX_SCREEN_CELLS => {
                Error::ScreenTooLarge { screen, size }
            }
            Access::Rows if size.width > MAX_STRIP => {
                Error::StripTooLong { screen, cells: size.width }
            }
            Access::Columns if size.height > MAX_STRIP => {
                Error::StripTooLong { screen, cells: size.height }
            }
            _ => continue,
        });
    }
    Ok(())
}

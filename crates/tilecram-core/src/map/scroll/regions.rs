//! The rectangles of a level that each have a list of entities, so that a game can read those that come into view.

use std::ops::Range;

use tilecram_assets::Size;

use super::{Error, ScrollOptions};
use crate::map::screen::Screen;
use crate::map::tables::{Constant, Table};

pub const MOST: usize = tilecram_codec::map::MAX_SCREENS;
const USUAL: Size = Size::new(16, 16);

#[derive(Clone, Debug)]
pub struct Regions {
    /// In cells.
    size: Size,
    /// How many each level has, across and down. They are numbered in rows.
    counts: Vec<Size>,
}

impl Regions {
    /// With the regions themselves. The last of a row or a column may overhang its level.
    pub fn cut(levels: &[Screen], options: &ScrollOptions) -> Result<(Self, Vec<Screen>), Error> {
        let size = options.region.unwrap_or(USUAL);
        let count = |level: &Screen| {
            Size::new(
                level.size.width.div_ceil(size.width),
                level.size.height.div_ceil(size.height),
            )
        };
        let regions = Self { size, counts: levels.iter().map(count).collect() };
        if regions.first(levels.len()) > MOST {
            return Err(Error::TooManyRegions(size));
        }
        let region = |level: &Screen, (x, y): (usize, usize)| {
            let mut region = level.clone();
            region.corner.0 += (x * size.width) as i64;
            region.corner.1 += (y * size.height) as i64;
            region.size = size;
            region
        };
        let screens = levels
            .iter()
            .flat_map(|level| count(level).positions().map(move |at| region(level, at)));
        Ok((regions, screens.collect()))
    }

    fn first(&self, level: usize) -> usize {
        self.counts[..level].iter().map(|count| count.area()).sum()
    }

    /// Keeps those of some levels, and gives the numbers that they had.
    pub fn keep(&mut self, levels: Range<usize>) -> Range<usize> {
        let kept = self.first(levels.start)..self.first(levels.end);
        self.counts = self.counts[levels].to_vec();
        kept
    }

    pub fn constants(&self) -> [Constant; 2] {
        [("WIDTH", self.size.width), ("HEIGHT", self.size.height)]
            .map(|(side, cells)| Constant::new("region", side, cells as i32))
    }

    /// Each level's first region, and how many it has across and down.
    pub fn tables(&self) -> [Table; 3] {
        let table = |name, entry: &dyn Fn(usize) -> usize| {
            Table::new(
                "regions",
                name,
                (0..self.counts.len()).map(|level| entry(level) as i32).collect(),
            )
        };
        [
            table("first", &|level| self.first(level)),
            table("across", &|level| self.counts[level].width),
            table("down", &|level| self.counts[level].height),
        ]
    }
}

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

pub struct Cut {
    pub regions: Regions,
    /// The rectangles of the whole levels, which each entity is in one of.
    pub screens: Vec<Screen>,
    /// Which of those each region is. Parts that overlap have some in common.
    pub numbers: Vec<usize>,
}

impl Regions {
    /// Whether the parts of a level, if it has any, each start at a region's corner.
    pub fn divide(parts: Option<Size>, region: Option<Size>) -> bool {
        let Size { width, height } = region.unwrap_or(USUAL);
        parts.is_none_or(|parts| {
            parts.width.is_multiple_of(width) && parts.height.is_multiple_of(height)
        })
    }

    /// `levels` may be parts. The last region of a row or a column may overhang its level.
    pub fn cut(levels: &[Screen], options: &ScrollOptions) -> Result<Cut, Error> {
        let size = options.region.unwrap_or(USUAL);
        let count = |cells: Size| {
            Size::new(cells.width.div_ceil(size.width), cells.height.div_ceil(size.height))
        };
        let regions = Self { size, counts: levels.iter().map(|level| count(level.size)).collect() };
        if regions.first(levels.len()) > MOST {
            return Err(Error::TooManyRegions(size));
        }
        let (mut screens, mut numbers) = (Vec::new(), Vec::new());
        for parts in levels.chunk_by(|a, b| a.level == b.level) {
            let (first, last) = (&parts[0], &parts[parts.len() - 1]);
            let offset = |part: &Screen| {
                (
                    (part.corner.0 - first.corner.0) as usize,
                    (part.corner.1 - first.corner.1) as usize,
                )
            };
            let all = count(Size::new(
                offset(last).0 + last.size.width,
                offset(last).1 + last.size.height,
            ));
            for part in parts {
                let (left, top) = (offset(part).0 / size.width, offset(part).1 / size.height);
                numbers.extend(
                    count(part.size)
                        .positions()
                        .map(|(x, y)| screens.len() + (top + y) * all.width + left + x),
                );
            }
            screens.extend(
                all.positions().map(|(x, y)| first.crop((x * size.width, y * size.height), size)),
            );
        }
        Ok(Cut { regions, screens, numbers })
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

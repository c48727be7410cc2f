//! Guesses a layout and a width for unpacked bytes: those under which each pixel's neighbours predict it best.

use std::cmp::Reverse;

use tilecram_assets::{Grid, Size};
use tilecram_codec::map::entropy::{FINE_BIT, entropy};
use tilecram_gfx::PixelLayout;

/// One of each way to arrange bits that consoles commonly use.
pub const USUAL: &[PixelLayout] = &[
    PixelLayout::GB,
    PixelLayout::NES,
    PixelLayout::SNES_4,
    PixelLayout::SMS,
    PixelLayout::MD,
    PixelLayout::GBA_4,
    PixelLayout::GBA_8,
    PixelLayout::MSX,
    PixelLayout::PS1_4,
    PixelLayout::PS1_8,
    PixelLayout::PS1_15,
];
/// The bytes that layouts are compared on.
const SAMPLE: usize = 4096;
/// The places where a byte changes that row lengths are compared on.
const EDGES: usize = 512;
const LONGEST_ROW: usize = 1280;
/// In tiles.
const USUAL_SHEET: usize = 16;
const WIDEST_SHEET: usize = 40;

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub layout: PixelLayout,
    pub size: Size,
}

pub fn guess(data: &[u8], layouts: &[PixelLayout]) -> Option<Guess> {
    let edges = Vec::from_iter((2..data.len()).filter(|&at| data[at] != data[at - 2]));
    let row = row_bytes(data, &edges);
    let busy = edges.get(edges.len() / 2).map_or(0, |middle| middle.saturating_sub(SAMPLE / 2));
    let busy = busy.min(data.len().saturating_sub(SAMPLE));
    let costed = layouts.iter().filter_map(|&layout| {
        let guess = Guess::covering(layout, row, data.len())?;
        let step = guess.step();
        let sample = &data[busy - busy % step..];
        let sample =
            if layout.screen().is_some() { data } else { &sample[..sample.len().min(SAMPLE)] };
        Some((guess.cost(sample)? / (sample.len() / step * step) as i64, guess))
    });
    costed.min_by_key(|&(cost, _)| cost).map(|(_, guess)| guess)
}

impl Guess {
    /// As many tiles as `length` bytes hold, one below the other.
    pub fn column(layout: PixelLayout, length: usize) -> Self {
        Self { layout, size: Size::new(8, 8 * (length / layout.tile_bytes())) }
    }

    /// With any tiles side by side. This is slow, so it is for the finds that are kept.
    pub fn as_sheet(self, data: &[u8]) -> Self {
        let column = self.layout.is_tiled().then(|| self.layout.decode(data, self.size).ok());
        Self { size: column.flatten().map_or(self.size, |column| sheet_size(&column)), ..self }
    }

    /// Tiles are in one column.
    fn covering(layout: PixelLayout, row: usize, length: usize) -> Option<Self> {
        let row = if layout.is_tiled() { layout.bits } else { row };
        let rows = if layout.is_tiled() { length / row / 8 * 8 } else { length / row };
        let size = layout.screen().unwrap_or(Size::new(row * 8 / layout.bits, rows));
        let is_whole = layout.screen().is_some() || size.width * layout.bits == row * 8;
        (is_whole && layout.byte_length(size).ok()? <= length).then_some(Self { layout, size })
    }

    /// The bytes in a tile, or a row.
    fn step(self) -> usize {
        if self.layout.is_tiled() {
            self.layout.tile_bytes()
        } else {
            self.size.width * self.layout.bits / 8
        }
    }

    /// What it takes to describe `data` as such a picture, in [`FINE_BIT`]s.
    pub fn cost(self, data: &[u8]) -> Option<i64> {
        let Self { layout, size } = Self::covering(self.layout, self.step(), data.len())?;
        let pixels = layout.decode(data, size).ok()?;
        // By which of the three neighbours agree: how often a pixel is as the left one, as the upper one, or neither.
        let (mut outcomes, mut others) = ([[0; 3]; 8], Vec::new());
        let mut above = &vec![0; size.width][..];
        for row in pixels.rows() {
            let (mut left, mut corner) = (above[0], above[0]);
            for (&pixel, &up) in row.iter().zip(above) {
                let context = usize::from(left == up)
                    + 2 * usize::from(left == corner)
                    + 4 * usize::from(up == corner);
                let outcome = if pixel == left { 0 } else { 1 + usize::from(pixel != up) };
                outcomes[context][outcome] += 1;
                others.extend((outcome == 2 && layout.bits > 1).then_some(pixel));
                (left, corner) = (pixel, up);
            }
            above = row;
        }
        others.sort_unstable();
        let counts = Vec::from_iter(others.chunk_by(u16::eq).map(|same| same.len() as u64));
        let names = (counts.len() * layout.bits / 2) as i64 * FINE_BIT;
        Some(outcomes.map(entropy).iter().sum::<i64>() + names + entropy(counts))
    }
}

/// The distance at which edges most often recur, favouring those that give whole rows.
fn row_bytes(data: &[u8], edges: &[usize]) -> usize {
    let edges = Vec::from_iter(edges.iter().copied().step_by(edges.len().div_ceil(EDGES).max(1)));
    // A pattern that repeats along a row would give a picture far taller than it is wide.
    let rows = (data.len().isqrt() / 3).max(8)..=LONGEST_ROW.min(data.len() / 8);
    let score = |row: usize| {
        let recurs = |&&at: &&usize| {
            at >= row + 2 && data[at] == data[at - row] && data[at - 2] == data[at - row - 2]
        };
        edges.iter().filter(recurs).count() * if data.len().is_multiple_of(row) { 3 } else { 2 }
    };
    rows.filter(|row| row % 2 == 0).max_by_key(|&row| (score(row), Reverse(row))).unwrap_or(8)
}

/// The width at which lines run on from each tile into the one below, if there clearly is one.
fn sheet_size(column: &Grid<u16>) -> Size {
    let rows = Vec::from_iter(column.rows());
    let tiles = rows.len() / 8;
    let score = |width: usize| {
        let pairs = (width..tiles).map(|tile| (rows[8 * (tile - width) + 7], rows[8 * tile]));
        let lines = pairs.flat_map(|(upper, lower)| upper.windows(2).zip(lower.windows(2)));
        lines.filter(|(upper, lower)| upper[0] != upper[1] && upper == lower).count()
    };
    let scores =
        Vec::from_iter((4..=WIDEST_SHEET.min(tiles / 2)).map(|width| (score(width), width)));
    let mean = scores.iter().map(|&(score, _)| score).sum::<usize>() / scores.len().max(1);
    let best = scores.into_iter().max().filter(|&(score, _)| score > 2 * mean + 8);
    let width = best.map_or(USUAL_SHEET.min(tiles), |(_, width)| width);
    Size::new(8 * width, 8 * tiles.div_ceil(width))
}

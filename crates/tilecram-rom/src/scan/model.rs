//! How many bits some bytes take as tiles, and how many as anything else. The difference is the evidence for tiles.
//!
//! As tiles, each pixel is guessed from which of its neighbours agree, so palettes do not matter. A tile's first row is
//! guessed without the row before it, which is what tells the right phase from the others.

use std::array;

use rustc_hash::FxHashSet;
use tilecram_codec::map::entropy::{FINE_BIT, log2};
use tilecram_gfx::PixelLayout;

/// Costs count this many units to the bit.
pub const BIT: i32 = 16;

/// In 100 pixels of games' tiles, how many are as the left one, as the upper one, and as neither. Each line is for a way
/// that the left, upper and upper-left pixels agree. Along it, the upper-right differs from the upper twice and then
/// agrees twice, and the second to the left differs from the left and agrees in turn.
#[rustfmt::skip]
const ODDS: [[u64; 3]; 24] = [
    [62, 0, 38], [72, 0, 28], [84, 0, 16], [94, 0, 6], // all three
    [50, 0, 50], [55, 0, 45], [70, 0, 30], [78, 0, 22], // left and upper
    [28, 52, 20], [38, 47, 15], [28, 64, 8], [36, 58, 6], // left and upper-left
    [48, 30, 22], [62, 24, 14], [55, 35, 10], [78, 17, 5], // upper and upper-left
    [28, 32, 40], [42, 28, 30], [33, 42, 25], [50, 33, 17], // none
    [66, 0, 34], [84, 0, 16], // a row's first pixel, by the upper-right
    [58, 0, 42], [84, 0, 16], // a tile's first row, by the second to the left
];
const FIRST_PIXEL: usize = 20;
const FIRST_ROW: usize = 22;
/// A tile is plain, usual or busy: the odds of neither are multiplied by one of these, in quarters.
const BUSYNESS: [u64; 3] = [1, 4, 16];
/// A tile of two colours that leaves a row and a column blank is most likely a letter. Letters are far more regular
/// than the odds above know, so they cost only so many quarters of what those give.
const LETTER_QUARTERS: i32 = 2;
/// What it takes to name one of so many colours that are near: the logarithm of that, and 0.6 of a bit for its being near.
const ONE_OF: [u64; 16] = [10, 10, 26, 35, 42, 47, 51, 55, 58, 61, 63, 65, 67, 69, 71, 73];
/// What a tile that has been seen before costs.
const REPEATED: i32 = 8 * BIT;

/// A cost for each busyness, and then for a tile that has only two colours, as a letter does. They take 16 bits each, so
/// that one addition serves all.
type Costs = u64;
const EACH: Costs = 1 | 1 << 16 | 1 << 32;
/// Eight pixels, from the left.
type Row = [u8; 8];

fn bits(part: u64, whole: u64) -> i32 {
    ((log2(whole) - log2(part)) * i64::from(BIT) / FINE_BIT) as i32
}

pub fn fine(cost: i32) -> i64 {
    i64::from(cost) * FINE_BIT / i64::from(BIT)
}

pub struct Model {
    pub layout: PixelLayout,
    /// The bytes from one row to the next.
    stride: usize,
    /// Each plane's offset from the row's, unless the pixels are packed.
    planes: Vec<usize>,
    costs: [[Costs; 3]; ODDS.len()],
    /// For each byte, its bits as pixels.
    spread: [u64; 256],
}

impl Model {
    /// For a layout in tiles.
    pub fn new(layout: PixelLayout) -> Self {
        let group = layout.interleaved_planes();
        let planes = group
            .iter()
            .flat_map(|group| (0..layout.bits).map(move |it| it / group * 8 * group + it % group));
        let costs = ODDS.map(|[left, up, neither]| {
            let lane = |busyness: u64, has_two_colours: bool| {
                // Two different neighbours then leave no third value.
                let neither = if has_two_colours && up > 0 { 0 } else { busyness * neither };
                let odds = [4 * left, 4 * up, neither];
                odds.map(|part| bits(part, odds.iter().sum()) as u64)
            };
            let [plain, usual, busy] = BUSYNESS.map(|busyness| lane(busyness, layout.bits == 1));
            let lanes = [plain, usual, busy, lane(BUSYNESS[1], true)];
            array::from_fn(|outcome| {
                lanes.iter().rfold(0, |costs, lane| costs << 16 | lane[outcome])
            })
        });
        let spread = array::from_fn(|byte| {
            u64::from_le_bytes(array::from_fn(|x| (byte >> (7 - x)) as u8 & 1))
        });
        Self {
            layout,
            stride: group.unwrap_or(layout.bits),
            planes: planes.collect(),
            costs,
            spread,
        }
    }

    fn row(&self, bytes: &[u8]) -> Row {
        match self.layout.bits {
            _ if !self.planes.is_empty() => {
                let planes = self.planes.iter().rev();
                planes
                    .fold(0, |row, &at| row << 1 | self.spread[usize::from(bytes[at])])
                    .to_le_bytes()
            }
            4 => {
                let high = usize::from(self.layout != PixelLayout::MD);
                array::from_fn(
                    |x| if x % 2 == high { bytes[x / 2] >> 4 } else { bytes[x / 2] & 15 },
                )
            }
            _ => array::from_fn(|x| bytes[x]),
        }
    }

    /// What it takes to name a pixel that is as neither neighbour. It is most likely one of the colours in `near`.
    fn other(&self, pixel: u8, left: u8, up: u8, near: [&[u8]; 2]) -> Costs {
        let near = || near.iter().copied().flatten().copied();
        EACH * match self.layout.bits {
            1 => 0,
            2 if left == up => 25,
            2 => 16,
            _ if near().any(|colour| colour == pixel) => {
                let others = near().fold(0, |all, it| all | bit(it)) & !bit(left) & !bit(up);
                ONE_OF[others.count_ones() as usize]
            }
            4 => 76,
            _ => {
                (56 + 24 * u64::from(pixel.abs_diff(left).min(pixel.abs_diff(up)).ilog2())).min(150)
            }
        }
    }

    fn first_row(&self, row: Row) -> Costs {
        let first =
            if row[0] == 0 { BIT } else { BIT + (self.layout.bits.min(6) as i32 - 1) * BIT };
        (1..8).fold((EACH | 1 << 48) * first as u64, |costs, x| {
            let (pixel, left) = (row[x], row[x - 1]);
            let odds = &self.costs[FIRST_ROW + usize::from(left == row[x.saturating_sub(2)])];
            costs
                + if pixel == left {
                    odds[0]
                } else {
                    odds[2] + self.other(pixel, left, left, [&row[..x], &[]])
                }
        })
    }

    fn later_row(&self, row: Row, above: Row) -> Costs {
        (0..8).fold(0, |costs, x| {
            let (context, left) = context(&row, &above, x);
            let (pixel, odds) = (row[x], &self.costs[context]);
            costs
                + match pixel {
                    _ if pixel == left => odds[0],
                    _ if pixel == above[x] => odds[1],
                    _ => odds[2] + self.other(pixel, left, above[x], [&above, &row[..x]]),
                }
        })
    }

    /// Of the tile at the start of `bytes`.
    pub fn tile(&self, bytes: &[u8]) -> i32 {
        let rows: [Row; 8] = array::from_fn(|y| self.row(&bytes[y * self.stride..]));
        let costs = (1..8)
            .fold(self.first_row(rows[0]), |costs, y| costs + self.later_row(rows[y], rows[y - 1]));
        self.least(costs, rows.each_ref().map(colours))
    }

    /// `rows` are the [`colours`] of each.
    fn least(&self, costs: Costs, rows: [[u64; 2]; 8]) -> i32 {
        let any = (costs as u16).min((costs >> 16) as u16).min((costs >> 32) as u16).into();
        let [all, right] = rows.iter().fold([0; 2], |sum, row| [sum[0] | row[0], sum[1] | row[1]]);
        if all.count_ones() != 2 || !(2..8).contains(&self.layout.bits) {
            return any;
        }
        let has_margins = right.count_ones() == 1 && [rows[0][0], rows[7][0]].contains(&right);
        let two = (costs >> 48) as i32 + self.layout.bits as i32 * BIT;
        any.min(if has_margins { two * LETTER_QUARTERS / 4 } else { two })
    }

    /// Of the tile at every `step`th offset, which divides a row's bytes. Tiles that overlap share the work for a row.
    pub fn at_every(&self, step: usize, bytes: &[u8]) -> Vec<i32> {
        let Some(last) = bytes.len().checked_sub(self.layout.tile_bytes()) else {
            return Vec::new();
        };
        let rows = Vec::from_iter(
            (0..=last + 7 * self.stride).step_by(step).map(|at| self.row(&bytes[at..])),
        );
        let down = self.stride / step;
        let later = Vec::from_iter(
            rows[down..].iter().zip(&rows).map(|(&row, &above)| self.later_row(row, above)),
        );
        let colours = Vec::from_iter(rows.iter().map(colours));
        let tile = |at: usize| {
            let costs =
                (0..7).fold(self.first_row(rows[at]), |costs, y| costs + later[at + y * down]);
            self.least(costs, array::from_fn(|y| colours[at + y * down]))
        };
        (0..=last / step).map(tile).collect()
    }

    /// Of each whole tile in turn.
    pub fn each<'a>(&'a self, data: &'a [u8]) -> impl Iterator<Item = Priced> {
        let mut seen = FxHashSet::default();
        data.chunks_exact(self.layout.tile_bytes()).map(move |tile| match seen.insert(tile) {
            true => Priced { cost: self.tile(tile), is_new: true },
            false => Priced { cost: REPEATED, is_new: false },
        })
    }

    /// The bits that its different tiles save, by which pictures are ranked. `otherwise` is from [`as_other_data`].
    pub fn gain(&self, data: &[u8], otherwise: &[u8]) -> i64 {
        let tiles = self.each(data).zip(otherwise.chunks(self.layout.tile_bytes()));
        tiles
            .filter(|(tile, _)| tile.is_new)
            .map(|(tile, otherwise)| fine(sum(otherwise) - tile.cost))
            .sum()
    }
}

pub struct Priced {
    pub cost: i32,
    pub is_new: bool,
}

/// The entry of [`ODDS`] for a pixel below the first row, and what counts as its left neighbour.
fn context(row: &Row, above: &Row, x: usize) -> (usize, u8) {
    let (up, is_flat_above) = (above[x], usize::from(above[x] == above[(x + 1).min(7)]));
    let Some(before) = x.checked_sub(1) else { return (FIRST_PIXEL + is_flat_above, up) };
    let (left, corner) = (row[before], above[before]);
    let line = match left == up {
        true => usize::from(left != corner),
        false => 2 + usize::from(left != corner) + usize::from(left != corner && up != corner),
    };
    (4 * line + 2 * is_flat_above + usize::from(left == row[x.saturating_sub(2)]), left)
}

fn bit(pixel: u8) -> u64 {
    1 << (pixel % 64)
}

/// A bit for each colour in a row, and the bit for its last pixel's.
fn colours(row: &Row) -> [u64; 2] {
    [row.iter().fold(0, |all, &pixel| all | bit(pixel)), bit(row[7])]
}

pub fn sum(costs: &[u8]) -> i32 {
    costs.iter().map(|&cost| i32::from(cost)).sum()
}

/// What each byte costs as a map, a table, text, sound or code. It is guessed to repeat or count on from one of the last
/// few, or else to be one that has lately been common. Where that has lately done worse than no guess, it is noise.
pub fn as_other_data(bytes: &[u8]) -> Vec<u8> {
    const GUESSES: usize = 5;
    const LATELY: i32 = 32;
    const REMEMBERED: usize = 256;
    let logs: [i32; 8 * REMEMBERED + 1] = array::from_fn(|n| bits(1, n as u64));
    let mut outcomes = [[[1, 1, 1, 1, 1, 4]; GUESSES + 1]; GUESSES + 1];
    let (mut common, mut missed) = ([1; 256], Vec::new());
    let mut lately = LATELY * 8 * BIT;
    let (mut last, mut context) = ([0u8; 4], [GUESSES; 2]);
    let cost = |&byte: &u8| {
        let guesses = [last[0], last[1], last[3], last[0].wrapping_add(1), last[1].wrapping_add(1)];
        let outcome = guesses.iter().position(|&guess| guess == byte).unwrap_or(GUESSES);
        let counts: &mut [usize; GUESSES + 1] = &mut outcomes[context[0]][context[1]];
        let total = counts.iter().sum::<usize>();
        let mut cost = logs[total] - logs[counts[outcome]];
        counts[outcome] += 4;
        if total > 200 {
            counts.iter_mut().for_each(|count| *count = count.div_ceil(2));
        }
        if outcome == GUESSES {
            cost += logs[256 + 3 * missed.len().min(REMEMBERED)] - logs[common[usize::from(byte)]];
            common[usize::from(byte)] += 3;
            missed.push(byte);
            missed
                .iter()
                .nth_back(REMEMBERED)
                .into_iter()
                .for_each(|&old| common[usize::from(old)] -= 3);
        }
        (last, context) = ([byte, last[0], last[1], last[2]], [outcome, context[0]]);
        lately += cost - lately / LATELY;
        if lately > LATELY * 8 * BIT { 8 * BIT as u8 } else { cost.min(255) as u8 }
    };
    bytes.iter().map(cost).collect()
}

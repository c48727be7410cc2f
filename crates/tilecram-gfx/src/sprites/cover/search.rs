//! A beam search for the pieces that cover one frame.
//!
//! The pixels are taken in the order of a scan. Some sprite must show the first that is left, and since nothing before
//! its line is left, a new one loses nothing by starting on that line. So there are only as many choices as a sprite is
//! wide, for each palette, besides the known tiles that happen to fit there.

use rustc_hash::{FxHashMap, FxHashSet};
use tilecram_assets::Grid;

use super::Prices;
use super::figure::Figure;
use super::piece::Piece;

/// The side of the frame that a scan starts from.
#[derive(Clone, Copy, Debug)]
pub enum Scan {
    Top,
    Left,
    Bottom,
    Right,
}

/// A bit for each pixel, in the order of the scan.
type Bits = Vec<u64>;

struct Choice {
    piece: Piece,
    shows: Bits,
    is_known: bool,
}

#[derive(Clone)]
struct State {
    left: Bits,
    chosen: Vec<usize>,
    price: usize,
}

pub struct Search<'a> {
    figure: &'a Figure<'a>,
    scan: Scan,
    pixels: Vec<(usize, usize)>,
    /// Each pixel's place in the scan.
    numbers: Grid<usize>,
    choices: Vec<Choice>,
    /// For each pixel, the choices that show it. New tiles are added when it is first reached.
    showing: Vec<(Vec<usize>, bool)>,
    /// For each pixel, once it is needed: those that one sprite could show with it.
    reach: Vec<Option<Bits>>,
}

impl Scan {
    pub const ALL: [Self; 4] = [Self::Top, Self::Left, Self::Bottom, Self::Right];
}

impl<'a> Search<'a> {
    /// The figure has pixels. `known` are pieces whose tiles other frames have paid for.
    pub fn new(figure: &'a Figure<'a>, scan: Scan, known: &[Piece]) -> Self {
        let mut pixels = figure.pixels.clone();
        if matches!(scan, Scan::Left | Scan::Right) {
            pixels.sort_unstable();
        }
        if matches!(scan, Scan::Bottom | Scan::Right) {
            pixels.reverse();
        }
        let mut numbers = Grid::filled(figure.layers[0].size(), 0);
        pixels.iter().enumerate().for_each(|(number, &at)| numbers[at] = number);
        let (showing, reach) = (vec![Default::default(); pixels.len()], vec![None; pixels.len()]);
        let mut search =
            Self { figure, scan, pixels, numbers, choices: Vec::new(), showing, reach };
        for piece in known {
            let choice = search.add(piece.clone(), true);
            piece.places().for_each(|at| search.showing[search.numbers[at]].0.push(choice));
        }
        search
    }

    /// Covers of at most `most` sprites, the cheapest among them. `width` states are kept at each step.
    pub fn run(mut self, prices: Prices, most: usize, width: usize) -> Vec<Vec<Piece>> {
        let all =
            State { left: self.bits(self.pixels.iter().copied()), chosen: Vec::new(), price: 0 };
        let (mut beam, mut done, mut least) = (vec![all], Vec::new(), usize::MAX);
        let area = self.figure.rules.cell.area();
        while !beam.is_empty() {
            let mut ranked = Vec::new();
            for state in self.successors(&beam, prices) {
                let needed = self.at_least(&state.left);
                if state.chosen.len() + needed > most
                    || state.price + needed * prices.sprite > least
                {
                    continue;
                } else if needed == 0 {
                    least = state.price;
                    done.push(state);
                    continue;
                }
                // The sprites still to come lie between the bound, and as many as would be half full.
                let count: usize = state.left.iter().map(|word| word.count_ones() as usize).sum();
                let to_come = (needed * area + 2 * count) * (2 * prices.sprite + prices.tile);
                ranked.push((4 * area * state.price + to_come, state));
            }
            ranked.sort_by_key(|(rank, _)| *rank);
            beam = ranked.into_iter().take(width).map(|(_, state)| state).collect();
        }
        let pieces = |state: State| {
            state.chosen.iter().map(|&choice| self.choices[choice].piece.clone()).collect()
        };
        done.into_iter().map(pieces).collect()
    }

    /// Of those that leave the same pixels, only the cheapest.
    fn successors(&mut self, beam: &[State], prices: Prices) -> Vec<State> {
        let (mut states, mut places) = (Vec::<State>::new(), FxHashMap::default());
        for state in beam {
            let first = first(&state.left, 0).expect("a state in the beam has pixels left");
            self.add_windows(first);
            let paid = FxHashSet::from_iter(
                state.chosen.iter().map(|&choice| self.choices[choice].piece.tile.hash),
            );
            for &choice in &self.showing[first].0 {
                let Choice { piece, shows, is_known } = &self.choices[choice];
                let is_new = !is_known && !paid.contains(&piece.tile.hash);
                let price = state.price + prices.sprite + usize::from(is_new) * prices.tile;
                let left = Bits::from_iter(
                    state.left.iter().zip(shows).map(|(left, shows)| left & !shows),
                );
                let place = *places.entry(left.clone()).or_insert(states.len());
                let next =
                    || State { left, chosen: [&state.chosen[..], &[choice]].concat(), price };
                match states.get_mut(place) {
                    None => states.push(next()),
                    Some(other) if price < other.price => *other = next(),
                    Some(_) => {}
                }
            }
        }
        states
    }

    fn add_windows(&mut self, pixel: usize) {
        if std::mem::replace(&mut self.showing[pixel].1, true) {
            return;
        }
        let (at, figure) = (self.pixels[pixel], self.figure);
        let (x, y, cell) = (at.0 as i32, at.1 as i32, figure.rules.cell);
        let (left, top) = (x + 1 - cell.width as i32, y + 1 - cell.height as i32);
        let (lefts, tops) = match self.scan {
            Scan::Top => (left..=x, y..=y),
            Scan::Bottom => (left..=x, top..=top),
            Scan::Left => (x..=x, top..=y),
            Scan::Right => (left..=left, top..=y),
        };
        for corner in lefts.flat_map(|x| tops.clone().map(move |y| (x, y))) {
            for piece in figure.windows(corner, |layer| layer[at] != 0) {
                let choice = self.add(piece, false);
                self.showing[pixel].0.push(choice);
            }
        }
    }

    fn add(&mut self, piece: Piece, is_known: bool) -> usize {
        self.choices.push(Choice { shows: self.bits(piece.places()), piece, is_known });
        self.choices.len() - 1
    }

    fn bits(&self, pixels: impl Iterator<Item = (usize, usize)>) -> Bits {
        let mut bits = vec![0; self.pixels.len().div_ceil(64)];
        pixels
            .map(|at| self.numbers[at])
            .for_each(|number| bits[number / 64] |= 1 << (number % 64));
        bits
    }

    /// Counts pixels of which no two can be in one sprite.
    fn at_least(&mut self, left: &Bits) -> usize {
        let (mut left, mut count, mut word) = (left.clone(), 0, 0);
        while let Some(pixel) = first(&left, word) {
            let reach = self.reach[pixel].take().unwrap_or_else(|| self.reach_of(pixel));
            word = pixel / 64;
            left[word..].iter_mut().zip(&reach[word..]).for_each(|(left, reach)| *left &= !reach);
            (self.reach[pixel], count) = (Some(reach), count + 1);
        }
        count
    }

    fn reach_of(&self, pixel: usize) -> Bits {
        let (at, cell, size) = (self.pixels[pixel], self.figure.rules.cell, self.numbers.size());
        let near =
            |at: usize, side: usize, all: usize| (at + 1).saturating_sub(side)..all.min(at + side);
        let near = near(at.1, cell.height, size.height)
            .flat_map(|y| near(at.0, cell.width, size.width).map(move |x| (x, y)));
        let layers = Vec::from_iter(self.figure.layers.iter().filter(|layer| layer[at] != 0));
        self.bits(near.filter(|&other| layers.iter().any(|layer| layer[other] != 0)))
    }
}

/// The lowest bit that is set, given that none is before this word.
fn first(bits: &Bits, word: usize) -> Option<usize> {
    (word..bits.len())
        .find(|&word| bits[word] != 0)
        .map(|word| 64 * word + bits[word].trailing_zeros() as usize)
}

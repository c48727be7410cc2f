//! Which tiles usually lie beside which, and so how well a tile suits a place.

use tilecram_assets::Grid;

/// Of grids whose numbers mean the same. Counts are kept as logarithms.
pub struct Patterns {
    /// One more than the highest number.
    kinds: usize,
    uses: Vec<i32>,
    /// For each tile, and each that may be right of it; and below it.
    pairs: [Vec<i32>; 2],
}

/// The units of [`Patterns::fit`] in one bit.
pub const STEPS: u32 = 4;

impl Patterns {
    pub fn new<'a>(grids: impl Iterator<Item = &'a Grid<u16>> + Clone) -> Self {
        let kinds =
            grids.clone().flat_map(Grid::cells).max().map_or(0, |&last| usize::from(last) + 1);
        let (mut uses, mut pairs) = (vec![0; kinds], [(); 2].map(|()| vec![0; kinds * kinds]));
        for grid in grids {
            for (x, y) in grid.size().positions() {
                let tile = usize::from(grid[(x, y)]);
                uses[tile] += 1;
                for (pairs, next) in pairs.iter_mut().zip([grid.get(x + 1, y), grid.get(x, y + 1)])
                {
                    next.inspect(|&&next| pairs[tile * kinds + usize::from(next)] += 1);
                }
            }
        }
        // What has never been seen counts as a sixteenth.
        let log = |count: u32| {
            if count == 0 { 0 } else { (16 * u128::from(count)).pow(STEPS).ilog2() as i32 }
        };
        let logs = |counts: Vec<u32>| counts.into_iter().map(log).collect();
        Self { kinds, uses: logs(uses), pairs: pairs.map(logs) }
    }

    /// Those that occur.
    pub fn tiles(&self) -> impl Iterator<Item = u16> {
        (0..self.kinds as u16).filter(|&tile| self.uses[usize::from(tile)] > 0)
    }

    /// The logarithm of a tile's odds in a place, if each of the four cells round it were a separate clue.
    pub fn fit(&self, grid: &Grid<u16>, (x, y): (usize, usize), tile: u16) -> i32 {
        let (tile, mut fit) = (usize::from(tile), self.uses[usize::from(tile)]);
        for (pairs, (right, down)) in self.pairs.iter().zip([(1, 0), (0, 1)]) {
            if let Some(&before) = grid.get(x.wrapping_sub(right), y.wrapping_sub(down)) {
                fit += pairs[usize::from(before) * self.kinds + tile] - self.uses[tile];
            }
            if let Some(&after) = grid.get(x + right, y + down) {
                fit += pairs[tile * self.kinds + usize::from(after)] - self.uses[tile];
            }
        }
        fit
    }
}

/// The tiles up to two cells away in a row or column: far enough to carry on a pattern that alternates.
pub fn nearby(grid: &Grid<u16>, (x, y): (usize, usize)) -> impl Iterator<Item = u16> {
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0), (0, -2), (0, 2)].into_iter();
    steps.filter_map(move |(right, down)| {
        grid.get(x.wrapping_add_signed(right), y.wrapping_add_signed(down)).copied()
    })
}

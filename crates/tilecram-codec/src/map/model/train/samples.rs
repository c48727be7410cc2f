//! The cells that the trainer learns from, each with every predictor's value worked out.

use tilecram_assets::Grid;

use super::offer::{self, MAX_PREDICTORS};
use crate::map::model::Plain;
use crate::map::model::predictor::{History, Predictor, Special};
use crate::map::screens::{tile_counts, tiles_by_use};
use crate::map::stage::Site;

/// Past this, one cell stands for several. The rules can express any cell, so those left out still encode.
const MAX_CELLS: usize = 1 << 17;

/// A predictor's place in a sample.
pub type Lane = u8;
pub const LANES: usize = MAX_PREDICTORS + 1;
pub const LEFT: Lane = 0;
/// Always 0, so that a constant is read in the same way as a predictor.
pub const NO_LANE: Lane = MAX_PREDICTORS as Lane;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    values: [u8; LANES],
    pub tile: u8,
}

impl Sample {
    pub fn value(&self, lane: Lane) -> u8 {
        self.values[usize::from(lane) % LANES]
    }
}

#[derive(Debug)]
pub struct Samples {
    pub all: Vec<Sample>,
    pub predictors: Vec<Predictor>,
    pub site: Site,
    pub plain: Plain,
    pub tile_counts: [usize; 256],
    /// Only one cell in this many was looked at.
    pub thinning: i64,
}

impl Samples {
    pub fn new(screens: &[Grid], site: Site) -> Self {
        let predictors = offer::predictors(screens, site);
        let thinning =
            screens.iter().map(|screen| screen.cells().len()).sum::<usize>().div_ceil(MAX_CELLS);
        let (mut all, mut rng) = (Vec::new(), fastrand::Rng::with_seed(0));
        for screen in screens {
            let mut history = History::new(screen.size(), site);
            for &tile in screen.cells() {
                if all.is_empty() || rng.u32(..thinning as u32) == 0 {
                    let value = |lane| predictors.get(lane).and_then(|one| history.value(one));
                    let values = std::array::from_fn(|lane| value(lane).unwrap_or(0));
                    all.push(Sample { values, tile });
                }
                history.push(tile);
            }
        }
        let plain = Plain::covering(&tiles_by_use(screens));
        Self {
            all,
            predictors,
            site,
            plain,
            tile_counts: tile_counts(screens),
            thinning: thinning as i64,
        }
    }

    pub fn cells(&self) -> i64 {
        self.all.len() as i64
    }

    pub fn special(&self, lane: Lane) -> Option<&Special> {
        match self.predictors.get(usize::from(lane))? {
            Predictor::Special(special) => Some(special),
            Predictor::Back(_) => None,
        }
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        0..self.predictors.len() as Lane
    }
}

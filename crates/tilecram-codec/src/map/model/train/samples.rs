//! The cells that the trainer learns from, each with every predictor's value worked out.

use tilecram_assets::Grid;

use super::features::{self, MAX_PREDICTORS};
use crate::map::model::Plain;
use crate::map::model::predictor::{History, Predictor, Special};
use crate::map::screens::{tile_counts, tiles_by_use};
use crate::map::stage::Spec;

/// Past this, one cell stands for several. The rules can express any cell, so those left out still encode.
const MAX_CELLS: usize = 1 << 17;

/// A predictor's number, which is its place in a sample.
pub type Feature = u8;
pub const FEATURES: usize = MAX_PREDICTORS + 1;
pub const LEFT: Feature = 0;
/// Always 0, so that a constant is read in the same way as a predictor.
pub const NO_FEATURE: Feature = MAX_PREDICTORS as Feature;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    values: [u8; FEATURES],
    pub tile: u8,
}

impl Sample {
    pub fn value(&self, feature: Feature) -> u8 {
        self.values[usize::from(feature) % FEATURES]
    }
}

#[derive(Debug)]
pub struct Samples {
    pub all: Vec<Sample>,
    pub predictors: Vec<Predictor>,
    pub spec: Spec,
    pub plain: Plain,
    pub tile_counts: [usize; 256],
    /// Only one cell in this many was looked at.
    pub subsampling: i64,
}

impl Samples {
    pub fn new(screens: &[Grid], spec: Spec) -> Self {
        let predictors = features::predictors(screens, spec);
        let subsampling =
            screens.iter().map(|screen| screen.cells().len()).sum::<usize>().div_ceil(MAX_CELLS);
        let (mut all, mut rng) = (Vec::new(), fastrand::Rng::with_seed(0));
        for screen in screens {
            let mut history = History::new(screen.size(), spec);
            for &tile in screen.cells() {
                if all.is_empty() || rng.u32(..subsampling as u32) == 0 {
                    let value =
                        |feature| predictors.get(feature).and_then(|one| history.value(one));
                    let values = std::array::from_fn(|feature| value(feature).unwrap_or(0));
                    all.push(Sample { values, tile });
                }
                history.push(tile);
            }
        }
        let plain = Plain::covering(&tiles_by_use(screens));
        Self {
            all,
            predictors,
            spec,
            plain,
            tile_counts: tile_counts(screens),
            subsampling: subsampling as i64,
        }
    }

    pub fn cells(&self) -> i64 {
        self.all.len() as i64
    }

    pub fn special(&self, feature: Feature) -> Option<&Special> {
        match self.predictors.get(usize::from(feature))? {
            Predictor::Special(special) => Some(special),
            Predictor::Back(_) => None,
        }
    }

    pub fn features(&self) -> impl Iterator<Item = Feature> + use<> {
        0..self.predictors.len() as Feature
    }
}

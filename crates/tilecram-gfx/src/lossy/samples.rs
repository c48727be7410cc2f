//! The colours of each area, summed up for training.

use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};

use super::point::{Point, Sum};
use crate::painted::units;

/// About the most different areas to train on. More would be slower, and teach little.
const MOST: usize = 2048;

/// One area: its colours, each with its count of pixels.
pub type Sample = Vec<(Point, u64)>;

/// The pixels of one area, which may be cut short by the picture's edges.
pub fn area_pixels(
    picture: &Grid<Point>,
    area: Size,
    (across, down): (usize, usize),
) -> impl Iterator<Item = Point> + Clone {
    let rows = picture.rows().skip(down * area.height).take(area.height);
    rows.flat_map(move |row| row[across * area.width..].iter().take(area.width).copied())
}

/// Colours that differ only in their lowest `blur` bits count as their mean.
pub fn samples(pictures: &[Grid<Point>], area: Size, blur: u32) -> Vec<Sample> {
    let mut counts: FxHashMap<Sample, (usize, u64)> = FxHashMap::default();
    let mut sums: FxHashMap<[i16; 4], Sum> = FxHashMap::default();
    for picture in pictures {
        for at in units(picture.size(), area).positions() {
            for point in area_pixels(picture, area, at).filter(|point| !point.is_clear()) {
                sums.entry(point.0.map(|value| value >> blur)).or_default().add(point, 1);
            }
            let means = sums.drain().filter_map(|(_, sum)| Some((sum.mean()?, sum.weight)));
            let mut sample: Sample = means.collect();
            sample.sort_unstable();
            let next = counts.len();
            counts.entry(sample).or_insert((next, 0)).1 += 1;
        }
    }
    let mut samples: Vec<_> = counts.into_iter().filter(|(sample, _)| !sample.is_empty()).collect();
    samples.sort_unstable_by_key(|&(_, (first, _))| first);
    // An area that repeats stands for itself. Each of the others that is taken stands for those passed over.
    let (stride, mut random) = (samples.len().div_ceil(MOST) as u64, fastrand::Rng::with_seed(0));
    samples.retain(|&(_, (_, count))| random.u64(..stride) < count);
    let weighted = |(sample, (_, count)): (Sample, (usize, u64))| {
        sample.into_iter().map(|(point, pixels)| (point, pixels * count.max(stride))).collect()
    };
    samples.into_iter().map(weighted).collect()
}

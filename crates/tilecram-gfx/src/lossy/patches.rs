//! The colours of each area, summed up for training.

use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};

use super::point::{Point, Sum};
use crate::paint::units;

/// About the most different areas to train on. More would be slower, and teach little.
const MOST: usize = 2048;

/// Colours, each with its count of pixels.
pub type Patch = Vec<(Point, u64)>;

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
pub fn patches(pictures: &[Grid<Point>], area: Size, blur: u32) -> Vec<Patch> {
    let mut counts: FxHashMap<Patch, (usize, u64)> = FxHashMap::default();
    let mut sums: FxHashMap<[i16; 4], Sum> = FxHashMap::default();
    for picture in pictures {
        for at in units(picture.size(), area).positions() {
            for point in area_pixels(picture, area, at).filter(|point| !point.is_clear()) {
                sums.entry(point.0.map(|value| value >> blur)).or_default().add(point, 1);
            }
            let means = sums.drain().filter_map(|(_, sum)| Some((sum.mean()?, sum.weight)));
            let mut patch: Patch = means.collect();
            patch.sort_unstable();
            let next = counts.len();
            counts.entry(patch).or_insert((next, 0)).1 += 1;
        }
    }
    let mut patches: Vec<_> = counts.into_iter().filter(|(patch, _)| !patch.is_empty()).collect();
    patches.sort_unstable_by_key(|&(_, (first, _))| first);
    // An area that repeats stands for itself. Each of the others that is taken stands for those passed over.
    let (stride, mut random) = (patches.len().div_ceil(MOST) as u64, fastrand::Rng::with_seed(0));
    patches.retain(|&(_, (_, count))| random.u64(..stride) < count);
    let weighted = |(patch, (_, count)): (Patch, (usize, u64))| {
        patch.into_iter().map(|(point, pixels)| (point, pixels * count.max(stride))).collect()
    };
    patches.into_iter().map(weighted).collect()
}

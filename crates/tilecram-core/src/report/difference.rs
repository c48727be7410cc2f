//! Shows the pixels that were changed to make a picture fit.

use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;
use tilecram_codec::map::BIT;
use tilecram_target::video::colour::distance;

use super::{Figure, heat_map};

/// The distance in RGB at which a change is brightest.
const FAR: u32 = 128;

impl Figure {
    /// The source in dim grey, with each changed pixel brighter the more it changed. None if none did.
    pub fn of_changes(name: &str, source: &Grid<Rgba>, fitted: &Grid<Rgba>) -> Option<Self> {
        let mut count = 0;
        let pixels = Grid::from_fn(source.size(), |x, y| {
            let (from, to) = (source[(x, y)], fitted[(x, y)]);
            let grey = (from.rgb().map(u32::from).iter().sum::<u32>() / 8) as u8;
            // A key colour becomes transparent, and transparency the backdrop, whether the picture fits or not.
            let error = if from.is_clear() || to.is_clear() { 0 } else { distance(from, to) };
            count += usize::from(error > 0);
            match error {
                0 => Rgba::opaque(grey, grey, grey),
                _ => Rgba { a: 255, ..heat_map::colour(2 * BIT + 6 * BIT * error.isqrt() / FAR) },
            }
        });
        let all = source.size().area();
        let caption = format!(
            "{name}: --lossy changed {count} of {all} pixels, from purple (a little) to yellow"
        );
        (count > 0).then_some(Self { caption, pixels })
    }
}

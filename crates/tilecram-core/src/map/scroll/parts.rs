//! Cuts a level that is too large for a bank into parts, each of which scrolls as a level of its own.

use tilecram_assets::Size;
use tilecram_codec::map::MAX_CELLS;
use tilecram_codec::map::scroll::MAX_LEVELS;

use super::Error;
use crate::map::screen::Screen;

/// Their corners are `step` apart. They overlap, so that wherever the view's corner is, the part that it is in holds the
/// whole view. Each level must hold the view.
pub fn cut(levels: &[Screen], step: Size, view: Size) -> Result<Vec<Screen>, Error> {
    let (mut parts, mut cells) = (Vec::new(), 0);
    for level in levels {
        let Size { width, height } = level.size;
        let count = Size::new(
            (width - view.width) / step.width + 1,
            (height - view.height) / step.height + 1,
        );
        for (x, y) in count.positions().map(|(x, y)| (x * step.width, y * step.height)) {
            let side =
                |left: usize, step: usize, view: usize| left.min(step.saturating_add(view - 1));
            let size = Size::new(
                side(width - x, step.width, view.width),
                side(height - y, step.height, view.height),
            );
            parts.push(level.crop((x, y), size));
            cells += size.area();
            if parts.len() > MAX_LEVELS || cells > MAX_CELLS {
                return Err(Error::TooManyParts(step));
            }
        }
    }
    Ok(parts)
}

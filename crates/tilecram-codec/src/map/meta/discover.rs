//! Finds the block shapes and grid offsets that a set of screens can be cut into.

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tilecram_assets::{Grid, Size};

use super::{Meta, Visible};
use crate::Access;
use crate::map::screens::largest;
use crate::map::stage::Transform;

/// Larger blocks are reached by nesting, or by naming them.
const MAX_SEARCHED_SIDE: usize = 4;
/// The decoders count a screen's rows, and its cells in a row, in one byte.
const MAX_SCREEN_SIDE: usize = 256;

/// The size of a block, if the user named one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(pub Option<Size>);

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("meta")?;
        self.0.iter().try_for_each(|block| write!(f, ":{block}"))
    }
}

pub fn can_cut(screen: Size, access: Access) -> bool {
    screen.width <= MAX_SCREEN_SIDE && (access == Access::Rows || screen.height <= MAX_SCREEN_SIDE)
}

/// Every way to cut the screens that `shape` allows and that needs no more than 256 blocks.
pub fn discover(screens: &[Grid], shape: Shape, access: Access) -> Vec<Meta> {
    if !can_cut(largest(screens), access) {
        return Vec::new();
    }
    let searched = Size::new(MAX_SEARCHED_SIDE, MAX_SEARCHED_SIDE).positions().skip(1);
    let blocks = shape.0.map_or_else(
        || searched.map(|(x, y)| Size::new(x + 1, y + 1)).collect(),
        |block| vec![block],
    );
    let cuts =
        blocks.into_iter().flat_map(|block| block.positions().map(move |offset| (block, offset)));
    // By rows, the decoders start every screen at the top of a block.
    let cuts: Vec<_> =
        cuts.filter(|&(_, (_, down))| down == 0 || access == Access::Whole).collect();
    cuts.into_par_iter().filter_map(|(block, offset)| cut(screens, block, offset)).collect()
}

fn cut(screens: &[Grid], block: Size, offset: (usize, usize)) -> Option<Meta> {
    let mut meta = Meta { block, offset, blocks: Vec::new() };
    let mut seen = FxHashSet::<Visible>::default();
    let mut visible = Visible::new();
    let mut overhanging = Vec::new();
    for screen in screens {
        for place in meta.reduced(screen.size()).positions() {
            meta.read(screen, place, &mut visible);
            if !seen.contains(&visible) {
                seen.insert(visible.clone());
                match visible.iter().copied().collect() {
                    Some(cells) => add(&mut meta, cells)?,
                    None => overhanging.push(visible.clone()),
                }
            }
        }
    }
    // These come last, since most of them are part of a whole block.
    for visible in overhanging {
        if meta.find(&visible).is_none() {
            let filler = visible.iter().flatten().next().copied()?;
            add(&mut meta, visible.iter().map(|cell| cell.unwrap_or(filler)).collect())?;
        }
    }
    Some(meta)
}

fn add(meta: &mut Meta, cells: Vec<u8>) -> Option<()> {
    (meta.blocks.len() < 256).then(|| meta.blocks.push(cells))
}

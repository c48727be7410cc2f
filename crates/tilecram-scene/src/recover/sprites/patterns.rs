//! The sprites' images, or patterns, seen so far, and where they can be seen again.
//!
//! A sprite's pixel that matches the background behind it may be solid or clear. So a pattern remembers the colour that
//! each pixel had in every placement, and can later make such a pixel solid without spoiling any earlier frame.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pixel_set::{Mask, Point, pixels};
use crate::palette::Palette;
use crate::screen::{Colour, HEIGHT, Screen, UNSEEN, WIDTH};
use crate::tile::{FLIP_X, FLIP_Y, FLIPS, Flip, Tile};

/// Its placements have disagreed about this pixel, so it is clear.
const CLEAR: Colour = UNSEEN + 1;
/// Solid patches by which a pattern is looked up, the most telling first: 4x2, 2x2 and one pixel.
const PATCHES: [Mask; 3] = [0x0F0F, 0x0303, 0x01];
const PATCHES_PER_PATTERN: usize = 4;
/// How many of the latest patterns with a patch are tried. It keeps long clips linear.
const PATTERNS_PER_PATCH: usize = 48;
/// How many of the patterns last used are tried where a sprite comes in over the edge.
const PATTERNS_AT_EDGE: usize = 96;
/// How far from its last place a sprite is looked for without the help of patches.
const REACH: i32 = 3;

pub struct Pattern {
    pub palette: usize,
    /// How many times it has been somewhere that it was not in the picture before.
    pub moves: usize,
    colours: [Colour; 128],
    solid: Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    pub pattern: usize,
    pub flip: Flip,
    pub corner: Point,
}

/// A pattern in a place where all its solid pixels are right. The masks are as on screen.
#[derive(Clone, Copy)]
pub struct Match {
    pub placed: Placed,
    pub solid: Mask,
    /// Pixels that would be right too, if made solid.
    pub possible: Mask,
}

pub struct Patterns {
    pub height: usize,
    pub patterns: Vec<Pattern>,
    pub palettes: Vec<Palette>,
    /// Placements are relative to the patch.
    by_patch: FxHashMap<u64, Vec<Placed>>,
    /// The latest last.
    recent: Vec<usize>,
}

impl Patterns {
    pub fn new(height: usize) -> Self {
        Self {
            height,
            patterns: Vec::new(),
            palettes: Vec::new(),
            by_patch: FxHashMap::default(),
            recent: Vec::new(),
        }
    }

    pub fn add(&mut self, palette: usize) -> usize {
        self.patterns.push(Pattern { palette, moves: 0, colours: [UNSEEN; 128], solid: 0 });
        self.patterns.len() - 1
    }

    /// The palettes of the patterns last used, the latest first.
    pub fn recent_palettes(&self) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        self.recent
            .iter()
            .rev()
            .map(|&pattern| self.patterns[pattern].palette)
            .filter(|&palette| seen.insert(palette))
            .collect()
    }

    /// Records a placement, in which the pixels of `needed` must be solid.
    pub fn learn(&mut self, placed: Placed, needed: Mask, screen: &Screen) {
        let mirror = mirror(placed.flip, self.height);
        let pattern = &mut self.patterns[placed.pattern];
        for pixel in 0..8 * self.height {
            if let Some(seen) = placed.corner.plus(pixel).on(screen) {
                let known = &mut pattern.colours[pixel ^ mirror];
                // Nothing may be drawn over the game's box.
                let agrees = seen != UNSEEN && (*known == UNSEEN || *known == seen);
                *known = if agrees { seen } else { CLEAR };
            }
        }
        let before = pattern.solid;
        pixels(needed).for_each(|pixel| pattern.solid |= 1 << (pixel ^ mirror));
        if pattern.solid.count_ones().checked_ilog2() != before.count_ones().checked_ilog2() {
            FLIPS.into_iter().for_each(|flip| self.index(placed.pattern, flip));
        }
        self.recent.retain(|&pattern| pattern != placed.pattern);
        self.recent.push(placed.pattern);
        self.recent.drain(..self.recent.len().saturating_sub(PATTERNS_AT_EDGE));
    }

    fn index(&mut self, number: usize, flip: Flip) {
        let (pattern, mirror) = (&self.patterns[number], mirror(flip, self.height));
        let solid = flipped(pattern.solid, mirror);
        let mut entries = PATCHES.iter().flat_map(|&patch| {
            let width = (patch as u8).count_ones() as usize;
            let places: Vec<_> = pixels(solid)
                .filter(|at| at % 8 + width <= 8 && solid >> at & patch == patch)
                .collect();
            let spread = places.len().div_ceil(PATCHES_PER_PATTERN).max(1);
            places.into_iter().step_by(spread).map(move |at| (patch, at))
        });
        for (patch, at) in entries.by_ref().take(PATCHES_PER_PATTERN) {
            let key = key(pixels(patch).map(|pixel| pattern.colours[(at + pixel) ^ mirror]));
            let corner = Point { x: 0, y: 0 }.minus(at);
            self.by_patch.entry(key).or_default().push(Placed { pattern: number, flip, corner });
        }
    }

    /// Known patterns that may explain some of `points`. `before` is the last picture's sprites.
    pub fn matches(&self, screen: &Screen, points: &[Point], before: &[Placed]) -> Vec<Match> {
        let mut found = Vec::new();
        let mut consider =
            |placed: Placed| found.extend(self.fits(placed, screen).then_some(placed));
        let moved = |placed: &Placed, by: Point| Placed {
            corner: Point { x: placed.corner.x + by.x, y: placed.corner.y + by.y },
            ..*placed
        };
        for (&point, patch) in points.iter().flat_map(|point| PATCHES.map(|patch| (point, patch))) {
            let key =
                key(pixels(patch).map(|pixel| point.plus(pixel).on(screen).unwrap_or(UNSEEN)));
            let latest =
                self.by_patch.get(&key).into_iter().flatten().rev().take(PATTERNS_PER_PATCH);
            latest.for_each(|placed| consider(moved(placed, point)));
        }
        for by in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| Point { x, y })) {
            before.iter().for_each(|placed| consider(moved(placed, by)));
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|placed| self.measure(placed, screen)).collect()
    }

    /// Recent patterns that hang off the screen and have a solid pixel at `point`. Too little shows to look them up.
    pub fn matches_at_edge(&self, screen: &Screen, point: Point) -> Vec<Match> {
        let mut found = Vec::new();
        for (&pattern, flip) in
            self.recent.iter().flat_map(|pattern| FLIPS.map(|flip| (pattern, flip)))
        {
            for pixel in pixels(self.patterns[pattern].solid) {
                let placed = Placed {
                    pattern,
                    flip,
                    corner: point.minus(pixel ^ mirror(flip, self.height)),
                };
                let Point { x, y } = placed.corner;
                let hangs = x < 0
                    || y < 0
                    || x + 8 > WIDTH as i32
                    || y + self.height as i32 > HEIGHT as i32;
                if hangs
                    && point.on(screen) == Some(self.patterns[pattern].colours[pixel])
                    && self.fits(placed, screen)
                {
                    found.push(self.measure(placed, screen));
                }
            }
        }
        found
    }

    pub fn fits(&self, placed: Placed, screen: &Screen) -> bool {
        let (pattern, mirror) = (&self.patterns[placed.pattern], mirror(placed.flip, self.height));
        pixels(pattern.solid).all(|pixel| {
            placed
                .corner
                .plus(pixel ^ mirror)
                .on(screen)
                .is_none_or(|seen| seen == pattern.colours[pixel])
        })
    }

    pub fn measure(&self, placed: Placed, screen: &Screen) -> Match {
        let (pattern, mirror) = (&self.patterns[placed.pattern], mirror(placed.flip, self.height));
        let mut found = Match { placed, solid: flipped(pattern.solid, mirror), possible: 0 };
        let [first, second, third, _] = self.palettes[pattern.palette].0;
        let (mut possible, mut shown) = ([0; 16], [0; 16]);
        for row in 0..self.height {
            let seen = placed.corner.plus(8 * row).row_on(screen);
            let mut known = pattern.colours.as_chunks::<8>().0[row ^ (mirror >> 3)];
            if mirror & 7 != 0 {
                known.reverse();
            }
            for (column, (seen, known)) in seen.into_iter().zip(known).enumerate() {
                let is_usable = (seen == first) | (seen == second) | (seen == third);
                shown[row] |= u8::from(seen != UNSEEN) << column;
                possible[row] |=
                    u8::from(is_usable & ((known == seen) | (known == UNSEEN))) << column;
            }
        }
        found.possible = Mask::from_le_bytes(possible) & Mask::from_le_bytes(shown) & !found.solid;
        found.solid &= Mask::from_le_bytes(shown);
        found
    }

    /// The pattern's palette, and its upper and lower tiles.
    pub fn finish(&self, pattern: &Pattern) -> (Palette, [Tile; 2]) {
        let palette = self.palettes[pattern.palette].sorted();
        let index = |pixel: usize| {
            palette.index(pattern.colours[pixel]).filter(|_| pattern.solid >> pixel & 1 == 1)
        };
        (
            palette,
            [0, 64].map(|start| {
                Tile::from_fn(|pixel| index(start + pixel).map_or(0, |index| index + 1))
            }),
        )
    }
}

/// Flipping the number of a sprite's pixel is an exclusive or with this.
pub fn mirror(flip: Flip, height: usize) -> usize {
    7 * usize::from(flip & FLIP_X != 0) + 8 * (height - 1) * usize::from(flip & FLIP_Y != 0)
}

fn flipped(mut mask: Mask, mirror: usize) -> Mask {
    if mirror & 7 != 0 {
        mask = mask.reverse_bits().swap_bytes();
    }
    if mirror > 7 { mask.swap_bytes() >> (120 - (mirror & !7)) } else { mask }
}

fn key(colours: impl Iterator<Item = Colour>) -> u64 {
    colours.fold(1, |key, colour| key.wrapping_mul(0x0100_0000_01B3).wrapping_add(colour.into()))
}

//! Tiles, with mirror images merged.

use crate::interner::Interner;

/// Flips, as the bits that cell and sprite attributes both use.
pub type Flip = u8;
pub const FLIP_X: Flip = 0x20;
pub const FLIP_Y: Flip = 0x40;
pub const FLIPS: [Flip; 4] = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y];

/// How far back to look for a tile that completes one seen only in part. It keeps long clips linear.
const TILES_SEARCHED: usize = 4096;

/// The 16 bytes of a tile as one little-endian number, so that tiles compare under a mask in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub u128);

impl Tile {
    /// Every pixel 3: as a mask, all of a tile.
    pub const FULL: Self = Self(u128::MAX);

    /// `index` gives each pixel's colour number, counting in rows.
    pub fn from_fn(index: impl Fn(usize) -> usize) -> Self {
        Self((0..64).fold(0, |bits, pixel| {
            let index = index(pixel) as u128;
            bits | (index & 1 | (index & 2) << 7) << Self::bit(pixel)
        }))
    }

    pub fn index(self, pixel: usize) -> usize {
        let bits = (self.0 >> Self::bit(pixel)) as usize;
        bits & 1 | bits >> 7 & 2
    }

    fn bit(pixel: usize) -> usize {
        pixel / 8 * 16 + 7 - pixel % 8
    }

    pub fn bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }

    pub fn flipped(self, flip: Flip) -> Self {
        const PLANE_0: u128 = u128::MAX / 0x101;
        let mut bits = self.0;
        if flip & FLIP_X != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if flip & FLIP_Y != 0 {
            bits = ((bits & PLANE_0) << 8 | bits >> 8 & PLANE_0).swap_bytes();
        }
        Self(bits)
    }
}

/// A tile of which only some pixels matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    pub tile: Tile,
    pub mask: Tile,
}

/// The distinct tiles of the background.
#[derive(Clone, Debug)]
pub struct TileSet {
    pub tiles: Interner<Tile>,
    flips: &'static [Flip],
}

impl TileSet {
    pub fn new(can_flip: bool) -> Self {
        Self { tiles: Interner::default(), flips: if can_flip { &FLIPS } else { &FLIPS[..1] } }
    }

    /// The number and flip of a tile that shows `drawing`, which is added if there is none.
    pub fn add(&mut self, drawing: Drawing) -> (usize, Flip) {
        let found = self.flips.iter().find_map(|&flip| Some((self.find(drawing, flip)?, flip)));
        found.unwrap_or_else(|| (self.tiles.intern(Tile(drawing.tile.0 & drawing.mask.0)), 0))
    }

    fn find(&self, drawing: Drawing, flip: Flip) -> Option<usize> {
        let (tile, mask) = (drawing.tile.flipped(flip), drawing.mask.flipped(flip));
        if mask == Tile::FULL {
            return self.tiles.find(&tile);
        }
        let mut recent = self.tiles.len().saturating_sub(TILES_SEARCHED)..self.tiles.len();
        recent.find(|&number| (self.tiles[number].0 ^ tile.0) & mask.0 == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slope(pixel: usize) -> usize {
        (pixel * pixel / 7) % 4
    }

    #[test]
    fn flips_move_pixels_and_keep_colours() {
        let tile = Tile::from_fn(slope);
        assert_eq!(tile.flipped(FLIP_X), Tile::from_fn(|pixel| slope(pixel ^ 7)));
        assert_eq!(tile.flipped(FLIP_Y), Tile::from_fn(|pixel| slope(pixel ^ 56)));
        assert!((0..64).all(|pixel| tile.index(pixel) == slope(pixel)));
    }

    #[test]
    fn a_mirrored_half_finds_the_whole_tile() {
        let mut set = TileSet::new(true);
        set.add(Drawing { tile: Tile::from_fn(slope), mask: Tile::FULL });
        let mask = Tile::from_fn(|pixel| if pixel < 32 { 3 } else { 0 });
        let tile = Tile(Tile::from_fn(slope).flipped(FLIP_X).0 & mask.0);
        assert_eq!(set.add(Drawing { tile, mask }), (0, FLIP_X));
    }
}

//! Cuts painted pictures into tiles and maps, keeping each tile once.

use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};

use crate::paint::{Painted, units};

/// Indices in rows of eight: 64 of them, or 128 for a tall sprite.
pub type Tile = Vec<u8>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

/// The tile and palette count from the first that the conversion made, whatever their base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub tile: u32,
    /// On the Spectrum, the attribute.
    pub palette: u8,
    pub flip: Flip,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiling {
    pub tiles: Vec<Tile>,
    pub maps: Vec<Grid<Cell>>,
}

impl Flip {
    pub const NONE: Self = Self { x: false, y: false };

    /// All four, or only [`Self::NONE`], which comes first.
    pub fn all(allowed: bool) -> impl Iterator<Item = Self> + Clone {
        (0..if allowed { 4 } else { 1 }).map(|bits| Self { x: bits & 1 != 0, y: bits & 2 != 0 })
    }

    pub fn then(self, other: Self) -> Self {
        Self { x: self.x != other.x, y: self.y != other.y }
    }

    /// Pixel `n` of a flipped tile is pixel `n ^ mask` of the tile.
    pub fn mask(self, pixels: usize) -> usize {
        usize::from(self.x) * 7 + usize::from(self.y) * (pixels - 8)
    }

    pub fn apply<T: Copy>(self, tile: &[T]) -> Vec<T> {
        let mask = self.mask(tile.len());
        (0..tile.len()).map(|at| tile[at ^ mask]).collect()
    }
}

impl Tiling {
    /// Tiles are numbered, and face, as first seen.
    pub fn cut(pictures: &[Painted], cell: Size, flips: bool) -> Self {
        let mut known: FxHashMap<Tile, (u32, Flip)> = FxHashMap::default();
        let (mut tiles, mut tile) = (Vec::new(), Tile::new());
        let mut cut = |picture: &Painted| {
            let (pixels, width) = (picture.pixels.cells(), picture.pixels.width());
            Grid::from_fn(units(picture.pixels.size(), cell), |across, down| {
                let (left, top) = (8 * across, cell.height * down);
                tile.clear();
                for y in top..top + cell.height {
                    tile.extend(pixels[y * width + left..][..8].iter().map(|&index| index as u8));
                }
                let (tile, flip) = known.get(&tile).copied().unwrap_or_else(|| {
                    let number = tiles.len() as u32;
                    for flip in Flip::all(flips) {
                        known.entry(flip.apply(&tile)).or_insert((number, flip));
                    }
                    tiles.push(tile.clone());
                    (number, Flip::NONE)
                });
                Cell { tile, palette: picture.palette_at(left, top), flip }
            })
        };
        let maps = pictures.iter().map(&mut cut).collect();
        Self { tiles, maps }
    }

    /// The pictures that the maps show. Every cell must name a tile.
    pub fn painted(&self, cell: Size) -> Vec<Painted> {
        let paint = |map: &Grid<Cell>| {
            let size = Size::new(8 * map.width(), cell.height * map.height());
            let mut pixels = Vec::with_capacity(size.area());
            for cells in map.rows() {
                for (row, found) in
                    (0..cell.height).flat_map(|y| cells.iter().map(move |c| (8 * y, c)))
                {
                    let (tile, mask) =
                        (&self.tiles[found.tile as usize], found.flip.mask(cell.area()));
                    pixels.extend((row..row + 8).map(|at| u16::from(tile[at ^ mask])));
                }
            }
            let palettes = map.map(|cell| cell.palette);
            Painted { pixels: Grid::new(size, pixels), palettes, area: cell }
        };
        self.maps.iter().map(paint).collect()
    }

    /// Makes tile `n` the one that was `order[n]`.
    pub fn reorder(&mut self, order: &[usize]) {
        reorder(&mut self.tiles, self.maps.iter_mut().flat_map(Grid::cells_mut), order);
    }
}

pub(crate) fn reorder<'a>(
    tiles: &mut Vec<Tile>,
    cells: impl Iterator<Item = &'a mut Cell>,
    order: &[usize],
) {
    let mut numbers = vec![0; tiles.len()];
    order.iter().enumerate().for_each(|(new, &old)| numbers[old] = new as u32);
    *tiles = order.iter().map(|&old| tiles[old].clone()).collect();
    cells.for_each(|cell| cell.tile = numbers[cell.tile as usize]);
}

//! Cuts painted pictures into tiles and maps, keeping each tile once.

use rustc_hash::FxHashMap;
use tilecram_assets::{Grid, Size};

pub use tilecram_target::video::{Cell, Flip};

use crate::painted::{Painted, units};

/// The indices of a tile, or of a whole hardware sprite, in rows.
pub type Tile = Vec<u8>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiling {
    pub tiles: Vec<Tile>,
    pub maps: Vec<Grid<Cell>>,
}

impl Tiling {
    /// Tiles are numbered, and face, as first seen.
    pub fn cut(pictures: &[Painted], cell: Size, flips: bool) -> Self {
        let mut known: FxHashMap<Tile, (u32, Flip)> = FxHashMap::default();
        let (mut tiles, mut tile) = (Vec::new(), Tile::new());
        let mut cut = |picture: &Painted| {
            let (pixels, width) = (picture.pixels.cells(), picture.pixels.width());
            Grid::from_fn(units(picture.pixels.size(), cell), |across, down| {
                let (left, top) = (cell.width * across, cell.height * down);
                tile.clear();
                for y in top..top + cell.height {
                    tile.extend(
                        pixels[y * width + left..][..cell.width].iter().map(|&index| index as u8),
                    );
                }
                let (tile, flip) = known.get(&tile).copied().unwrap_or_else(|| {
                    let number = tiles.len() as u32;
                    for flip in Flip::all(flips) {
                        known.entry(flip.apply_to(&tile, cell)).or_insert((number, flip));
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

    /// Each cell becomes the tile that `numbers` gives it. Numbers that no cell has are blank tiles.
    pub fn numbered(pictures: &[Painted], cell: Size, numbers: &[Grid<u32>]) -> Self {
        let last = numbers.iter().flat_map(Grid::cells).max();
        let mut tiles = vec![vec![0; cell.area()]; last.map_or(0, |&last| last as usize + 1)];
        let cut = |(picture, numbers): (&Painted, &Grid<u32>)| {
            Grid::from_fn(numbers.size(), |across, down| {
                let (left, top, tile) =
                    (cell.width * across, cell.height * down, numbers[(across, down)]);
                for (index, (x, y)) in tiles[tile as usize].iter_mut().zip(cell.positions()) {
                    *index = picture.pixels[(left + x, top + y)] as u8;
                }
                Cell { tile, palette: picture.palette_at(left, top), flip: Flip::NONE }
            })
        };
        let maps = pictures.iter().zip(numbers).map(cut).collect();
        Self { tiles, maps }
    }

    /// The pictures that the maps show. Every cell must name a tile.
    pub fn painted(&self, cell: Size) -> Vec<Painted> {
        self.maps.iter().map(|map| self.paint(map, cell)).collect()
    }

    pub fn paint(&self, map: &Grid<Cell>, cell: Size) -> Painted {
        let size = Size::new(cell.width * map.width(), cell.height * map.height());
        let mut pixels = Vec::with_capacity(size.area());
        for cells in map.rows() {
            for (y, found) in (0..cell.height).flat_map(|y| cells.iter().map(move |c| (y, c))) {
                let tile = &self.tiles[found.tile as usize];
                let row = (0..cell.width).map(|x| found.flip.of_pixel((x, y), cell));
                pixels.extend(row.map(|(x, y)| u16::from(tile[y * cell.width + x])));
            }
        }
        let palettes = map.map(|cell| cell.palette);
        Painted { pixels: Grid::new(size, pixels), palettes, area: cell }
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

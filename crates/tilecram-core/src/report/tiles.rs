//! What a world's tiles look like, and how often each is used.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

use super::{Screen, World, picture};

/// Past this many pixels in all, each cell is drawn as one.
const MOST_PIXELS: usize = 1 << 25;
const DARK: Rgba = Rgba::hex(0x14161F);

/// The tiles in use, by tileset and byte.
pub struct Tiles(BTreeMap<(usize, u16), Tile>);

struct Tile {
    id: Option<u32>,
    pixels: Grid<Rgba>,
    uses: usize,
    /// The screen and the cell.
    first: (usize, usize, usize),
}

impl Tiles {
    pub fn new(world: &World) -> Self {
        let mut uses = BTreeMap::new();
        for (number, Screen { tileset, cells, .. }) in world.screens.iter().enumerate() {
            for (&byte, (x, y)) in cells.cells().iter().zip(cells.size().positions()) {
                uses.entry((*tileset, byte)).or_insert((0, (number, x, y))).0 += 1;
            }
        }
        let commonest = uses.iter().max_by_key(|(_, (uses, _))| *uses).map(|(&key, _)| key);
        let tiles = uses.into_iter().map(|(key @ (tileset, byte), (uses, first))| {
            let own = &world.tilesets[tileset];
            // Among real tiles, one with no picture is an empty cell.
            let has_art = own.values().any(|look| look.pixels.is_some());
            let flat = if Some(key) == commonest || has_art { DARK } else { stand_in(byte as u8) };
            let pixels = own[&byte].pixels.clone().unwrap_or_else(|| dot(flat));
            (key, Tile { id: own[&byte].id, pixels, uses, first })
        });
        Self(tiles.collect())
    }

    /// The pixels that [`draw`](Self::draw) should give to a cell.
    pub fn cell_size(&self) -> Size {
        let sizes = self.0.values().map(|tile| tile.pixels.size());
        let cells: usize = self.0.values().map(|tile| tile.uses).sum();
        let fits = |size: &Size| size.area().saturating_mul(cells) <= MOST_PIXELS;
        sizes.max().filter(fits).unwrap_or(Size::new(1, 1))
    }

    /// The editor's. An empty cell has none.
    pub fn id(&self, tileset: usize, byte: u16) -> Option<u32> {
        self.0[&(tileset, byte)].id
    }

    pub fn draw(&self, tileset: usize, cells: &Grid<u16>, cell: Size) -> Grid<Rgba> {
        let tiles = cells.map(|&byte| &self.0[&(tileset, byte)].pixels);
        let size = Size::new(tiles.width() * cell.width, tiles.height() * cell.height);
        // The middle of a pixel, as a place in a tile of any size.
        let sample = |at: usize, from: usize, to: usize| (2 * at + 1) * to / (2 * from);
        let mut pixels = Vec::with_capacity(size.area());
        for (row, y) in tiles.rows().flat_map(|row| (0..cell.height).map(move |y| (row, y))) {
            for tile in row {
                let line = &tile.cells()[sample(y, cell.height, tile.height()) * tile.width()..];
                if tile.width() == cell.width {
                    pixels.extend_from_slice(&line[..cell.width]);
                } else {
                    pixels
                        .extend((0..cell.width).map(|x| line[sample(x, cell.width, tile.width())]));
                }
            }
        }
        Grid::new(size, pixels)
    }

    pub fn view(&self, world: &World) -> Vec<Value> {
        let view = |(&(tileset, byte), tile): (&(usize, u16), &Tile)| {
            let &Tile { uses, first: (screen, x, y), ref pixels, .. } = tile;
            context! {
                uses,
                name => world.tilesets[tileset][&byte].name,
                place => world.screens[screen].corner.plus((x, y)).to_string(),
                is_priced => world.edits.iter().any(|edit| (edit.screen, edit.at) == (screen, (x, y))),
                picture => picture::address(pixels),
            }
        };
        self.0.iter().map(view).collect()
    }
}

fn dot(colour: Rgba) -> Grid<Rgba> {
    Grid::filled(Size::new(1, 1), colour)
}

/// A muted colour, far from those of the bytes beside it.
fn stand_in(byte: u8) -> Rgba {
    let channel = |stride: u8| 70 + byte.wrapping_add(1).wrapping_mul(stride) / 2;
    Rgba::opaque(channel(97), channel(59), channel(151))
}

//! Files that are nothing but tiles, one after another.

use tilecram_assets::picture::MAX_PIXELS;
use tilecram_assets::{Grid, Size};

use super::Error;
use crate::arrangement::GRID_WIDTH;
use crate::layout::TILE;
use crate::{Arrangement, Mode, Options, PixelLayout, TileOrder};

pub const MAX_TILES: usize = MAX_PIXELS / TILE.area();

/// The tiles as a sheet, laid out so that keeping its tiles numbers them as the file does.
pub fn read(bytes: &[u8], layout: PixelLayout, options: &Options) -> Result<Grid<u8>, Error> {
    let size = layout.tile_bytes();
    let (count, left) = (bytes.len() / size, bytes.len() % size);
    if bytes.starts_with(b"NES\x1A") {
        return Err(Error::Cartridge);
    } else if left > 0 {
        return Err(Error::PartialTile { at: count * size, left, size });
    } else if count > MAX_TILES {
        return Err(Error::TooManyTiles { found: count, most: MAX_TILES });
    }
    let column = layout
        .decode(bytes, Size::new(TILE.width, TILE.height * count))
        .map_err(|_| Error::Empty)?;

    let sprites = options.mode.filter(|mode| mode.is_hardware_sprites());
    let sprites = sprites.map(|mode| options.format(mode, None)).transpose()?;
    let of_cell = sprites.as_ref().map(Arrangement::of_cell).unwrap_or_default();
    let cell = of_cell.pixels(TILE);
    let cells = of_cell.blocks_in(count.next_multiple_of(of_cell.tiles_in(1)));
    let arrangement = options.arrangement(cell)?;
    let (block, widest) =
        (arrangement.block, (GRID_WIDTH / arrangement.block.width / of_cell.block.width).max(1));
    let blocks = cells.div_ceil(block.area());
    // Editors show 16 tiles across, and frames are drawn for that. Otherwise no blank tile is added to fill a row.
    let is_full_width =
        arrangement.order == TileOrder::Grid || options.mode.is_some_and(Mode::is_sprites);
    let across =
        (1..=widest).rfind(|&across| is_full_width || blocks.is_multiple_of(across)).unwrap_or(1);
    let numbers = arrangement
        .by_place(Size::new(across * block.width, blocks.div_ceil(across) * block.height), &mut 0);
    let pixels = Size::new(cell.width * numbers.width(), cell.height * numbers.height());
    Ok(Grid::from_fn(pixels, |x, y| {
        let number = numbers[(x / cell.width, y / cell.height)] as usize;
        column.cells().get(of_cell.pixel(number, (x, y))).map_or(0, |&index| index as u8)
    }))
}

//! Lays a conversion out as the hardware reads it.

use tilecram_assets::{Grid, Size};

use super::record::Record;
use super::{Files, Part, nes_attribute};
use crate::layout::LayoutError;
use crate::tiles::{Cell, Tile};
use crate::{Body, Colouring, Conversion, Format, Machine};

pub fn write(conversion: &Conversion) -> Result<Files, LayoutError> {
    let Conversion { format, description, .. } = conversion;
    let mut files = Files::default();
    if format.colouring == Colouring::Palettes {
        // A byte of shades is a whole Game Boy palette, so palettes are written one by one.
        let palettes = conversion.palettes.colours.iter();
        files.set(Part::Pal, palettes.flat_map(|palette| format.colours.write(palette)).collect());
    }
    let based = |cell: &Cell| Cell {
        tile: cell.tile * (format.cell().height / 8) as u32 + description.base_tile as u32,
        palette: cell.palette + description.base_palette as u8,
        flip: cell.flip,
    };
    match &conversion.body {
        Body::Tiles(tiling) => {
            write_tiles(&tiling.tiles, format, &mut files)?;
            tiling.maps.iter().for_each(|map| write_map(&map.map(based), format, &mut files));
        }
        Body::Bitmaps(bitmaps) => {
            for bitmap in bitmaps {
                files.add_share(Part::Tiles, format.layout.encode(&bitmap.pixels)?);
                if format.colouring == Colouring::Attributes {
                    files.add_share(Part::Attr, bitmap.palettes.cells().iter().copied());
                }
            }
        }
        Body::Sprites { tiles, frames } => {
            write_tiles(tiles, format, &mut files)?;
            let record = Record::of(format);
            for frame in frames {
                let mut bytes = Vec::new();
                record.write_number(frame.len() as u64, record.count_bytes(), &mut bytes);
                for sprite in frame {
                    record.write(based(&sprite.cell), (sprite.x, sprite.y), &mut bytes);
                }
                files.add_share(Part::Meta, bytes);
            }
        }
    }
    Ok(files)
}

fn write_tiles(tiles: &[Tile], format: &Format, files: &mut Files) -> Result<(), LayoutError> {
    let mut pixels = tiles.concat();
    if format.colouring == Colouring::Rows {
        // Each tile starts afresh, so that its bytes are the same in any order of tiles.
        let rows = pixels.chunks_mut(64).flat_map(|tile| {
            tile.chunks_mut(8).scan([1, 15], |pair, row| {
                *pair = split_row(row, *pair);
                Some(pair[1] << 4 | pair[0])
            })
        });
        files.set(Part::Attr, rows.collect());
    }
    let column = Grid::new(Size::new(8, pixels.len() / 8), pixels);
    files.set(Part::Tiles, format.layout.encode(&column)?);
    Ok(())
}

/// Turns an MSX row into bits, and returns its background and foreground. Colours keep their sides from the row
/// above where they can, which makes both tables pack better.
fn split_row(row: &mut [u8], above: [u8; 2]) -> [u8; 2] {
    let first = row[0];
    let pair = match row.iter().find(|&&colour| colour != first) {
        None if above.contains(&first) => above,
        None => [first, above[1]],
        Some(&other) if first == above[1] || other == above[0] => [other, first],
        Some(&other) => [first, other],
    };
    row.iter_mut().for_each(|pixel| *pixel = u8::from(*pixel != pair[0]));
    pair
}

fn write_map(map: &Grid<Cell>, format: &Format, files: &mut Files) {
    let (record, mut bytes) = (Record::of(format), Vec::new());
    map.cells().iter().for_each(|&cell| record.write(cell, (0, 0), &mut bytes));
    if matches!(format.machine, Machine::Gbc | Machine::Zx) {
        files.add_share(Part::Map, bytes.iter().copied().step_by(2));
        files.add_share(Part::Attr, bytes.iter().copied().skip(1).step_by(2));
        return;
    }
    files.add_share(Part::Map, bytes);
    if format.machine == Machine::Nes {
        let mut attributes = vec![0; map.width().div_ceil(4) * map.height().div_ceil(4)];
        for ((x, y), cell) in map.size().positions().zip(map.cells()) {
            let (byte, shift) = nes_attribute(map.width(), x, y);
            attributes[byte] |= cell.palette << shift;
        }
        files.add_share(Part::Attr, attributes);
    }
}

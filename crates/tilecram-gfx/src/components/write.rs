//! Lays a conversion out as the hardware reads it.

use tilecram_assets::{Grid, Size};

use super::{Component, Components, Description, meta, nes_attribute, software};
use crate::layout::LayoutError;
use crate::tiles::{Cell, Tile};
use crate::{Arrangement, Body, Chip, Code, Colouring, Format, Mode, PaletteSet};

/// What the bytes say beyond how the pictures look.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// On the MSX, the colour that is the background of every row that can have it.
    pub background: Option<Code>,
    /// For each picture, the cells that are drawn in front. Those past the end of it are not.
    pub priority: Vec<Grid<bool>>,
    /// For each sheet of software sprites, the pixels that are transparent.
    pub masks: Vec<Grid<bool>>,
    /// Components that came from the machine's own files, unused bits and all.
    pub verbatim: Vec<(Component, Vec<u8>)>,
}

impl Hints {
    pub fn is_in_front(&self, picture: usize, (x, y): (usize, usize)) -> bool {
        self.priority.get(picture).and_then(|cells| cells.get(x, y)) == Some(&true)
    }
}

pub fn write(
    body: &Body,
    palettes: &PaletteSet,
    format: &Format,
    description: &Description,
    hints: &Hints,
) -> Result<Components, LayoutError> {
    let mut components = Components::default();
    if format.colouring == Colouring::Palettes {
        // A byte of shades is a whole Game Boy palette, so palettes are written one by one.
        let palettes = palettes.colours.iter();
        components.set(
            Component::Pal,
            palettes.flat_map(|palette| format.colours.write(palette)).collect(),
        );
    }
    match body {
        Body::Tiles(tiling) => {
            write_tiles(&tiling.tiles, format, hints.background, &mut components)?;
            for (picture, map) in tiling.maps.iter().enumerate() {
                write_map(
                    &map.map(|&cell| with_bases(cell, format, description)),
                    format,
                    |at| hints.is_in_front(picture, at),
                    &mut components,
                );
            }
        }
        Body::Bitmaps(sheets) if format.mode == Mode::SoftwareSprites => {
            software::write(sheets, &hints.masks, format, description, &mut components)?;
        }
        Body::Bitmaps(bitmaps) => {
            for bitmap in bitmaps {
                components.add_share(Component::Tiles, format.layout.encode(&bitmap.pixels)?);
                if format.colouring == Colouring::Attributes {
                    components.add_share(Component::Attr, bitmap.palettes.cells().iter().copied());
                }
            }
        }
        Body::Sprites { tiles, frames } => {
            write_tiles(tiles, format, hints.background, &mut components)?;
            for (number, frame) in frames.iter().enumerate() {
                components
                    .add_share(Component::Meta, meta::write(number, frame, format, description));
            }
        }
    }
    hints.verbatim.iter().for_each(|(component, bytes)| components.set(*component, bytes.clone()));
    Ok(components)
}

/// With the numbers that the hardware knows its tile and palette by.
pub fn with_bases(cell: Cell, format: &Format, description: &Description) -> Cell {
    Cell {
        tile: Arrangement::of_cell(format).number(cell.tile as usize, (0, 0))
            + description.base_tile as u32,
        palette: cell.palette + description.base_palette as u8,
        flip: cell.flip,
    }
}

fn write_tiles(
    tiles: &[Tile],
    format: &Format,
    background: Option<Code>,
    components: &mut Components,
) -> Result<(), LayoutError> {
    let block = Arrangement::of_cell(format);
    let mut pixels = vec![0; 64 * block.tiles_in(tiles.len())];
    for (number, tile) in tiles.iter().enumerate() {
        for (at, row) in format.cell().positions().step_by(8).zip(tile.chunks(8)) {
            pixels[block.pixel(number, at)..][..8].copy_from_slice(row);
        }
    }
    if format.colouring == Colouring::Rows {
        // Each tile starts afresh, so that its bytes are the same in any order of tiles.
        let rows = pixels.chunks_mut(64).flat_map(|tile| {
            tile.chunks_mut(8).scan([1, 15], |pair, row| {
                *pair = split_row(row, *pair, background.map(|code| code as u8));
                Some(pair[1] << 4 | pair[0])
            })
        });
        components.set(Component::Attr, rows.collect());
    }
    let column = Grid::new(Size::new(8, pixels.len() / 8), pixels);
    components.set(Component::Tiles, format.layout.encode(&column)?);
    Ok(())
}

/// Turns an MSX row into bits, and returns its background and foreground. The background is `wanted` if the row
/// can have it. Otherwise colours keep their sides from the row above where they can, which makes both tables pack better.
fn split_row(row: &mut [u8], above: [u8; 2], wanted: Option<u8>) -> [u8; 2] {
    let first = row[0];
    let pair = match (row.iter().copied().find(|&colour| colour != first), wanted) {
        (other, Some(wanted)) if wanted == first => [first, other.unwrap_or(above[1])],
        (other, Some(wanted)) if other.is_none_or(|other| other == wanted) => [wanted, first],
        (None, _) if above.contains(&first) => above,
        (None, _) => [first, above[1]],
        (Some(other), _) if first == above[1] || other == above[0] => [other, first],
        (Some(other), _) => [first, other],
    };
    row.iter_mut().for_each(|pixel| *pixel = u8::from(*pixel != pair[0]));
    pair
}

fn write_map(
    map: &Grid<Cell>,
    format: &Format,
    is_in_front: impl Fn((usize, usize)) -> bool,
    components: &mut Components,
) {
    let (record, mut bytes) = (format.record, Vec::new());
    for (at, &cell) in map.size().positions().zip(map.cells()) {
        let record = if is_in_front(at) { record.in_front() } else { record };
        record.write(cell, (0, 0), &mut bytes);
    }
    if matches!(format.chip, Chip::Gbc | Chip::Spectrum) {
        components.add_share(Component::Map, bytes.iter().copied().step_by(2));
        components.add_share(Component::Attr, bytes.iter().copied().skip(1).step_by(2));
        return;
    }
    components.add_share(Component::Map, bytes);
    if format.chip == Chip::Nes {
        let mut attributes = vec![0; map.width().div_ceil(4) * map.height().div_ceil(4)];
        for ((x, y), cell) in map.size().positions().zip(map.cells()) {
            let (byte, shift) = nes_attribute(map.width(), x, y);
            attributes[byte] |= cell.palette << shift;
        }
        components.add_share(Component::Attr, attributes);
    }
}

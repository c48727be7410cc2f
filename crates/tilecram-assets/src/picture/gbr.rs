//! Game Boy Tile Designer's tilesets, from Harry Mulder's GBR file specifications.

use super::{Picture, Problem, Rgba, checked_size};
use crate::cursor::Cursor;
use crate::gbo::{Kind, Objects};
use crate::{Grid, Size};

const TILES: Kind = Kind(0x02, "tile data");
const SETTINGS: Kind = Kind(0x03, "settings");
const PALETTES: Kind = Kind(0x0D, "palettes");
const TILE_PALETTES: Kind = Kind(0x0E, "list of the tiles' palettes");

const GREYS: [Rgba; 4] = [Rgba::WHITE, Rgba::hex(0xAAAAAA), Rgba::hex(0x555555), Rgba::BLACK];

/// The machine whose colours the editor is set to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourSet {
    Greys,
    Colour,
    Super,
}

impl ColourSet {
    pub fn numbered(number: u8) -> Self {
        match number {
            2 | 4 => Self::Colour,
            3 => Self::Super,
            _ => Self::Greys,
        }
    }
}

pub struct Tiles {
    /// Indexed, with four entries to a palette. Tile n of it is the editor's tile n.
    pub picture: Picture,
    pub tile_size: Size,
    /// Each tile's own palette. There are none in greys.
    pub palettes: Vec<u8>,
}

fn damaged(detail: impl std::fmt::Display) -> Problem {
    Problem::damaged("Game Boy Tile Designer", detail)
}

/// Without `colours`, in those that the file is set to show.
pub fn decode(bytes: &[u8], colours: Option<ColourSet>) -> Result<Tiles, Problem> {
    let objects = Objects::parse(bytes).map_err(damaged)?;
    let (tile_size, count, shades, pixels) = objects
        .read(TILES, |mut data| {
            let size = Size::new(data.skip(30)?.u16()?.into(), data.u16()?.into());
            let (count, shades) = (usize::from(data.u16()?), data.array::<4>()?);
            Some((size, count, shades, data.take(size.area().saturating_mul(count))?))
        })
        .map_err(damaged)?;
    // No tile may be added to fill the last row. Large tiles go in one column, so that their parts stay together.
    let widest = if tile_size == Size::new(8, 8) { 16 } else { 1 };
    let columns = (1..=widest).rfind(|columns| count % columns == 0).unwrap_or(1);
    let size = checked_size(
        (columns * tile_size.width) as u64,
        (count / columns * tile_size.height) as u64,
    )?;

    let own = || Some(ColourSet::numbered(objects.get(SETTINGS)?.skip(11)?.u8()?));
    let colours = colours.or_else(own).unwrap_or(ColourSet::Greys);
    let shaded = |palette: [Rgba; 4]| shades.map(|shade| palette[usize::from(shade & 3)]);
    let (palette, palettes) = match (colours, objects.get(PALETTES)) {
        (ColourSet::Greys, _) | (_, None) => (shaded(GREYS).to_vec(), Vec::new()),
        (_, Some(_)) => {
            let all =
                objects.read(PALETTES, |data| read_palettes(data, colours)).map_err(damaged)?;
            let all = all
                .map(|palette| if colours == ColourSet::Super { shaded(palette) } else { palette });
            let listed = objects.get(TILE_PALETTES).and_then(|data| tile_palettes(data, colours));
            let mut palettes = listed.unwrap_or_default();
            palettes.resize(count, 0);
            (all.concat(), palettes)
        }
    };
    let index = |x: usize, y: usize| {
        let tile = y / tile_size.height * columns + x / tile_size.width;
        let at =
            tile * tile_size.area() + y % tile_size.height * tile_size.width + x % tile_size.width;
        palettes.get(tile).map_or(0, |palette| palette * 4) + (pixels[at] & 3)
    };
    let picture = Picture::Indexed { pixels: Grid::from_fn(size, index), palette };
    Ok(Tiles { picture, tile_size, palettes })
}

/// Both machines have room for eight, whatever their counts say. Early versions pad the count between them.
fn read_palettes(mut data: Cursor, colours: ColourSet) -> Option<[[Rgba; 4]; 8]> {
    let second = if data.0.len() == 264 { 136 } else { 134 };
    let bytes: [u8; 128] =
        data.skip(if colours == ColourSet::Super { second } else { 4 })?.array()?;
    let colour = |at: usize| Rgba::opaque(bytes[at], bytes[at + 1], bytes[at + 2]);
    Some(std::array::from_fn(|palette| [0, 4, 8, 12].map(|at| colour(palette * 16 + at))))
}

fn tile_palettes(mut data: Cursor, colours: ColourSet) -> Option<Vec<u8>> {
    let mut count = data.skip(2)?.u16()?;
    if colours == ColourSet::Super {
        count = data.skip(4 * usize::from(count))?.u16()?;
    }
    Some((0..count).map_while(|_| data.u32()).map(|palette| palette as u8 & 7).collect())
}

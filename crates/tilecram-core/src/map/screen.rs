//! Cuts levels into screens.

use std::fmt;

use tilecram_assets::level::{Layer, Level, Place, Tile};
use tilecram_assets::{Grid, Size};
use tilecram_codec::map::{MAX_CELLS, MAX_SCREENS};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{level} is {map} cells, which is not a whole number of {screen} screens; \
         check --screen, or fill the rest with --pad ID"
    )]
    Ragged { level: String, map: Size, screen: Size },
    #[error(
        "with {0} the set passes the limit of {MAX_SCREENS} screens or {MAX_CELLS} cells; \
         check --size and --screen, or split the set"
    )]
    TooMany(String),
}

/// A rectangle of a level.
#[derive(Clone, Debug)]
pub struct Screen {
    /// Which of the world's levels.
    pub level: usize,
    /// That level, as messages name it.
    pub source: String,
    /// The editor's coordinates for the top-left cell.
    pub corner: (i64, i64),
    pub size: Size,
    /// Pixels in a cell.
    pub cell_size: Size,
    /// In pixels. A level that is in no world has a plane to itself.
    pub place: Place,
    /// Where the editor shows the layer that it is cut from, in pixels from the level's corner.
    layer_offset: (i64, i64),
}

impl Screen {
    /// The width and height in pixels.
    pub fn pixels(&self) -> (i64, i64) {
        let side = |cells: usize, pixels: usize| cells as i64 * pixels as i64;
        (side(self.size.width, self.cell_size.width), side(self.size.height, self.cell_size.height))
    }

    /// The top-left pixel, from that of its level.
    pub fn offset(&self, level: &Level) -> (i64, i64) {
        (
            (self.corner.0 - level.origin.0) * self.cell_size.width as i64 + self.layer_offset.0,
            (self.corner.1 - level.origin.1) * self.cell_size.height as i64 + self.layer_offset.1,
        )
    }

    /// The rectangle that starts so many cells from its corner.
    pub fn crop(&self, (x, y): (usize, usize), size: Size) -> Self {
        let (x, y, cell) = (x as i64, y as i64, self.cell_size);
        let place = Place {
            x: self.place.x + x * cell.width as i64,
            y: self.place.y + y * cell.height as i64,
            ..self.place
        };
        Self { corner: (self.corner.0 + x, self.corner.1 + y), size, place, ..self.clone() }
    }

    /// Its cells in one layer, with `pad` where it overhangs the level.
    pub fn cells(&self, level: &Level, layer: &Layer, pad: Option<Tile>) -> Grid<Option<Tile>> {
        let (left, top) = (self.corner.0 - level.origin.0, self.corner.1 - level.origin.1);
        Grid::from_fn(self.size, |x, y| {
            let inside =
                usize::try_from(left + x as i64).ok().zip((top + y as i64).try_into().ok());
            inside.and_then(|(x, y)| layer.cells.get(x, y)).map_or(pad, |&cell| cell)
        })
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, from cell {},{}", self.source, self.corner.0, self.corner.1)
    }
}

/// Each level, with the layer that gives its size, as screens: left to right, and then down.
///
/// With `pad`, screens lie on a grid through the editor's cell (0, 0), so an infinite map may grow on any side.
pub fn cut<'a>(
    levels: impl IntoIterator<Item = (&'a Level, &'a Layer)>,
    size: Option<Size>,
    pad: bool,
) -> Result<Vec<Screen>, Error> {
    let (mut screens, mut cells) = (Vec::new(), 0_usize);
    for (number, (level, layer)) in levels.into_iter().enumerate() {
        let (source, map) = (level.to_string(), layer.cells.size());
        let size = size.unwrap_or(map);
        if !pad && (map.width % size.width, map.height % size.height) != (0, 0) {
            return Err(Error::Ragged { level: source, map, screen: size });
        }
        let (left, across) = span(level.origin.0, map.width, size.width, pad);
        let (top, down) = span(level.origin.1, map.height, size.height, pad);
        cells = cells.saturating_add(size.area().saturating_mul(across * down));
        if screens.len() + across * down > MAX_SCREENS || cells > MAX_CELLS {
            return Err(Error::TooMany(source));
        }
        let place = level.place.unwrap_or(Place { x: 0, y: 0, plane: (usize::MAX - number, 0) });
        screens.extend(Size::new(across, down).positions().map(|(x, y)| {
            let corner = (left + (x * size.width) as i64, top + (y * size.height) as i64);
            let (source, cell_size) = (source.clone(), layer.cell_size);
            let screen = Screen {
                level: number,
                source,
                corner,
                size,
                cell_size,
                place,
                layer_offset: (0, 0),
            };
            // Levels touch as the world places them, wherever their layers are shown.
            let (x, y) = screen.offset(level);
            Screen {
                place: Place { x: place.x + x, y: place.y + y, ..place },
                layer_offset: layer.offset,
                ..screen
            }
        }));
    }
    Ok(screens)
}

/// Along one axis, where the first screen starts and how many there are.
fn span(start: i64, cells: usize, screen: usize, pad: bool) -> (i64, usize) {
    let before = if pad { start.rem_euclid(screen as i64) } else { 0 };
    (start - before, (before as usize + cells).div_ceil(screen))
}

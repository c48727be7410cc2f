//! `objects`: a background, and then rows, columns, fills and stamps painted over it and over each other.
//!
//! The screens share a table of *shapes*. A shape has a step and one or more *strokes*, each a tile and an offset. An
//! object of size `n` paints every stroke `n` times, a step apart. So a row is one stroke with a step of 1, a column
//! has the screen's width as its step, a fill has a stroke for each of its rows, and a stamp is strokes of size 1.
//!
//! A stream starts with its background tile, unless all screens have the same. Then come commands:
//!
//! | code | command |
//! |---|---|
//! | 0 | The end. |
//! | 1 to 5 | Only on screens of over 256 cells: move the pen by `256 * (code - 4)` cells. |
//! | the rest | An object. Each shape in turn takes a code for each of its sizes, the largest first. |
//!
//! The byte after an object's code is its first cell or, on screens of over 256 cells, how far the pen moves to it.
//!
//! ```text
//! shapes   tile 7, step 1, sizes to 4      screen   0 2 0 0
//!          tile 2, step 4, sizes to 3               7 2 7 7
//! stream   $01 $04  $05 $01  $00                    0 2 0 0
//! ```

mod cover;
mod route;
#[cfg(test)]
mod tests;
mod train;

use serde::{Deserialize, Serialize};
use tilecram_assets::{Grid, Size};

use self::cover::Painter;
pub use self::train::train;
use super::portable::Stage;
use super::screens::tiles_by_use;
use super::stage::{BIT, Coder, Spec, Stream};
use crate::{Effort, Routine, templates};

pub const NAME: &str = "objects";

const PAGE: usize = 256;
/// The code that would move the pen by no pages. The one after it moves forwards.
const STILL: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objects {
    shapes: Vec<Shape>,
    /// Unless each screen has its own.
    background: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Shape {
    step: u8,
    /// The largest size.
    sizes: u8,
    /// In the order of their offsets, from 0.
    strokes: Vec<Stroke>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Stroke {
    offset: u8,
    tile: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Object {
    shape: usize,
    at: usize,
    size: usize,
}

impl Object {
    /// Each cell with the tile that it gets, in the order that a decoder paints them.
    fn cells(self, shapes: &[Shape]) -> impl Iterator<Item = (usize, u8)> {
        let Shape { step, strokes, .. } = &shapes[self.shape];
        strokes.iter().flat_map(move |stroke| {
            let first = self.at + usize::from(stroke.offset);
            (0..self.size).map(move |nth| (first + nth * usize::from(*step), stroke.tile))
        })
    }
}

/// The parameters of the templates in this folder.
#[derive(Serialize)]
struct Parameters {
    cells: usize,
    background: Option<u8>,
    stamps: bool,
    still: u8,
    /// For each stroke: the codes that it takes, its step or its distance from the last, and its tile.
    rows: Vec<[u8; 3]>,
}

/// The codes that are not objects.
fn reserved_codes(size: Size) -> u8 {
    if size.area() > PAGE { STILL + 2 } else { 1 }
}

impl Objects {
    /// For each shape, the code after its last.
    fn code_ends(&self, size: Size) -> Vec<usize> {
        let end = |end: &mut usize, shape: &Shape| {
            *end += usize::from(shape.sizes);
            Some(*end)
        };
        self.shapes.iter().scan(reserved_codes(size).into(), end).collect()
    }

    fn parameters(&self, spec: Spec) -> Parameters {
        let mut rows = Vec::new();
        let mut reserved = reserved_codes(spec.size);
        for Shape { step, sizes, strokes } in &self.shapes {
            let codes = sizes.saturating_add(std::mem::take(&mut reserved));
            rows.extend(strokes.first().map(|first| [codes, *step, first.tile]));
            let later =
                |pair: &[Stroke]| [0, pair[1].offset.wrapping_sub(pair[0].offset), pair[1].tile];
            rows.extend(strokes.windows(2).map(later));
        }
        Parameters {
            cells: spec.size.area(),
            background: self.background,
            stamps: rows.len() > self.shapes.len(),
            still: STILL,
            rows,
        }
    }

    fn background_of(&self, screen: &Grid) -> u8 {
        self.background.unwrap_or_else(|| tiles_by_use([screen])[0])
    }

    /// Each object's two bytes, shared among the cells where it shows.
    fn cell_costs(&self, objects: &[Object], cells: usize) -> Vec<u32> {
        let owners = cover::owners(objects, &self.shapes, cells);
        let mut shown = vec![0; objects.len()];
        owners.iter().flatten().for_each(|&owner| shown[owner] += 1);
        owners.iter().map(|owner| owner.map_or(0, |owner| 16 * BIT / shown[owner])).collect()
    }
}

impl Coder for Objects {
    fn name(&self) -> String {
        NAME.into()
    }

    fn encode(&self, screen: &Grid, _: Spec, effort: Effort) -> Option<Stream> {
        let (painter, background) = (Painter::new(&self.shapes), self.background_of(screen));
        let attempts = 0..effort.pick([1, 3, 8, 24, 64]);
        let covers = attempts.map_while(|seed| painter.cover(screen.cells(), background, seed));
        let objects = covers.min_by_key(Vec::len)?;

        let (cells, ends) = (screen.cells().len(), self.code_ends(screen.size()));
        let mut bytes = Vec::from_iter(self.background.is_none().then_some(background));
        let mut pen = 0;
        for Object { shape, at, size } in route::shortest(&objects, &self.shapes, cells) {
            let mut pages = (at as isize - pen as isize).div_euclid(PAGE as isize);
            while pages != 0 {
                let turn = pages.clamp(1 - isize::from(STILL), 1);
                bytes.push(STILL.wrapping_add_signed(turn as i8));
                pages -= turn;
            }
            bytes.extend([u8::try_from(ends[shape] - size).ok()?, at.wrapping_sub(pen) as u8]);
            pen = if cells > PAGE { at } else { 0 };
        }
        bytes.push(0);
        Some(Stream { cell_costs: Some(self.cell_costs(&objects, cells)), ..bytes.into() })
    }

    fn decode(&self, stream: &[u8], size: Size, _: Spec) -> Option<Grid> {
        let (mut bytes, ends) = (stream.iter().copied(), self.code_ends(size));
        let mut cells = vec![self.background.or_else(|| bytes.next())?; size.area()];
        let mut pen = 0isize;
        loop {
            let code = match bytes.next()? {
                0 => return Some(Grid::new(size, cells)),
                code if code < reserved_codes(size) => {
                    pen += (isize::from(code) - isize::from(STILL)) * PAGE as isize;
                    continue;
                }
                code => usize::from(code),
            };
            pen = isize::from(bytes.next()?) + if size.area() > PAGE { pen } else { 0 };
            let shape = ends.iter().position(|&end| code < end)?;
            let object = Object { shape, at: pen.try_into().ok()?, size: ends[shape] - code };
            for (cell, tile) in object.cells(&self.shapes) {
                *cells.get_mut(cell)? = tile;
            }
        }
    }

    fn routine(&self, spec: Spec) -> Result<Routine, tilecram_asm::Error> {
        let parameters = self.parameters(spec);
        let text = templates!().render_after(include_str!("about.asm"), spec.cpu, &parameters)?;
        Ok(Routine { name: NAME.into(), text, takes_length: false })
    }

    fn in_c(&self, spec: Spec) -> Option<Result<Stage, tilecram_asm::Error>> {
        let parameters = self.parameters(spec);
        let table_bytes = 3 * parameters.rows.len() + 1;
        let text = tilecram_asm::render(include_str!("decoder.c"), parameters);
        Some(text.map(|text| Stage { text, table_bytes, code_bytes: 250 }))
    }
}

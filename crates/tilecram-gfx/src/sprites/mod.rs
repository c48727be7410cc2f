//! Frames made of hardware sprites.
//!
//! A sheet is cut into pieces, which are stacked in a strip. The strip is then converted like any other picture.

mod cut;

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

pub(crate) use cut::{cut, cut_whole};

use crate::Code;
use crate::arrangement::Arrangement;
use crate::misfit::Place;
use crate::painted::{Painted, units};
use crate::tiles::{Cell, Tile};

/// The longest side of a frame, so that an offset fits a byte.
pub const MAX_FRAME_SIDE: usize = 240;

/// Placed from its frame's top-left corner, which it may overhang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub x: i32,
    pub y: i32,
    pub cell: Cell,
}

/// The most sprites on one line of a frame, and the first such line.
pub fn busiest_line(frame: &[Sprite], height: usize) -> (usize, i32) {
    let on = |line: i32| {
        frame.iter().filter(|sprite| (sprite.y..sprite.y + height as i32).contains(&line)).count()
    };
    let lines = frame.iter().map(|sprite| (on(sprite.y), sprite.y.max(0)));
    lines.max_by_key(|&(count, line)| (count, -line)).unwrap_or_default()
}

/// A frame of one of the sheets, and the pieces that cover it.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub sheet: usize,
    pub corner: (usize, usize),
    pub size: Size,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub x: i32,
    pub y: i32,
    /// It has only the pixels of this colour.
    pub only: Option<Code>,
}

/// Sheets cut into pieces of one size.
pub(crate) struct Cut {
    pub frames: Vec<Frame>,
    pub cell: Size,
    /// The sheets' colours or indices.
    pub keys: Vec<Grid<Code>>,
    pub clear: Code,
}

impl Frame {
    /// Where in the sheet a pixel of a piece is, if it is inside the frame.
    fn source(&self, piece: &Piece, (x, y): (usize, usize)) -> Option<(usize, usize)> {
        let x = x.checked_add_signed(piece.x as isize).filter(|&x| x < self.size.width)?;
        let y = y.checked_add_signed(piece.y as isize).filter(|&y| y < self.size.height)?;
        Some((self.corner.0 + x, self.corner.1 + y))
    }
}

impl Cut {
    fn pieces(&self) -> impl Iterator<Item = (&Frame, &Piece)> {
        self.frames.iter().flat_map(|frame| frame.pieces.iter().map(move |piece| (frame, piece)))
    }

    /// A piece that shows nothing needs no sprite.
    pub fn shows(&self, frame: &Frame, piece: &Piece) -> bool {
        let mut pixels = self.cell.positions().filter_map(|pixel| frame.source(piece, pixel));
        pixels.any(|at| self.keys[frame.sheet][at] != self.clear)
    }

    /// For each piece of the strip, the number that its place on the sheets' grid gives it.
    pub fn numbers(&self, arrangement: Arrangement) -> Grid<u32> {
        let mut blocks = 0;
        let sheets = self
            .keys
            .iter()
            .map(|sheet| arrangement.by_place(units(sheet.size(), self.cell), &mut blocks));
        let sheets: Vec<_> = sheets.collect();
        let number = |(frame, piece): (&Frame, &Piece)| {
            let (x, y) = frame.source(piece, (0, 0)).unwrap_or_default();
            sheets[frame.sheet][(x / self.cell.width, y / self.cell.height)]
        };
        let numbers: Vec<_> = self.pieces().map(number).collect();
        Grid::new(Size::new(1, numbers.len()), numbers)
    }

    /// For each pixel of the strip, the sheet and place that it shows, if it is not transparent.
    fn sources(&self) -> impl Iterator<Item = Option<(usize, (usize, usize))>> {
        self.pieces().flat_map(move |(frame, piece)| {
            self.cell.positions().map(move |pixel| {
                let at = frame.source(piece, pixel)?;
                let key = self.keys[frame.sheet][at];
                (key != self.clear && piece.only.is_none_or(|only| only == key))
                    .then_some((frame.sheet, at))
            })
        })
    }

    /// The pieces, one above another. With `palette`, the keys are indices into it.
    pub fn strip(&self, sheets: &[Picture], palette: Option<&[Rgba]>) -> Picture {
        let size = Size::new(8, self.cell.height * self.pieces().count());
        if let Some(palette) = palette {
            let index = |source: Option<(usize, _)>| {
                source.map_or(0, |(sheet, at)| self.keys[sheet][at] as u8)
            };
            let pixels = Grid::new(size, self.sources().map(index).collect());
            return Picture::Indexed { pixels, palette: palette.to_vec() };
        }
        let colour = |source: Option<(usize, _)>| {
            source.map_or(Rgba::CLEAR, |(sheet, (x, y))| sheets[sheet].colour(x, y))
        };
        Picture::Direct(Grid::new(size, self.sources().map(colour).collect()))
    }

    /// Each frame's sprites, from the strip's map.
    pub fn sprites(&self, map: &Grid<Cell>) -> Vec<Vec<Sprite>> {
        let mut cells = map.cells().iter();
        let sprites = self.frames.iter().map(|frame| {
            let pieces = frame
                .pieces
                .iter()
                .zip(cells.by_ref())
                .filter(|(piece, _)| self.shows(frame, piece));
            pieces.map(|(piece, &cell)| Sprite { x: piece.x, y: piece.y, cell }).collect()
        });
        sprites.collect()
    }

    /// Moves places in the strip to where they are on the sheets.
    pub fn relocate(&self, places: &mut [Place]) {
        let pieces: Vec<_> = self.pieces().collect();
        let relocate = |place: &mut Place| {
            let (frame, piece) = pieces[place.corner.1 / self.cell.height];
            let moved = |(x, y): (usize, usize)| {
                let x = (frame.corner.0 + x).saturating_add_signed(piece.x as isize);
                (x, (frame.corner.1 + y % self.cell.height).saturating_add_signed(piece.y as isize))
            };
            (place.picture, place.corner, place.pixel) =
                (frame.sheet, moved(place.corner), moved(place.pixel));
        };
        for place in places {
            relocate(place);
            place.like.as_deref_mut().map(relocate);
        }
    }
}

/// Draws frames in rows. Earlier sprites are in front, as on the hardware.
pub(crate) fn draw_sheet<'a>(
    size: Size,
    frame: Size,
    frames: impl IntoIterator<Item = &'a Vec<Sprite>>,
    tiles: &[Tile],
) -> Painted {
    let (mut pixels, mut palettes) = (Grid::filled(size, 0), Grid::filled(size, 0));
    for ((across, down), sprites) in units(size, frame).positions().zip(frames) {
        let corner = (across * frame.width, down * frame.height);
        let frame = Frame { sheet: 0, corner, size: frame, pieces: Vec::new() };
        for &Sprite { x, y, cell } in sprites.iter().rev() {
            let tile = cell.flip.apply(&tiles[cell.tile as usize]);
            for (at, &index) in tile.iter().enumerate().filter(|&(_, &index)| index != 0) {
                let place = frame.source(&Piece { x, y, only: None }, (at % 8, at / 8));
                if let Some(place) = place.filter(|&(x, y)| pixels.get(x, y).is_some()) {
                    (pixels[place], palettes[place]) = (index.into(), cell.palette);
                }
            }
        }
    }
    Painted { pixels, palettes, area: Size::new(1, 1) }
}

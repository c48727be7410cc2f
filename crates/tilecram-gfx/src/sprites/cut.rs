//! Sheets as frames of pieces, and those pieces as one strip.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

use super::cover::Piece;
use super::{Sprite, corners, in_frame};
use crate::Code;
use crate::arrangement::Arrangement;
use crate::misfit::Place;
use crate::painted::units;
use crate::tiles::Cell;

/// A frame of one of the sheets, and the pieces that cover it.
#[derive(Clone, Debug)]
pub struct Frame {
    pub sheet: usize,
    pub corner: (usize, usize),
    pub size: Size,
    pub pieces: Vec<Piece>,
}

/// Sheets cut into pieces of one size.
pub struct Cut {
    pub frames: Vec<Frame>,
    cell: Size,
    /// The sheets' colours or indices.
    pub keys: Vec<Grid<Code>>,
    pub clear: Code,
}

impl Frame {
    /// Where in the sheet a pixel of a piece is, if it is inside the frame.
    fn source(&self, piece: &Piece, at: (usize, usize)) -> Option<(usize, usize)> {
        in_frame((piece.x, piece.y), at, self.size)
            .map(|(x, y)| (self.corner.0 + x, self.corner.1 + y))
    }
}

impl Cut {
    /// With no pieces yet. `sizes` has that of each sheet's frames, which divides the sheet's.
    pub fn new(keys: Vec<Grid<Code>>, sizes: &[Size], cell: Size, clear: Code) -> Self {
        let frames = keys.iter().zip(sizes).enumerate().flat_map(|(sheet, (pixels, &size))| {
            corners(pixels.size(), size).map(move |corner| Frame {
                sheet,
                corner,
                size,
                pieces: Vec::new(),
            })
        });
        Self { frames: frames.collect(), cell, keys, clear }
    }

    /// Each frame's keys.
    pub fn pixels(&self) -> Vec<Grid<Code>> {
        let crop =
            |frame: &Frame| self.keys[frame.sheet].crop(frame.corner.0, frame.corner.1, frame.size);
        self.frames.iter().map(crop).collect()
    }

    /// Cuts every frame on the grid, blank pieces and all. The frames are whole numbers of pieces.
    pub fn on_grid(&mut self) {
        let (cell, clear) = (self.cell, self.clear);
        for (pixels, frame) in self.pixels().iter().zip(&mut self.frames) {
            let indices = pixels.map(|&key| u16::from(key != clear));
            let piece = |(x, y)| Piece::of_window(&indices, (x as i32, y as i32), cell, false);
            frame.pieces = corners(frame.size, cell).map(piece).collect();
        }
    }

    fn pieces(&self) -> impl Iterator<Item = (&Frame, &Piece)> {
        self.frames.iter().flat_map(|frame| frame.pieces.iter().map(move |piece| (frame, piece)))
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

    /// The pieces, one above another. `pixel` is given a sheet and a place on it.
    fn column<T: Copy>(&self, clear: T, pixel: impl Fn(usize, (usize, usize)) -> T) -> Grid<T> {
        let Size { width, height } = self.cell;
        let mut strip = Grid::filled(Size::new(width, height * self.pieces().count()), clear);
        for (number, (frame, piece)) in self.pieces().enumerate() {
            for (x, y) in piece.tile.pixels.iter().map(|pixel| pixel.at()) {
                let source = frame.source(piece, (x, y));
                strip[(x, number * height + y)] = source.map_or(clear, |at| pixel(frame.sheet, at));
            }
        }
        strip
    }

    /// The pieces as a picture. With `palette`, the keys are indices into it.
    pub fn strip(&self, sheets: &[Picture], palette: Option<&[Rgba]>) -> Picture {
        match palette {
            Some(palette) => Picture::Indexed {
                pixels: self.column(0, |sheet, at| self.keys[sheet][at] as u8),
                palette: palette.to_vec(),
            },
            None => Picture::Direct(
                self.column(Rgba::CLEAR, |sheet, (x, y)| sheets[sheet].colour(x, y)),
            ),
        }
    }

    /// Each frame's sprites, from the strip's map.
    pub fn sprites(&self, map: &Grid<Cell>) -> Vec<Vec<Sprite>> {
        let mut cells = map.cells().iter();
        let sprites = self.frames.iter().map(|frame| {
            let pieces = frame.pieces.iter().zip(cells.by_ref()).filter(|(piece, _)| piece.shows());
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
                let x = x.saturating_add_signed(piece.x as isize).min(frame.size.width - 1);
                let y = (y % self.cell.height).saturating_add_signed(piece.y as isize);
                (frame.corner.0 + x, frame.corner.1 + y.min(frame.size.height - 1))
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

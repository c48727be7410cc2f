//! Pictures at a byte a pixel, since a long clip's pictures are most of the memory that compiling it takes.

use tilecram_assets::Grid;

use crate::interner::Interner;
use crate::screen::{Colour, SCREEN, Screen};

/// Of any size. Two that were made from the same pixels are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedScreen {
    /// In the order that they first appear.
    colours: Vec<Colour>,
    /// Each pixel's place among the colours: the low byte and, if there are over 256, the high.
    low: Grid<u8>,
    high: Option<Grid<u8>>,
}

impl PackedScreen {
    pub fn new(screen: &Screen) -> Self {
        let (mut colours, mut places) = (Interner::default(), Vec::new());
        for run in screen.cells().chunk_by(|a, b| a == b) {
            places.resize(places.len() + run.len(), colours.intern(run[0]) as u16);
        }
        let places = Grid::new(screen.size(), places);
        Self {
            low: places.map(|&place| place as u8),
            high: (colours.len() > 256).then(|| places.map(|place| (place >> 8) as u8)),
            colours: colours.to_vec(),
        }
    }

    pub fn unpack(&self) -> Screen {
        self.coloured(&self.low, self.high.as_ref())
    }

    /// As much as the screen shows, from a top-left corner.
    pub fn crop(&self, x: usize, y: usize) -> Screen {
        let crop = |places: &Grid<u8>| places.crop(x, y, SCREEN);
        self.coloured(&crop(&self.low), self.high.as_ref().map(crop).as_ref())
    }

    fn coloured(&self, low: &Grid<u8>, high: Option<&Grid<u8>>) -> Screen {
        match high {
            None => low.map(|&place| self.colours[usize::from(place)]),
            Some(high) => Grid::from_fn(low.size(), |x, y| {
                self.colours[usize::from(u16::from_le_bytes([low[(x, y)], high[(x, y)]]))]
            }),
        }
    }

    pub(crate) fn colours(&self) -> &[Colour] {
        &self.colours
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_colours_and_many_come_back() {
        for count in [3, 256, 257, 9000] {
            let screen = Grid::from_fn(SCREEN, |x, y| ((x / 2 + 80 * y) % count) as Colour);
            assert_eq!(PackedScreen::new(&screen).unpack(), screen);
        }
    }
}

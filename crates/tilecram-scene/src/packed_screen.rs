//! Pictures in little memory, since a long clip's pictures would be most of what compiling it takes.

use std::borrow::Cow;

use tilecram_assets::Grid;

use crate::interner::Interner;
use crate::screen::{Colour, SCREEN, Screen};

/// Of any size. Two that were made from the same pixels are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedScreen {
    /// In the order that they first appear.
    colours: Vec<Colour>,
    /// Each pixel's place among the colours: the low byte and, if there are over 256, the high.
    low: Plane,
    high: Option<Plane>,
}

/// A byte for each pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Plane {
    /// Of one screen.
    Lz4(Box<[u8]>),
    /// A larger picture is cropped for every frame, and would be unpacked whole each time.
    Plain(Grid<u8>),
}

impl Plane {
    fn new(bytes: Grid<u8>) -> Self {
        if bytes.size() == SCREEN {
            Self::Lz4(lz4_flex::block::compress(bytes.cells())[..].into())
        } else {
            Self::Plain(bytes)
        }
    }

    fn bytes(&self) -> Cow<'_, Grid<u8>> {
        match self {
            Self::Lz4(packed) => {
                let bytes =
                    lz4_flex::block::decompress(packed, SCREEN.area()).expect("it was packed here");
                Cow::Owned(Grid::new(SCREEN, bytes))
            }
            Self::Plain(bytes) => Cow::Borrowed(bytes),
        }
    }
}

impl PackedScreen {
    pub fn new(screen: &Screen) -> Self {
        let (mut colours, mut places) = (Interner::default(), Vec::new());
        for run in screen.cells().chunk_by(|a, b| a == b) {
            places.resize(places.len() + run.len(), colours.intern(run[0]) as u16);
        }
        let places = Grid::new(screen.size(), places);
        Self {
            low: Plane::new(places.map(|&place| place as u8)),
            high: (colours.len() > 256).then(|| Plane::new(places.map(|place| (place >> 8) as u8))),
            colours: colours.to_vec(),
        }
    }

    pub fn unpack(&self) -> Screen {
        self.coloured(&self.low.bytes(), self.high.as_ref().map(Plane::bytes).as_deref())
    }

    /// As much as the screen shows, from a top-left corner.
    pub fn crop(&self, x: usize, y: usize) -> Screen {
        let crop = |places: &Plane| places.bytes().crop(x, y, SCREEN);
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

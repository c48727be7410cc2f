//! The colours from which palettes are made.

use super::Point;
use crate::colours::Looks;
use crate::{Code, ColourFormat};

pub struct Gamut {
    format: ColourFormat,
    /// Empty if any of the format's mixtures of red, green and blue will do.
    codes: Vec<Code>,
    points: Vec<Point>,
}

impl Gamut {
    /// All that the machine has.
    pub fn whole(looks: &Looks) -> Self {
        Self::of(looks.format.listed(), looks)
    }

    pub fn of(codes: impl IntoIterator<Item = Code>, looks: &Looks) -> Self {
        let codes: Vec<_> = codes.into_iter().collect();
        let points = codes.iter().map(|&code| looks.of(code).into()).collect();
        Self { format: looks.format, codes, points }
    }

    /// The nearest colour that is not transparent, and how it looks.
    pub fn nearest(&self, point: Point) -> (Code, Point) {
        if self.codes.is_empty() {
            let code = self.format.nearest(point.colour());
            return (code, self.format.decode(code).into());
        }
        let (_, at) = point.nearest(&self.points);
        (self.codes[at], self.points[at])
    }
}

//! Draws a picture with its faults marked.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

use super::{Misfit, Place};

const FAULT: Rgba = Rgba::hex(0xFF0040);
const SIMILAR: Rgba = Rgba::hex(0x00C0FF);
const PIXEL: Rgba = Rgba::hex(0xFFFF00);
/// Pictures are enlarged up to four times, while they stay under this many pixels.
const MAX_PIXELS: usize = 1 << 22;
/// Five rows of three bits each, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

struct Canvas {
    pixels: Grid<Rgba>,
    scale: usize,
}

impl Misfit {
    /// Picture `number`, dimmed but for the places at fault, which are outlined and numbered as in the message.
    pub fn marked(&self, number: usize, picture: &Picture) -> Option<Picture> {
        let faults = (1..).zip(&self.places).map(|(label, place)| (label, place, FAULT));
        let similar = (1..)
            .zip(&self.places)
            .filter_map(|(label, place)| Some((label, place.like.as_deref()?, SIMILAR)));
        let places: Vec<_> =
            similar.chain(faults).filter(|(_, place, _)| place.picture == number).collect();
        if places.is_empty() {
            return None;
        }
        let mut canvas = Canvas::new(picture, places.iter().map(|&(_, place, _)| place));
        for &(_, place, colour) in &places {
            canvas.outline(place.corner, place.size, 0, colour);
        }
        for &(label, place, colour) in &places {
            if !self.places[label - 1].note.is_empty() {
                canvas.label(place.corner, label, colour);
                canvas.outline(place.pixel, Size::new(1, 1), 1, PIXEL);
            }
        }
        Some(Picture::Direct(canvas.pixels))
    }
}

impl Canvas {
    fn new<'a>(picture: &Picture, places: impl Iterator<Item = &'a Place>) -> Self {
        let size = picture.size();
        let mut highlighted = Grid::filled(size, false);
        for place in places {
            let pixels =
                place.size.positions().map(|(x, y)| (place.corner.0 + x, place.corner.1 + y));
            pixels
                .filter(|&(x, y)| x < size.width && y < size.height)
                .for_each(|at| highlighted[at] = true);
        }
        let scale = (MAX_PIXELS / size.area()).isqrt().clamp(1, 4);
        let pixels = Grid::from_fn(Size::new(size.width * scale, size.height * scale), |x, y| {
            let (x, y) = (x / scale, y / scale);
            let colour = picture.colour(x, y).over(Rgba::hex(0x808080));
            if highlighted[(x, y)] { colour } else { Rgba::new(32, 32, 32, 150).over(colour) }
        });
        Self { pixels, scale }
    }

    fn plot(&mut self, x: usize, y: usize, colour: Rgba) {
        if self.pixels.get(x, y).is_some() {
            self.pixels[(x, y)] = colour;
        }
    }

    /// A frame `margin` outside a rectangle of the picture.
    fn outline(&mut self, (x, y): (usize, usize), size: Size, margin: usize, colour: Rgba) {
        let (left, top) =
            ((x * self.scale).saturating_sub(margin), (y * self.scale).saturating_sub(margin));
        let right = (x + size.width) * self.scale + margin - 1;
        let bottom = (y + size.height) * self.scale + margin - 1;
        let across = (left..=right).flat_map(|x| [(x, top), (x, bottom)]);
        let down = (top..=bottom).flat_map(|y| [(left, y), (right, y)]);
        across.chain(down).for_each(|(x, y)| self.plot(x, y, colour));
    }

    /// A number on a tab above a corner.
    fn label(&mut self, (x, y): (usize, usize), number: usize, colour: Rgba) {
        let zoom = self.scale.min(2);
        let digits: Vec<_> =
            number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect();
        let (left, top) = (x * self.scale, (y * self.scale).saturating_sub(7 * zoom));
        for (x, y) in Size::new((4 * digits.len() + 1) * zoom, 7 * zoom).positions() {
            let (column, row) = (x / zoom, y / zoom);
            let is_set = column % 4 != 0
                && (1..6).contains(&row)
                && digits[column / 4] >> (3 * (5 - row) + 3 - column % 4) & 1 != 0;
            self.plot(left + x, top + y, if is_set { Rgba::WHITE } else { colour });
        }
    }
}

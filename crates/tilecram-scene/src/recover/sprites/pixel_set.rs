//! Sets of pixels on the screen.

use crate::screen::{HEIGHT, Screen, UNSEEN, WIDTH, line};

/// A pixel, or the top-left corner of a sprite, which may be off screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    /// The place of a sprite's pixel, counted in rows of eight.
    pub fn plus(self, pixel: usize) -> Self {
        Self { x: self.x + pixel as i32 % 8, y: self.y + pixel as i32 / 8 }
    }

    /// The corner of the sprite that has `pixel` here.
    pub fn minus(self, pixel: usize) -> Self {
        Self { x: self.x - pixel as i32 % 8, y: self.y - pixel as i32 / 8 }
    }

    pub fn on(self, screen: &Screen) -> Option<u16> {
        let is_inside = (self.x as usize) < WIDTH && (self.y as usize) < HEIGHT;
        is_inside.then(|| screen.cells()[self.y as usize * WIDTH + self.x as usize])
    }

    /// The eight pixels from here, with those off screen [`UNSEEN`].
    pub fn row_on(self, screen: &Screen) -> [u16; 8] {
        let line = ((self.y as usize) < HEIGHT).then(|| line(screen, self.y as usize));
        let whole = line.and_then(|line| line.get(self.x as usize..)?.first_chunk().copied());
        whole.unwrap_or_else(|| {
            std::array::from_fn(|pixel| self.plus(pixel).on(screen).unwrap_or(UNSEEN))
        })
    }
}

/// One bit for each pixel of a sprite, counted in rows of eight.
pub type Mask = u128;

pub fn pixels(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let pixel = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(pixel)
    })
}

/// Room for sprites that hang off any edge.
const MARGIN: usize = 32;

#[derive(Clone)]
pub struct PixelSet([[u8; (WIDTH + 2 * MARGIN) / 8]; HEIGHT + 2 * MARGIN]);

impl PixelSet {
    pub fn of(points: &[Point]) -> Self {
        let mut set = Self([[0; _]; _]);
        for &point in points {
            let (row, byte, bit) = place(point);
            set.0[row][byte] |= 1 << bit;
        }
        set
    }

    pub fn has(&self, point: Point) -> bool {
        self.under(point, 1) & 1 == 1
    }

    /// The pixels under a sprite.
    pub fn under(&self, corner: Point, height: usize) -> Mask {
        let (top, byte, bit) = place(corner);
        let mut mask = [0; 16];
        for (bits, row) in mask.iter_mut().zip(&self.0[top..top + height]) {
            *bits = (u16::from_le_bytes([row[byte], row[byte + 1]]) >> bit) as u8;
        }
        Mask::from_le_bytes(mask)
    }

    pub fn clear(&mut self, corner: Point, mask: Mask) {
        let (top, byte, bit) = place(corner);
        for (bits, row) in mask.to_le_bytes().into_iter().zip(&mut self.0[top..]) {
            let [left, right] = (!(u16::from(bits) << bit)).to_le_bytes();
            row[byte] &= left;
            row[byte + 1] &= right;
        }
    }
}

fn place(point: Point) -> (usize, usize, usize) {
    let (x, y) = ((point.x + MARGIN as i32) as usize, (point.y + MARGIN as i32) as usize);
    (y, x / 8, x % 8)
}

/// Where two pictures differ, in rows.
pub fn differences(a: &Screen, b: &Screen) -> Vec<Point> {
    let different = a.cells().iter().zip(b.cells()).enumerate().filter(|(_, (a, b))| a != b);
    different.map(|(at, _)| Point { x: (at % WIDTH) as i32, y: (at / WIDTH) as i32 }).collect()
}

/// Groups points that lie within a few pixels of each other, the largest group first. Each keeps its order.
pub fn blobs(points: &[Point]) -> Vec<Vec<Point>> {
    const SIDE: usize = 3;
    const ACROSS: usize = WIDTH / SIDE + 3;
    const UNLABELLED: usize = usize::MAX;
    let square =
        |point: &Point| (point.y as usize / SIDE + 1) * ACROSS + point.x as usize / SIDE + 1;
    let mut labels = vec![None; ACROSS * (HEIGHT / SIDE + 3)];
    points.iter().for_each(|point| labels[square(point)] = Some(UNLABELLED));
    let mut blobs: Vec<Vec<Point>> = Vec::new();
    for point in points {
        let mut frontier = vec![square(point)];
        while let Some(at) = frontier.pop() {
            if labels[at] == Some(UNLABELLED) {
                labels[at] = Some(blobs.len());
                frontier.extend(
                    [at - ACROSS, at, at + ACROSS].into_iter().flat_map(|row| row - 1..=row + 1),
                );
            }
        }
        match labels[square(point)].and_then(|label| blobs.get_mut(label)) {
            Some(blob) => blob.push(*point),
            None => blobs.push(vec![*point]),
        }
    }
    blobs.sort_by_key(|blob| std::cmp::Reverse(blob.len()));
    blobs
}

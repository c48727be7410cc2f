//! The contact sheet: a small view of each find, under its rank and offset.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

const VIEW: Size = Size::new(192, 160);
const LABEL_HEIGHT: usize = 16;
const GAP: usize = 8;
const COLUMNS: usize = 6;
const PAPER: Rgba = Rgba::hex(0x28_3448);
const RANK: Rgba = Rgba::hex(0xFF_D060);

/// Hexadecimal digits of 3x5 pixels, a row to each octal digit.
const DIGITS: [u16; 16] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644,
];
const LETTER_X: u16 = 0o00525;

/// The picture magnified or reduced by a whole factor, to fit its place.
pub fn thumbnail(picture: &Picture) -> Grid<Rgba> {
    let Size { width, height } = picture.size();
    let reduced = width.div_ceil(VIEW.width).max(height.div_ceil(VIEW.height));
    let magnified = (VIEW.width / width).min(VIEW.height / height).max(1);
    let side = |pixels: usize| (pixels * magnified).div_ceil(reduced);
    Grid::from_fn(Size::new(side(width), side(height)), |x, y| {
        picture.colour(x * reduced / magnified, y * reduced / magnified).over(PAPER)
    })
}

/// Each thumbnail comes with its offset.
pub fn draw(thumbnails: &[(usize, Grid<Rgba>)]) -> Picture {
    let cell = Size::new(VIEW.width + GAP, LABEL_HEIGHT + VIEW.height + GAP);
    let (columns, rows) = (thumbnails.len().min(COLUMNS), thumbnails.len().div_ceil(COLUMNS));
    let mut sheet =
        Grid::filled(Size::new(GAP + columns * cell.width, GAP + rows * cell.height), PAPER);
    for (index, (at, thumbnail)) in thumbnails.iter().enumerate() {
        let (left, top) = (GAP + index % COLUMNS * cell.width, GAP + index / COLUMNS * cell.height);
        let after_rank = write(&mut sheet, left, top, &(index + 1).to_string(), RANK);
        write(&mut sheet, after_rank + GAP, top, &format!("0x{at:X}"), Rgba::WHITE);
        for (x, y) in thumbnail.size().positions() {
            sheet[(left + x, top + LABEL_HEIGHT + y)] = thumbnail[(x, y)];
        }
    }
    Picture::Direct(sheet)
}

/// Writes at twice the font's size, and gives where the text ends.
fn write(sheet: &mut Grid<Rgba>, mut left: usize, top: usize, text: &str, ink: Rgba) -> usize {
    for character in text.chars() {
        let shape = character.to_digit(16).map_or(LETTER_X, |digit| DIGITS[digit as usize]);
        for (x, y) in Size::new(6, 10).positions() {
            if shape >> (14 - y / 2 * 3 - x / 2) & 1 == 1 {
                sheet[(left + x, top + y)] = ink;
            }
        }
        left += 8;
    }
    left
}

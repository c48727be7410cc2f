//! Ranks and offsets, written on the pictures that show what a binary holds.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

pub const PAPER: Rgba = Rgba::hex(0x28_3448);
/// From one character to the next.
pub const ADVANCE: usize = 8;

/// Hexadecimal digits of 3x5 pixels, a row to each octal digit.
const DIGITS: [u16; 16] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644,
];
const LETTER_X: u16 = 0o00525;

/// Writes at twice the font's size, and gives where the text ends.
pub fn write(sheet: &mut Grid<Rgba>, mut left: usize, top: usize, text: &str, ink: Rgba) -> usize {
    for character in text.chars() {
        let shape = character.to_digit(16).map_or(LETTER_X, |digit| DIGITS[digit as usize]);
        for (x, y) in Size::new(6, 10).positions() {
            if shape >> (14 - y / 2 * 3 - x / 2) & 1 == 1 {
                sheet[(left + x, top + y)] = ink;
            }
        }
        left += ADVANCE;
    }
    left
}

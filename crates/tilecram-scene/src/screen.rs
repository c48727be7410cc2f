//! Pixels as the Game Boy shows them.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

pub const WIDTH: usize = 160;
pub const HEIGHT: usize = 144;
pub const SCREEN: Size = Size::new(WIDTH, HEIGHT);

/// `0bbbbbgggggrrrrr`.
pub type Colour = u16;

/// Stands for a pixel that is off screen, covered or transparent, and for a spare palette entry.
pub const UNSEEN: Colour = 0x8000;

/// The four shades of the original Game Boy, by their number in BGP.
pub const SHADES: [Colour; 4] = [0x7FFF, 0x56B5, 0x294A, 0];

pub type Screen = Grid<Colour>;

/// The pixels of one cell, in rows.
pub type Block = [Colour; 64];

/// A picture of the screen's size, in the Game Boy Color's 15 bits. What is clear shows the LCD's white.
pub fn screen(picture: &Grid<Rgba>) -> Screen {
    picture.map(|&pixel| colour(if pixel.a == u8::MAX { pixel } else { pixel.over(Rgba::WHITE) }))
}

fn colour(pixel: Rgba) -> Colour {
    let [r, g, b] = pixel.rgb().map(|channel| u16::from(channel >> 3));
    r | g << 5 | b << 10
}

pub fn rgba(colour: Colour) -> Rgba {
    let [r, g, b] = channels(colour).map(|channel| (channel << 3 | channel >> 2) as u8);
    if colour == UNSEEN { Rgba::CLEAR } else { Rgba::opaque(r, g, b) }
}

fn channels(colour: Colour) -> [u32; 3] {
    [0, 5, 10].map(|shift| u32::from(colour >> shift & 31))
}

/// From 0 to 310.
pub fn brightness(colour: Colour) -> u32 {
    let [r, g, b] = channels(colour);
    3 * r + 6 * g + b
}

pub fn distance(a: Colour, b: Colour) -> u32 {
    let (a, b) = (channels(a), channels(b));
    (0..3).map(|channel| [3, 6, 1][channel] * a[channel].abs_diff(b[channel]).pow(2)).sum()
}

pub fn line(screen: &Screen, y: usize) -> &[Colour] {
    &screen.cells()[y * WIDTH..][..WIDTH]
}

/// The first pixel, in rows, that `is_wanted` picks by its number and colour.
pub fn first_pixel(
    screen: &Screen,
    is_wanted: impl Fn(usize, Colour) -> bool,
) -> Option<(usize, usize)> {
    let at = screen.cells().iter().enumerate().position(|(at, &colour)| is_wanted(at, colour))?;
    Some((at % WIDTH, at / WIDTH))
}

/// Each colour among a few pixels with its count, the commonest first. [`UNSEEN`] is not counted.
pub fn census(pixels: impl IntoIterator<Item = Colour>) -> Vec<(Colour, usize)> {
    let mut counts: Vec<(Colour, usize)> = Vec::new();
    for pixel in pixels.into_iter().filter(|&pixel| pixel != UNSEEN) {
        match counts.iter_mut().find(|(colour, _)| *colour == pixel) {
            Some((_, count)) => *count += 1,
            None => counts.push((pixel, 1)),
        }
    }
    counts.sort_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    counts
}

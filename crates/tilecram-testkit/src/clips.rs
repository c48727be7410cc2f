//! Animations for the Game Boy, drawn by formula, so that they can be of any length.

use tilecram_assets::picture::Rgba;
use tilecram_assets::{Grid, Size};

pub type Art = Grid<Rgba>;
pub type Palette = [u32; 4];

pub const SCREEN: Size = Size::new(160, 144);
pub const GREYS: Palette = [0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000];
pub const SKY: Palette = [0xE0F0F8, 0x88C0F0, 0x4070C0, 0x182860];
pub const FIELD: Palette = [0xE8F8B0, 0x80C848, 0x387828, 0x103010];
pub const BRICK: Palette = [0xF8E0C0, 0xE09050, 0xA04020, 0x401008];
pub const BIRD: Palette = [0xF8F800, 0xF800F8, 0x780078, 0x780078];

pub fn hash(values: [usize; 3]) -> usize {
    let mix = |hash: u64, value: usize| {
        let hash = (hash ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        hash ^ hash >> 29
    };
    (values.into_iter().fold(1, |hash, value| mix(mix(hash, value), 0)) >> 32) as usize
}

/// A pixel of an endless plane whose cells are picked from `kinds` tiles of noise. Each `seed` has its own tiles.
pub fn texture(seed: usize, kinds: usize, palette: Palette, (x, y): (usize, usize)) -> Rgba {
    let tile = hash([seed, x / 8, y / 8]) % kinds;
    Rgba::hex(palette[hash([seed, tile, y % 8 * 8 + x % 8]) % 4])
}

/// A picture in which every cell is different.
pub fn noise(seed: usize, size: Size, palette: Palette) -> Art {
    Grid::from_fn(size, |x, y| texture(seed, usize::MAX, palette, (x, y)))
}

/// Draws a 16x16 figure in the first three colours of `palette`, with its centre at `(x, y)`.
pub fn stamp(art: &mut Art, pose: usize, palette: Palette, (x, y): (usize, usize)) {
    for (across, down) in Size::new(16, 16).positions() {
        let is_inside = across.abs_diff(8).pow(2) + down.abs_diff(8).pow(2) < 60;
        let at = ((x + across).wrapping_sub(8), (y + down).wrapping_sub(8));
        if is_inside && art.get(at.0, at.1).is_some() {
            art[at] = Rgba::hex(palette[hash([pose, across, down]) % 3]);
        }
    }
}

/// A frame of a game that never repeats: a slow sky, a fast field with new tiles all the way, a status bar with
/// a counter, and three birds. `palettes` are for those four.
pub fn side_scroller(frame: usize, [sky, field, bar, bird]: [Palette; 4]) -> Art {
    let mut art = Grid::from_fn(SCREEN, |x, y| match y {
        ..48 => texture(1, 20, sky, (x + frame / 4, y)),
        48..128 => texture(10 + (x + 2 * frame) / 256, 40, field, (x + 2 * frame, y)),
        _ if x < 8 => texture(3, 10, bar, (x + frame / 30 * 8, y)),
        _ => texture(4, 12, bar, (x, y)),
    });
    for number in 0..3 {
        let x = (frame * (number + 1) + 50 * number) % 200;
        let y = 16 + 36 * number + (frame / 2 % 32).abs_diff(16);
        stamp(&mut art, frame / 8 % 3, bird, (x, y));
    }
    art
}

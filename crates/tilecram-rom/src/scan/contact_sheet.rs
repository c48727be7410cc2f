//! The contact sheet: a small view of each find, under its rank and offset.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};

use crate::label::{self, PAPER};

const VIEW: Size = Size::new(256, 256);
const LABEL_HEIGHT: usize = 16;
const GAP: usize = 8;
const COLUMNS: usize = 6;
const RANK: Rgba = Rgba::hex(0xFF_D060);

/// The parts of a find, to fit one place. Tiles would not survive being reduced, so they go in more rows or longer ones.
pub fn thumbnail(parts: &[Picture], is_tiles: bool) -> Grid<Rgba> {
    match parts {
        [whole]
            if !is_tiles
                || whole.size().height <= VIEW.height && whole.size().width <= VIEW.width =>
        {
            scaled(whole.size(), |x, y| whole.colour(x, y))
        }
        _ => {
            let corners = parts.iter().flat_map(|part| {
                let Size { width, height } = part.size();
                Size::new(width / 8, height / 8).positions().map(move |(x, y)| (part, 8 * x, 8 * y))
            });
            let tiles = Vec::from_iter(corners);
            // Sheets are mostly drawn 16 tiles wide, so long ones are cut into strips of that width.
            let strips = (tiles.len().div_ceil(512)).isqrt().max(tiles.len().div_ceil(512).min(2));
            let rows = tiles.len().div_ceil(16 * strips);
            scaled(Size::new(128 * strips, 8 * rows), |x, y| {
                let tile = tiles.get((x / 128 * rows + y / 8) * 16 + x % 128 / 8);
                tile.map_or(PAPER, |(part, left, top)| part.colour(left + x % 8, top + y % 8))
            })
        }
    }
}

/// Magnified or reduced by a whole factor.
fn scaled(Size { width, height }: Size, colour: impl Fn(usize, usize) -> Rgba) -> Grid<Rgba> {
    let reduced = width.div_ceil(VIEW.width).max(height.div_ceil(VIEW.height));
    let magnified = (VIEW.width / width).min(VIEW.height / height).clamp(1, 4);
    let side = |pixels: usize| (pixels * magnified).div_ceil(reduced);
    Grid::from_fn(Size::new(side(width), side(height)), |x, y| {
        colour(x * reduced / magnified, y * reduced / magnified).over(PAPER)
    })
}

/// Each thumbnail comes with its offset. Each row is as tall as its tallest.
pub fn draw(thumbnails: &[(usize, Grid<Rgba>)]) -> Picture {
    let height = |row: &[(usize, Grid<Rgba>)]| {
        LABEL_HEIGHT + row.iter().map(|(_, thumbnail)| thumbnail.height()).max().unwrap_or(0) + GAP
    };
    let width = GAP + thumbnails.len().min(COLUMNS) * (VIEW.width + GAP);
    let size = Size::new(width, GAP + thumbnails.chunks(COLUMNS).map(height).sum::<usize>());
    let (mut sheet, mut top, mut ranks) = (Grid::filled(size, PAPER), GAP, 1..);
    for row in thumbnails.chunks(COLUMNS) {
        for (((at, thumbnail), left), rank) in
            row.iter().zip((GAP..).step_by(VIEW.width + GAP)).zip(&mut ranks)
        {
            let after_rank = label::write(&mut sheet, left, top, &rank.to_string(), RANK);
            label::write(&mut sheet, after_rank + GAP, top, &format!("0x{at:X}"), Rgba::WHITE);
            for (x, y) in thumbnail.size().positions() {
                sheet[(left + x, top + LABEL_HEIGHT + y)] = thumbnail[(x, y)];
            }
        }
        top += height(row);
    }
    Picture::Direct(sheet)
}

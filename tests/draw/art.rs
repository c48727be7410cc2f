//! Made-up art that keeps to a machine's limits, and maps of it.

use tilecram::Target;
use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_target::Chip;
use tilecram_testkit::Scratch;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
const COLUMNS: usize = 4;

/// In the machine's own colours, far enough apart to be told from each other in any emulator.
pub fn palettes(target: Target) -> Vec<Vec<Rgba>> {
    let codes: &[&[u16]] = match target.video.chip {
        Chip::Spectrum => &[&[0, 7], &[1, 6], &[2, 5]],
        Chip::Cpc => &[&[0x54, 0x4B, 0x4C, 0x55]],
        Chip::Tms9918 => &[&[1, 15], &[4, 11], &[6, 7]],
        Chip::Sms => &[&[0x00, 0x3F, 0x03, 0x0C, 0x30, 0x0F]],
        Chip::Nes => &[&[0x0F, 0x30, 0x16, 0x12], &[0x0F, 0x2A, 0x28, 0x24]],
        Chip::Gb => &[&[0, 1, 2, 3]],
        _ => &[&[0, 0x7FFF, 0x001F, 0x7C00], &[0x03E0, 0x03FF, 0x7C1F, 0x7FE0]],
    };
    codes
        .iter()
        .map(|palette| palette.iter().map(|&code| target.video.colours.decode(code)).collect())
        .collect()
}

/// A picture whose tiles each have one of so many `patterns`, and whose `areas` each have one palette.
pub fn picture(palettes: &[Vec<Rgba>], size: Size, area: Size, patterns: u64) -> Grid<Rgba> {
    let random =
        |seed: u64| fastrand::Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)).u64(..);
    Grid::from_fn(size, |x, y| {
        let palette = &palettes[(x / area.width + y / area.height) % palettes.len()];
        let pattern = (y / 8 * size.width.div_ceil(8) + x / 8) as u64 * 7 % patterns;
        palette[random(1 + 64 * pattern + (y % 8 * 8 + x % 8) as u64) as usize % palette.len()]
    })
}

/// A map in Tiled, and its tilesets.
pub struct World {
    pub cell: Size,
    pub sheets: Vec<Grid<Rgba>>,
    pub gids: Grid<u32>,
}

impl World {
    /// One tileset of `count` tiles, which is a multiple of four, and a map that has each of them.
    pub fn new(palettes: &[Vec<Rgba>], cell: Size, count: usize, size: Size) -> Self {
        let sheet = picture(
            palettes,
            Size::new(COLUMNS * cell.width, count / COLUMNS * cell.height),
            cell,
            11,
        );
        let gids = Grid::from_fn(size, |x, y| ((x * x + 5 * y + x / 3) % count) as u32 + 1);
        Self { cell, sheets: vec![sheet], gids }
    }

    /// Gives its cells each of these flips in turn.
    pub fn flipped(mut self, flips: &[u32]) -> Self {
        let cells = self.gids.cells_mut().iter_mut().enumerate();
        cells.for_each(|(place, gid)| *gid |= flips[(place + place / 7) % flips.len()]);
        self
    }

    /// As `NAME.tmx`, with `tiles0.png` and so on. Tile 1 of the first is solid.
    pub fn save(&self, scratch: &Scratch, name: &str) {
        let (Size { width, height }, mut first) = (self.cell, 1);
        let cell = format!(r#"tilewidth="{width}" tileheight="{height}""#);
        let size = format!(r#"width="{}" height="{}""#, self.gids.width(), self.gids.height());
        let mut text = format!(r#"<map version="1.8" orientation="orthogonal" {size} {cell}>"#);
        for (index, sheet) in self.sheets.iter().enumerate() {
            scratch.write(&format!("tiles{index}.png"), Picture::Direct(sheet.clone()).to_png());
            let solid = r#"<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>"#;
            let image = format!(
                r#"<image source="tiles{index}.png" width="{}" height="{}"/>"#,
                sheet.width(),
                sheet.height()
            );
            text += &format!(
                r#"<tileset firstgid="{first}" name="t{index}" {cell}>{image}{}</tileset>"#,
                if index == 0 { solid } else { "" }
            );
            first += self.count(sheet);
        }
        let gids = Vec::from_iter(self.gids.cells().iter().map(u32::to_string)).join(",");
        text += &format!(
            r#"<layer name="ground" {size}><data encoding="csv">{gids}</data></layer></map>"#
        );
        scratch.write(&format!("{name}.tmx"), text);
    }

    /// So many cells from a corner, as the editor shows them.
    pub fn view(&self, (left, top): (usize, usize), cells: Size) -> Grid<Rgba> {
        let Size { width, height } = self.cell;
        Grid::from_fn(Size::new(cells.width * width, cells.height * height), |x, y| {
            let gid = self.gids[(left + x / width, top + y / height)];
            let x = if gid & FLIP_X == 0 { x % width } else { width - 1 - x % width };
            let y = if gid & FLIP_Y == 0 { y % height } else { height - 1 - y % height };
            let (x, y) = if gid & FLIP_DIAGONAL == 0 { (x, y) } else { (y, x) };
            let Some(mut id) = (gid as u16 as usize).checked_sub(1) else { return Rgba::CLEAR };
            for sheet in &self.sheets {
                if id < self.count(sheet) {
                    return sheet[(id % COLUMNS * width + x, id / COLUMNS * height + y)];
                }
                id -= self.count(sheet);
            }
            panic!("no tileset has {gid}");
        })
    }

    fn count(&self, sheet: &Grid<Rgba>) -> usize {
        sheet.size().area() / self.cell.area()
    }
}

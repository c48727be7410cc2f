//! Converts the art of a map's cells for the machine.

use tilecram_assets::picture::{Picture, Rgba};
use tilecram_assets::{Grid, Size};
use tilecram_gfx::{Conversion, Dither, Error, Mode, Options, Source, convert};
use tilecram_target::Chip;
use tilecram_target::Target;

use crate::draw::MAX_CELL_SIDE;

/// Five rows of three pixels for each hexadecimal digit.
const DIGITS: [u16; 16] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644,
];

/// What each number in some screens looks like. One that has no picture is blank.
pub type CellArt = Vec<Option<Grid<Rgba>>>;

/// The cells, one above another, as a converted picture.
pub struct Cells {
    /// Of one cell, in tiles.
    pub size: Size,
    pub conversion: Conversion,
    pub warnings: Vec<String>,
}

/// Each byte as its number, except for one that is left blank so that shapes stand out.
pub fn numbers(blank: u16) -> CellArt {
    let pixel = |byte: u8, x: usize, y: usize| {
        let digit = DIGITS[usize::from(if x < 4 { byte >> 4 } else { byte & 15 })];
        let is_set = u16::from(byte) != blank
            && x % 4 < 3
            && y < 5
            && digit >> (14 - 3 * y - x % 4) & 1 == 1;
        if is_set { Rgba::hex(0xFFFFFF) } else { Rgba::BLACK }
    };
    (0..=255).map(|byte| Some(Grid::from_fn(Size::new(8, 8), |x, y| pixel(byte, x, y)))).collect()
}

impl Cells {
    pub fn convert(target: Target, looks: &[Option<&Grid<Rgba>>]) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let drawn = looks.iter().flatten().map(|look| look.size()).max().unwrap_or(Size::new(8, 8));
        let side = |pixels: usize| pixels.next_multiple_of(8).min(MAX_CELL_SIDE);
        let cell = Size::new(side(drawn.width), side(drawn.height));
        if cell != drawn {
            warnings.push(format!("the demo scales the {drawn} tiles to {cell}"));
        }
        let pixels = Grid::from_fn(Size::new(cell.width, cell.height * looks.len()), |x, y| {
            looks[y / cell.height].map_or(Rgba::CLEAR, |look| {
                look[(x * look.width() / cell.width, y % cell.height * look.height() / cell.height)]
            })
        });
        let sources =
            [Source { name: "the tileset".into(), picture: Picture::Direct(pixels), frame: None }];
        let mut options = options(target, cell);
        let mut exact = convert(&sources, &options);
        if target.video.chip == Chip::Cpc && exact.is_err() {
            options.depth = Some(4);
            exact = convert(&sources, &options);
        }
        let conversion = match exact {
            Err(Error::Misfit(_)) => {
                warnings.push(format!("the demo changes the tiles to fit {target}; `tilecram gfx` on their picture says why"));
                convert(&sources, &Options { lossy: Some(Dither::None), ..options })?
            }
            exact => exact?,
        };
        Ok(Self { size: Size::new(cell.width / 8, cell.height / 8), conversion, warnings })
    }
}

/// Any cell must be able to go anywhere on the display.
fn options(target: Target, cell: Size) -> Options {
    let usual = Options { pad: true, ..Options::new(target) };
    let shares_attributes = !(cell.width | cell.height).is_multiple_of(16);
    match target.video.chip {
        Chip::Spectrum => Options { mode: Some(Mode::Bitmap), ..usual },
        Chip::Cpc => Options { mode: Some(Mode::Bitmap), depth: Some(2), ..usual },
        Chip::Tms9918 | Chip::Gb => Options { max_tiles: Some(256), ..usual },
        Chip::Nes => Options { max_palettes: shares_attributes.then_some(1), ..usual },
        _ => usual,
    }
}

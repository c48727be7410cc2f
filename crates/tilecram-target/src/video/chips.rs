//! What each video chip can show: a row for each of its modes.

use serde::Serialize;
use tilecram_assets::Size;

use super::layout::{PixelLayout as L, TILE};
use super::record::Field::{FlipX, FlipY, Palette, Tile, X, Y};
use super::record::Record;
use super::{Colouring, Mode, PixelLayout};

/// Larger than any picture.
const WHOLE_PICTURE: Size = Size::new(1 << 30, 1 << 30);
const TALL: Size = Size::new(8, 16);
/// Tiles of a byte a row, which the game widens as it loads them.
const FONT: PixelLayout = L::LINEAR_1;

/// Machines with the same chip differ only in their colours, ports and screen size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Chip {
    Spectrum,
    Cpc,
    Tms9918,
    Sms,
    Nes,
    Gb,
    Gbc,
    Snes,
    Md,
    Gba,
    Ps1,
    /// That of a bare CPU, which has only bitmaps.
    None,
}

/// The fields are those of [`Format`](crate::Format).
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub mode: Mode,
    /// Of tiles and sprites the usual one is first; of the rest, the shallowest.
    pub layouts: &'static [PixelLayout],
    pub colouring: Colouring,
    pub palettes: usize,
    pub backdrop: bool,
    pub area: Size,
    pub flips: bool,
    pub tiles: usize,
    pub record: Record,
}

const fn tiles(layouts: &'static [PixelLayout]) -> Row {
    Row {
        mode: Mode::Tiles,
        layouts,
        colouring: Colouring::Palettes,
        palettes: 1,
        backdrop: false,
        area: TILE,
        flips: false,
        tiles: 256,
        record: Record::new(1, &[(Tile(0), 0, 8)]),
    }
}

const fn bitmap(layouts: &'static [PixelLayout]) -> Row {
    Row { mode: Mode::Bitmap, area: WHOLE_PICTURE, ..tiles(layouts) }
}

const fn sprites(layouts: &'static [PixelLayout], palettes: usize, record: Record) -> Row {
    Row { mode: Mode::Sprites, palettes, backdrop: true, flips: true, record, ..tiles(layouts) }
}

const fn tall(sprites: Row) -> Row {
    Row { mode: Mode::TallSprites, area: TALL, ..sprites }
}

/// Its area is that of the size chosen.
const fn large(sprites: Row) -> Row {
    Row { mode: Mode::LargeSprites, ..sprites }
}

const INDEXED_BITMAP: Row = bitmap(&[L::LINEAR_1, L::LINEAR_2, L::LINEAR_4, L::LINEAR_8]);
const ANY_BITMAP: Row = bitmap(&[L::LINEAR_1, L::LINEAR_2, L::LINEAR_4, L::LINEAR_8, L::LINEAR_15]);

#[rustfmt::skip]
impl Chip {
    fn rows(self) -> &'static [Row] {
        match self {
            Self::Spectrum => &const {
                let record = Record::new(2, &[(Tile(0), 0, 8), (Palette, 8, 7)]);
                let cells = Row { colouring: Colouring::Attributes, record, ..tiles(&[L::ZX]) };
                [
                    cells,
                    Row { mode: Mode::Bitmap, layouts: &[L::LINEAR_1], ..cells },
                    Row { mode: Mode::Screen, layouts: &[L::ZX_SCREEN], ..cells },
                    Row { mode: Mode::SoftwareSprites, layouts: &[L::LINEAR_1], ..cells },
                ]
            },
            Self::Cpc => &const {[
                tiles(&[L::CPC_1, L::CPC_2, L::CPC_4]),
                bitmap(&[L::CPC_1, L::CPC_2, L::CPC_4]),
                Row { mode: Mode::Screen, ..bitmap(&[L::CPC_SCREEN_1, L::CPC_SCREEN_2, L::CPC_SCREEN_4]) },
                Row { mode: Mode::SoftwareSprites, ..bitmap(&[L::CPC_1, L::CPC_2, L::CPC_4]) },
            ]},
            Self::Tms9918 => &const {
                let record = Record::new(4, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8), (Palette, 24, 4)]);
                let small = Row { mode: Mode::Sprites, colouring: Colouring::Layers, record, ..tiles(&[L::MSX]) };
                [Row { colouring: Colouring::Rows, ..tiles(&[L::MSX]) }, small, large(small), INDEXED_BITMAP]
            },
            Self::Sms => &const {
                let record = Record::new(2, &[(Tile(0), 0, 9), (FlipX, 9, 1), (FlipY, 10, 1), (Palette, 11, 1)]);
                let sprite = Record::new(3, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8)]);
                let small = Row { flips: false, ..sprites(&[L::SMS], 1, sprite) };
                [Row { palettes: 2, flips: true, tiles: 448, record, ..tiles(&[L::SMS, FONT]) }, small, tall(small), INDEXED_BITMAP]
            },
            Self::Nes => &const {
                let small = Record::new(4, &[(Y, 0, 8), (Tile(0), 8, 8), (Palette, 16, 2), (FlipX, 22, 1), (FlipY, 23, 1), (X, 24, 8)]);
                let large = Record::new(4, &[(Y, 0, 8), (Tile(8), 8, 1), (Tile(1), 9, 7), (Palette, 16, 2), (FlipX, 22, 1), (FlipY, 23, 1), (X, 24, 8)]);
                [
                    Row { palettes: 4, backdrop: true, area: Size::new(16, 16), ..tiles(&[L::NES, FONT]) },
                    sprites(&[L::NES], 4, small),
                    Row { tiles: 512, ..tall(sprites(&[L::NES], 4, large)) },
                    INDEXED_BITMAP,
                ]
            },
            Self::Gb => &const {
                let sprite = Record::new(4, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8), (Palette, 28, 1), (FlipX, 29, 1), (FlipY, 30, 1)]);
                let small = sprites(&[L::GB], 2, sprite);
                [tiles(&[L::GB, FONT]), small, tall(small), bitmap(&[L::LINEAR_1, L::LINEAR_2])]
            },
            Self::Gbc => &const {
                let record = Record::new(2, &[(Tile(0), 0, 8), (Palette, 8, 3), (Tile(8), 11, 1), (FlipX, 13, 1), (FlipY, 14, 1)]);
                let sprite = Record::new(4, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8), (Palette, 24, 3), (Tile(8), 27, 1), (FlipX, 29, 1), (FlipY, 30, 1)]);
                let small = Row { tiles: 512, ..sprites(&[L::GBC], 8, sprite) };
                [Row { mode: Mode::Tiles, layouts: &[L::GBC, FONT], backdrop: false, record, ..small }, small, tall(small), ANY_BITMAP]
            },
            Self::Snes => &const {
                let record = Record::new(2, &[(Tile(0), 0, 10), (Palette, 10, 3), (FlipX, 14, 1), (FlipY, 15, 1)]);
                let sprite = Record::new(4, &[(X, 0, 8), (Y, 8, 8), (Tile(0), 16, 9), (Palette, 25, 3), (FlipX, 30, 1), (FlipY, 31, 1)]);
                let small = Row { tiles: 512, ..sprites(&[L::SNES_4], 8, sprite) };
                [Row { mode: Mode::Tiles, layouts: &[L::SNES_4, L::SNES_2, L::SNES_8, FONT], tiles: 1024, record, ..small }, small, large(small), ANY_BITMAP]
            },
            Self::Md => &const {
                let record = Record::new(2, &[(Tile(0), 0, 11), (FlipX, 11, 1), (FlipY, 12, 1), (Palette, 13, 2)]).big_endian().with_priority(15);
                let sprite = Record::new(8, &[(X, 0, 16), (Tile(0), 16, 11), (FlipX, 27, 1), (FlipY, 28, 1), (Palette, 29, 2), (Y, 48, 16)]).big_endian();
                let small = Row { tiles: 2048, ..sprites(&[L::MD], 4, sprite) };
                [Row { mode: Mode::Tiles, layouts: &[L::MD, FONT], record, ..small }, small, tall(small), large(small), INDEXED_BITMAP]
            },
            Self::Gba => &const {
                let record = Record::new(2, &[(Tile(0), 0, 10), (FlipX, 10, 1), (FlipY, 11, 1), (Palette, 12, 4)]);
                let sprite = Record::new(6, &[(Y, 0, 8), (X, 16, 9), (FlipX, 28, 1), (FlipY, 29, 1), (Tile(0), 32, 10), (Palette, 44, 4)]);
                let small = Row { tiles: 1024, ..sprites(&[L::GBA_4], 16, sprite) };
                [
                    Row { mode: Mode::Tiles, layouts: &[L::GBA_4, L::GBA_8, FONT], record, ..small },
                    small,
                    tall(small),
                    large(small),
                    bitmap(&[L::LINEAR_1_LOW, L::LINEAR_2_LOW, L::LINEAR_4_LOW, L::LINEAR_8, L::LINEAR_15]),
                ]
            },
            Self::Ps1 => &const { [bitmap(&[L::PS1_4, L::PS1_8, L::PS1_15])] },
            Self::None => &[ANY_BITMAP],
        }
    }
}

impl Chip {
    pub(crate) fn row(self, mode: Mode) -> Option<&'static Row> {
        self.rows().iter().find(|row| row.mode == mode)
    }

    /// The layouts that a mode can have. Of tiles and sprites the usual one is first; of the rest, the shallowest.
    pub fn layouts(self, mode: Mode) -> &'static [PixelLayout] {
        self.row(mode).map_or(&[], |row| row.layouts)
    }
}

//! The bit fields of each machine's map entries and sprite attributes.

use crate::tiles::{Cell, Flip};
use crate::{Format, Machine, Mode};

#[derive(Clone, Copy)]
enum Field {
    /// The tile number's bits from this one up.
    Tile(u32),
    Palette,
    FlipX,
    FlipY,
    X,
    Y,
}

#[derive(Clone, Copy)]
pub struct Record {
    pub bytes: usize,
    pub big_endian: bool,
    /// Bits that are always set.
    constant: u64,
    /// Each with its lowest bit and its width.
    fields: &'static [(Field, u32, u32)],
}

/// A sprite may start this far above or left of its frame. Offsets are stored modulo 256.
const OVERHANG: i32 = 16;

impl Record {
    #[rustfmt::skip]
    pub fn of(format: &Format) -> Self {
        use Field::{FlipX, FlipY, Palette, Tile, X, Y};
        use Machine::{Gb, Gba, Gbc, Md, Msx, Nes, Sms, Snes, Zx};
        let tall = format.mode == Mode::TallSprites;
        let (bytes, fields): (_, &[_]) = match (format.machine, format.mode.is_sprites()) {
            (Gbc, false) => (2, &[(Tile(0), 0, 8), (Palette, 8, 3), (Tile(8), 11, 1), (FlipX, 13, 1), (FlipY, 14, 1)]),
            (Zx, _) => (2, &[(Tile(0), 0, 8), (Palette, 8, 7)]),
            (Sms, false) => (2, &[(Tile(0), 0, 9), (FlipX, 9, 1), (FlipY, 10, 1), (Palette, 11, 1)]),
            (Snes, false) => (2, &[(Tile(0), 0, 10), (Palette, 10, 3), (FlipX, 14, 1), (FlipY, 15, 1)]),
            (Md, false) => (2, &[(Tile(0), 0, 11), (FlipX, 11, 1), (FlipY, 12, 1), (Palette, 13, 2)]),
            (Gba, false) => (2, &[(Tile(0), 0, 10), (FlipX, 10, 1), (FlipY, 11, 1), (Palette, 12, 4)]),
            (Gb, true) => (4, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8), (Palette, 28, 1), (FlipX, 29, 1), (FlipY, 30, 1)]),
            (Gbc, true) => (4, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8), (Palette, 24, 3), (Tile(8), 27, 1), (FlipX, 29, 1), (FlipY, 30, 1)]),
            (Nes, true) if tall => (4, &[(Y, 0, 8), (Tile(8), 8, 1), (Tile(1), 9, 7), (Palette, 16, 2), (FlipX, 22, 1), (FlipY, 23, 1), (X, 24, 8)]),
            (Nes, true) => (4, &[(Y, 0, 8), (Tile(0), 8, 8), (Palette, 16, 2), (FlipX, 22, 1), (FlipY, 23, 1), (X, 24, 8)]),
            (Sms, true) => (3, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8)]),
            (Msx, true) => (4, &[(Y, 0, 8), (X, 8, 8), (Tile(0), 16, 8), (Palette, 24, 4)]),
            (Snes, true) => (4, &[(X, 0, 8), (Y, 8, 8), (Tile(0), 16, 9), (Palette, 25, 3), (FlipX, 30, 1), (FlipY, 31, 1)]),
            (Md, true) => (8, &[(X, 0, 16), (Tile(0), 16, 11), (FlipX, 27, 1), (FlipY, 28, 1), (Palette, 29, 2), (Y, 48, 16)]),
            (Gba, true) => (6, &[(Y, 0, 8), (X, 16, 9), (FlipX, 28, 1), (FlipY, 29, 1), (Tile(0), 32, 10), (Palette, 44, 4)]),
            _ => (1, &[(Tile(0), 0, 8)]),
        };
        let constant = match format.machine {
            Md if tall => 1 << 40,
            Gba if tall => 2 << 14,
            _ => 0,
        };
        Self { bytes, big_endian: format.machine == Md, constant, fields }
    }

    /// The bytes of the count before a frame's sprites: two where the records must stay aligned.
    pub fn count_bytes(self) -> usize {
        if self.bytes > 4 { 2 } else { 1 }
    }

    pub fn write(self, cell: Cell, (x, y): (i32, i32), out: &mut Vec<u8>) {
        let word = self.fields.iter().fold(self.constant, |word, &(field, shift, width)| {
            let value = match field {
                Field::Tile(lowest) => u64::from(cell.tile >> lowest),
                Field::Palette => cell.palette.into(),
                Field::FlipX => cell.flip.x.into(),
                Field::FlipY => cell.flip.y.into(),
                Field::X => x as u64,
                Field::Y => y as u64,
            };
            word | (value & ((1 << width) - 1)) << shift
        });
        self.write_number(word, self.bytes, out);
    }

    pub fn read(self, bytes: &[u8]) -> (Cell, (i32, i32)) {
        let word = self.read_number(bytes);
        let (mut cell, mut x, mut y) = (Cell { tile: 0, palette: 0, flip: Flip::NONE }, 0, 0);
        for &(field, shift, width) in self.fields {
            let value = (word >> shift & ((1 << width) - 1)) as u32;
            let offset = (value as i32 + OVERHANG) % 256 - OVERHANG;
            match field {
                Field::Tile(lowest) => cell.tile |= value << lowest,
                Field::Palette => cell.palette = value as u8,
                Field::FlipX => cell.flip.x = value != 0,
                Field::FlipY => cell.flip.y = value != 0,
                Field::X => x = offset,
                Field::Y => y = offset,
            }
        }
        (cell, (x, y))
    }

    pub fn write_number(self, number: u64, bytes: usize, out: &mut Vec<u8>) {
        if self.big_endian {
            out.extend(&number.to_be_bytes()[8 - bytes..]);
        } else {
            out.extend(&number.to_le_bytes()[..bytes]);
        }
    }

    pub fn read_number(self, bytes: &[u8]) -> u64 {
        let join = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rev().fold(0, join) }
    }
}

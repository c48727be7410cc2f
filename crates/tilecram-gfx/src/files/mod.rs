//! A conversion as the hardware's own bytes, and back.

mod description;
mod read;
mod record;
mod write;

use tilecram_assets::Size;

pub use description::{Description, IndexZero, Outline, VERSION};
pub use read::{Drawing, ReadError};
pub(crate) use write::write;

use crate::layout::LayoutError;
use crate::paint::units;
use crate::{Colouring, Format, Machine, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Tiles, or the pixels of bitmaps.
    Tiles,
    Pal,
    Map,
    /// Attributes for each cell; on the NES for each 4x4 cells; on the MSX, the colours of each tile.
    Attr,
    /// Each frame's count of sprites, then its sprites.
    Meta,
}

/// Where a part belongs to pictures or frames, theirs are back to back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    parts: [Vec<u8>; 5],
    /// Where each picture's or frame's bytes start. A part that they share has none.
    starts: [Vec<usize>; 5],
}

impl Part {
    pub fn ending(self) -> &'static str {
        ["tiles", "pal", "map", "attr", "meta"][self as usize]
    }

    /// The parts that a format has.
    pub fn of(format: &Format) -> Vec<Self> {
        let is_tiles = format.mode == Mode::Tiles;
        let attr_apart = matches!(format.machine, Machine::Gbc | Machine::Nes | Machine::Msx);
        let parts = [
            (Self::Tiles, true),
            (Self::Pal, format.colouring == Colouring::Palettes),
            (Self::Map, is_tiles),
            (Self::Attr, format.machine == Machine::Zx || is_tiles && attr_apart),
            (Self::Meta, format.mode.is_sprites()),
        ];
        parts.into_iter().filter_map(|(part, has)| has.then_some(part)).collect()
    }

    /// The bytes of this part that belong to one picture, whose size is a multiple of the format's grain.
    fn share(self, format: &Format, size: Size) -> Result<usize, LayoutError> {
        let cells = size.area() / 64;
        Ok(match (self, format.machine) {
            (Self::Tiles, _) if !format.mode.has_tiles() => format.layout.byte_length(size)?,
            (Self::Attr, Machine::Zx) => cells,
            _ if format.mode != Mode::Tiles => 0,
            (Self::Map, Machine::Gbc | Machine::Zx) | (Self::Attr, Machine::Gbc) => cells,
            (Self::Map, _) => cells * record::Record::of(format).bytes,
            (Self::Attr, Machine::Nes) => units(size, Size::new(32, 32)).area(),
            _ => 0,
        })
    }
}

impl Files {
    /// Empty if the format has no such part.
    pub fn get(&self, part: Part) -> &[u8] {
        &self.parts[part as usize]
    }

    pub fn set(&mut self, part: Part, bytes: Vec<u8>) {
        self.parts[part as usize] = bytes;
    }

    /// Each picture's or frame's bytes of a part that was just written; nothing if they share it.
    pub fn shares(&self, part: Part) -> Vec<&[u8]> {
        let (bytes, starts) = (self.get(part), &self.starts[part as usize]);
        let ends = starts.iter().copied().skip(1).chain([bytes.len()]);
        starts.iter().zip(ends).map(|(&start, end)| &bytes[start..end]).collect()
    }

    fn add_share(&mut self, part: Part, bytes: impl IntoIterator<Item = u8>) {
        self.starts[part as usize].push(self.get(part).len());
        self.parts[part as usize].extend(bytes);
    }
}

/// The byte and the shift of the two bits that give a cell its palette on the NES.
fn nes_attribute(width: usize, x: usize, y: usize) -> (usize, usize) {
    (y / 4 * width.div_ceil(4) + x / 4, (y & 2) * 2 + (x & 2))
}

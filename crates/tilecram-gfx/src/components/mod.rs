//! A conversion as the hardware's own bytes, and back.

mod description;
mod meta;
mod pictures;
mod read;
mod software;
mod write;

use tilecram_assets::Size;

pub use description::{Description, IndexZero, PictureInfo, VERSION};
pub(crate) use meta::entry;
pub use read::{Drawing, ReadError};
pub use software::FrameLayout;
pub(crate) use write::{Hints, write};

use crate::layout::LayoutError;
use crate::painted::units;
use crate::{Chip, Colouring, Format, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Component {
    /// Tiles, or the pixels of bitmaps.
    Tiles,
    Pal,
    Map,
    /// Attributes for each cell; on the NES for each 4x4 cells; on the MSX, the colours of each tile.
    Attr,
    /// Each frame's list of hardware sprites.
    Meta,
}

/// Where a component belongs to pictures or frames, theirs are back to back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Components {
    components: [Vec<u8>; 5],
    /// Where each picture's or frame's bytes start. A component that they share has none.
    starts: [Vec<usize>; 5],
}

impl Component {
    pub fn ending(self) -> &'static str {
        ["tiles", "pal", "map", "attr", "meta"][self as usize]
    }

    /// The components that a format has.
    pub fn of(format: &Format) -> Vec<Self> {
        let is_tiles = format.mode == Mode::Tiles;
        let attr_apart = matches!(format.chip, Chip::Gbc | Chip::Nes | Chip::Tms9918);
        let components = [
            (Self::Tiles, true),
            (Self::Pal, format.colouring == Colouring::Palettes),
            (Self::Map, is_tiles),
            (Self::Attr, format.chip == Chip::Spectrum || is_tiles && attr_apart),
            (Self::Meta, format.mode.is_hardware_sprites()),
        ];
        components.into_iter().filter_map(|(component, has)| has.then_some(component)).collect()
    }

    /// The bytes of this component that belong to one picture, whose size is a multiple of the format's grain.
    fn share(self, format: &Format, size: Size) -> Result<usize, LayoutError> {
        let cells = size.area() / 64;
        Ok(match (self, format.chip) {
            (Self::Tiles, _) if !format.mode.has_tiles() => format.layout.byte_length(size)?,
            (Self::Attr, Chip::Spectrum) => cells,
            _ if format.mode != Mode::Tiles => 0,
            (Self::Map, Chip::Gbc | Chip::Spectrum) | (Self::Attr, Chip::Gbc) => cells,
            (Self::Map, _) => cells * format.record.bytes,
            (Self::Attr, Chip::Nes) => units(size, Size::new(32, 32)).area(),
            _ => 0,
        })
    }
}

impl Components {
    /// Empty if the format has no such component.
    pub fn get(&self, component: Component) -> &[u8] {
        &self.components[component as usize]
    }

    pub fn set(&mut self, component: Component, bytes: Vec<u8>) {
        self.components[component as usize] = bytes;
    }

    /// Each picture's or frame's bytes of a component that was just written; nothing if they share it.
    pub fn shares(&self, component: Component) -> Vec<&[u8]> {
        let (bytes, starts) = (self.get(component), &self.starts[component as usize]);
        let ends = starts.iter().copied().skip(1).chain([bytes.len()]);
        starts.iter().zip(ends).map(|(&start, end)| &bytes[start..end]).collect()
    }

    /// Where each of those starts.
    pub fn starts(&self, component: Component) -> &[usize] {
        &self.starts[component as usize]
    }

    fn add_share(&mut self, component: Component, bytes: impl IntoIterator<Item = u8>) {
        self.starts[component as usize].push(self.get(component).len());
        self.components[component as usize].extend(bytes);
    }
}

/// Art for SGDK adds this to the indices of a tile that is drawn in front.
pub(crate) const PRIORITY_INDEX: u8 = 128;

/// The byte and the shift of the two bits that give a cell its palette on the NES.
fn nes_attribute(width: usize, x: usize, y: usize) -> (usize, usize) {
    (y / 4 * width.div_ceil(4) + x / 4, (y & 2) * 2 + (x & 2))
}

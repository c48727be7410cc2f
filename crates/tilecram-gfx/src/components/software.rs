//! The bytes of software sprites: their masks, their shifted copies, and their order.

use tilecram_assets::{Grid, Size};

use super::{Component, Components, Description, ReadError};
use crate::layout::{LayoutError, TILE};
use crate::painted::{Painted, units};
use crate::sprites::{Engine, SpriteOptions, corners};
use crate::{Colouring, Format, PixelLayout};

/// SP1 reads this many blank lines above and below a column, when it draws one between two rows of cells.
const SP1_MARGIN: usize = 8;

/// How one frame is stored.
#[derive(Clone, Copy, Debug)]
pub struct FrameLayout {
    frame: Size,
    pixels: PixelLayout,
    has_mask: bool,
    shifts: usize,
    is_in_columns: bool,
    /// Of one copy, in bytes across and lines down, without its mask.
    pub size: Size,
}

impl FrameLayout {
    pub fn new(frame: Size, format: &Format, options: &SpriteOptions) -> Self {
        let (shifts, per_byte) = (options.shifts.unwrap_or(1), 8 / format.layout.bits);
        let is_in_columns = options.engine == Some(Engine::Sp1);
        let width = (frame.width + per_byte - per_byte / shifts).div_ceil(per_byte);
        let height = if is_in_columns {
            frame.height.next_multiple_of(8) + SP1_MARGIN
        } else {
            frame.height
        };
        let size = Size::new(width, height);
        Self { frame, pixels: format.layout, has_mask: options.mask, shifts, is_in_columns, size }
    }

    /// With a mask, each byte of pixels takes two.
    fn step(&self) -> usize {
        1 + usize::from(self.has_mask)
    }

    /// Of one shifted copy.
    pub fn copy_bytes(&self) -> usize {
        self.size.area() * self.step()
    }

    pub fn bytes(&self) -> usize {
        self.copy_bytes() * self.shifts
    }

    /// From the start of one column to that of the next, if it is stored in columns.
    pub fn column_bytes(&self) -> Option<usize> {
        self.is_in_columns.then_some(self.size.height * self.step())
    }

    /// What comes before the first frame.
    pub fn lead_bytes(&self) -> usize {
        usize::from(self.is_in_columns) * SP1_MARGIN * self.step()
    }

    /// Of one copy, in pixels.
    fn padded(&self) -> Size {
        Size::new(self.size.width * 8 / self.pixels.bits, self.size.height)
    }

    /// How far right a copy is.
    fn shift(&self, copy: usize) -> usize {
        copy * 8 / self.pixels.bits / self.shifts
    }

    /// Where in a copy each byte of pixels is, with those taken in rows.
    fn places(&self) -> impl Iterator<Item = usize> {
        let Size { width, height } = self.size;
        let place = move |(x, y)| if self.is_in_columns { x * height + y } else { y * width + x };
        self.size.positions().map(move |at| (place(at) + 1) * self.step() - 1)
    }

    fn write(&self, pixels: &Grid<u16>, mask: &Grid<bool>) -> Result<Vec<u8>, LayoutError> {
        let (mut bytes, ones) = (vec![0; self.bytes()], (1 << self.pixels.bits) - 1);
        for (copy, bytes) in bytes.chunks_mut(self.copy_bytes()).enumerate() {
            let shifted = Grid::from_fn(self.padded(), |x, y| {
                let x = x.checked_sub(self.shift(copy))?;
                pixels.get(x, y).copied().filter(|_| !mask[(x, y)])
            });
            let shown = self.pixels.encode(&shifted.map(|index| index.unwrap_or(0)))?;
            let masks = self.pixels.encode(&shifted.map(|index| index.map_or(ones, |_| 0u16)))?;
            for ((at, shown), mask) in self.places().zip(shown).zip(masks) {
                bytes[at] = shown;
                if self.has_mask {
                    bytes[at - 1] = mask;
                }
            }
        }
        Ok(bytes)
    }

    /// A frame's indices, and the pixels that its mask leaves alone. Every copy must agree.
    pub(super) fn read(&self, bytes: &[u8]) -> Result<(Grid<u16>, Grid<bool>), ReadError> {
        let read = |(copy, bytes): (usize, &[u8])| {
            let plane = |before: usize| {
                let bytes = Vec::from_iter(self.places().map(|at| bytes[at - before]));
                Ok::<_, LayoutError>(self.pixels.decode(&bytes, self.padded())?.crop(
                    self.shift(copy),
                    0,
                    self.frame,
                ))
            };
            Ok((plane(0)?, plane(self.step() - 1)?.map(|&bits| self.has_mask && bits != 0)))
        };
        let copies = bytes.chunks(self.copy_bytes()).enumerate().map(read);
        let mut copies = copies.collect::<Result<Vec<_>, LayoutError>>()?;
        copies.dedup();
        copies.pop().filter(|_| copies.is_empty()).ok_or(ReadError::Shifts)
    }
}

/// Each pixel of the `sheets` has its own palette.
pub fn write(
    sheets: &[Painted],
    masks: &[Grid<bool>],
    format: &Format,
    description: &Description,
    components: &mut Components,
) -> Result<(), LayoutError> {
    for ((sheet, mask), info) in sheets.iter().zip(masks).zip(&description.pictures) {
        let frame = info.frame.unwrap_or(info.size);
        let layout = FrameLayout::new(frame, format, &description.sprites);
        if components.get(Component::Tiles).is_empty() {
            let blank = if layout.has_mask { &[0xFF, 0][..] } else { &[0] };
            components.set(Component::Tiles, blank.repeat(layout.lead_bytes() / blank.len()));
        }
        for (left, top) in corners(info.size, frame) {
            let bytes =
                layout.write(&sheet.pixels.crop(left, top, frame), &mask.crop(left, top, frame))?;
            components.add_share(Component::Tiles, bytes);
            if format.colouring == Colouring::Attributes {
                let cells = units(frame, TILE).positions();
                components.add_share(
                    Component::Attr,
                    cells.map(|(x, y)| sheet.palette_at(left + 8 * x, top + 8 * y)),
                );
            }
        }
    }
    Ok(())
}

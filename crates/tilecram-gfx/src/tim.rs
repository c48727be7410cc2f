//! The PlayStation's TIM picture files.
//!
//! The id 0x10 and a word of flags (bits 0-2 depth, bit 3 palette) are followed by a block for the palette, if
//! there is one, and a block for the pixels. A block is its length in bytes, then x, y, width and height in the
//! halfwords of video RAM, then those halfwords.

use std::ops::Range;

use tilecram_assets::Size;

use crate::PixelLayout;

/// In halfwords.
pub const VIDEO_RAM: Size = Size::new(1024, 512);
const ID: u32 = 0x10;
const HAS_PALETTE: u32 = 8;
const BLOCK_HEADER: usize = 12;
const DEPTHS: [PixelLayout; 3] = [PixelLayout::PS1_4, PixelLayout::PS1_8, PixelLayout::PS1_15];

/// A rectangle of video RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    pub x: u16,
    pub y: u16,
    /// In halfwords. A palette block has one palette in each row.
    pub size: Size,
    pub data: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tim<'a> {
    /// One of the three `ps1` layouts.
    pub layout: PixelLayout,
    pub palettes: Option<Block<'a>>,
    pub pixels: Block<'a>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimError {
    #[error("it does not start as a TIM picture does")]
    NotTim,
    #[error("only TIM pictures of 4, 8 and 15 bits can be read")]
    Depth,
    #[error("the TIM block at byte {0} is cut short")]
    CutShort(usize),
    #[error("the TIM block at byte {0} has a length or a size that cannot be right")]
    BadBlock(usize),
}

impl<'a> Tim<'a> {
    /// Reads the picture at the start of `bytes`, without allocating.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, TimError> {
        let flags = match (word(bytes, 0), word(bytes, 4)) {
            (Some(ID), Some(flags @ 0..16)) => flags,
            _ => return Err(TimError::NotTim),
        };
        let layout = *DEPTHS.get(flags as usize & 7).ok_or(TimError::Depth)?;
        let palettes = (flags & HAS_PALETTE != 0).then(|| Block::parse(bytes, 8)).transpose()?;
        let pixels = Block::parse(bytes, 8 + palettes.map_or(0, |block| block.length()))?;
        Ok(Self { layout, palettes, pixels })
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        Size::new(self.pixels.size.width * 16 / self.layout.bits, self.pixels.size.height)
    }

    /// Where the colours are in the file.
    pub fn palette_range(&self) -> Option<Range<usize>> {
        self.palettes.map(|block| 8 + BLOCK_HEADER..8 + block.length())
    }

    /// Where the pixels are in the file, which ends with them.
    pub fn pixel_range(&self) -> Range<usize> {
        let start = self.palette_range().map_or(8, |range| range.end);
        start + BLOCK_HEADER..start + self.pixels.length()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let depth = DEPTHS.iter().take_while(|depth| depth.bits < self.layout.bits).count() as u32;
        let flags = depth | self.palettes.map_or(0, |_| HAS_PALETTE);
        let mut bytes = [ID.to_le_bytes(), flags.to_le_bytes()].concat();
        for block in self.palettes.iter().chain([&self.pixels]) {
            let place = [block.x, block.y, block.size.width as u16, block.size.height as u16];
            bytes.extend((block.length() as u32).to_le_bytes());
            bytes.extend(place.map(u16::to_le_bytes).as_flattened());
            bytes.extend(block.data);
        }
        bytes
    }
}

impl<'a> Block<'a> {
    fn parse(bytes: &'a [u8], at: usize) -> Result<Self, TimError> {
        let word = |offset| word(bytes, at + offset).ok_or(TimError::CutShort(at));
        let (length, place, extent) = (word(0)? as usize, word(4)?, word(8)? as usize);
        let size = Size::new(extent & 0xFFFF, extent >> 16);
        let fits =
            size.area() > 0 && size.width <= VIDEO_RAM.width && size.height <= VIDEO_RAM.height;
        // Some tools round the length up to a word, or leave the header out of it.
        if !fits || !(2 * size.area()..=2 * size.area() + BLOCK_HEADER + 2).contains(&length) {
            return Err(TimError::BadBlock(at));
        }
        let data =
            bytes[at + BLOCK_HEADER..].get(..2 * size.area()).ok_or(TimError::CutShort(at))?;
        Ok(Self { x: place as u16, y: (place >> 16) as u16, size, data })
    }

    fn length(&self) -> usize {
        BLOCK_HEADER + self.data.len()
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

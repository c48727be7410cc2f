//! The PlayStation's TIM picture files.
//!
//! The id 0x10 and a word of flags (bits 0-2 depth, bit 3 palette) are followed by a block for the palette, if
//! there is one, and a block for the pixels. A block is its length in bytes, then x, y, width and height in the
//! halfwords of video RAM, then those halfwords. Some converters write a wrong length, or leave junk in the other flags.
//! Games do not mind, so neither does the reader.

use std::ops::Range;

use tilecram_assets::Size;

use crate::PixelLayout;

/// In halfwords.
pub const VIDEO_RAM: Size = Size::new(1024, 512);
const ID: u32 = 0x10;
const HAS_PALETTE: u32 = 8;
const BLOCK_HEADER: usize = 12;
/// In halfwords. With junk in the flags, a smaller picture is more likely a table of small numbers.
const SMALLEST_CARELESS: usize = 32;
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

/// What a file's headers say. Its pixels need not follow them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// Nothing for 24 bits.
    pub layout: Option<PixelLayout>,
    /// In pixels.
    pub size: Size,
    /// Where the colours are in the file.
    pub palette: Option<Range<usize>>,
    /// Where the pixels are in the file, which ends with them.
    pub pixels: Range<usize>,
    /// If not, there is little to tell it from other data.
    pub has_right_lengths: bool,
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

impl Outline {
    pub fn parse(bytes: &[u8]) -> Result<Self, TimError> {
        let (layout, palette, pixels) = headers(bytes)?;
        let Size { width, height } = pixels.size;
        let size = Size::new(width * 16 / layout.map_or(24, |layout| layout.bits), height);
        if size.width == 0 {
            return Err(TimError::BadBlock(pixels.at));
        }
        let has_right_lengths = palette.iter().chain([&pixels]).all(|block| block.has_right_length);
        Ok(Self {
            layout,
            size,
            palette: palette.map(Header::data),
            pixels: pixels.data(),
            has_right_lengths,
        })
    }
}

/// The layout, and the headers of any palette and of the pixels.
fn headers(bytes: &[u8]) -> Result<(Option<PixelLayout>, Option<Header>, Header), TimError> {
    let flags = word(bytes, 4)
        .filter(|flags| word(bytes, 0) == Some(ID) && flags & 4 == 0)
        .ok_or(TimError::NotTim)?;
    let palette = (flags & HAS_PALETTE != 0).then(|| Header::parse(bytes, 8)).transpose()?;
    let pixels = Header::parse(bytes, palette.map_or(8, |header| header.data().end))?;
    if flags > 15 && pixels.size.area() < SMALLEST_CARELESS {
        return Err(TimError::NotTim);
    }
    Ok((DEPTHS.get(flags as usize & 3).copied(), palette, pixels))
}

/// Of a block.
#[derive(Clone, Copy)]
struct Header {
    at: usize,
    x: u16,
    y: u16,
    size: Size,
    has_right_length: bool,
}

impl Header {
    fn parse(bytes: &[u8], at: usize) -> Result<Self, TimError> {
        let word = |offset| word(bytes, at + offset).ok_or(TimError::CutShort(at));
        let (length, place, extent) = (word(0)? as usize, word(4)?, word(8)? as usize);
        let (x, y, size) =
            (place as u16, (place >> 16) as u16, Size::new(extent & 0xFFFF, extent >> 16));
        // Some tools round the length up to a word, or leave the header out of it.
        let has_right_length =
            (2 * size.area()..=2 * size.area() + BLOCK_HEADER + 2).contains(&length);
        let (left, top) = if has_right_length { (0, 0) } else { (usize::from(x), usize::from(y)) };
        let fits = size.area() > 0
            && left + size.width <= VIDEO_RAM.width
            && top + size.height <= VIDEO_RAM.height;
        if fits {
            Ok(Self { at, x, y, size, has_right_length })
        } else {
            Err(TimError::BadBlock(at))
        }
    }

    fn data(self) -> Range<usize> {
        self.at + BLOCK_HEADER..self.at + BLOCK_HEADER + 2 * self.size.area()
    }

    fn block(self, bytes: &[u8]) -> Result<Block<'_>, TimError> {
        let Self { at, x, y, size, .. } = self;
        Ok(Block { x, y, size, data: bytes.get(self.data()).ok_or(TimError::CutShort(at))? })
    }
}

impl<'a> Tim<'a> {
    /// Reads the picture at the start of `bytes`, without allocating.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, TimError> {
        let (layout, palettes, pixels) = headers(bytes)?;
        let palettes = palettes.map(|header| header.block(bytes)).transpose()?;
        Ok(Self { layout: layout.ok_or(TimError::Depth)?, palettes, pixels: pixels.block(bytes)? })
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

impl Block<'_> {
    fn length(&self) -> usize {
        BLOCK_HEADER + self.data.len()
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

//! One entry of a bank: the headers and 256 colours of an 8-bit BMP file, then its rows.
//!
//! The rows run bottom-up, each padded to four bytes. They are either plain, or an i32 (the stream's length less one)
//! and a stream in `rle-triple`. Nothing says which.

use tilecram_assets::picture::{MAX_PIXELS, Picture, Rgba};
use tilecram_assets::{Grid, Size};

const PALETTE_AT: usize = 54;
pub(super) const HEADERS: usize = PALETTE_AT + 4 * 256;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BitmapError {
    #[error("it has {0} bytes, fewer than a bitmap's headers take")]
    CutShort(usize),
    #[error("it is not a bitmap of 8 bits a pixel")]
    NotABitmap,
    #[error("it claims to be {0}x{1}, but a picture has 1 to {MAX_PIXELS} pixels")]
    BadSize(i32, i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap<'a> {
    pub size: Size,
    pub palette: Vec<Rgba>,
    /// What follows the palette.
    pub body: &'a [u8],
}

impl<'a> Bitmap<'a> {
    pub fn parse(entry: &'a [u8]) -> Result<Self, BitmapError> {
        let (headers, body) =
            entry.split_at_checked(HEADERS).ok_or(BitmapError::CutShort(entry.len()))?;
        if !headers.starts_with(b"BM") || headers[28..30] != [8, 0] {
            return Err(BitmapError::NotABitmap);
        }
        let [width, height] = [18, 22].map(|at| i32::from_le_bytes(headers[at..].as_chunks().0[0]));
        let size = Size::new(width.max(0) as usize, height.max(0) as usize);
        if !(1..=MAX_PIXELS).contains(&size.area()) {
            return Err(BitmapError::BadSize(width, height));
        }
        let colours = headers[PALETTE_AT..].as_chunks().0.iter();
        let palette = colours.map(|&[b, g, r, _]| Rgba::opaque(r, g, b)).collect();
        Ok(Self { size, palette, body })
    }

    /// The length of the rows, with their padding.
    pub fn plain_length(&self) -> usize {
        stride(self.size.width) * self.size.height
    }

    /// The stream, if the body's first number could be its length.
    pub fn stream(&self) -> Option<&'a [u8]> {
        let (last, stream) = self.body.split_first_chunk()?;
        stream.get(..=u32::from_le_bytes(*last) as usize)
    }

    /// The body of a packed entry: the reverse of [`Self::stream`].
    pub fn packed_body(stream: &[u8]) -> Vec<u8> {
        [&(stream.len() as u32 - 1).to_le_bytes(), stream].concat()
    }

    /// The body of a plain entry.
    pub fn rows(pixels: &Grid<u8>) -> Vec<u8> {
        let stride = stride(pixels.width());
        let mut rows = vec![0; stride * pixels.height()];
        for (padded, row) in rows.chunks_mut(stride).rev().zip(pixels.rows()) {
            padded[..row.len()].copy_from_slice(row);
        }
        rows
    }

    /// `rows` has at least [`Self::plain_length`] bytes.
    pub fn picture(&self, rows: &[u8]) -> Picture {
        let mut cells = Vec::with_capacity(self.size.area());
        for row in rows[..self.plain_length()].chunks(stride(self.size.width)).rev() {
            cells.extend_from_slice(&row[..self.size.width]);
        }
        Picture::Indexed { pixels: Grid::new(self.size, cells), palette: self.palette.clone() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (Size { width, height }, length) = (self.size, self.plain_length());
        let planes_and_bits = 1 | 8 << 16;
        // The image size is one short, as the original tool writes it.
        let fields =
            [HEADERS + length, 0, HEADERS, 40, width, height, planes_and_bits, 0, length - 1];
        let mut entry = b"BM".to_vec();
        entry.extend(fields.into_iter().flat_map(|field| (field as u32).to_le_bytes()));
        entry.resize(PALETTE_AT, 0);
        entry.extend(self.palette.iter().flat_map(|colour| [colour.b, colour.g, colour.r, 0]));
        entry.resize(HEADERS, 0);
        entry.extend_from_slice(self.body);
        entry
    }
}

fn stride(width: usize) -> usize {
    width.next_multiple_of(4)
}

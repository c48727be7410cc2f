//! BMP: 1 to 32 bits, bit fields, RLE4 and RLE8, either way up, with Windows or OS/2 headers.
//!
//! No crate keeps indices and also reads RLE jumps, alpha masks and 2-bit pixels.

use super::{Picture, Problem, Rgba, checked_size, unpack_row};
use crate::{Grid, Size};

const FILE_HEADER: usize = 14;
const OS2_HEADER: usize = 12;
const INFO_HEADER: usize = 40;
const V4_HEADER: usize = 108;

const PLAIN: u32 = 0;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
const BIT_FIELDS: u32 = 3;
const ALPHA_BIT_FIELDS: u32 = 6;

fn cut_short() -> Problem {
    Problem::damaged("BMP", "the file ends too soon")
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn field(file: &[u8], at: usize, length: usize) -> Result<u32, Problem> {
    file.get(at..at + length).map(little_endian).ok_or_else(cut_short)
}

fn stride(width: usize, bits: usize) -> usize {
    (width * bits).div_ceil(32) * 4
}

struct Header {
    length: usize,
    pixels_at: usize,
    size: Size,
    top_down: bool,
    bits: usize,
    compression: u32,
    entries: usize,
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, Problem> {
        let field = |at, length| field(file, at, length);
        let length = field(14, 4)? as usize;
        let (width, height, bits) = if length == OS2_HEADER {
            (field(18, 2)?, field(20, 2)? as i32, field(24, 2)?)
        } else {
            (field(18, 4)?, field(22, 4)? as i32, field(28, 2)?)
        };
        let (compression, entries) =
            if length >= INFO_HEADER { (field(30, 4)?, field(46, 4)?) } else { (PLAIN, 0) };
        Ok(Self {
            length,
            pixels_at: field(10, 4)? as usize,
            size: checked_size(width, height.unsigned_abs())?,
            top_down: height < 0,
            bits: bits as usize,
            compression,
            entries: entries as usize,
        })
    }

    fn palette(&self, file: &[u8]) -> Result<Vec<Rgba>, Problem> {
        let table = file.get(FILE_HEADER + self.length..self.pixels_at).ok_or_else(cut_short)?;
        let count = if self.entries == 0 { 1 << self.bits } else { self.entries.min(256) };
        let entries = table.chunks_exact(if self.length == OS2_HEADER { 3 } else { 4 });
        Ok(entries.take(count).map(|entry| Rgba::opaque(entry[2], entry[1], entry[0])).collect())
    }

    /// Red, green, blue and alpha.
    fn masks(&self, file: &[u8]) -> Result<[u32; 4], Problem> {
        if self.compression == PLAIN {
            return Ok(match self.bits {
                16 => [0x7C00, 0x03E0, 0x001F, 0],
                _ => [0xFF_0000, 0xFF00, 0xFF, 0],
            });
        }
        let mask = |channel: usize| field(file, FILE_HEADER + INFO_HEADER + 4 * channel, 4);
        let has_alpha = self.compression == ALPHA_BIT_FIELDS || self.length >= INFO_HEADER + 16;
        Ok([mask(0)?, mask(1)?, mask(2)?, if has_alpha { mask(3)? } else { 0 }])
    }

    /// The pixels of an uncompressed file, whose rows `read_row` appends.
    fn grid<T>(
        &self,
        data: &[u8],
        read_row: impl Fn(&[u8], &mut Vec<T>),
    ) -> Result<Grid<T>, Problem> {
        let Size { width, height } = self.size;
        let (stride, used) = (stride(width, self.bits), (width * self.bits).div_ceil(8));
        if data.len() < stride * (height - 1) + used {
            return Err(cut_short());
        }
        let mut pixels = Vec::with_capacity(self.size.area());
        for y in 0..height {
            read_row(&data[stride * self.row(y)..][..used], &mut pixels);
        }
        Ok(Grid::new(self.size, pixels))
    }

    /// Turns a row of the picture into a row of the file, or back.
    fn row(&self, y: usize) -> usize {
        if self.top_down { y } else { self.size.height - 1 - y }
    }
}

pub fn decode(file: &[u8]) -> Result<Picture, Problem> {
    let header = Header::read(file)?;
    let data = file.get(header.pixels_at..).ok_or_else(cut_short)?;
    match (header.compression, header.bits) {
        (PLAIN, bits @ (1 | 2 | 4 | 8)) => {
            let pixels = header.grid(data, |row, pixels| match bits {
                8 => pixels.extend_from_slice(row),
                _ => pixels.extend(unpack_row(row, bits).take(header.size.width)),
            })?;
            Picture::indexed(pixels, header.palette(file)?)
        }
        (RLE8, 8) | (RLE4, 4) => {
            Picture::indexed(unpack_runs(&header, data)?, header.palette(file)?)
        }
        // The commonest kind needs no masks, which are slow.
        (PLAIN, 24) => Ok(Picture::Direct(header.grid(data, |row, pixels| {
            pixels.extend(row.as_chunks().0.iter().map(|&[b, g, r]| Rgba::opaque(r, g, b)));
        })?)),
        (PLAIN | BIT_FIELDS | ALPHA_BIT_FIELDS, bits @ (16 | 24 | 32)) => {
            let masks = header.masks(file)?;
            let mut pixels = header.grid(data, |row, pixels| {
                pixels.extend(row.chunks(bits / 8).map(|word| colour(little_endian(word), masks)));
            })?;
            // Many programs declare an alpha channel and leave it at zero.
            if pixels.cells().iter().all(|pixel| pixel.a == 0) {
                pixels.cells_mut().iter_mut().for_each(|pixel| pixel.a = 255);
            }
            Ok(Picture::Direct(pixels))
        }
        (compression, bits) => Err(Problem::Unsupported {
            what: format!("a BMP of {bits} bits a pixel with compression {compression}"),
            remedy: "save it uncompressed, or as PNG",
        }),
    }
}

fn colour(word: u32, masks: [u32; 4]) -> Rgba {
    let [r, g, b, a] = masks.map(|mask| {
        (u64::from(word & mask) * 255 + u64::from(mask / 2)).checked_div(mask.into()).unwrap_or(0)
    });
    Rgba::new(r as u8, g as u8, b as u8, a as u8)
}

/// Pixels that the stream jumps over keep index 0.
fn unpack_runs(header: &Header, mut data: &[u8]) -> Result<Grid<u8>, Problem> {
    let mut take = |count: usize| data.split_off(..count).ok_or_else(cut_short);
    let mut pixels = Grid::filled(header.size, 0);
    let (mut x, mut y) = (0, 0);
    while y < header.size.height {
        let command = take(2)?;
        let (count, samples) = match (usize::from(command[0]), usize::from(command[1])) {
            (0, 0) => {
                (x, y) = (0, y + 1);
                continue;
            }
            (0, 1) => break,
            (0, 2) => {
                let jump = take(2)?;
                (x, y) = (x + usize::from(jump[0]), y + usize::from(jump[1]));
                continue;
            }
            (0, count) => (count, take((count * header.bits).div_ceil(16) * 2)?),
            (count, _) => (count, &command[1..]),
        };
        let indices = std::iter::repeat(samples).flat_map(|bytes| unpack_row(bytes, header.bits));
        // Some encoders pack a row's padding too.
        for (x, index) in (x..header.size.width).zip(indices.take(count)) {
            pixels[(x, header.row(y))] = index;
        }
        x += count;
    }
    Ok(pixels)
}

pub fn encode(picture: &Picture) -> Vec<u8> {
    let size = picture.size();
    let (bits, palette) = match picture {
        Picture::Indexed { palette, .. } => (8, palette.as_slice()),
        Picture::Direct(pixels) if pixels.cells().iter().all(|pixel| pixel.a == 255) => {
            (24, &[][..])
        }
        Picture::Direct(_) => (32, &[][..]),
    };
    let mut file = headers(size, bits, palette.len());
    file.extend(palette.iter().flat_map(|entry| [entry.b, entry.g, entry.r, 0]));
    for y in (0..size.height).rev() {
        let (row, end) =
            (y * size.width..(y + 1) * size.width, file.len() + stride(size.width, bits));
        match picture {
            Picture::Indexed { pixels, .. } => file.extend_from_slice(&pixels.cells()[row]),
            Picture::Direct(pixels) => {
                for &Rgba { r, g, b, a } in &pixels.cells()[row] {
                    file.extend_from_slice(&[b, g, r, a][..bits / 8]);
                }
            }
        }
        file.resize(end, 0);
    }
    file
}

fn headers(size: Size, bits: usize, entries: usize) -> Vec<u8> {
    let (length, compression) =
        if bits == 32 { (V4_HEADER, BIT_FIELDS) } else { (INFO_HEADER, PLAIN) };
    let pixels_at = FILE_HEADER + length + 4 * entries;
    let data = stride(size.width, bits) * size.height;
    let planes_and_bits = 1 | bits << 16;
    let mut fields = vec![pixels_at + data, 0, pixels_at, length, size.width, size.height];
    fields.extend([planes_and_bits, compression as usize, data, 0, 0, entries, 0]);
    fields.extend([0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000, u32::from_be_bytes(*b"sRGB") as usize]);
    let mut file = b"BM".to_vec();
    file.extend(fields.into_iter().flat_map(|field| (field as u32).to_le_bytes()));
    // The short header ends before the masks.
    file.resize(FILE_HEADER + length, 0);
    file
}

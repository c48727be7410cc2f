//! The pixels of one cel.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::chunks::{Cel, Content, LayerKind, Tilemap};
use super::damaged;
use super::document::Document;
use crate::Size;
use crate::picture::{MAX_PIXELS, Problem, checked_size};

/// The most pixels that are unpacked and merged for one frame.
const MAX_FRAME_PIXELS: usize = 4 * MAX_PIXELS;

pub struct Painter<'a> {
    pub document: &'a Document<'a>,
    pixels: usize,
}

impl<'a> Painter<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, pixels: 0 }
    }

    /// Counts a picture against the limit. Call it before making room for the pixels.
    pub fn reserve(&mut self, size: Size) -> Result<usize, Problem> {
        self.pixels += checked_size(size.width as u64, size.height as u64)?.area();
        if self.pixels > MAX_FRAME_PIXELS {
            let what = format!("a frame whose layers have over {MAX_FRAME_PIXELS} pixels");
            return Err(Problem::Unsupported { what, remedy: "merge some of them" });
        }
        Ok(size.area())
    }

    /// Gives `put` the bytes of each pixel that falls on the canvas.
    pub fn paint(
        &mut self,
        cel: &Cel,
        mut put: impl FnMut((usize, usize), &[u8]),
    ) -> Result<(), Problem> {
        let Document { size: canvas, pixel_bytes, .. } = *self.document;
        let place = |at: usize, offset: i16, limit| {
            at.checked_add_signed(offset.into()).filter(|&at| at < limit)
        };
        let mut put = |(x, y), pixel: &[u8]| {
            if let Some(at) = place(x, cel.left, canvas.width).zip(place(y, cel.top, canvas.height))
            {
                put(at, pixel);
            }
        };
        let inflated;
        let (size, bytes) = match cel.content {
            Content::Raw(size, bytes) => {
                let length = self.reserve(size)? * pixel_bytes;
                (size, bytes.get(..length).ok_or_else(|| damaged("a cel is short"))?)
            }
            Content::Compressed(size, bytes) => {
                inflated = self.inflate(bytes, size, pixel_bytes)?;
                (size, &inflated[..])
            }
            Content::Tilemap(map) => return self.paint_tiles(cel, map, put),
            Content::Linked(_) | Content::Unknown => {
                return Err(damaged("a cel is of an unknown kind"));
            }
        };
        size.positions()
            .zip(bytes.chunks_exact(pixel_bytes))
            .for_each(|(at, pixel)| put(at, pixel));
        Ok(())
    }

    fn paint_tiles(
        &mut self,
        cel: &Cel,
        map: Tilemap,
        mut put: impl FnMut((usize, usize), &[u8]),
    ) -> Result<(), Problem> {
        let Document { layers, tilesets, pixel_bytes, .. } = self.document;
        let (LayerKind::Tilemap { tileset }, 8 | 16 | 32) = (layers[cel.layer].kind, map.bits)
        else {
            return Err(damaged("a tilemap is of an unknown kind"));
        };
        let set = tilesets.get(&tileset).and_then(|set| Some((set, set.compressed?)));
        let (set, compressed) = set.ok_or_else(|| Problem::Unsupported {
            what: format!("layer {:?}, whose tileset is in another file,", layers[cel.layer].name),
            remedy: "convert it to an ordinary layer",
        })?;
        let tile @ Size { width, height } = set.tile_size;
        let strip = Size::new(width, height.saturating_mul(set.count as usize));
        let tiles = self.inflate(compressed, strip, *pixel_bytes)?;
        let cell_bytes = usize::from(map.bits / 8);
        let cells = self.inflate(map.compressed, map.size, cell_bytes)?;
        self.reserve(Size::new(map.size.width * width, map.size.height * height))?;

        for ((column, row), cell) in map.size.positions().zip(cells.chunks_exact(cell_bytes)) {
            let cell = cell.iter().rev().fold(0, |cell, &byte| cell << 8 | u32::from(byte));
            let [id, flip_x, flip_y, diagonal] = map.masks.map(|mask| cell & mask);
            if cell == set.empty {
                continue;
            }
            let pixels = tiles.chunks_exact(tile.area() * pixel_bytes).nth(id as usize);
            let pixels = pixels.ok_or_else(|| damaged("a tilemap names a missing tile"))?;
            for ((x, y), pixel) in tile.positions().zip(pixels.chunks_exact(*pixel_bytes)) {
                let (x, y) = if diagonal == 0 { (x, y) } else { (y, x) };
                if x < width && y < height {
                    let x = if flip_x == 0 { x } else { width - 1 - x };
                    let y = if flip_y == 0 { y } else { height - 1 - y };
                    put((column * width + x, row * height + y), pixel);
                }
            }
        }
        Ok(())
    }

    fn inflate(
        &mut self,
        compressed: &[u8],
        size: Size,
        bytes_each: usize,
    ) -> Result<Vec<u8>, Problem> {
        let mut bytes = vec![0; self.reserve(size)? * bytes_each];
        let read = ZlibDecoder::new(compressed).read_exact(&mut bytes);
        read.map(|()| bytes).map_err(|_| damaged("a cel does not unpack to its size"))
    }
}

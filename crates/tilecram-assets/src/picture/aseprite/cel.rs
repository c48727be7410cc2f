//! Painting the cels of one Aseprite frame.

use std::borrow::Cow;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::raw_frame::RawFrame;
use aseprite_loader::loader::decompress;

use super::{BACKGROUND, Document, damaged};
use crate::picture::{MAX_PIXELS, Picture, Problem, Rgba, checked_size};
use crate::{Grid, Size};

/// The most pixels in all the cels of one frame.
const MAX_CEL_PIXELS: usize = 4 * MAX_PIXELS;
const LAYER_OPACITY_IS_VALID: u32 = 1;

/// The frame's shown layers as one picture, which is indexed if the file is and nothing is translucent.
pub fn merge(
    document: &Document,
    frame: &RawFrame,
    shown: &[bool],
    palette: &[Rgba],
) -> Result<Picture, Problem> {
    let cels = in_painting_order(document, frame, shown)?;
    let header = &document.file.header;
    let clear = header.transparent_index;
    let depth = header.color_depth.pixel_size().ok_or_else(|| damaged("its depth is unknown"))?;
    let mut budget = MAX_CEL_PIXELS;
    if depth == 1 && cels.iter().all(|cel| cel.opacity == 255) {
        let mut pixels = Grid::filled(document.size, clear);
        for cel in &cels {
            cel.paint(document, depth, &mut budget, |at, sample| {
                if sample[0] != clear {
                    pixels[at] = sample[0];
                }
            })?;
        }
        let mut palette = palette.to_vec();
        let highest = pixels.cells().iter().fold(clear, |highest, &index| highest.max(index));
        // Aseprite itself shows nothing for an index past the palette's end.
        palette.resize(palette.len().max(usize::from(highest) + 1), Rgba::CLEAR);
        if !cels.iter().any(Cel::is_background) {
            palette[usize::from(clear)].a = 0;
        }
        return Picture::indexed(pixels, palette);
    }
    let mut pixels = Grid::filled(document.size, Rgba::CLEAR);
    for cel in &cels {
        cel.paint(document, depth, &mut budget, |at, sample| {
            let mut colour = match *sample {
                [index] if index == clear && !cel.is_background() => Rgba::CLEAR,
                [index] => palette.get(usize::from(index)).copied().unwrap_or(Rgba::CLEAR),
                [grey, a] => Rgba::new(grey, grey, grey, a),
                _ => Rgba::new(sample[0], sample[1], sample[2], sample[3]),
            };
            colour.a = scale(colour.a, cel.opacity);
            pixels[at] = colour.over(pixels[at]);
        })?;
    }
    Ok(Picture::Direct(pixels))
}

fn scale(alpha: u8, opacity: u8) -> u8 {
    ((u16::from(alpha) * u16::from(opacity) + 127) / 255) as u8
}

struct Cel<'a> {
    chunk: &'a CelChunk<'a>,
    layer: &'a LayerChunk<'a>,
    opacity: u8,
}

fn in_painting_order<'a>(
    document: &'a Document,
    frame: &'a RawFrame,
    shown: &[bool],
) -> Result<Vec<Cel<'a>>, Problem> {
    let mut chunks: Vec<_> = frame.cels().collect();
    chunks.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
    let mut cels = Vec::new();
    for mut chunk in chunks {
        let number = chunk.layer_index;
        let layer = document.layer(number.into()).ok_or_else(|| damaged("a cel has no layer"))?;
        if !shown[usize::from(number)] {
            continue;
        }
        if layer.blend_mode != BlendMode::Normal {
            return Err(Problem::Unsupported {
                what: format!("the {:?} blend mode of layer {:?}", layer.blend_mode, layer.name),
                remedy: "merge the layer down, or hide it",
            });
        }
        if let CelContent::LinkedCel { frame_position } = chunk.content {
            chunk = (document.file.frames.get(usize::from(frame_position)))
                .and_then(|frame| frame.cels().find(|cel| cel.layer_index == number))
                .ok_or_else(|| damaged("a linked cel leads nowhere"))?;
        }
        let has_opacity = document.file.header.flags & LAYER_OPACITY_IS_VALID != 0;
        let opacity = scale(chunk.opacity, if has_opacity { layer.opacity } else { 255 });
        cels.push(Cel { chunk, layer, opacity });
    }
    Ok(cels)
}

impl Cel<'_> {
    fn is_background(&self) -> bool {
        self.layer.flags.bits() & BACKGROUND != 0
    }

    /// Gives `put` each sample of `depth` bytes that falls on the canvas.
    fn paint(
        &self,
        document: &Document,
        depth: usize,
        budget: &mut usize,
        mut put: impl FnMut((usize, usize), &[u8]),
    ) -> Result<(), Problem> {
        let (size, samples) = self.samples(document, depth)?;
        *budget = budget.checked_sub(size.area()).ok_or_else(|| Problem::Unsupported {
            what: format!("a frame whose layers have over {MAX_CEL_PIXELS} pixels"),
            remedy: "merge some of them",
        })?;
        let place = |at: usize, offset: i16, limit| {
            at.checked_add_signed(offset.into()).filter(|&at| at < limit)
        };
        for ((x, y), sample) in size.positions().zip(samples.chunks_exact(depth)) {
            let x = place(x, self.chunk.x, document.size.width);
            if let Some(at) = x.zip(place(y, self.chunk.y, document.size.height)) {
                put(at, sample);
            }
        }
        Ok(())
    }

    fn samples(&self, document: &Document, depth: usize) -> Result<(Size, Cow<'_, [u8]>), Problem> {
        match self.chunk.content {
            CelContent::Image(ref image) => {
                let size = checked_size(image.width, image.height)?;
                let length = size.area() * depth;
                if image.compressed {
                    return Ok((size, inflate(image.data, length)?.into()));
                }
                Ok((
                    size,
                    image.data.get(..length).ok_or_else(|| damaged("a cel is short"))?.into(),
                ))
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                let size = checked_size(width, height)?;
                let words = inflate(data, size.area() * 4)?;
                let map = words.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
                let (size, samples) =
                    self.draw_tiles(document, &Grid::new(size, map.collect()), depth)?;
                Ok((size, samples.into()))
            }
            _ => Err(damaged("a cel is of an unknown kind")),
        }
    }

    fn draw_tiles(
        &self,
        document: &Document,
        map: &Grid<u32>,
        depth: usize,
    ) -> Result<(Size, Vec<u8>), Problem> {
        const X_FLIP: u32 = 1 << 31;
        const Y_FLIP: u32 = 1 << 30;
        const DIAGONAL_FLIP: u32 = 1 << 29;
        let (tile, tiles) = self.tileset(document, depth)?;
        let size =
            checked_size((map.width() * tile.width) as u64, (map.height() * tile.height) as u64)?;
        let mut samples = Vec::with_capacity(size.area() * depth);
        for (x, y) in size.positions() {
            let cell = map[(x / tile.width, y / tile.height)];
            let flip = |at: usize, side, bit| {
                if cell & bit == 0 { at % side } else { side - 1 - at % side }
            };
            let (x, y) = (flip(x, tile.width, X_FLIP), flip(y, tile.height, Y_FLIP));
            let (x, y) = if cell & DIAGONAL_FLIP == 0 { (x, y) } else { (y, x) };
            let at = (cell % DIAGONAL_FLIP) as usize * tile.area() + y * tile.width + x;
            let sample = tiles.get(at * depth..(at + 1) * depth);
            samples.extend(sample.ok_or_else(|| damaged("a tilemap names a missing tile"))?);
        }
        Ok((size, samples))
    }

    /// The size of one tile, and the samples of them all.
    fn tileset(&self, document: &Document, depth: usize) -> Result<(Size, Vec<u8>), Problem> {
        let found = document.file.frames[0].chunks.iter().find_map(|chunk| match chunk {
            Chunk::Tileset(set) if Some(set.id) == self.layer.tileset_index => {
                Some((set, set.tiles.as_ref()?))
            }
            _ => None,
        });
        let (set, tiles) = found.ok_or_else(|| Problem::Unsupported {
            what: format!("layer {:?}, whose tileset is in another file,", self.layer.name),
            remedy: "convert it to an ordinary layer",
        })?;
        let strip =
            checked_size(set.width, u64::from(set.height) * u64::from(set.number_of_tiles))?;
        let tile = Size::new(set.width.into(), set.height.into());
        Ok((tile, inflate(tiles.data, strip.area() * depth)?))
    }
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, Problem> {
    let mut samples = vec![0; length];
    decompress(data, &mut samples).map_err(|_| damaged("a cel does not unpack to its size"))?;
    Ok(samples)
}

//! `gfx --compress` on a machine with no assembler: the tiles as `rice`, with a decoder in C99.

use tilecram_asm::symbol;
use tilecram_assets::Size;
use tilecram_codec::tiles::rice::{self, Tile};
use tilecram_gfx::{Component, Conversion};
use tilecram_target::Target;
use tilecram_target::video::PixelLayout;

use super::{Error, PackOptions};
use crate::options::Usage;
use crate::output::Output;

/// All of a PlayStation's video RAM, which is the largest.
const MAX_BYTES: usize = 1 << 20;
const BYTES_PER_LINE: usize = 20;

#[derive(Clone, Debug)]
pub struct Portable {
    pub stream: Vec<u8>,
    layout: PixelLayout,
    /// Of a bitmap's row, or else of a tile's.
    row_bytes: usize,
    /// Unpacked.
    bytes: usize,
}

/// Refuses what only a choice of decoders could honour.
pub fn check(options: &PackOptions, target: Target) -> Result<(), Usage> {
    if options.codec.is_some() || options.search.has_budget() {
        return Err(Usage(format!(
            "{target} has one decoder, in C, so it takes no --codec, --candidate or budget"
        )));
    }
    Ok(())
}

impl Portable {
    /// Packs the tiles, and renumbers them if that is allowed and pays.
    pub fn new(conversion: &mut Conversion, options: &PackOptions) -> Result<Self, Error> {
        let (layout, components) = (conversion.format.layout, conversion.components()?);
        let data = components.get(Component::Tiles);
        if data.len() > MAX_BYTES {
            let length = data.len();
            let advice = format!(
                "--compress takes up to {MAX_BYTES} bytes, and these are {length}; split the picture"
            );
            return Err(Usage(advice).into());
        }
        let row_bytes = row_bytes(conversion)?;
        let tiles = cut(layout, row_bytes, data);
        let is_free = conversion.can_reorder() && !options.keep_order;
        let free = 0..if is_free { tiles.len() } else { 0 };
        let plan = rice::pack(&tiles, layout.bits, free, options.search.effort)
            .ok_or(Error::WrongOrder)?;
        if is_free {
            conversion.reorder(&plan.order);
            let renumbered = cut(layout, row_bytes, conversion.components()?.get(Component::Tiles));
            if !plan.order.iter().map(|&tile| &tiles[tile]).eq(&renumbered) {
                return Err(Error::WrongOrder);
            }
        }
        Ok(Self { stream: plan.stream, layout, row_bytes, bytes: data.len() })
    }

    /// What `PREFIX.h` says of it.
    pub fn declaration(&self, output: &Output) -> String {
        let (prefix, bytes) = (prefix(output), self.bytes);
        format!(
            "#include <stdint.h>\n\n\
             /* Writes all {bytes} bytes of the tiles, in 16-bit words and each once. It never reads them back. */\n\
             void {prefix}_unpack(volatile uint16_t *destination);\n"
        )
    }

    /// `PREFIX.c`, which stands without the header.
    pub fn source(&self, output: &Output) -> String {
        let Self { layout, row_bytes, bytes, .. } = *self;
        let first_pixel =
            layout.decode(&[0xF0; 64], Size::new(8, 8)).expect("that is a tile")[(0, 0)];
        let constants = [
            ("BITS", layout.bits, "of a pixel"),
            (
                "PLANAR",
                layout.interleaved_planes().is_some().into(),
                "each word is a row of two planes",
            ),
            ("LEFT_HIGH", (first_pixel != 0).into(), "a byte's left pixel is in its high bits"),
            (
                "BITMAP",
                (!layout.is_tiled()).into(),
                "the pixels are in whole rows, and not in tiles",
            ),
            ("ROW_WORDS", row_bytes / 2, "in one row"),
            ("WORDS", bytes / 2, "in all"),
        ];
        let constants: String = constants
            .map(|(name, value, about)| format!("#define {name} {value} /* {about} */\n"))
            .concat();
        let line = |bytes: &[u8]| {
            format!("    {},\n", Vec::from_iter(bytes.iter().map(u8::to_string)).join(","))
        };
        format!(
            "/* Tiles packed by tilecram as rice. The decoder is under the 0BSD licence, so a game owes it no credit. */\n\n\
             {}\n{constants}\nstatic const unsigned char stream[] = {{\n{}}};\n\n{}",
            self.declaration(output),
            String::from_iter(self.stream.chunks(BYTES_PER_LINE).map(line)),
            include_str!("decoder.c").replace("PREFIX", &prefix(output)),
        )
    }
}

fn prefix(output: &Output) -> String {
    symbol(output.source.symbol_prefix.as_deref().unwrap_or(&output.name()))
}

fn row_bytes(conversion: &Conversion) -> Result<usize, Usage> {
    let (layout, pictures) = (conversion.format.layout, &conversion.description.pictures);
    let least = if layout.interleaved_planes().is_some() { 2 } else { 4 };
    let width = pictures[0].size.width;
    if !(least..=8).contains(&layout.bits) {
        let (target, depth) = (conversion.format.target, layout.depth());
        Err(Usage(format!(
            "there is no decoder for {depth}-bit pixels on {target}; give --depth 4 or 8"
        )))
    } else if layout.is_tiled() {
        Ok(layout.bits)
    } else if pictures.iter().any(|picture| picture.size.width != width) {
        Err(Usage(
            "bitmaps that are packed together must be equally wide; convert each by itself".into(),
        ))
    } else if !(width * layout.bits).is_multiple_of(16) {
        let pixels = 16 / layout.bits;
        Err(Usage(format!(
            "the decoder writes whole words, so the width must be a multiple of {pixels}, and not {width}"
        )))
    } else {
        Ok(width * layout.bits / 8)
    }
}

/// In rows of tiles. Past a bitmap's edges, its last pixels are repeated.
fn cut(layout: PixelLayout, row_bytes: usize, data: &[u8]) -> Vec<Tile> {
    let Size { width, height } = Size::new(8 * row_bytes / layout.bits, data.len() / row_bytes);
    if height == 0 {
        return Vec::new();
    }
    let pixels =
        layout.decode(data, Size::new(width, height)).expect("the conversion wrote these pixels");
    let tile = |(x, y): (usize, usize)| {
        std::array::from_fn(|at| {
            pixels[((8 * x + at % 8).min(width - 1), (8 * y + at / 8).min(height - 1))] as u8
        })
    };
    Size::new(width.div_ceil(8), height.div_ceil(8)).positions().map(tile).collect()
}

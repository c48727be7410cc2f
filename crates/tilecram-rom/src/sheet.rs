//! `tilecram rom sheet`: the whole file as tiles, with their offsets, to look through by eye.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tilecram_assets::picture::{MAX_PIXELS, Picture, Rgba};
use tilecram_assets::{FileSource, Grid, Size};
use tilecram_core::{Artifacts, Outputs};
use tilecram_gfx::{Mode, PixelLayout};

use crate::binary::{self, Binary};
use crate::error::Error;
use crate::label::{self, ADVANCE, PAPER};
use crate::slot::greys;

/// The tiles in a row of a strip.
const ROW: usize = 16;
/// The rows from one label to the next.
const LABELLED: usize = 4;
/// The rows in a strip, which a long file has several times over.
const STRIP: usize = 64;
const STRIPS_ACROSS: usize = 8;
const GAP: usize = 8;

/// Each field is the flag of the same name.
#[derive(Clone, Debug)]
pub struct SheetOptions {
    pub output: PathBuf,
    pub pixels: Option<PixelLayout>,
    pub at: Option<usize>,
    pub length: Option<usize>,
}

#[derive(Debug, Serialize)]
struct Summary {
    picture: String,
    at: usize,
    tiles: usize,
    pixels: &'static str,
    #[serde(skip)]
    row_bytes: usize,
}

pub fn sheet(
    source: &dyn FileSource,
    path: &Path,
    options: &SheetOptions,
) -> Result<Artifacts, Error> {
    let Binary { bytes: file, header, .. } = Binary::read(source, path)?;
    let usual =
        header.as_ref().and_then(|header| header.chip.layouts(Mode::Tiles).first().copied());
    let layout = options.pixels.or(usual).ok_or(Error::NoLayout)?;
    if !layout.is_tiled() {
        return Err(Error::NotTiles(layout.name));
    }
    // What a copier or an emulator puts before a ROM is not part of it.
    let at = options.at.or(header.and_then(|header| Some(header.mapping?.rom.start))).unwrap_or(0);
    let length = options.length.unwrap_or(file.len().saturating_sub(at));
    let (bytes, most) =
        (&file[binary::range(&file, at, length, "a sheet")?], MAX_PIXELS / 8 * layout.bits);
    if length > most {
        return Err(Error::SheetTooLarge { layout: layout.name, most, length });
    } else if length < layout.tile_bytes() {
        return Err(Error::NoTiles(at));
    }
    let mut files = Outputs::default();
    files.add(&options.output, draw(bytes, at, layout)?.to_png());
    let (tiles, row_bytes) = (length.div_ceil(layout.tile_bytes()), ROW * layout.tile_bytes());
    let summary = Summary {
        picture: options.output.display().to_string(),
        at,
        tiles,
        pixels: layout.name,
        row_bytes,
    };
    Ok(Artifacts::new(files, &summary, Vec::new()))
}

/// Strips run down, and follow each other across and then down.
fn draw(bytes: &[u8], at: usize, layout: PixelLayout) -> Result<Picture, Error> {
    let (row_bytes, greys) = (ROW * layout.tile_bytes(), greys(layout.bits, layout.colours));
    let (rows, digits) =
        (bytes.len().div_ceil(row_bytes), format!("{:X}", at + bytes.len() - 1).len());
    let (margin, strips) = (ADVANCE * digits + GAP / 2, rows.div_ceil(STRIP));
    let cell = Size::new(margin + 8 * ROW + GAP, 8 * rows.min(STRIP) + 2 * GAP);
    let size = Size::new(
        GAP + strips.min(STRIPS_ACROSS) * cell.width,
        GAP + strips.div_ceil(STRIPS_ACROSS) * cell.height,
    );
    let mut sheet = Grid::filled(size, PAPER);
    for (number, row) in bytes.chunks(row_bytes).enumerate() {
        let (strip, tiles) = (number / STRIP, row.len().div_ceil(layout.tile_bytes()));
        let left = GAP + strip % STRIPS_ACROSS * cell.width;
        let top = GAP + strip / STRIPS_ACROSS * cell.height + 8 * (number % STRIP);
        if number % LABELLED == 0 {
            label::write(
                &mut sheet,
                left,
                top,
                &format!("{:0digits$X}", at + number * row_bytes),
                Rgba::WHITE,
            );
        }
        let padded = [row, &vec![0; row_bytes - row.len()]].concat();
        let pixels = layout.decode(&padded, Size::new(8 * tiles, 8))?;
        for (x, y) in pixels.size().positions() {
            sheet[(left + margin + x, top + y)] = greys[usize::from(pixels[(x, y)])];
        }
    }
    Ok(Picture::Direct(sheet))
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { picture, at, tiles, pixels, row_bytes } = self;
        writeln!(
            f,
            "{picture}: {tiles} tiles of {pixels} from 0x{at:X}, with 0x{row_bytes:X} bytes in each row"
        )
    }
}

//! The files in which machines' own tools expect a whole picture: the Spectrum's SCR and the PlayStation's TIM.

use std::path::Path;

use tilecram_assets::Size;
use tilecram_gfx::tim::{Block, Tim, VIDEO_RAM};
use tilecram_gfx::{Component, Mode};
use tilecram_target::Chip;

use super::{Compiled, Error, ShapeOptions, numbered};
use crate::artifacts::{Outputs, with_ending};
use crate::options::Usage;

/// Beside and below two 320x240 frame buffers.
const PIXELS_AT: (u16, u16) = (640, 0);
const PALETTE_AT: (u16, u16) = (0, 480);

pub fn files(compiled: &Compiled, shape: &ShapeOptions, prefix: &Path) -> Result<Outputs, Error> {
    let (format, data) = (&compiled.conversion.format, &compiled.data);
    if format.chip != Chip::Ps1 && shape.pixels_at.or(shape.palette_at).is_some() {
        return Err(Usage("--pixels-at and --palette-at are for ps1".into()).into());
    }
    let (mut files, bitmaps) = (Outputs::default(), data.shares(Component::Tiles));
    for (picture, &pixels) in bitmaps.iter().enumerate() {
        let (ending, bytes) = match (format.chip, format.mode) {
            (Chip::Spectrum, Mode::Screen) => {
                ("scr", [pixels, data.shares(Component::Attr)[picture]].concat())
            }
            (Chip::Ps1, _) => ("tim", tim(compiled, picture, pixels, shape)?),
            _ => continue,
        };
        files.add(with_ending(prefix, &numbered(ending, picture, bitmaps.len())), bytes);
    }
    Ok(files)
}

fn tim(
    compiled: &Compiled,
    picture: usize,
    pixels: &[u8],
    shape: &ShapeOptions,
) -> Result<Vec<u8>, Error> {
    let source = &compiled.pictures.sources[picture];
    let block = |data, height: usize, place: Option<(u16, u16)>, usual: (u16, u16)| {
        let size = Size::new(<[u8]>::len(data) / 2 / height, height);
        let fits = |&(x, y): &(u16, u16)| {
            usize::from(x) + size.width <= VIDEO_RAM.width
                && usize::from(y) + size.height <= VIDEO_RAM.height
        };
        let (x, y) = place.or(Some(usual).filter(fits)).unwrap_or_default();
        if !fits(&(x, y)) {
            return Err(Error::PastVideoRam { name: source.name.clone(), size, x, y });
        }
        Ok(Block { x, y, size, data })
    };
    let colours = Some(compiled.data.get(Component::Pal)).filter(|colours| !colours.is_empty());
    let palettes =
        colours.map(|colours| block(colours, 1, shape.palette_at, PALETTE_AT)).transpose()?;
    let pixels = block(pixels, source.picture.size().height, shape.pixels_at, PIXELS_AT)?;
    Ok(Tim { layout: compiled.conversion.format.layout, palettes, pixels }.to_bytes())
}

//! The files in which machines' own tools expect a whole picture: the Spectrum's SCR and the PlayStation's TIM.

use anyhow::ensure;
use tilecram_assets::Size;
use tilecram_gfx::tim::{Block, Tim, VIDEO_RAM};
use tilecram_gfx::{Machine, Mode, Part};

use super::{Args, Compiled, numbered};
use crate::flags::Usage;
use crate::outputs::{Outputs, with_ending};

/// Beside and below two 320x240 frame buffers.
const PIXELS_AT: (u16, u16) = (640, 0);
const PALETTE_AT: (u16, u16) = (0, 480);

pub fn files(compiled: &Compiled, args: &Args) -> anyhow::Result<Outputs> {
    let (format, data) = (&compiled.conversion.format, &compiled.data);
    if format.machine != Machine::Ps1 && args.shape.pixels_at.or(args.shape.palette_at).is_some() {
        return Err(Usage("--pixels-at and --palette-at are for ps1".into()).into());
    }
    let (mut files, bitmaps) = (Outputs::default(), data.shares(Part::Tiles));
    for (picture, &pixels) in bitmaps.iter().enumerate() {
        let (ending, bytes) = match (format.machine, format.mode) {
            (Machine::Zx, Mode::Screen) => {
                ("scr", [pixels, data.shares(Part::Attr)[picture]].concat())
            }
            (Machine::Ps1, _) => ("tim", tim(compiled, picture, pixels, args)?),
            _ => continue,
        };
        files.add(with_ending(&args.output, &numbered(ending, picture, bitmaps.len())), bytes);
    }
    Ok(files)
}

fn tim(compiled: &Compiled, picture: usize, pixels: &[u8], args: &Args) -> anyhow::Result<Vec<u8>> {
    let source = &compiled.pictures.sources[picture];
    let block = |data, height: usize, place: Option<(u16, u16)>, usual: (u16, u16)| {
        let size = Size::new(<[u8]>::len(data) / 2 / height, height);
        let fits = |&(x, y): &(u16, u16)| {
            usize::from(x) + size.width <= VIDEO_RAM.width
                && usize::from(y) + size.height <= VIDEO_RAM.height
        };
        let (x, y) = place.or(Some(usual).filter(fits)).unwrap_or_default();
        ensure!(
            fits(&(x, y)),
            "{}: {size} halfwords at {x},{y} run past video RAM, which is {VIDEO_RAM}",
            source.name
        );
        Ok(Block { x, y, size, data })
    };
    let colours = Some(compiled.data.get(Part::Pal)).filter(|colours| !colours.is_empty());
    let palettes =
        colours.map(|colours| block(colours, 1, args.shape.palette_at, PALETTE_AT)).transpose()?;
    let pixels = block(pixels, source.picture.size().height, args.shape.pixels_at, PIXELS_AT)?;
    Ok(Tim { layout: compiled.conversion.format.layout, palettes, pixels }.to_bytes())
}

//! The demo of `gfx --sprites`: each frame in turn, as hardware sprites on a plain background.

use tilecram_assets::Size;
use tilecram_assets::picture::Rgba;
use tilecram_gfx::{Body, Code, Components, Conversion, Dither, Mode, Options, Source};
use tilecram_target::Chip;

use super::listing::Listing;
use super::loads::Load;
use super::video::Video;
use super::{Demo, Error, of_pictures, views};
use crate::sprites::frames;
use crate::sprites::oam::Table;

/// What the NES's viewer takes to mean the table of sprites.
const NES_SPRITES: usize = 0x8000;

pub fn demo(video: Video<'_>, mut listing: Listing<'_>) -> Result<Demo, Error> {
    let outlines = video.conversion.description.pictures.iter();
    let frame = outlines
        .map(|outline| outline.frame.unwrap_or(outline.size))
        .max_by_key(|size| size.area());
    let one = Size::new(1, 1);
    let frame =
        frame.map_or(one, |size| Size::new(size.width.div_ceil(8), size.height.div_ceil(8)));
    let (left, top) = video.display.centre(frame, one);

    let (frames, table) = (frames(video.conversion), Table::new(&video.conversion.format));
    for view in views::cut(&vec![one; frames.len()], one, one, &[]) {
        let entries =
            table.entries(video.conversion, &frames[view.sheet], (8 * left as i32, 8 * top as i32));
        listing.view(&view, loads(&table, entries.concat()), "")?;
    }
    let backdrop = backdrop(video.conversion);
    listing.backdrop = backdrop;
    let colours = video.colours(&[backdrop; 32], &video.palettes(8));
    listing.finish([video.setup(), colours].concat())
}

/// The sheets, drawn from their bytes as bitmaps.
pub fn of_software_sprites(conversion: &Conversion, files: &Components) -> Result<Demo, Error> {
    let sheets = conversion
        .description
        .pictures(files)
        .map_err(|error| tilecram_gfx::Error::Mismatch(error.to_string()))?;
    let sources =
        sheets.into_iter().map(|picture| Source { name: String::new(), picture, frame: None });
    let options = Options {
        mode: Some(Mode::Bitmap),
        depth: Some(conversion.description.depth),
        // Frames that are not whole cells share some with their neighbours.
        lossy: Some(Dither::None),
        pad: true,
        ..Options::new(conversion.format.target)
    };
    let shown = tilecram_gfx::convert(&sources.collect::<Vec<_>>(), &options)?;
    of_pictures(&shown, &shown.components()?, None)
}

/// Fills the hardware's table of sprites with these entries.
fn loads(table: &Table, mut records: Vec<u8>) -> Vec<Load> {
    let unused = table.slots - records.len() / table.places(0).len();
    match table.chip {
        Chip::Nes => vec![Load::bytes(NES_SPRITES, records)],
        Chip::Tms9918 => {
            records.push(table.hidden);
            vec![Load::bytes(0x1B00, records)]
        }
        Chip::Sms => {
            let ys = records.iter().copied().step_by(3).chain([table.hidden]).collect();
            let rest = records.chunks(3).flat_map(|record| [record[1], record[2]]).collect();
            vec![Load::bytes(0x3F00, ys), Load::bytes(0x3F80, rest)]
        }
        _ => {
            let hidden = Load {
                times: unused,
                steps: (4, 0),
                ..Load::bytes(0xFE00 + records.len(), vec![0])
            };
            [Load::bytes(0xFE00, records)]
                .into_iter()
                .chain((unused > 0).then_some(hidden))
                .collect()
        }
    }
}

/// A colour that the sprites do not have, if they leave one of these free.
fn backdrop(conversion: &Conversion) -> Code {
    let Conversion { format, palettes, body, .. } = conversion;
    let is_used = |code: &Code| match body {
        Body::Sprites { frames, .. } if format.chip == Chip::Tms9918 => {
            frames.iter().flatten().any(|sprite| Code::from(sprite.cell.palette) == *code)
        }
        _ => palettes.colours.iter().any(|palette| palette[1..].contains(code)),
    };
    let choices = [0xAAAAAA, 0x555555, 0xFFFFFF, 0x000000, 0x5555FF]
        .map(|colour| format.colours.nearest(Rgba::hex(colour)));
    choices.into_iter().find(|code| !is_used(code)).unwrap_or(choices[0])
}

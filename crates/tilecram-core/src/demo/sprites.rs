//! The demo of `gfx --sprites`: each frame in turn, as hardware sprites on a plain background.

use tilecram_assets::Size;
use tilecram_assets::picture::Rgba;
use tilecram_gfx::{Body, Code, Component, Conversion};
use tilecram_target::Chip;

use super::listing::Listing;
use super::loads::Load;
use super::video::Video;
use super::{Demo, Error, views};

/// The Y that ends the list of sprites on the MSX and the Master System.
const LAST_SPRITE: u8 = 0xD0;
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
    let (left, top) = video.display.place(video.display.centre(frame, one));

    let frames = video.files.shares(Component::Meta);
    for view in views::cut(&vec![one; frames.len()], one, one, &[]) {
        let records = &frames[view.sheet][1..];
        listing.view(
            &view,
            table(video.display.chip, records, (8 * left as u8, 8 * top as u8)),
            "",
        )?;
    }
    let backdrop = backdrop(video.conversion);
    listing.backdrop = backdrop;
    let colours = video.colours(&[backdrop; 32], &video.palettes(8));
    listing.finish([video.setup(), colours].concat())
}

/// The hardware's table of sprites, with the frame's corner at this pixel.
fn table(chip: Chip, records: &[u8], (left, top): (u8, u8)) -> Vec<Load> {
    let (length, x_at, (left, top)) = match chip {
        Chip::Gb | Chip::Gbc => (4, 1, (left + 8, top + 16)),
        Chip::Nes => (4, 3, (left, top.wrapping_sub(1))),
        Chip::Sms => (3, 1, (left, top.wrapping_sub(1))),
        _ => (4, 1, (left, top.wrapping_sub(1))),
    };
    let mut records = records.to_vec();
    for record in records.chunks_mut(length) {
        record[0] = record[0].wrapping_add(top);
        record[x_at] = record[x_at].wrapping_add(left);
    }
    let unused = chip.sprite_limits().in_all - records.len() / length;
    match chip {
        Chip::Nes => vec![Load::bytes(NES_SPRITES, records)],
        Chip::Tms9918 => {
            records.push(LAST_SPRITE);
            vec![Load::bytes(0x1B00, records)]
        }
        Chip::Sms => {
            let ys = records.iter().copied().step_by(3).chain([LAST_SPRITE]).collect();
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

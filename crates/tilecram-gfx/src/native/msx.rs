//! The MSX's `.sc2`: video memory in screen 2, as BASIC's `BSAVE` writes it.

use std::ops::Range;

use tilecram_assets::Size;

use super::screen::Screen;
use super::{Error, Warning};
use crate::banks::THIRDS;
use crate::components::IndexZero;
use crate::{Component, Format, Mode, Target};

const SIZE: Size = Size::new(256, 192);
/// The header is this byte, and then the first, last and start addresses.
const BSAVE: u8 = 0xFE;
const PATTERNS: Range<usize> = 0..0x1800;
const NAMES: Range<usize> = 0x1800..0x1B00;
const SPRITES: Range<usize> = 0x1B00..0x1B80;
const MSX2_PALETTE: Range<usize> = 0x1B80..0x1BA0;
const COLOURS: Range<usize> = 0x2000..0x3800;
const SPRITE_PATTERNS: usize = 0x3800;
const MEMORY: usize = 0x4000;
/// A sprite on this line ends the table.
const LAST_SPRITE: u8 = 208;
/// What an MSX2 starts with, as `0x0GRB`.
const USUAL_PALETTE: [u16; 16] = [
    0, 0, 0x611, 0x733, 0x117, 0x327, 0x151, 0x627, 0x171, 0x373, 0x661, 0x664, 0x411, 0x265,
    0x555, 0x777,
];

pub fn read(bytes: &[u8], target: Target) -> Result<Screen, Error> {
    let memory = memory(bytes)?;
    let format = Format::new(target, Mode::Tiles, None)?;
    let parts = [
        (Component::Tiles, &memory[PATTERNS]),
        (Component::Map, &memory[NAMES]),
        (Component::Attr, &memory[COLOURS]),
    ];
    let mut screen = Screen::new(&format, SIZE, &parts);
    screen.description.index_zero = IndexZero::Transparent;
    screen.description.pictures[0].windows = THIRDS.into();
    screen.warnings.extend(shows_sprites(&memory).then_some(Warning::Sprites));
    screen.warnings.extend(has_own_palette(&memory).then_some(Warning::Msx2Palette));
    Ok(screen)
}

/// At least up to the end of the colours.
fn memory(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let word = |low: &u8, high: &u8| usize::from(u16::from_le_bytes([*low, *high]));
    let is_bare = [COLOURS.end, MEMORY].contains(&bytes.len());
    match bytes {
        // Only the two tables, for a screen whose names count up.
        _ if bytes.len() == PATTERNS.len() + COLOURS.len() => {
            let (patterns, colours) = bytes.split_at(PATTERNS.len());
            let mut memory: Vec<_> =
                patterns.iter().copied().chain(NAMES.map(|at| at as u8)).collect();
            memory.resize(COLOURS.start, 0);
            Ok([&memory, colours].concat())
        }
        [BSAVE, 0, 0, _, 0x37..=0xFF, _, _, rest @ ..] if rest.len() >= COLOURS.end => {
            Ok(rest[..rest.len().min(MEMORY)].to_vec())
        }
        _ if is_bare => Ok(bytes.to_vec()),
        [BSAVE, a, b, c, d, _, _, rest @ ..] => {
            let first = word(a, b);
            Err(Error::VideoRange {
                first,
                last: word(c, d).min((first + rest.len()).saturating_sub(1)),
            })
        }
        _ => Err(Error::NotScreen2(bytes.len())),
    }
}

fn shows_sprites(memory: &[u8]) -> bool {
    let mut sprites =
        memory[SPRITES].as_chunks::<4>().0.iter().take_while(|&&[y, ..]| y != LAST_SPRITE);
    let is_visible =
        |&[y, _, _, colour]: &[u8; 4]| usize::from(y) < SIZE.height && colour & 15 != 0;
    memory[SPRITE_PATTERNS..].iter().any(|&byte| byte != 0) && sprites.any(is_visible)
}

fn has_own_palette(memory: &[u8]) -> bool {
    let colours = memory[MSX2_PALETTE].as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
    let colours: Vec<_> = colours.collect();
    let is_palette = colours.iter().all(|colour| colour & !0x777 == 0)
        && colours.iter().any(|&colour| colour != 0);
    is_palette && colours != USUAL_PALETTE
}

//! The CPC's `.scr`: its 16 KB of screen memory, which say nothing of the mode or the inks.

use super::amsdos::without_header;
use super::palette::{cpc_firmware, cpc_inks};
use super::screen::Screen;
use super::{Error, Warning};
use crate::{Code, Component, Format, Mode, Target};

const MEMORY: usize = 0x4000;
/// Programs often save only up to the last line's end, or one byte short of it.
const SHORTEST: usize = 0x3FCF;
/// In firmware numbers.
const STARTING_INKS: [u8; 16] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 16];

/// ConvImgCpc puts a loader in the gap after one block of lines, and the mode and inks in the gap after another.
const LOADER_AT: usize = 0x7D0;
const LOADER: [u8; 4] = [0x3A, 0xD0, 0xD7, 0xCD];
const PLUS_LOADER: [u8; 4] = [0xF3, 0x01, 0x11, 0xBC];
const MODE_AT: usize = 0x17D0;

/// OCP Art Studio packs a screen in blocks. Each is this, its unpacked length as a word, and then runs and bytes.
const BLOCK: &[u8] = b"MJH";
/// It is followed by a count, where 0 is 256, and a byte.
const RUN: u8 = 1;

/// Without a `depth`, the number of inks gives it.
pub fn read(
    bytes: &[u8],
    target: Target,
    palette: Option<Vec<Code>>,
    depth: Option<usize>,
) -> Result<Screen, Error> {
    let bytes = if bytes.len() == MEMORY { bytes } else { without_header(bytes) };
    let mut memory = if bytes.starts_with(BLOCK) { unpack(bytes)? } else { bytes.to_vec() };
    if !(SHORTEST..=MEMORY).contains(&memory.len()) {
        return Err(Error::ScreenLength(memory.len()));
    }
    memory.resize(MEMORY, 0);
    let palette = palette.map_or_else(|| own_palette(&memory), |given| Ok(Some(given)))?;
    let mut warnings = Vec::new();
    let depth = match (depth, palette.as_ref().map(Vec::len)) {
        (Some(depth), _) => depth,
        (_, Some(..=2)) => 1,
        (_, Some(..=4)) => 2,
        (_, Some(_)) => 4,
        (None, None) => {
            warnings.push(Warning::GuessedMode);
            2
        }
    };
    warnings.extend(palette.is_none().then_some(Warning::GuessedInks));
    let format = Format::new(target, Mode::Screen, Some(depth))?;
    let mut inks = palette.map_or_else(|| cpc_firmware(&STARTING_INKS, 0), Ok)?;
    inks.resize(format.palette_size(), format.colours.blank());
    let parts = [(Component::Tiles, &memory[..]), (Component::Pal, &format.colours.write(&inks))];
    let size = format.layout.screen().expect("a screen's layout has a size");
    Ok(Screen { palette: Some(inks), warnings, ..Screen::new(&format, size, &parts) })
}

fn own_palette(memory: &[u8]) -> Result<Option<Vec<Code>>, Error> {
    match &memory[LOADER_AT..] {
        code if code.starts_with(&LOADER) => {
            let inks = cpc_inks(memory[MODE_AT], MODE_AT)?;
            Ok(Some(cpc_firmware(&memory[MODE_AT + 1..][..inks], MODE_AT + 1)?))
        }
        code if code.starts_with(&PLUS_LOADER) => Err(Error::CpcPlus),
        _ => Ok(None),
    }
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut memory, mut rest) = (Vec::new(), bytes);
    let damaged = |rest: &[u8]| Error::Packed(bytes.len() - rest.len());
    while memory.len() < SHORTEST {
        let Some([low, high, data @ ..]) = rest.strip_prefix(BLOCK) else {
            return Err(damaged(rest));
        };
        let end = memory.len() + usize::from(u16::from_le_bytes([*low, *high]));
        rest = data;
        while memory.len() < end {
            let (count, byte, after) = match rest {
                [RUN, count, byte, after @ ..] => {
                    (usize::from(count.wrapping_sub(1)) + 1, *byte, after)
                }
                [byte, after @ ..] if *byte != RUN => (1, *byte, after),
                _ => return Err(damaged(rest)),
            };
            if memory.len() + count > end {
                return Err(damaged(rest));
            }
            memory.resize(memory.len() + count, byte);
            rest = after;
        }
    }
    Ok(memory)
}

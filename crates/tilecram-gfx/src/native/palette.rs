//! Palettes as the machines hold them.

use tilecram_assets::picture::Rgba;

use super::PaletteError;
use super::amsdos::without_header;
use crate::colour::cpc_firmware_colour;
use crate::{Code, ColourFormat, Target};

/// The NES's palettes for backgrounds, which those for sprites may follow.
const NES_BACKGROUND_BYTES: usize = 16;
/// An OCP Art Studio palette: the mode, two bytes about animation, and then twelve steps for each ink and the border.
const OCP_LENGTH: usize = 239;
const OCP_INKS: usize = 3;
const OCP_STEPS: usize = 12;

/// The NES's colours as an emulator or YY-CHR keeps them: three bytes each, for 64 of them and perhaps more.
pub fn master_palette(bytes: &[u8], target: Target) -> Option<Vec<Rgba>> {
    let colours = bytes.as_chunks().0.iter().take(64).map(|&[r, g, b]| Rgba::opaque(r, g, b));
    (target.video.colours == ColourFormat::Nes && matches!(bytes.len(), 192 | 768 | 1536))
        .then(|| colours.collect())
}

/// The colours of a file that holds them as `target` does. Of all the NES's palettes, sprites take their own half.
pub fn raw_palette(
    bytes: &[u8],
    target: Target,
    for_sprites: bool,
) -> Result<Vec<Code>, PaletteError> {
    let format = target.video.colours;
    match format {
        _ if bytes.is_empty() => Err(PaletteError::Empty),
        _ if bytes.starts_with(b"RIFF") => Err(PaletteError::Riff),
        ColourFormat::Msx | ColourFormat::Spectrum => Err(PaletteError::NoPalettes(target)),
        ColourFormat::Cpc => cpc(without_header(bytes)),
        ColourFormat::Nes | ColourFormat::Sms => {
            let codes = each(bytes, 0, "a colour, from $00 to $3F", |byte| {
                (byte < 64).then_some(byte.into())
            })?;
            let has_both = format == ColourFormat::Nes && codes.len() == 2 * NES_BACKGROUND_BYTES;
            Ok(codes[if has_both && for_sprites { NES_BACKGROUND_BYTES } else { 0 }..].to_vec())
        }
        _ if !bytes.len().is_multiple_of(format.palette_bytes(1)) => {
            Err(PaletteError::Length(bytes.len()))
        }
        _ => Ok(format.read(bytes)),
    }
}

/// `start` is where `bytes` are in their file.
fn each(
    bytes: &[u8],
    start: usize,
    expected: &'static str,
    code: impl Fn(u8) -> Option<Code>,
) -> Result<Vec<Code>, PaletteError> {
    let read = |(at, &byte)| code(byte).ok_or(PaletteError::Byte { at, byte, expected });
    (start..).zip(bytes).map(read).collect()
}

/// The inks that a CPC's screen mode has.
pub(super) fn cpc_inks(mode: u8, at: usize) -> Result<usize, PaletteError> {
    let wrong = PaletteError::Byte { at, byte: mode, expected: "a screen mode, from 0 to 2" };
    [16, 4, 2].get(usize::from(mode)).copied().ok_or(wrong)
}

pub(super) fn cpc_firmware(bytes: &[u8], start: usize) -> Result<Vec<Code>, PaletteError> {
    each(bytes, start, "a firmware colour, from 0 to 26", cpc_firmware_colour)
}

fn cpc(bytes: &[u8]) -> Result<Vec<Code>, PaletteError> {
    let hardware = |bytes, start| {
        each(bytes, start, "a Gate Array colour, from $40 to $5F", |byte| {
            (0x40..0x60).contains(&byte).then_some(byte.into())
        })
    };
    // A file that lost its header may still be padded to a whole record.
    if (OCP_LENGTH..=256).contains(&bytes.len()) {
        let inks = (0..cpc_inks(bytes[0], 0)?).map(|ink| OCP_INKS + ink * OCP_STEPS);
        return inks.map(|at| Ok(hardware(&bytes[at..=at], at)?[0])).collect();
    }
    match bytes.first() {
        None => Err(PaletteError::Empty),
        Some(0x40..) => hardware(bytes, 0),
        Some(_) => cpc_firmware(bytes, 0),
    }
}

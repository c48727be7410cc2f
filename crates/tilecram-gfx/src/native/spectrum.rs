//! The Spectrum's `.scr`: the screen's pixels, and then its attributes.

use super::screen::Screen;
use super::{Error, Warning};
use crate::layout::SPECTRUM_SCREEN;
use crate::{Component, Format, Mode, Target};

const PIXELS: usize = 6144;
const ATTRIBUTES: usize = 768;
/// What the machine starts with.
const BLACK_ON_WHITE: u8 = 0x38;
const FLASH: u8 = 0x80;
const PLUS_3_HEADER: usize = 128;

/// None if it is not the length of one. Some have no attributes, and some end with the border's colour.
pub fn read(bytes: &[u8], target: Target) -> Result<Option<Screen>, Error> {
    let bytes =
        bytes.get(PLUS_3_HEADER..).filter(|_| bytes.starts_with(b"PLUS3DOS")).unwrap_or(bytes);
    let Some((pixels, rest)) = bytes.split_at_checked(PIXELS) else { return Ok(None) };
    let attributes = match rest.len() {
        0 => &[BLACK_ON_WHITE; ATTRIBUTES],
        length if length == ATTRIBUTES || length == ATTRIBUTES + 1 => &rest[..ATTRIBUTES],
        _ => return Ok(None),
    };
    let format = Format::new(target, Mode::Screen, None)?;
    let mut screen = Screen::new(
        &format,
        SPECTRUM_SCREEN,
        &[(Component::Tiles, pixels), (Component::Attr, attributes)],
    );
    screen.warnings.extend((rest.len() > ATTRIBUTES).then_some(Warning::Border));
    screen.unseen =
        attributes.iter().any(|attribute| attribute & FLASH != 0).then_some(Warning::Flash);
    Ok(Some(screen))
}

//! Reads the file that `--palette` names.

use std::path::Path;

use tilecram_assets::picture::{Picture, Rgba, read_palette};
use tilecram_assets::{FileSource, files};
use tilecram_gfx::{Mode, Palettes, native};
use tilecram_target::Target;

use super::Error;

/// More than any machine's palettes, or any emulator's list of colours.
const MAX_RAW_BYTES: usize = 4096;

pub enum PaletteFile {
    Colours(Vec<Rgba>),
    /// In some machine's own format. Which, depends on the pictures.
    Raw(Vec<u8>),
}

impl PaletteFile {
    /// A `.pal` file that is neither text nor a picture is raw.
    pub fn read(files: &dyn FileSource, path: &Path, target: Target) -> Result<Self, Error> {
        let error = match read_palette(files, path) {
            Ok(colours) => return Ok(Self::Colours(colours)),
            Err(error) => error,
        };
        let is_pal = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pal"));
        let bytes = is_pal.then(|| files::read(files, path, MAX_RAW_BYTES).ok()).flatten();
        match bytes.filter(|bytes| !is_text(bytes) && !Picture::recognises(bytes)) {
            Some(bytes) => {
                Ok(native::master_palette(&bytes, target).map_or(Self::Raw(bytes), Self::Colours))
            }
            None => Err(error.into()),
        }
    }

    /// For pictures that are not in a machine's own format, so that raw bytes are the target's.
    pub fn palettes(
        &self,
        path: &Path,
        options: &tilecram_gfx::Options,
    ) -> Result<Palettes, Error> {
        match self {
            Self::Colours(colours) => Ok(Palettes::Given(colours.clone())),
            Self::Raw(bytes) => native::raw_palette(
                bytes,
                options.target,
                options.mode.is_some_and(Mode::is_sprites),
            )
            .map(Palettes::Raw)
            .map_err(|cause| Error::native(path, native::Error::Palette(cause))),
        }
    }
}

/// Raw colours can all be printable, but are then unlikely to have both line ends and a word of six characters.
fn is_text(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let is_plain = text.chars().all(|letter| letter.is_whitespace() || !letter.is_control());
    is_plain && text.contains(['\n', '\r']) && text.split_whitespace().any(|word| word.len() >= 6)
}

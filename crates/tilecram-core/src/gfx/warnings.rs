//! What converted, but may not show as the user expects.

use tilecram_assets::text::counted;
use tilecram_gfx::Conversion;
use tilecram_target::Chip;

use super::Compiled;
use crate::sprites;

/// The side of a PlayStation texture page.
const TEXTURE_PAGE: usize = 256;
/// The tiles that a Game Boy Color map names in each bank.
const BANK_TILES: usize = 256;

impl Compiled {
    pub fn warnings(&self) -> Vec<String> {
        let Self { conversion, pictures, packed, .. } = self;
        let mut warnings = [&self.unused_flags[..], &pictures.warnings].concat();
        warnings.extend(of_conversion(conversion));
        for source in pictures.sources.iter().filter(|_| conversion.format.chip == Chip::Ps1) {
            let size = source.picture.size();
            if size.width.max(size.height) > TEXTURE_PAGE {
                let name = &source.name;
                warnings.push(format!(
                    "{name} is {size}, and one primitive can draw only a texture page of 256x256"
                ));
            }
        }
        let past_bank = conversion.description.base_tile + conversion.tile_count() > BANK_TILES;
        if past_bank && conversion.format.chip == Chip::Gbc && packed.is_some() {
            let advice =
                "the tiles take both banks, so unpack them to work RAM and copy each bank's share";
            warnings.push(advice.into());
        }
        if self.drawn.as_ref().is_some_and(|picture| picture.is_split) {
            warnings.push("the picture has over 256 tiles, so the game must call `split` whenever LY equals LYC".into());
        }
        warnings.extend(sprites::crowded_lines(conversion));
        warnings
    }
}

pub fn of_conversion(conversion: &Conversion) -> Vec<String> {
    let mut warnings = Vec::from_iter(conversion.notes.warnings.iter().map(ToString::to_string));
    if conversion.notes.translucent > 0 {
        let pixels = counted(conversion.notes.translucent, "partly transparent pixel");
        warnings.push(format!("{pixels} became opaque or transparent, whichever was nearer"));
    }
    warnings
}

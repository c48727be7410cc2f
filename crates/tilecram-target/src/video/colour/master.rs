//! Master palettes: an RGB value for each colour of a machine's fixed list.

use std::sync::LazyLock;

use tilecram_assets::picture::Rgba;

use super::difference::Polar;
use super::{Code, ColourFormat, published, spectrum_rgb, tables};

/// Pictures whose colours are on average farther than this from a master palette's were not drawn in it.
const FARTHEST: u32 = 28;

/// A code may have several entries.
#[derive(Clone, Debug)]
pub struct MasterPalette(Vec<(Code, Rgba, Polar)>);

impl FromIterator<(Code, Rgba)> for MasterPalette {
    fn from_iter<I: IntoIterator<Item = (Code, Rgba)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(code, colour)| (code, colour, colour.into())).collect())
    }
}

impl MasterPalette {
    pub fn exact(&self, colour: Rgba) -> Option<Code> {
        self.0.iter().find(|entry| entry.1.rgb() == colour.rgb()).map(|entry| entry.0)
    }

    /// The square of the least difference from `colour`, which weighs hue most, and the code that has it.
    pub fn nearest(&self, colour: Rgba) -> (u32, Code) {
        let wanted = Polar::from(colour);
        let differences = self.0.iter().map(|&(code, _, shown)| (wanted.difference(shown), code));
        differences.min().unwrap_or((u32::MAX, 0))
    }

    pub fn remove(&mut self, code: Code) {
        self.0.retain(|entry| entry.0 != code);
    }
}

impl ColourFormat {
    /// The master palettes that artists use, starting with that of [`Self::decode`]. RGB fields and shades have none.
    pub fn master_palettes(self) -> &'static [MasterPalette] {
        static NES: LazyLock<Vec<MasterPalette>> = LazyLock::new(|| {
            ColourFormat::Nes.own_and(published::NES.iter().map(|text| nes(text)))
        });
        static MSX: LazyLock<Vec<MasterPalette>> = LazyLock::new(|| {
            ColourFormat::Msx.own_and(published::MSX.iter().map(|text| parse(1.., text).collect()))
        });
        static SPECTRUM: LazyLock<Vec<MasterPalette>> = LazyLock::new(|| {
            ColourFormat::Spectrum.own_and(published::SPECTRUM_LEVELS.map(spectrum))
        });
        static CPC: LazyLock<Vec<MasterPalette>> = LazyLock::new(|| {
            let codes = tables::CPC_GATE_ARRAY.map(Code::from);
            ColourFormat::Cpc
                .own_and(published::CPC.iter().map(|text| parse(codes, text).collect()))
        });
        match self {
            Self::Nes => &NES,
            Self::Msx => &MSX,
            Self::Spectrum => &SPECTRUM,
            Self::Cpc => &CPC,
            _ => &[],
        }
    }

    /// The master palette that `colours` were most likely taken from; or, if they are far from all, the first.
    pub fn likeliest_master_palette(self, colours: &[Rgba]) -> Option<&'static MasterPalette> {
        let colours: Vec<_> = colours.iter().copied().filter(|&colour| !is_pure(colour)).collect();
        let error = |palette: &MasterPalette| -> u32 {
            colours.iter().map(|&colour| palette.nearest(colour).0.isqrt()).sum()
        };
        let all = self.master_palettes();
        let best = all.iter().min_by_key(|palette| error(palette));
        best.filter(|best| error(best) <= FARTHEST * colours.len() as u32).or(all.first())
    }

    /// The code of a colour that was evidently taken from some master palette.
    pub fn recognise(self, colour: Rgba) -> Option<Code> {
        self.master_palettes()
            .iter()
            .find_map(|palette| palette.exact(colour))
            .filter(|_| !is_pure(colour))
    }

    fn own_and(self, others: impl IntoIterator<Item = MasterPalette>) -> Vec<MasterPalette> {
        let own = self.listed().map(|code| (code, self.decode(code))).collect();
        [own].into_iter().chain(others).collect()
    }
}

/// Artists pick these without any palette, so they are no sign of one.
fn is_pure(colour: Rgba) -> bool {
    colour.rgb().iter().all(|level| matches!(level, 0 | 255))
}

fn parse(codes: impl IntoIterator<Item = Code>, text: &str) -> impl Iterator<Item = (Code, Rgba)> {
    let colour = |word| Rgba::from_hex(word).expect("the published palettes are hexadecimal");
    codes.into_iter().zip(text.split_whitespace().map(colour))
}

/// Some palettes have two whites, and some show greys as black.
fn nes(text: &str) -> MasterPalette {
    let entries = parse((0..64).filter(|code| code & 15 < 14), text);
    let entries = entries.filter(|&(_, colour)| colour != Rgba::BLACK);
    let entries = entries.map(|(code, colour)| (ColourFormat::Nes.usual(code), colour));
    entries.chain([(tables::NES_BLACK, Rgba::BLACK)]).collect()
}

fn spectrum(level: u8) -> MasterPalette {
    let entry = |code| {
        let [r, g, b] = spectrum_rgb(code, level);
        (code, Rgba::opaque(r, g, b))
    };
    ColourFormat::Spectrum.listed().map(entry).collect()
}

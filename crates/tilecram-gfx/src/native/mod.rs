//! Graphics in the machines' own formats. Having no signatures, they are known by their files' endings.
//!
//! Each is read as a picture, which any machine can take. For its own machine, [`imply_options`] and [`unchanged`]
//! keep what a picture cannot show, so that the same bytes come back.

mod amsdos;
mod cpc;
mod error;
mod implied;
mod msx;
mod palette;
mod screen;
mod spectrum;
mod tiles;

use tilecram_assets::picture::{Picture, Rgba};

pub use error::{Error, PaletteError, Warning};
pub use implied::{imply_options, unchanged};
pub use palette::{master_palette, raw_palette};
use screen::Screen;

use crate::{Chip, Code, ColourFormat, Looks, Mode, Options, Palettes, PixelLayout, Target};

/// The longest file: that of the most two-bit tiles.
pub const MAX_BYTES: usize = 16 * tiles::MAX_TILES;

/// Black to white, as NES editors start.
const NES_GREYS: [Code; 4] = [0x0F, 0x00, 0x10, 0x30];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    NesTiles,
    GameBoyTiles,
    OneBitTiles,
    /// The Spectrum's or the CPC's.
    Screen,
    MsxScreen,
}

#[derive(Clone, Debug)]
pub struct Graphics {
    /// The machine that they are for.
    pub machine: Target,
    pub picture: Picture,
    /// What reading them left out or guessed.
    pub warnings: Vec<Warning>,
    /// Of the picture's indices, if they name one palette.
    depth: Option<usize>,
    /// If a file gave it.
    palette: Option<Vec<Code>>,
    screen: Option<Screen>,
}

impl Kind {
    pub const ALL: [(&str, Self); 5] = [
        ("chr", Self::NesTiles),
        ("2bpp", Self::GameBoyTiles),
        ("1bpp", Self::OneBitTiles),
        ("scr", Self::Screen),
        ("sc2", Self::MsxScreen),
    ];

    pub fn of_ending(ending: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(ending))
            .map(|&(_, kind)| kind)
    }
}

impl Graphics {
    /// `palette` is a raw one for the same machine as the file is.
    pub fn read(
        kind: Kind,
        bytes: &[u8],
        palette: Option<&[u8]>,
        options: &Options,
    ) -> Result<Self, Error> {
        let target = options.target;
        let on = |usual: Target| if usual.video.chip == target.video.chip { target } else { usual };
        let for_sprites = options.mode.is_some_and(Mode::is_sprites);
        let codes = |machine| {
            palette
                .map(|bytes| raw_palette(bytes, machine, for_sprites))
                .transpose()
                .map_err(Error::Palette)
        };
        let tiles =
            |machine, layout| Self::of_tiles(machine, bytes, layout, codes(machine)?, options);
        match kind {
            _ if bytes.is_empty() => Err(Error::Empty),
            Kind::NesTiles => tiles(on(Target::Nes), PixelLayout::NES),
            Kind::OneBitTiles => tiles(target, PixelLayout::LINEAR_1),
            Kind::GameBoyTiles => {
                // The Super NES has two-bit tiles of the same layout. A palette in colour takes eight bytes.
                let is_same = matches!(target.video.chip, Chip::Gb | Chip::Gbc | Chip::Snes);
                let usual = if palette.is_some_and(|bytes| bytes.len() >= 8) {
                    Target::Gbc
                } else {
                    Target::Gb
                };
                tiles(if is_same { target } else { usual }, PixelLayout::GB)
            }
            Kind::MsxScreen => codes(on(Target::Msx))
                .and_then(|_| msx::read(bytes, on(Target::Msx)))
                .map(Self::of_screen),
            Kind::Screen => match spectrum::read(bytes, on(Target::Zx))? {
                Some(screen) => codes(on(Target::Zx)).map(|_| Self::of_screen(screen)),
                None => Self::of_cpc(bytes, on(Target::Cpc), codes(on(Target::Cpc))?, options),
            },
        }
    }

    /// What is lost if they are converted from their picture.
    pub fn unseen(&self) -> Option<Warning> {
        self.screen.as_ref()?.unseen
    }

    fn of_tiles(
        machine: Target,
        bytes: &[u8],
        layout: PixelLayout,
        palette: Option<Vec<Code>>,
        options: &Options,
    ) -> Result<Self, Error> {
        let (pixels, format) = (tiles::read(bytes, layout, options)?, machine.video.colours);
        let mut colours = match (given(options), &palette) {
            (Some(colours), _) => colours.to_vec(),
            (_, Some(codes)) => codes.iter().map(|&code| format.decode(code)).collect(),
            _ => greys(machine, layout.bits),
        };
        colours.resize(colours.len().clamp(1 << layout.bits, 256), Rgba::BLACK);
        let picture = Picture::Indexed { pixels, palette: colours };
        Ok(Self {
            machine,
            picture,
            warnings: Vec::new(),
            depth: Some(layout.bits),
            palette,
            screen: None,
        })
    }

    fn of_cpc(
        bytes: &[u8],
        machine: Target,
        palette: Option<Vec<Code>>,
        options: &Options,
    ) -> Result<Self, Error> {
        let encode = |colours: &[Rgba]| {
            colours.iter().map(|&colour| ColourFormat::Cpc.encode(colour)).collect()
        };
        let depth = options.depth.filter(|_| machine == options.target);
        cpc::read(bytes, machine, palette.or(given(options).map(encode)), depth)
            .map(Self::of_screen)
    }

    fn of_screen(screen: Screen) -> Self {
        let pictures = screen.description.pictures(&screen.components);
        Self {
            machine: screen.description.target,
            picture: pictures.expect("a screen has all of its memory").remove(0),
            warnings: screen.warnings.clone(),
            depth: screen.palette.as_ref().map(|_| screen.description.depth),
            palette: screen.palette.clone(),
            screen: Some(screen),
        }
    }
}

/// The colours of a palette file that is not raw, unless it is a master palette.
fn given(options: &Options) -> Option<&[Rgba]> {
    let Palettes::Given(colours) = &options.palettes else { return None };
    Looks::of_master_palette(options.target.video.colours, colours).is_none().then_some(colours)
}

/// From white on the Game Boys, and from black elsewhere.
fn greys(machine: Target, bits: usize) -> Vec<Rgba> {
    let format = machine.video.colours;
    let grey = |level: u8| match format {
        ColourFormat::Nes => NES_GREYS[usize::from(level)],
        _ if matches!(machine.video.chip, Chip::Gb | Chip::Gbc) => {
            format.encode(ColourFormat::Shades.decode(level.into()))
        }
        _ => format.encode(ColourFormat::Shades.decode((3 - level).into())),
    };
    (0..4).step_by(if bits == 1 { 3 } else { 1 }).map(|level| format.decode(grey(level))).collect()
}

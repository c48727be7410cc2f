//! What the user asks of sprites, which reading their bytes again needs too.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilecram_assets::Size;

use super::Sprite;
use crate::{Arrangement, Chip, Format, Mode, Options};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SpriteOptions {
    /// Of [`Mode::LargeSprites`].
    pub size: Option<Size>,
    /// The frames are followed by their mirror images.
    pub mirror: bool,
    /// For each frame, mirrored ones too, the point that its sprites are placed from. Without one it is the corner.
    pub origins: Vec<(i16, i16)>,
    pub engine: Option<Engine>,
    pub mask: bool,
    /// Copies of each frame of software sprites, each further right within a byte.
    pub shifts: Option<usize>,
}

/// A library whose own routines are to draw the frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    Neslib,
    Gbdk,
    Smslib,
    Sp1,
    Cpctelera,
}

impl Engine {
    pub const ALL: [(&str, Self); 5] = [
        ("neslib", Self::Neslib),
        ("gbdk", Self::Gbdk),
        ("smslib", Self::Smslib),
        ("sp1", Self::Sp1),
        ("cpctelera", Self::Cpctelera),
    ];

    fn runs_on(self, chip: Chip) -> bool {
        match self {
            Self::Neslib => chip == Chip::Nes,
            Self::Gbdk => matches!(chip, Chip::Gb | Chip::Gbc | Chip::Nes | Chip::Sms),
            Self::Smslib => chip == Chip::Sms,
            Self::Sp1 => chip == Chip::Spectrum,
            Self::Cpctelera => chip == Chip::Cpc,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].0)
    }
}

impl SpriteOptions {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn origin(&self, frame: usize) -> (i32, i32) {
        self.origins.get(frame).map_or((0, 0), |&(x, y)| (x.into(), y.into()))
    }

    /// What a frame's list holds for each sprite's position. GBDK counts from the sprite before.
    pub fn offsets(&self, frame: usize, sprites: &[Sprite]) -> impl Iterator<Item = (i32, i32)> {
        sprites.iter().scan(self.origin(frame), |from, &Sprite { x, y, .. }| {
            let offset = (x - from.0, y - from.1);
            if self.engine == Some(Engine::Gbdk) {
                *from = (x, y);
            }
            Some(offset)
        })
    }

    /// Why the format cannot be stored in this way.
    pub(crate) fn unsuited(&self, format: &Format) -> Option<String> {
        let Format { target, mode, chip, .. } = *format;
        let (shifts, per_byte) = (self.shifts.unwrap_or(1), 8 / format.layout.bits);
        Some(if let Some(engine) = self.engine.filter(|engine| !engine.runs_on(chip)) {
            let own = Engine::ALL.iter().filter(|(_, engine)| engine.runs_on(chip));
            match Vec::from_iter(own.map(|(name, _)| *name)).join(" or ") {
                own if own.is_empty() => {
                    format!("{engine} is not for {target}; leave out --engine")
                }
                own => format!("{engine} is not for {target}, where --engine can be {own}"),
            }
        } else if (self.mask || self.shifts.is_some()) && mode != Mode::SoftwareSprites {
            format!("--mask and --shifts are for software sprites, and {target} has hardware ones")
        } else if shifts != 1 && (shifts == 0 || !per_byte.is_multiple_of(shifts)) {
            format!("a byte holds {per_byte} of these pixels, so --shifts must divide {per_byte}")
        } else if shifts > 1 && self.engine == Some(Engine::Sp1) {
            "SP1 shifts its sprites as it draws them, so leave out --shifts".into()
        } else {
            return None;
        })
    }

    /// The same, or why they do not go with the other `options`.
    pub(crate) fn fault(&self, options: &Options, format: &Format) -> Option<String> {
        let step = match format.chip {
            Chip::Md | Chip::Gba => 1,
            _ => Arrangement::of_cell(format).tiles_in(1),
        };
        Some(if !options.base_tile.is_multiple_of(step) {
            let (target, cell) = (format.target, format.cell());
            format!("on {target}, the base tile of {cell} sprites must be a multiple of {step}")
        } else if self.mirror && options.keep_tiles {
            "kept tiles leave no numbers for those of mirrored frames, so leave out --mirror".into()
        } else if options.backdrop.is_some() && format.mode.is_hardware_sprites() {
            "hardware sprites have no backdrop; --transparent names the colour that does not show"
                .into()
        } else {
            return self.unsuited(format);
        })
    }
}

//! Formats as text: a name, then options after colons, as in `rle-escape:99` or `rle-flag:unit=2:bias=0`.

use std::fmt;
use std::str::FromStr;

use super::{Bias, Format, Rle, Unit};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("there is no format called `{0}`; the formats are {all}", all = Format::ALL.map(Format::name).join(", "))]
    Unknown(String),
    #[error(
        "`{option}` is not an option of {format}; rle formats take unit=1 or unit=2, rle-signed and rle-flag take \
         bias=0 or bias=1, and rle-escape takes a value that fits its unit"
    )]
    BadOption { format: &'static str, option: String },
}

impl Format {
    /// The name without options.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zx0 => "zx0",
            Self::Zx0Classic => "zx0-classic",
            Self::Aplib => "aplib",
            Self::Nrv2b => "nrv2b",
            Self::Nrv2d => "nrv2d",
            Self::Nrv2e => "nrv2e",
            Self::Lzo1x => "lzo1x",
            Self::Rle(Rle::Pairs, _) => "rle-pairs",
            Self::Rle(Rle::Escape(_), _) => "rle-escape",
            Self::Rle(Rle::Signed(_), _) => "rle-signed",
            Self::Rle(Rle::Flag(_), _) => "rle-flag",
            Self::Rle(Rle::Triple, _) => "rle-triple",
        }
    }

    /// The same format over other units, if it is a run-length format.
    pub fn with_unit(self, unit: Unit) -> Option<Self> {
        match self {
            Self::Rle(scheme, _) => Some(Self::Rle(scheme, unit)),
            _ => None,
        }
    }

    /// The same format with another count bias, if it has one.
    pub fn with_bias(self, bias: Bias) -> Option<Self> {
        match self {
            Self::Rle(Rle::Signed(_), unit) => Some(Self::Rle(Rle::Signed(bias), unit)),
            Self::Rle(Rle::Flag(_), unit) => Some(Self::Rle(Rle::Flag(bias), unit)),
            _ => None,
        }
    }

    fn with_option(self, option: &str) -> Option<Self> {
        match (option.split_once('='), self) {
            (Some(("unit", size)), _) => self.with_unit(Unit::of_size(size.parse().ok()?)?),
            (Some(("bias", bias)), _) => self.with_bias(Bias::new(bias.parse().ok()?)?),
            (None, Self::Rle(Rle::Escape(None), unit)) => {
                let hex = option.strip_prefix("0x").or(option.strip_prefix('$'));
                let escape = hex.map_or_else(|| option.parse(), |hex| u16::from_str_radix(hex, 16));
                Some(Self::Rle(Rle::Escape(Some(escape.ok()?)), unit))
            }
            _ => None,
        }
    }
}

impl FromStr for Format {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let plain = Self::ALL.into_iter().find(|format| format.name() == name);
        let plain = plain.ok_or_else(|| NameError::Unknown(name.to_owned()))?;
        parts.try_fold(plain, |format, option| {
            let refused =
                || NameError::BadOption { format: plain.name(), option: option.to_owned() };
            format.with_option(option).ok_or_else(refused)
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        let Self::Rle(scheme, unit) = *self else { return Ok(()) };
        match scheme {
            Rle::Escape(Some(escape)) => write!(f, ":{escape}")?,
            Rle::Signed(bias @ Bias::One) | Rle::Flag(bias @ Bias::Zero) => {
                write!(f, ":bias={}", bias as u8)?
            }
            _ => {}
        }
        match unit {
            Unit::Byte => Ok(()),
            Unit::Word => f.write_str(":unit=2"),
        }
    }
}

impl From<Format> for String {
    fn from(format: Format) -> Self {
        format.to_string()
    }
}

impl TryFrom<String> for Format {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}

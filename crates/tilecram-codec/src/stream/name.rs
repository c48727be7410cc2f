//! Formats as text: a name, then options after colons, as in `rle-escape:99` or `rle-flag:unit=2:bias=0`.

use std::fmt;
use std::str::FromStr;

use tilecram_assets::text::number;

use super::{Bias, Format, LengthOf, Lz77, Lzss, Rle, Unit};

const HEADERS: [(&str, LengthOf); 2] =
    [("unpacked", LengthOf::Unpacked), ("packed", LengthOf::Packed)];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("there is no format called `{0}`; the formats are {all}", all = Format::ALL.map(Format::name).join(", "))]
    Unknown(String),
    #[error("`{option}` is not an option of {}, which takes {}", format.name(), format.options())]
    BadOption { format: Format, option: String },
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
            Self::Lz77(_) => "lz77",
            Self::Lzss(_) => "lzss",
            Self::Konami => "rle-konami",
            Self::Lz2 => "lz2",
            Self::Kosinski => "kosinski",
            Self::Nemesis => "nemesis",
            Self::PsGaiden => "psgaiden",
            Self::Pb16 => "pb16",
            Self::PackBits => "packbits",
            Self::Zx7 => "zx7",
            Self::Pletter => "pletter",
        }
    }

    fn options(self) -> &'static str {
        match self {
            Self::Rle(Rle::Escape(_), _) => "a value that fits its unit, and unit=1 or unit=2",
            Self::Rle(Rle::Signed(_) | Rle::Flag(_), _) => "unit=1 or unit=2, and bias=0 or bias=1",
            Self::Rle(..) => "unit=1 or unit=2",
            Self::Lz77(_) => "wram",
            Self::Lzss(_) => {
                "window=N, a power of two from 256 to 8192; start=N; fill=BYTE; and header=unpacked or header=packed"
            }
            _ => "none",
        }
    }

    /// The same format over other units, if it is one of those that have a unit.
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
                Some(Self::Rle(Rle::Escape(Some(number(option).ok()?)), unit))
            }
            (None, Self::Lz77(_)) if option == "wram" => Some(Self::Lz77(Lz77::Wram)),
            (Some((key, value)), Self::Lzss(options)) => {
                with_key(options, key, value).map(Self::Lzss)
            }
            _ => None,
        }
    }
}

fn with_key(options: Lzss, key: &str, value: &str) -> Option<Lzss> {
    let is_ring = |size: &u16| size.is_power_of_two() && (256..=8192).contains(size);
    Some(match key {
        "window" => Lzss { window: number(value).ok().filter(is_ring)?, ..options },
        "start" => Lzss { start: Some(number(value).ok()?), ..options },
        "fill" => Lzss { fill: Some(number(value).ok()?), ..options },
        "header" => Lzss { header: Some(HEADERS.iter().find(|it| it.0 == value)?.1), ..options },
        _ => return None,
    })
}

fn write_keys(f: &mut fmt::Formatter<'_>, options: Lzss) -> fmt::Result {
    let window = Some(options.window).filter(|&window| window != Lzss::ORIGINAL.window);
    for (key, value) in
        [("window", window), ("start", options.start), ("fill", options.fill.map(u16::from))]
    {
        value.map_or(Ok(()), |value| write!(f, ":{key}={value}"))?;
    }
    let header = HEADERS.iter().find(|it| Some(it.1) == options.header);
    header.map_or(Ok(()), |(name, _)| write!(f, ":header={name}"))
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
            let refused = || NameError::BadOption { format: plain, option: option.to_owned() };
            format.with_option(option).ok_or_else(refused)
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        let (scheme, unit) = match *self {
            Self::Rle(scheme, unit) => (scheme, unit),
            Self::Lz77(Lz77::Wram) => return f.write_str(":wram"),
            Self::Lzss(options) => return write_keys(f, options),
            _ => return Ok(()),
        };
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
